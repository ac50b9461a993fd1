import numpy as np
import pandas as pd
import pytest

import w2v_core as w2v


def test_a_dataframe_reads_as_its_csv_does(tmp_path):
    texts = ["The king rules the town.", "The queen rules it too.", None, "No year is known here."]
    frame = pd.DataFrame({"Year": [1890, 1950, 1960, None], "Text": texts})
    frame.to_csv(tmp_path / "t.csv", index=False)
    assert w2v.read_corpus(frame).fingerprint == w2v.read_corpus(tmp_path / "t.csv").fingerprint
    early = w2v.read_corpus(frame, column="text", where="year<1900")
    assert early.words == ("the", "king", "rules", "town")


def test_a_dict_is_not_read_as_its_keys():
    with pytest.raises(w2v.InputError, match="its values"):
        w2v.read_corpus({"first": "The king rules."})


def test_mistyped_file_names_are_not_read_as_sentences():
    with pytest.raises(w2v.InputError, match="no file"):
        w2v.read_corpus(["speeches/missing.txt", "absent.csv"])
    assert w2v.read_corpus(["Open a.txt", "Close b.txt"]).n_sentences == 2


@pytest.mark.parametrize(("format", "dim"), [("word2vec", 2), ("word2vec", 300), ("glove", 50)])
def test_vectors_in_a_folder_are_left_out(tmp_path, format, dim):
    (tmp_path / "a.txt").write_text("12 1900\nSales 1.5 times as high.")
    alone = w2v.read_corpus(tmp_path)
    matrix = np.random.default_rng(0).normal(size=(2, dim))
    w2v.save_vectors(w2v.Vectors(["king", "queen"], matrix), tmp_path / "v.txt", format)
    corpus = w2v.read_corpus(tmp_path)
    assert corpus.words == alone.words
    assert any("v.txt is a file of vectors" in note for note in corpus.notes)
