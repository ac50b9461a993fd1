import bz2
import gzip
import io
import lzma
import pickle
import tracemalloc
import zipfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from w2v_core.errors import InputError
from w2v_core.files import streams
from w2v_core.files.streams import Upload
from w2v_core.io.vectors.load import load_vectors, open_vectors
from w2v_core.limits import VectorLimits

FILES = Path(__file__).parents[3] / "files" / "vectors"
CLEAN = (FILES / "clean.txt").read_bytes()
ROWS = CLEAN.split(b"\n", 1)[1]
WORDS = ("king", "queen", "café")
MATRIX = np.array([[1, 0, 0.5], [0.9, 0.1, 0.5], [0, 1, 0]], "f4")


def load(data, **options):
    return open_vectors(Upload("upload", data), **options).vectors


def zipped(**members):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(zipfile.ZipInfo(name), data)
    return stream.getvalue()


@pytest.mark.parametrize(
    ("name", "format", "extra", "note"),
    [
        ("clean.txt", "word2vec", (), ""),
        ("no-header.txt", "glove", (), ""),
        ("trailing-space-crlf.vec", "word2vec", (), ""),
        ("with-newlines.bin", "binary", (), ""),
        ("without-newlines.bin.gz", "binary", (), ""),
        ("cut-utf8.bin", "binary", ("th\\xc3",), "not UTF-8"),
        ("duplicate-word.txt", "word2vec", (), "first vector is kept"),
        ("word-with-space.txt", "glove", ("new york",), ""),
        ("header-omits-unk.txt", "word2vec", ("<unk>",), "all 4"),
        ("zero-vector.txt", "word2vec", ("pad",), ""),
    ],
)
def test_awkward_files_give_the_clean_result(name, format, extra, note):
    opened = open_vectors(FILES / name)
    vectors = opened.vectors
    assert (opened.format, vectors.words, opened.settings) == (format, WORDS + extra, None)
    assert (vectors.matrix[:3] == MATRIX).all()
    assert vectors.neighbors("king", 1) == [("queen", pytest.approx(0.9944, abs=5e-5))]
    assert [note in text for text in vectors.notes] == [True] * bool(note)


SAVED = {
    "bz2": bz2.compress(CLEAN),
    "xz": lzma.compress(CLEAN),
    "zip": zipped(**{"a/words.vec": CLEAN, "README": b"x", "__MACOSX/._words.vec": b"x"}),
    "byte-order mark": b"\xef\xbb\xbf" + CLEAN,
    "no last newline": CLEAN.strip(),
    "empty lines": b"\n" + CLEAN.replace(b"\n", b"\n \r\n"),
    "old Mac": CLEAN.replace(b"\n", b"\r"),
    "title": b"My vectors, 2024\n\n" + CLEAN,
    "tabs": CLEAN.replace(b" ", b"\t"),
    "one tab": b"king\t1 0 0.5\nqueen\t0.9 0.1 0.5\ncaf\xc3\xa9\t0 1 0\n",
    "aligned": b"  " + ROWS.replace(b" ", b"   ").replace(b"\n", b"\n  "),
    "exponents": CLEAN.replace(b"0.5", b"+5E-1"),
    "decimal commas": CLEAN.replace(b".", b","),
    "csv": ROWS.replace(b" ", b","),
    "padded csv": b" " + ROWS.replace(b" ", b" , "),
    "pandas": b",0,1,2\n" + ROWS.replace(b" ", b","),
    "excel": b"Title;;;\n;;;\nWord;x;y;z\n" + ROWS.replace(b" ", b";").replace(b".", b","),
}


@pytest.mark.parametrize("how", SAVED)
def test_other_ways_of_saving_give_the_clean_result(how):
    vectors = load(SAVED[how])
    assert vectors.words == WORDS
    assert (vectors.matrix == MATRIX).all()


def test_a_word_is_whatever_the_format_allows():
    words = [
        "2020",
        "#",
        '"',
        ",",
        "nan",
        "a\u00a0b",
        "\u0085",
        "a\u2028b",
        "a\tb",
        ". . .",
        "",
        "😀",
    ]
    vectors = load("".join(f"{word} {at} -1\n" for at, word in enumerate(words)).encode())
    assert vectors.words == tuple(words)
    assert [vectors.vector(word)[0] for word in words] == list(range(len(words)))


