"""Two arrows, and the curve that squeezes their dot product."""

import numpy as np
import pytest

from w2v_app.views.training import primer
from w2v_app.views.training.primer import TwoArrows, arrow


@pytest.mark.parametrize(
    ("turn", "dot", "cosine", "probability"),
    [(0, 3, 1, 0.952574), (60, 1.5, 0.5, 0.817574), (90, 0, 0, 0.5), (180, -3, -1, 0.047426)],
)
def test_two_arrows(turn, dot, cosine, probability):
    pair = TwoArrows(arrow(340, 1.5), arrow(340 + turn, 2))
    found = (pair.dot, pair.cosine, pair.probability)
    assert found == pytest.approx((dot, cosine, probability), abs=1e-6)
    assert pair.degrees == pytest.approx(turn, abs=1e-3)


def test_the_dot_sits_on_the_sigmoid():
    dot = primer.sigmoid_curve(np.log(3)).data[1]
    assert dot.y[1] == pytest.approx(0.75)
