"""Read fastText's own `.bin`, with the n-gram rows that give any word a vector.

    magic, version    2 int32; files from before 2017 have neither
    settings          12 int32 and a float64
    dictionary        its sizes; then each entry's UTF-8, a zero byte, its count and its type
    input table       a flag for quantized; rows and columns; (V + buckets, D) float32
    output table      not read

A word's vector is the mean of its own row and its n-grams' rows (see models/fasttext.py).
"""

import re
import struct
from dataclasses import dataclass
from typing import IO, Any, NamedTuple

import numpy as np
from scipy import sparse

from w2v_core.errors import InputError, counted
from w2v_core.files.arrays import ArrayHeader, read_array
from w2v_core.files.streams import BLOCK
from w2v_core.io.vectors.builder import Request, VectorsBuilder, too_long
from w2v_core.io.vectors.records import split_records
from w2v_core.limits import MAX_DIM, MAX_WORD_BYTES
from w2v_core.model_file import is_bounded
from w2v_core.models.fasttext import ngram_hashes
from w2v_core.text import ragged
from w2v_core.vectors import Vectors

MAGIC = struct.pack("<i", 793712314)
LONGEST_NGRAM = 20
_VERSIONS = (11, 12)
_SUPERVISED = 3
_SETTINGS = "<12i8x"
_ENTRY = re.compile(rb"([^\0]*+)\0(.{8}).|(.+)", re.DOTALL)
_NUMBERS_AT_ONCE = 2_000_000
_QUANTIZED = (
    "It is a quantized fastText model (.ftz), whose vectors are only approximate. Open the .bin or "
    ".vec file that it was made from."
)


class _Settings(NamedTuple):
    dim: int
    window: int
    epochs: int
    min_count: int
    negatives: int
    word_ngrams: int
    loss: int
    model: int
    buckets: int
    shortest: int
    longest: int
    update_rate: int


@dataclass(frozen=True, eq=False)
class Subwords:
    """The rows of the n-grams' buckets. Called with an unseen word, it gives their mean."""

    table: np.ndarray  # (buckets, D)
    shortest: int
    longest: int

    def __call__(self, word: str) -> np.ndarray:
        [total], [size] = self.sums([word])
        return total / np.float32(max(size, 1))

    def sums(self, words: list[str]) -> tuple[np.ndarray, np.ndarray]:
        """The (n, D) sums of the words' n-gram rows, and how many each word has."""
        hashes, sizes = ngram_hashes(words, self.shortest, self.longest)
        used, places = np.unique(hashes % len(self.table), return_inverse=True)
        cells = np.ones(len(places), "f4"), places, ragged.starts_of(sizes)
        return sparse.csr_array(cells, (len(words), len(used))) @ self.table[used], sizes


def is_fasttext(head: bytes) -> bool:
    """An old file has no magic number, but begins with small numbers where no text has them."""
    if head.startswith(MAGIC) or len(head) < struct.calcsize(_SETTINGS):
        return head.startswith(MAGIC)
    found = _Settings(*struct.unpack_from(_SETTINGS, head))
    is_known = found.loss in (1, 2, 3) and found.model in (1, 2, _SUPERVISED)
    return is_known and 0 < found.dim <= MAX_DIM and min(found) >= 0 and found.window > 0


def read(stream: IO[bytes], request: Request) -> Vectors:
    """The vectors of a stream that `is_fasttext`."""
    version = _unpack(stream, "<i")[0] if stream.read(4) == MAGIC else stream.seek(0)
    if version and version not in _VERSIONS:
        raise InputError(f"It has fastText's format {version}, which is not read. Open its .vec.")
    settings = _Settings(*_unpack(stream, _SETTINGS))
    n_entries, n_words, n_labels = _unpack(stream, "<3i8x")
    if version and _unpack(stream, "<q")[0] >= 0:  # Only quantizing prunes the buckets.
        raise InputError(_QUANTIZED)
    if min(n_words, n_labels, settings.buckets) < 0 or n_entries != n_words + n_labels:
        raise EOFError("its sizes do not add up")
    builder = VectorsBuilder(settings.dim, n_words, request)
    # Until format 12, a classifier ignored its settings for n-grams.
    is_old_classifier = settings.model == _SUPERVISED and version < 12
    has_ngrams = settings.longest >= max(settings.shortest, 1) and not is_old_classifier
    kept, buckets = min(n_words, request.first or n_words), settings.buckets * has_ngrams
    _check_limits(settings, n_entries, kept, buckets, request)

    words, counts = _read_dictionary(stream, n_entries, kept, request)
    if version and _unpack(stream, "?")[0]:
        raise InputError(_QUANTIZED)
    if _unpack(stream, "<2q") != (n_words + settings.buckets, settings.dim):
        raise EOFError("its table does not fit its dictionary")
    start = stream.tell()
    own = _read_rows(stream, kept, settings.dim, request)
    subwords = None
    if buckets:
        stream.seek(start + 4 * n_words * settings.dim)
        table = _read_rows(stream, buckets, settings.dim, request)
        subwords = Subwords(table, max(settings.shortest, 1), settings.longest)
    _add_words(builder, words, counts, own, subwords)
    if n_labels:
        builder.notes.append(
            f"It is a classifier, so its words' vectors tell its {counted(n_labels, 'label')} "
            "apart, and may say little else. The labels are left out."
        )
    vectors = builder.finish()
    vectors.compose = subwords
    return vectors


