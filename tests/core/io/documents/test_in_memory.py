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


def test_lists_of_tokens_stay_as_given():
    lists = [["SKU:8/15", "C++", "国王", "new york"], ("king", "King", "x" * 200, "e\u0301")]
    corpus = w2v.read_corpus(lists)
    assert [corpus.sentence_tokens(number) for number in (0, 1)] == list(map(list, lists))
    assert w2v.read_corpus(lists[:1], tokens="words").n_tokens == 8
    model = w2v.train(corpus, w2v.SkipGram(min_count=1, dim=2, epochs=1, subsample=0))
    assert set(model.vectors.words) == {*lists[0], *lists[1]}


@pytest.mark.parametrize("kind", [list, np.array])
def test_integers_are_tokens(kind):
    corpus = w2v.read_corpus(kind([[7, -1, 7], [1000, 7, 8]]))
    assert corpus.sentence_tokens(0) + corpus.sentence_tokens(1) == [
        "7",
        "-1",
        "7",
        "1000",
        "7",
        "8",
    ]


@pytest.mark.parametrize("items", [[["a"], "b c"], [["a", None]], [[0.5]], [1, 2]])
def test_what_is_no_list_of_tokens_is_refused(items):
    with pytest.raises(w2v.InputError, match="is not a sentence"):
        w2v.read_corpus(items)


def test_a_series_has_one_document_a_row():
    frame = pd.DataFrame({"text": ["The king rules. So it is.", None, "The queen rules."]})
    corpus = w2v.read_corpus(frame.text)
    assert (corpus.n_documents, corpus.n_sentences) == (2, 3)
    assert corpus.fingerprint == w2v.read_corpus(frame, column="text").fingerprint


def test_a_column_of_token_lists_stays_as_given():
    frame = pd.DataFrame({"year": [1, 2, 3], "items": [["C++", "new york", ""], None, [7]]})
    corpus = w2v.read_corpus(frame.rename_axis("id"), column="items")
    assert (corpus.words, corpus.columns) == (("7", "C++", "new york"), {"year": (1, 3)})
    assert [note[:18] for note in corpus.notes] == [
        "Left out the index",
        "Left out empty tok",
        "Left out documents",
    ]
    assert w2v.read_corpus(frame["items"]).words == corpus.words
