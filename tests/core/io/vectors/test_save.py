import csv
import io
import zipfile

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from w2v_core.errors import InputError
from w2v_core.files.destination import write_atomically
from w2v_core.files.streams import Upload
from w2v_core.io.spreadsheet import table_to_csv
from w2v_core.io.vectors.load import load_vectors
from w2v_core.io.vectors.save import (
    export_notes,
    save_vectors,
    unwritable,
    vectors_to_bytes,
    with_underscores,
)
from w2v_core.vectors import Vectors

WORDS = ["king", "café", "東京", "=1+1", "'=x", "nan", "2020", '"', "a,b", "a\u00a0b", "</s>"]
MATRIX = (np.random.default_rng(0).normal(size=(11, 5)) * [1, 1e-9, 1e9, 1, 0]).astype("f4")
VECTORS = Vectors(WORDS, MATRIX)
GENSIM = {"word2vec": {}, "binary": {"binary": True}, "glove": {"no_header": True}}


def cells(data):
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))


@pytest.mark.parametrize("name", ["v.txt", "v.txt.gz"])
@pytest.mark.parametrize("format", GENSIM)
def test_gensim_reads_our_files_and_we_read_gensims(format, name, tmp_path, gensim):
    [path] = save_vectors(VECTORS, tmp_path / name, format)
    peer = gensim.models.KeyedVectors.load_word2vec_format(str(path), **GENSIM[format])
    assert peer.index_to_key == WORDS
    assert (peer.vectors == MATRIX).all()
    peer.save_word2vec_format(str(path), binary=format == "binary", write_header=format != "glove")
    back = load_vectors(path)
    assert list(back.words) == WORDS
    assert (back.matrix == MATRIX).all()


ODD = st.text(st.sampled_from(" \t\r\n\0,;\"'=-.1eaé\ufeff\u0085") | st.characters(), max_size=4)


@settings(derandomize=True, max_examples=400, deadline=None, database=None)
@given(
    st.lists(ODD, min_size=1, max_size=4, unique=True),
    st.integers(1, 4),
    st.sampled_from([*GENSIM, "csv"]),
)
def test_any_word_comes_back_or_is_refused_by_name(words, dim, format):
    vectors = Vectors(words, MATRIX[: len(words), :dim])
    if unwritable(vectors, format):
        with pytest.raises(InputError, match="cannot hold"):
            vectors_to_bytes(vectors, format)
        vectors = with_underscores(vectors, format)
        assert "underscores" in vectors.notes[-1]
    back = load_vectors(Upload("v", vectors_to_bytes(vectors, format)))
    assert back.words == vectors.words
    assert (back.matrix == vectors.matrix).all()


def test_underscores_never_merge_two_words():
    vectors = Vectors(["new york", "new_york"], MATRIX[:2])
    assert with_underscores(vectors, "binary").words == ("new_york_", "new_york")


def test_projector_labels_have_a_header_only_with_two_columns(tmp_path):
    numbers, labels = save_vectors(VECTORS, tmp_path / "out", "projector")
    assert (np.loadtxt(numbers, "f4", delimiter="\t") == MATRIX).all()
    assert labels.read_text("utf-8").splitlines() == WORDS
    counted = Vectors("ab", MATRIX[:2], counts=np.array([7, 3]))
    archive = zipfile.ZipFile(io.BytesIO(vectors_to_bytes(counted, "projector")))
    assert archive.read("metadata.tsv") == b"word\tcount\na\t7\nb\t3\n"
    names = [path.name for path in save_vectors(counted, tmp_path / "v.tsv")]
    assert names == ["v.tsv", "v.metadata.tsv"]


@pytest.mark.parametrize(
    ("vectors", "name", "message"),
    [
        (VECTORS, "v.xyz", "names no vector format"),
        (VECTORS, "absent/v.txt", "folder does not exist"),
        (Vectors(["a"], [[1.0]]), "v.tsv", "2 dimensions"),
        (Vectors([" "], [[1.0, 2.0]]), "v.tsv", "cannot hold"),
        (Vectors(["é" * 501], [[1.0]]), "v.bin", "up to 1,000 bytes"),
        (Vectors(["a"], [[np.nan]]), "v.txt", "not numbers"),
    ],
)
def test_a_refusal_writes_nothing(vectors, name, message, tmp_path):
    with pytest.raises(InputError, match=message):
        save_vectors(vectors, tmp_path / name)
    assert not list(tmp_path.iterdir())


def test_an_interrupted_write_leaves_the_old_file(tmp_path):
    def interrupted():
        with write_atomically(path) as stream:
            stream.write(b"new")
            raise KeyboardInterrupt

    path = tmp_path / "v.txt"
    path.write_bytes(b"old")
    with pytest.raises(KeyboardInterrupt):
        interrupted()
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]


def test_no_cell_of_a_table_runs_as_a_formula():
    risky = ["=1+1", "+a", "-a", "@SUM(A1)", " =1", "\t=1", "＝1"]
    rows = cells(table_to_csv({"=name": [*risky, "null", "nan", 'é,"\n'], "x": [-1.5] * 10}))
    assert rows[0] == ["'=name", "x"]
    assert [row[0] for row in rows[1:]] == ["'" + word for word in risky] + ["null", "nan", 'é,"\n']
    assert rows[1][1] == "-1.5"


def test_a_table_keeps_its_row_labels_and_short_numbers():
    matrix = pd.DataFrame(np.array([[0.1, np.nan]], "f4"), ["=a"], ["index", "b"])
    assert cells(table_to_csv(matrix)) == [["", "index", "b"], ["'=a", "0.1", ""]]
    assert cells(table_to_csv([{"word": "a", "count": 2}])) == [["word", "count"], ["a", "2"]]


def test_vectors_as_csv_are_guarded_and_say_so():
    assert cells(vectors_to_bytes(VECTORS, "csv"))[4][0] == "'=1+1"
    assert "“=1+1”" in export_notes(VECTORS, "csv")[0]
