"""The small sums behind the views, each against a plain loop."""

from itertools import islice

import numpy as np
import pytest
from scipy import sparse

from w2v_app.widgets import default_words
from w2v_core.counts.svd import decompose


def test_the_share_that_a_rank_keeps():
    square = np.array([[9.0, 1, 4], [1, 9, 4], [4, 4, 9]])
    svd = decompose(sparse.csr_array(square), 3)
    kept = [np.square(svd.reconstruction(k)).sum() / np.square(square).sum() for k in (1, 2, 3)]
    assert svd.kept_by_rank() == pytest.approx(kept)


def test_function_words_come_last_and_a_long_list_is_not_read_through():
    assert list(default_words.content_first(["The", "army", "of", "navy"])) == [
        "army",
        "navy",
        "The",
        "of",
    ]
    words = iter(["the", "army", "navy"])
    assert list(islice(default_words.content_first(words), 1)) == ["army"]
    assert list(words) == ["navy"]