def _check_limits(
    settings: _Settings, n_entries: int, kept: int, buckets: int, request: Request
) -> None:
    limits, rows = request.limits, kept + buckets
    if n_entries > limits.words or rows * settings.dim > min(limits.numbers, limits.unpacked // 4):
        raise InputError(
            f"It is too large: {n_entries:,} words and {buckets:,} rows of n-grams, of "
            f"{settings.dim:,} dimensions. The limit is {limits.words:,} words and "
            f"{min(limits.numbers, limits.unpacked // 4):,} numbers. Open its .vec file, which has "
            "no n-grams."
        )
    limits.check_size(4 * settings.dim * (n_entries * bool(buckets) + buckets))  # to be passed over
    if buckets and settings.longest > LONGEST_NGRAM:
        raise InputError(
            f"Its n-grams have up to {settings.longest:,} characters, and the limit is "
            f"{LONGEST_NGRAM}. Open its .vec file."
        )


def _read_dictionary(
    stream: IO[bytes], n_entries: int, kept: int, request: Request
) -> tuple[list[bytes], list[bytes]]:
    """The first `kept` words and their counts. The stream is left at the dictionary's end."""
    words: list[bytes] = []
    counts: list[bytes] = []
    seen, rest = 0, b""
    while seen < n_entries:
        # An entry takes at least 10 bytes, so this reads nothing beyond the last one.
        block = stream.read(min(BLOCK, max(1, 10 * (n_entries - seen - bool(rest)))))
        if not block:
            raise EOFError("it ends inside its dictionary")
        entries, times, rest = split_records(_ENTRY, rest + block, n_entries - seen)
        counts += (b"%d" % int.from_bytes(n, "little") for n in times[: kept - len(words)])
        words += entries[: kept - len(words)]
        seen += len(entries)
        if len(rest) > MAX_WORD_BYTES + 10:
            raise too_long("word", seen + 1)
        request.limits.check_size(stream.tell())
        request.report()
    return words, counts


def _read_rows(stream: IO[bytes], n_rows: int, dim: int, request: Request) -> np.ndarray:
    header = ArrayHeader((n_rows, dim), False, np.dtype("<f4"))
    rows = read_array(stream, header, request.mmap, request.report)
    if not is_bounded(rows):
        raise InputError("Its table holds values that are not numbers. Train it again.")
    return rows


def _add_words(
    builder: VectorsBuilder,
    words: list[bytes],
    counts: list[bytes],
    own: np.ndarray,
    subwords: Subwords | None,
) -> None:
    """A few thousand n-grams at a time, however long the words are."""
    builder.check_lengths(words, "word", range(1, len(words) + 1))
    work = np.cumsum([len(word) + 2 for word in words]) * (subwords.longest if subwords else 1)
    turns = work * max(builder.dim, 20) // _NUMBERS_AT_ONCE
    edges = [0, *(1 + np.flatnonzero(np.diff(turns))).tolist(), len(words)]
    for block in map(slice, edges, edges[1:]) if words else ():
        rows = own[block]
        if subwords:
            spelled = [word.decode(errors="backslashreplace") for word in words[block]]
            sums, sizes = subwords.sums(spelled)
            rows = (rows + sums) / (1 + sizes[:, None]).astype("f4")
        builder.add(
            words[block], rows, "word", range(block.start + 1, block.stop + 1), counts[block]
        )
        builder.request.report()


def _unpack(stream: IO[bytes], layout: str) -> tuple[Any, ...]:
    data = stream.read(struct.calcsize(layout))
    if len(data) < struct.calcsize(layout):
        raise EOFError("it ends inside a header")
    return struct.unpack(layout, data)