REFUSED = {
    "line 3.*2 of 3 numbers": (FILES / "short-row.txt").read_bytes(),
    "line 3.*not a number": (FILES / "not-a-number.txt").read_bytes(),
    "line 3, “O.1” is not a number": CLEAN.replace(b"0.1", b"O.1"),
    "line 3 there are more than 3": CLEAN.replace(b"0.1", b"0.1 0.1"),
    "line 1, “king” has 2 of 3": ROWS.replace(b"1 0 0.5", b"1 0"),
    "line 2.*beyond": CLEAN.replace(b"king 1", b"king 1e39"),
    "after 2 of 3 words": (FILES / "cut-off.bin").read_bytes(),
    "after 3 of 5 words": b"5 3\n" + ROWS,
    "More follows": b"2" + (FILES / "with-newlines.bin").read_bytes()[1:],
    "too large": (FILES / "huge-header.bin").read_bytes(),
    "after 0 of 300,000": b"300000" + (FILES / "huge-header.bin").read_bytes()[10:],
    "99,999 dimensions": b"1 99999\n",
    "longer than 1,000 bytes": ROWS + b"x" * 1001 + b" 1 2 3",
    "line is longer": gzip.compress(CLEAN + b"x" * 3_000_000),
    "mostly empty": gzip.compress(CLEAN + b"\n" * 20_000),
    "damaged": gzip.compress(CLEAN)[:-12],
    "line 3 there are more": CLEAN.replace(b"0.5\ncaf", b"0.5 caf"),
    "numbers but no words": b"d1,d2\n1.25,0\n0,1\n",
    "empty": b"",
    "no vectors": b"0 3\n",
    "pickle.*save_word2vec_format": pickle.dumps({"king": [1.0]}),
    "UTF-16": CLEAN.decode().encode("utf-16"),
    "2 files \\(a, b\\)": zipped(a=CLEAN, b=CLEAN),
    "no words": b"0.1\t0.2\t0.3\n-0.4\t0.5\t0.6\n",
    "ordinary text": b"It was the best of times.\nChapter 1\nIt was the worst of times.\n",
    "not a file of word vectors": np.arange(1.5, 60).tobytes(),
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_faulty_file_is_refused_by_cause_in_little_memory(message):
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match=message):
            load(REFUSED[message])
        assert tracemalloc.get_traced_memory()[1] < 20e6
    finally:
        tracemalloc.stop()


def test_the_line_that_exports_a_pickle_works(tmp_path, monkeypatch, gensim):
    monkeypatch.chdir(tmp_path)
    peer = gensim.models.KeyedVectors(3)
    peer.add_vectors(list(WORDS), MATRIX)
    peer.save("peer.model")
    with pytest.raises(InputError) as caught:
        load_vectors("peer.model")
    exec(str(caught.value).split("export its vectors: ")[1])
    assert load_vectors("vectors.bin").words == WORDS


@pytest.mark.parametrize(
    ("limits", "message"),
    [
        (VectorLimits(words=2, numbers=99, unpacked=99), "limit is 2 words"),
        (VectorLimits(words=99, numbers=8, unpacked=99), "limit is 2 words"),
        (VectorLimits(words=99, numbers=99, unpacked=20), "once unpacked"),
    ],
)
def test_limits_hold_without_a_header(limits, message, monkeypatch):
    monkeypatch.setattr(streams, "UPLOADED_VECTORS", limits)
    with pytest.raises(InputError, match=message):
        load(gzip.compress(ROWS))


@pytest.mark.parametrize("name", ["no-header.txt", "cut-off.bin", "duplicate-word.txt"])
def test_only_the_first_words_are_read(name):
    vectors = load_vectors(FILES / name, first=2)
    assert vectors.words == WORDS[:2]
    with pytest.raises(InputError, match="not among the 2 commonest"):
        vectors.vector("café")


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    with pytest.raises(InputError, match="no file"):
        load_vectors(tmp_path / "absent.txt")
    with pytest.raises(InputError, match="folder"):
        load_vectors(tmp_path)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("euclidean_vectors.bin", {"binary": True}),
        ("lee_fasttext.vec", {}),
        ("word2vec_pre_kv_c", {}),
        ("test_glove.txt", {"no_header": True}),
    ],
)
def test_other_programs_files_read_as_gensim_reads_them(
    name, options, monkeypatch, gensim, datapath
):
    monkeypatch.setattr(streams, "BLOCK", 4099)  # so that many records straddle two blocks
    ours = load_vectors(datapath(name))
    theirs = gensim.models.KeyedVectors.load_word2vec_format(str(datapath(name)), **options)
    assert list(ours.words) == theirs.index_to_key
    assert (ours.matrix == theirs.vectors).all()


SEEDS = [*SAVED.values(), *(path.read_bytes() for path in sorted(FILES.glob("*.bin*")))]
PIECES = st.binary(max_size=4) | st.sampled_from(
    [b" ", b"\n", b"\r", b"\t", b",", b'"', b"9", b"e"]
)
EDITS = st.lists(st.tuples(st.integers(0, 400), st.integers(0, 3), PIECES), max_size=5)


@settings(derandomize=True, max_examples=600, deadline=None, database=None)
@given(st.sampled_from(SEEDS), EDITS)
@pytest.mark.filterwarnings("error")
def test_any_bytes_give_sound_vectors_or_a_message(data, edits):
    for place, cut, piece in edits:
        at = place % (len(data) + 1)
        data = data[:at] + piece + data[at + cut :]
    try:
        vectors = load(data)
    except InputError:
        return
    assert len(set(vectors.words)) == len(vectors.matrix) > 0
    assert np.isfinite(vectors.unit()).all()


@pytest.mark.parametrize(
    "text",
    [
        ',word,0,1\n0,king,1,2\n1,"a,b",3,4\n',
        '0,1,word\n1,2,king\n3,4,"a,b"\n',
        '"";"V1";"V2";"Token"\r\n"1";1,0;2;"king"\r\n"2";3;4;"a,b"\r\n',
    ],
)
def test_a_data_frames_word_column_may_stand_anywhere(text):
    vectors = load(text.encode())
    assert (vectors.words, vectors.matrix.tolist()) == (("king", "a,b"), [[1, 2], [3, 4]])
