"""The worked example of one-hot vectors, co-occurrence and the SVD, number by number."""

import numpy as np
import pytest
from sklearn.decomposition import TruncatedSVD

from w2v_app.sources.corpora import load_built_in
from w2v_core.counts.cooccurrence import Counting, cooccurrence, one_hot
from w2v_core.counts.svd import decompose
from w2v_core.counts.weighting import row_cosines
from w2v_core.io.documents.read import read_text

WORDS = ("All", "All's", "END", "START", "ends", "glitters", "gold", "isn't", "that", "well")
CELLS = (
    "All–START All–that All's–START All's–well END–gold END–well ends–that ends–well "
    "glitters–isn't glitters–that gold–isn't that–well"
)
PLANE = [
    [0.7056, 0.7056, 0.6548, 0.5202, 1.0278, 0.6548, 0.3823, 0.3823, 1.3942, 1.3942],
    [-0.4841, 0.4841, 0.7832, 0, 0, -0.7832, -0.6562, 0.6562, 1.0618, -1.0618],
]
LESSON = Counting(window=1, markers=True)


@pytest.fixture(scope="module")
def counts():
    return cooccurrence(load_built_in("glitters"), LESSON)


def test_one_hot_vectors_are_all_orthogonal():
    assert np.array_equal(row_cosines(one_hot(range(10), 10)), np.eye(10))
    assert one_hot([2, 0], 3).toarray().tolist() == [[0, 0, 1], [1, 0, 0]]


def test_the_matrix(counts):
    expected = np.zeros((10, 10))
    for cell in CELLS.split():
        i, j = map(WORDS.index, cell.split("–"))
        expected[i, j] = expected[j, i] = 1
    assert counts.words == WORDS
    assert np.array_equal(counts.matrix.toarray(), expected)


def test_the_default_window_is_four_and_a_repeated_word_counts_on_the_diagonal():
    counts = cooccurrence(load_built_in("glitters"))
    assert counts.counting.window == 4
    assert counts.matrix.diagonal().tolist() == [2 * (word == "well") for word in counts.words]


@pytest.mark.parametrize("keep_case", [True, False])
def test_markers_that_were_typed_are_not_added_again(counts, keep_case):
    text = "START All that glitters isn't gold END\nSTART All's well that ends well END"
    typed = cooccurrence(read_text(text, tokens="spaces", keep_case=keep_case), LESSON)
    rows = [typed.index[word if keep_case else word.lower()] for word in WORDS]
    assert len(typed.words) == 10
    assert np.array_equal(typed.matrix.toarray()[np.ix_(rows, rows)], counts.matrix.toarray())


def test_the_singular_values_and_the_plane(counts):
    svd = decompose(counts.matrix, 2)
    assert svd.values[:2] == pytest.approx([2.71298, 2.19353], abs=5e-6)
    assert svd.vectors(2) == pytest.approx(np.transpose(PLANE), abs=5e-5)
    assert not svd.tie(2)


def test_scikit_learn_gives_the_same_plane_up_to_signs(counts):
    peer = TruncatedSVD(2, n_iter=10, random_state=42).fit_transform(counts.matrix.toarray())
    ours = decompose(counts.matrix, 2).vectors(2)
    assert ours == pytest.approx(peer * np.sign(peer[0] * ours[0]))


def test_the_toy_is_degenerate():
    svd = decompose(cooccurrence(load_built_in("toy"), Counting(window=1)).matrix, 2)
    assert svd.values == pytest.approx([2, 2, *[2**0.5] * 4, 0, 0])
    assert len(np.unique(svd.vectors(2).round(9), axis=0)) == 2
    ties = [list(svd.tie(rank)) for rank in range(1, 9)]
    assert ties == [[1, 2], [], [3, 4, 5, 6], [3, 4, 5, 6], [3, 4, 5, 6], [], [], []]
