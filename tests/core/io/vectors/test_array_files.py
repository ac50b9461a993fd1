"""Parquet and NumPy files, and mapping."""

import io
import tracemalloc
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from w2v_core import InputError, Vectors, load_model, load_vectors, save_vectors, train
from w2v_core.files.streams import Upload
from w2v_core.io.vectors.load import open_vectors

WORDS = ["king", "new york", "007", "café"]
MATRIX = np.random.default_rng(0).normal(size=(4, 3)).astype("f4")
FRAME = Vectors(WORDS, MATRIX).to_frame()
LISTS = pd.DataFrame({"word": WORDS, "vector": list(MATRIX)})
OBJECTS = np.array(WORDS, object)


def saved(write, *arguments, **keywords):
    stream = io.BytesIO()
    write(stream, *arguments, **keywords)
    return stream.getvalue()


def parquet(table, **options):
    table = pa.table(table) if isinstance(table, dict) else pa.Table.from_pandas(table)
    return saved(lambda stream: pq.write_table(table, stream, **options))


def npz(**arrays):
    return saved(np.savez_compressed, **arrays)


def with_list(text, matrix=MATRIX):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr("folder/a.npy", saved(np.save, matrix))
        archive.writestr("folder/b.txt", text)
    return stream.getvalue()


ALIKE = {
    "columns": parquet(FRAME),
    "an unnamed index": parquet(FRAME.rename_axis(None).set_axis(["0", "1", "2"], axis=1)),
    "shuffled columns": parquet(FRAME.reset_index()[["d2", "word", "d3", "d1"]].assign(tag="n")),
    "lists": parquet(LISTS, row_group_size=3),
    "lists, row numbers, ids": parquet(LISTS.assign(id=[5, 6, 7, 8]).set_axis([9, 3, 1, 0])),
    "fixed lists": parquet({"text": WORDS, "e": pa.array(list(MATRIX), pa.list_(pa.float64(), 3))}),
    "npz": npz(words=WORDS, vectors=MATRIX),
    "npz of bytes, by columns": npz(a=np.char.encode(WORDS), b=np.asfortranarray(MATRIX, ">f8")),
    "npz with more": npz(vocab=WORDS, tags=list("abcd"), embeddings=MATRIX, output=MATRIX + 1),
    "lines": with_list("\n".join(WORDS)),
    "Windows": with_list(("\r\n".join(WORDS) + "\r\n\r\n").encode("utf-16")),
    "counts": with_list("king 9\nnew york 7\n007 7\ncafé 1\n"),
    "rows": with_list("007\t2\nking\t0\nnew york\t1\ncafé\t3\n"),
    "scores": with_list("".join(f"{word}\t-1.5\n" for word in WORDS)),
    "pandas": with_list(pd.Series(WORDS).to_csv()),
    "a table": with_list("Words;;\nid;Word;count\n2;new york;5\n;;\n1;king;9\n3;007;2\n4;café;1\n"),
    "JSON": with_list('["king", "new york", "007", "caf\\u00e9"]'),
    "JSON rows": with_list('{"007": 2, "king": 0, "new york": 1, "café": 3}'),
}
REFUSED = {
    "pickle.*np.savez": npz(words=OBJECTS, vectors=MATRIX),
    "stored as a pickle": saved(np.save, np.array({"king": MATRIX})),
    "Python objects": npz(table=np.array({"king": MATRIX})),
    "no words.*vocab.txt": saved(np.save, MATRIX),
    "with the shape \\(3,\\)": saved(np.save, MATRIX[0]),
    "may be any of “a.npy”, “b.npy”": npz(words=WORDS, a=MATRIX, b=MATRIX),
    "3 words, and the matrix 4 rows": with_list("a\nb\nc\n"),
    "5 words, and the matrix 4 rows": with_list("a\nb\nc\nd\ne"),
    "has 3 words": with_list("word,count\na,3\nb,2\nc,1\n"),
    "holds vectors": with_list("".join(f"{word} 0.5 0.25 0.1\n" for word in WORDS)),
    "row 2, the vector of “new york”": npz(words=WORDS, m=MATRIX * [[1], [1e300], [1], [1]]),
    "too large": saved(np.save, MATRIX).replace(b"(4, 3), }      ", b"(400000000, 3)}"),
    "damaged": saved(np.save, MATRIX).replace(b"descr", b"(((((", 1),
    "cut off": parquet(FRAME)[:-9],
    "row 3, the word is missing": parquet(LISTS.assign(word=["a", "b", None, "d"])),
    "row 2, the vector has 1 numbers": parquet({"word": ["a", "b"], "v": [[0.5, 1], [2.5]]}),
    "row 1, the vector of “a”": parquet({"word": ["a"], "d1": [0.5], "d2": pa.nulls(1, "f4")}),
    "no column of words": parquet(LISTS[["vector"]]),
    "numbers but no words": parquet(FRAME.reset_index(drop=True)),
    "may be in “a” or in “b”": parquet({"word": WORDS, "a": list(MATRIX), "b": list(MATRIX)}),
    "do not hold numbers: “d2”": parquet(FRAME.assign(d2="x")),
    "longer than 1,000 bytes": parquet(LISTS.assign(word="x" * 1001)),
}


