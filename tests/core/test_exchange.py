import numpy as np
import pandas as pd
import pytest

import w2v_core as w2v

MATRIX = np.random.default_rng(0).normal(size=(3, 4)).astype("f4")
VECTORS = w2v.Vectors(["king", "null", "007"], MATRIX, counts=np.array([9, 4, 2]))
FRAME = VECTORS.to_frame()


def test_a_frame_shares_the_matrix_both_ways_and_cannot_change_it():
    assert FRAME.loc["null"].tolist() == MATRIX[1].tolist()
    back = w2v.Vectors.from_frame(FRAME)
    assert back.words == VECTORS.words
    assert np.shares_memory(back.matrix, MATRIX)
    frame = VECTORS.to_frame()
    with pytest.raises(ValueError, match="read-only"):
        frame.iloc[0, 0] = 1


def test_a_frame_may_hold_lists_counts_and_ids():
    frame = pd.DataFrame({"id": [0, 1, 2], "vector": list(MATRIX), "count": [9, 4, 2]})
    vectors = w2v.Vectors.from_frame(frame.set_index("id"))
    assert (vectors[[0, 1, 2]] == MATRIX).all()
    assert vectors.count(1) == 4


@pytest.mark.parametrize(
    ("frame", "message"),
    [
        (FRAME.reset_index(), "set_index"),
        (FRAME.assign(tag="noun"), "do not hold dimensions: “tag”"),
        (FRAME.assign(rank=[1, 2, 3]), "do not hold dimensions: “rank”"),
        (FRAME.set_axis(["a", None, "b"]), "is neither"),
        (FRAME.set_axis(["a", "a", "b"]), "several rows: “a”"),
        (FRAME.assign(d2=[0, np.nan, 0]), "“null” holds a value that is not a number"),
        (pd.Series([[1.0, 2.0], [3.0]], ["a", "b"]), "rows of one length"),
    ],
)
def test_a_frame_that_is_more_or_less_than_vectors_is_refused(frame, message):
    with pytest.raises(w2v.InputError, match=message):
        w2v.Vectors.from_frame(frame)


def test_gensim_shares_the_matrix_both_ways(gensim, tmp_path):
    keyed = VECTORS.to_gensim()
    assert keyed.most_similar("king")[0] == pytest.approx(VECTORS.neighbors("king")[0], abs=1e-6)
    assert keyed.get_vecattr("null", "count") == 4
    keyed.save_word2vec_format(tmp_path / "a.txt")
    assert w2v.load_vectors(tmp_path / "a.txt").words == VECTORS.words
    back = w2v.Vectors.from_gensim(keyed)
    assert (back.words, back.count("null")) == (VECTORS.words, 4)
    assert np.shares_memory(back.matrix, MATRIX)


def test_gensims_subwords_and_ids_come_along(gensim, datapath):
    keyed = gensim.models.fasttext.load_facebook_vectors(str(datapath("crime-and-punishment.bin")))
    assert (w2v.Vectors.from_gensim(keyed)["landladies"] == keyed["landladies"]).all()
    items = gensim.models.KeyedVectors(4)
    items.add_vectors([30, 10, 20], MATRIX)
    assert (w2v.Vectors.from_gensim(items)[10] == MATRIX[1]).all()
