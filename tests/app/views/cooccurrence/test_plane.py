import numpy as np
import pytest

from w2v_app.views.cooccurrence.plane import rotated


def test_turning_changes_the_numbers_and_no_dot_product():
    rows = np.random.default_rng(0).normal(size=(20, 5))
    assert rotated(np.array([[1.0, 0, 5]]), 90) == pytest.approx(np.array([[0, 1, 5]]))
    assert rotated(rows, 35) @ rotated(rows, 35).T == pytest.approx(rows @ rows.T)
