"""The Embedding Projector's two files open again, and never replace a text."""

import zipfile
from pathlib import Path

import numpy as np
import pytest

from w2v_core import InputError, Vectors, load_vectors, save_vectors
from w2v_core.files.streams import Upload
from w2v_core.io.vectors.load import open_vectors

WORDS = ("1990", "new york 2", "word", "café")
MATRIX = np.arange(12, dtype="f4").reshape(4, 3) / 7


@pytest.mark.parametrize("counts", [None, [9, 5, 2, 2]])
@pytest.mark.parametrize("name", ["out.tsv", "out.zip", "out"])
def test_an_export_opens_again(tmp_path, name, counts):
    vectors = Vectors(WORDS, MATRIX, counts=counts and np.array(counts))
    written = save_vectors(vectors, tmp_path / name, "projector")
    upload = [Upload(name, written[0].read_bytes())] if name.endswith("zip") else []
    for file in [tmp_path / name, *written, *upload]:
        opened = open_vectors(file)
        assert (opened.format, opened.vectors.words) == ("projector", WORDS)
        assert np.array_equal(opened.vectors.matrix, MATRIX)
        assert np.array_equal(opened.vectors.counts, counts)
        assert load_vectors(file, first=2).words == WORDS[:2]


@pytest.mark.parametrize(
    ("numbers", "words", "labels"),
    [
        ("vecs.tsv", "meta.tsv", "a\r\nb\r\n\r\n"),
        ("m_tensor.tsv", "m_metadata.tsv", "\ufeffa\nb"),
        ("tensors.tsv", "metadata.tsv", "Index\tLabel\n0\ta\n1\tb\n"),
    ],
)
def test_other_programs_files(tmp_path, numbers, words, labels):
    with zipfile.ZipFile(tmp_path / "both.zip", "w") as archive:
        archive.writestr(f"run/{numbers}", "1\t2\r\n3\t4\r\n")
        archive.writestr(f"run/{words}", labels)
        archive.writestr(f"__MACOSX/run/._{words}", "")
        archive.extractall(tmp_path)
    for file in ("both.zip", f"run/{numbers}"):
        vectors = load_vectors(tmp_path / file)
        assert (vectors.words, vectors.matrix.tolist()) == (("a", "b"), [[1, 2], [3, 4]])


@pytest.mark.parametrize(
    ("numbers", "labels", "cause"),
    [
        ("1\t2\n3\t4\n", "a\n", "words ends after 1"),
        ("1\t2\n3\t4\n", "word\na\nb\n", "vectors ends after 2"),
        ("1\t2\n", "lemma\tpos\nking\tN\n", "“lemma” or in “pos”"),
        pytest.param("1\t2\n", "a\t" * 5000, "more than 1,000 columns", id="endless"),
        ("1\t2\n\n3\n", "a\nb\n", "line 3"),
        ("1\t2\n3\tnan\n", "a\nb\n", "not a number"),
    ],
)
def test_files_that_do_not_fit_are_refused(tmp_path, numbers, labels, cause):
    (tmp_path / "vectors.tsv").write_text(numbers)
    (tmp_path / "metadata.tsv").write_text(labels)
    with pytest.raises(InputError, match=cause):
        load_vectors(tmp_path)


def test_further_columns_of_metadata_are_named(tmp_path):
    (tmp_path / "vectors.tsv").write_text("1\t2\n3\t4\n")
    (tmp_path / "metadata.tsv").write_text("pos\tword\nN\tking\nV\trule\n")
    vectors = load_vectors(tmp_path)
    assert (vectors.words, vectors.notes) == (("king", "rule"), ("Columns left out: “pos”.",))


@pytest.mark.parametrize("data", [b"0.5\t1\n0.25\t2\n", b"word\tcount\na\t2\nb\t1\n"])
def test_one_of_the_two_asks_for_the_other(data):
    with pytest.raises(InputError, match="both in one zip"):
        load_vectors(Upload("half.tsv", data))


def test_a_table_with_its_own_words_ignores_a_metadata_file(tmp_path):
    (tmp_path / "vectors.tsv").write_text("7\t1\t2\nb\t3\t4\n")
    (tmp_path / "metadata.tsv").write_text("x\ny\n")
    assert load_vectors(tmp_path / "vectors.tsv").words == ("7", "b")


def test_converting_replaces_an_export_but_never_a_text(w2v):
    save_vectors(Vectors(WORDS, MATRIX), "v.csv")
    for out in ("out.tsv", "out.zip", "out") * 2:
        w2v("convert", "v.csv", out, "--format", "projector")
        assert w2v.json("info", out)["words"] == 4
    assert "also an input" in w2v.refuses("convert", "out", "out", "--format", "projector")
    assert "use .zip" in w2v.refuses("convert", "v.csv", "out.tsv.gz")

    Path("texts").mkdir()
    for text, out in (("speeches.tsv", "speeches.tsv"), ("texts/metadata.tsv", "texts")):
        Path(text).write_text("year\ttext\n1900\tFour score and seven years ago.\n")
        assert "would be lost" in w2v.refuses("convert", "v.csv", out, "--format", "projector")


@pytest.mark.parametrize("name", ["v.bin", "v.tsv"])
def test_a_tilde_is_the_home_folder(tmp_path, monkeypatch, name):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    assert save_vectors(Vectors("abcd", MATRIX), f"~/{name}")[0] == tmp_path / name
    assert load_vectors(f"~/{name}").words == tuple("abcd")
