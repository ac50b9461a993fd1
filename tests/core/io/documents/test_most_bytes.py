"""`most_bytes` refuses large input before the memory is taken, whatever makes it large."""

import gzip
import tracemalloc
from functools import partial

import pytest

from w2v_app.jobs import uploads
from w2v_core import InputError, Stop, read_corpus
from w2v_core.files import streams
from w2v_core.files.streams import Upload
from w2v_core.io.documents.read import read_text
from w2v_core.io.vectors.load import open_vectors
from w2v_core.io.word_lists import read_stop_words, read_variants

PROSE = b"The king rules the land.\n" * 40
ROWS = b"".join(b"w%d 0.5 0.25\n" % number for number in range(100))


@pytest.mark.parametrize(("ending", "pack"), [("", bytes), (".gz", gzip.compress)])
def test_the_limit_is_on_unpacked_bytes(ending, pack):
    text, rows = Upload(f"a.txt{ending}", pack(PROSE)), Upload("v", pack(ROWS))
    assert read_corpus(text, most_bytes=1000).n_tokens == 200
    with pytest.raises(InputError, match=r"limit of 999 bytes"):
        read_corpus(text, most_bytes=999)
    assert len(open_vectors(rows, most_bytes=len(ROWS)).vectors) == 100
    with pytest.raises(InputError, match="past the limit"):
        open_vectors(rows, most_bytes=len(ROWS) - 1)


def test_pasted_text_has_the_limit_too():
    assert read_text(PROSE.decode(), most_bytes=1000).n_tokens == 200
    with pytest.raises(InputError, match="past the limit"):
        read_text(PROSE.decode(), most_bytes=999)


@pytest.mark.parametrize("read", [read_corpus, open_vectors])
def test_a_small_file_that_unpacks_to_much_takes_no_memory(read):
    upload = Upload("a.txt.gz", gzip.compress(b"word 0.5 0.25\n" * 100_000) * 100)
    tracemalloc.start()
    with pytest.raises(InputError, match="past the limit of 1 MB"):
        read(upload, most_bytes=1_000_000)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10_000_000


def test_short_input_that_would_take_much_memory_is_refused():
    words = b"".join(b"w%d 1\n" % number for number in range(50_000))
    with pytest.raises(InputError, match="limit is 35,000 words"):
        open_vectors(Upload("v", words), most_bytes=500_000)
    with pytest.raises(InputError, match="distinct spellings"):
        read_corpus(Upload("a.txt", words.replace(b"\n", b" ")), most_bytes=500_000)


def test_only_what_is_read_of_vectors_counts_and_reports_progress(monkeypatch):
    monkeypatch.setattr(streams, "BLOCK", 100)
    upload, seen = Upload("v", ROWS), []
    assert len(open_vectors(upload, 10, most_bytes=300).vectors) == 10
    open_vectors(upload, on_progress=seen.append)
    assert seen == [min(1, done / len(ROWS)) for done in range(0, len(ROWS) + 100, 100)]

    def stop(fraction):
        if fraction > 0.5:
            raise Stop

    with pytest.raises(Stop):
        open_vectors(upload, on_progress=stop)


@pytest.mark.parametrize(
    ("reading", "line"),
    [
        (uploads.reading_questions, b"man king woman queen\n"),
        (partial(uploads.reading_words, read_stop_words), b"a\n"),
        (partial(uploads.reading_words, read_variants), b"a b\n"),
    ],
)
def test_a_packed_list_keeps_within_what_was_reserved(reading, line):
    reading(Upload("list", line), 0).run(float)  # Libraries are loaded once, outside the budget.
    with pytest.raises(InputError, match="past the limit"):
        reading(Upload("list", gzip.compress(line * 100_000)), 2_000_000).run(float)
    task = reading(Upload("list", gzip.compress(line * (16_000 // len(line)))), 4_000_000)
    tracemalloc.start()
    task.run(float)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < task.memory <= 2_000_000
