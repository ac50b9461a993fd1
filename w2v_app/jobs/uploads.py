"""Reading what a visitor has sent, as tasks that keep within the server's memory.

What a file unpacks to is not known beforehand. So a reading takes up to half of the spare memory,
and the reader refuses any input that would need more. The figures here set that bound; work whose
size is known is estimated by w2v_core/models/cost.py.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from w2v_app.jobs.budget import MB
from w2v_app.jobs.task import ReportProgress, T, Task
from w2v_app.sources.origins import Origin
from w2v_core import Corpus, read_questions
from w2v_core.evaluate.scoring import Question
from w2v_core.files.streams import Upload, compression_of
from w2v_core.io.questions.read import MAX_BYTES, EvaluationSet
from w2v_core.io.vectors.load import Opened, open_vectors
from w2v_core.io.word_lists import MAX_LIST_BYTES
from w2v_core.limits import MAX_UPLOAD_BYTES, UPLOADED_TEXT

UPLOADER_MB = 2**20  # Streamlit's megabyte, on Windows and on the server
FIXED_BYTES = 30 * MB  # for a reading of any size
SHORT_TEXT = 200_000  # characters that are read with no memory set aside
BUILT_IN_BYTES = 150 * MB  # to read the largest built-in corpus in another way
NEVER_PACKED = (".txt", ".csv", ".tsv", ".jsonl", ".ndjson", ".json")
LEMMA_BYTES, LEMMA_SECONDS = 70 * MB, 2  # for the largest dictionary of lemmas
QUESTIONS_PEAK = 25  # as in `MemoryFactor`
DENSEST = 40  # no text has more lines, words or cells than ordinary text so many times its size
BYTES_PER_SECOND = 5 * MB
PACKED_BYTES_PER_SECOND = 2 * MB  # of documents and archives


class MemoryFactor(NamedTuple):
    """Bytes of memory for each byte of a file."""

    peak: int  # while the most awkward one is read
    kept: int  # afterward, for an ordinary one


TEXT = MemoryFactor(peak=12, kept=5)  # Prose peaks at 4. The file is kept too, to be read again.
VECTORS = MemoryFactor(peak=6, kept=2)
WORDS = MemoryFactor(peak=120, kept=10)  # a stop list or variants; the peak is for a letter a line


def offer(factor: MemoryFactor, spare: int, allowance: int) -> int:
    """The largest ordinary file that would be both read and kept right now, in bytes."""
    return min(MAX_UPLOAD_BYTES, _most_bytes(factor, spare), allowance // factor.kept)


def reading_text(origin: Origin, spare: int) -> Task[Corpus]:
    """Uploaded files, pasted text, or a built-in corpus that is read in another way."""
    sizes = [len(file.data) for file in origin.files if not isinstance(file, Path)]
    size, most = len(origin.text) + sum(sizes), _most_bytes(TEXT, spare)
    if is_plain := all(file.name.lower().endswith(NEVER_PACKED) for file in origin.files):
        most = min(most, max(MB, DENSEST * size))  # so that it need not wait for a large run to end
    memory = FIXED_BYTES + TEXT.peak * most
    seconds = size / (BYTES_PER_SECOND if is_plain else PACKED_BYTES_PER_SECOND)
    if origin.built_in:
        memory, seconds = (BUILT_IN_BYTES, 5) if origin.built_in == "sotu" else (0, 0)
    elif len(sizes) < len(origin.files):  # those of `w2v app`, which has read them once already
        return Task("Reading", (origin,), None, origin.read, seconds=5)
    elif not origin.files and size <= SHORT_TEXT:
        memory = 0
    if origin.reading.lemmas:
        memory, seconds = memory + LEMMA_BYTES, 2 * seconds + LEMMA_SECONDS

    def run(report: ReportProgress) -> Corpus:
        return origin.read(report, most)

    return Task("Reading", (origin,), None, run, seconds, memory=memory)


def reading_vectors(file: Upload, first: int | None, spare: int) -> Task[Opened]:
    most = _most_bytes(VECTORS, spare)

    def run(report: ReportProgress) -> Opened:
        return open_vectors(file, first, most_bytes=most, on_progress=report)

    seconds, memory = len(file.data) / BYTES_PER_SECOND / 4, FIXED_BYTES + VECTORS.peak * most
    return Task("Reading", (run,), first, run, seconds, memory=memory)


def reading_questions(file: Upload, spare: int) -> Task[EvaluationSet[Question]]:
    return _reading_list(partial(read_questions, file), file, spare, QUESTIONS_PEAK, MAX_BYTES)


def reading_words(read: Callable[..., T], file: Upload, spare: int) -> Task[T]:
    """A stop list or a table of variants. `read` takes the file and `most_bytes`."""
    return _reading_list(partial(read, file), file, spare, WORDS.peak, MAX_LIST_BYTES)


def _reading_list(
    read: Callable[..., T], file: Upload, spare: int, peak: int, limit: int
) -> Task[T]:
    most = min(limit, spare // 2 // peak if compression_of(file.data[:10]) else len(file.data))

    def run(_: ReportProgress) -> T:
        return read(most_bytes=most)

    return Task("Reading", (run,), None, run, memory=peak * most)  # as a source, `run` is unique


def _most_bytes(factor: MemoryFactor, spare: int) -> int:
    """The largest input, once unpacked, that a reading may take on."""
    affordable = (spare // 2 - FIXED_BYTES) // factor.peak
    return min(UPLOADED_TEXT.unpacked_bytes, max(UPLOADER_MB, affordable))
