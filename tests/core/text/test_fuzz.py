"""Any input gives a consistent corpus or an InputError, and the fast paths equal the plain ones."""

import csv
import gzip
import io
import zipfile
from contextlib import suppress

import numpy as np
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from w2v_core.errors import InputError
from w2v_core.files.streams import Upload
from w2v_core.io import word_lists
from w2v_core.io.documents.read import read_corpus, read_documents, read_text
from w2v_core.text.scanner import PieceTable
from w2v_core.text.tokens import Reading

fuzz = settings(
    max_examples=100,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
AWKWARD = [*"aB1 .,;-_'\"\n\r\t{}[]:<=|#\0\xad\xa0\u0301\u200d\ufeff\ufdd0国。ﬁİ", "text", "Mr."]
texts = st.lists(st.sampled_from(AWKWARD) | st.characters(), max_size=40).map("".join)
modes = st.sampled_from(["words", "spaces", "chars"])


def check(corpus):
    assert np.bincount(corpus.ids).tolist() == corpus.counts.tolist()
    ranked = list(zip(-corpus.counts, corpus.words, strict=True))
    assert ranked == sorted(ranked)
    assert len(set(corpus.words)) == len(corpus.words)
    assert np.diff(corpus.sentence_starts).min() > 0
    assert np.diff(corpus.document_starts).min() > 0
    assert corpus.sentence_starts[[0, -1]].tolist() == [0, corpus.n_tokens]
    assert corpus.document_starts[[0, -1]].tolist() == [0, corpus.n_sentences]
    assert all(len(cells) == corpus.n_documents for cells in corpus.columns.values())
    for number in range(corpus.n_sentences):
        assert corpus.reading.split(corpus.sentence(number)) == corpus.sentence_tokens(number)


@fuzz
@given(st.lists(texts, max_size=3), modes, st.booleans())
def test_any_text(documents, mode, keep_case):
    with suppress(InputError):
        check(read_documents(documents, Reading(tokens=mode, keep_case=keep_case)))


@fuzz
@given(texts, modes)
def test_a_word_of_the_corpus_is_found_when_typed(text, mode):
    with suppress(InputError):
        corpus = read_text(text, tokens=mode)
        assert tuple(map(corpus.reading.normalize, corpus.words)) == corpus.words


@fuzz
@given(st.text("aZ09.,'-_\"(", max_size=8))
def test_the_ascii_shortcut_equals_the_full_rule(piece):
    assert Reading().split(piece) == Reading()._words(piece.lower())


@fuzz
@given(
    st.lists(st.lists(st.sampled_from([b"a", b"\0", b"\x10", b"a" * 7, b" ", b"\n"])), max_size=4)
)
def test_the_piece_cache_equals_a_dictionary(chunks):
    table = PieceTable()
    for chunk in [*map(b"".join, chunks)] * 2:
        numbers, _ = table.cut(chunk)
        spellings = table.spellings()
        assert [spellings[number].encode() for number in numbers] == chunk.split()


@settings(fuzz, max_examples=2 * fuzz.max_examples)
@given(
    st.sampled_from(["a.txt", "a.csv", "a.tsv", "a.jsonl", "a.json"]),
    texts.map(lambda text: text.encode(errors="replace")) | st.binary(max_size=40),
    st.sampled_from([None, "utf-8", "utf-16"]),
)
def test_any_bytes(name, data, encoding):
    with suppress(InputError):
        check(read_corpus(Upload(name, data), encoding=encoding))


@fuzz
@given(
    st.lists(st.text('ab ,;|\t"\n', max_size=12), min_size=1, max_size=5), st.sampled_from(",;\t")
)
def test_what_the_csv_module_writes_is_read_back(cells, separator):
    cells = [f"x{cell}x" for cell in cells]
    csv.writer(out := io.StringIO(), delimiter=separator).writerows(
        [("id", "text"), *enumerate(cells)]
    )
    upload = Upload("a.csv", out.getvalue().encode())
    try:
        corpus = read_corpus(upload, column="text")
    except InputError as error:
        refusal = str(error)
        corpus = None
    if corpus is None:  # Lines of one cell that each hold a tab may as well be rows.
        assert separator == "\t"
        assert "closes on a later line" in refusal
        assert any("\t" in cell.partition("\n")[2] for cell in cells)
        return
    assert (
        corpus.fingerprint == read_documents(cells, columns={"id": range(len(cells))}).fingerprint
    )


@settings(fuzz, max_examples=2 * fuzz.max_examples)
@given(st.sampled_from(["a.zip", "a.xlsx", "a.gz"]), st.integers(0, 999), st.integers(0, 255))
def test_damaged_archives(name, place, byte):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr(zipfile.ZipInfo("é.txt"), "some words", zipfile.ZIP_DEFLATED)
    data = bytearray(gzip.compress(b"some words", mtime=0) if name == "a.gz" else packed.getvalue())
    data[place % len(data)] = byte
    with suppress(InputError):
        assert read_corpus(Upload(name, bytes(data))).words == ("some", "words")


@fuzz
@given(texts)
def test_any_condition_or_word_list(text):
    corpus = read_documents(["a", "b"], columns={"a": [1, None], "text": ["x", "1"]})
    with suppress(InputError):
        check(corpus.where(text))
    with suppress(InputError):
        check(read_text("a b", variants=word_lists.parse_variants(text)))
    assert all(word.strip() == word != "" for word in word_lists.parse_stop_words(text))