@pytest.fixture
def on_disk(tmp_path):
    def write(data):
        (tmp_path / "file").write_bytes(data)
        return tmp_path / "file"

    return write


@pytest.mark.parametrize("layout", ["lists", "npz", "lines"])
def test_an_upload_opens(layout):
    assert (load_vectors(Upload("file", ALIKE[layout]))[WORDS] == MATRIX).all()


@pytest.mark.parametrize("layout", ALIKE)
def test_every_layout_gives_the_same_vectors(layout, on_disk):
    for first in (None, 2):
        vectors = load_vectors(on_disk(ALIKE[layout]), first)
        assert list(vectors) == WORDS[:first]
        assert (vectors.matrix == MATRIX[:first]).all()
        assert (vectors.partial, vectors.matrix.dtype) == (bool(first), np.float32)


@pytest.mark.parametrize("message", REFUSED)
def test_a_faulty_file_is_refused_by_cause(message, on_disk):
    with pytest.raises(InputError, match=message):
        load_vectors(on_disk(REFUSED[message]))


@pytest.mark.parametrize(
    "data",
    [
        parquet({"item": [30, 10, 10, 20], "v": list(MATRIX), "count": [9, 8, 7, 6]}),
        npz(ids=[30, 10, 10, 20], m=MATRIX, counts=[9, 8, 7, 6]),
    ],
)
def test_ids_counts_and_repeats(data, on_disk):
    vectors = load_vectors(on_disk(data))
    assert (vectors[[30, 10, 20]] == MATRIX[[0, 1, 3]]).all()
    assert vectors.counts.tolist() == [9, 8, 6]


@pytest.mark.parametrize(
    "pack", [lambda m: parquet({"word": ["a"] * len(m), "v": list(m)}), lambda m: npz(m=m)]
)
def test_a_small_file_that_unpacks_to_a_large_one_is_refused_unread(pack):
    with pytest.raises(InputError, match=r"too large|unpack"):
        open_vectors(Upload("file", pack(np.zeros((500, 1000), "f4"))), most_bytes=100_000)


@pytest.mark.parametrize("name", ["vocab.txt", "glove.vocab", "glove_words.txt", "glove.txt"])
def test_the_words_of_a_matrix_are_beside_it_or_given(name, w2v):
    np.save("glove_vectors.npy", MATRIX)
    assert list(load_vectors("glove_vectors.npy", words=iter("abcd"))) == list("abcd")
    Path(name).write_text("\n".join(WORDS), "utf-8")
    assert w2v.json("info", "glove_vectors.npy")["notes"] == [f"The words are from “{name}”."]
    assert name in w2v.refuses("convert", "glove_vectors.npy", name, "--format", "csv", "--force")
    Path(name).rename("other")
    assert list(load_vectors("glove_vectors.npy", words="other")) == WORDS


@pytest.fixture(scope="module")
def model():
    return train([np.arange(2500)], dim=1000, epochs=1, window=1, negatives=1, min_count=1)


@pytest.mark.parametrize("name", ["a.w2v", "a.bin", "a.npy", "a.npz"])
def test_a_mapped_file_gives_the_same_answers_and_stays_out_of_memory(name, model, tmp_path):
    path, vectors = tmp_path / name, model.vectors
    if name == "a.w2v":
        model.save(path)
    elif "bin" in name:
        save_vectors(vectors, path)
    else:
        np.save(tmp_path / "words.npy", vectors.words)
        (np.save if name == "a.npy" else np.savez)(path, vectors.matrix)
    tracemalloc.start()
    mapped = load_vectors(path, mmap=True)
    answer, (_, peak) = mapped.neighbors(7), tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert answer == vectors.neighbors(7)
    assert peak < 0.8 * vectors.matrix.nbytes
    assert not mapped.matrix.flags.writeable
    in_place = Path(str(mapped.matrix.base.filename)) == path
    assert in_place == (name in ("a.w2v", "a.npy"))


@pytest.mark.parametrize("kind", ["skipgram", "fasttext", "compact"])
def test_a_model_from_an_earlier_release_can_be_mapped(kind, repository):
    path = repository / f"tests/files/vectors/version-1-{kind}.w2v"
    mapped = load_model(path, mmap=True).vectors.matrix
    assert mapped.flags.aligned
    assert (mapped == load_model(path).vectors.matrix).all()
