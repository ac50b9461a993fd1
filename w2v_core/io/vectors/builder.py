"""Gather the words and rows of a vector file, checking them as they arrive."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import compress, count

import numpy as np

from w2v_core.errors import InputError, byte_size, counted, listed, quoted
from w2v_core.files.arrays import GrowingArray
from w2v_core.limits import FEWER_WORDS, MAX_VALUE, MAX_WORD_BYTES, VectorLimits
from w2v_core.model_file import is_bounded
from w2v_core.text import ragged
from w2v_core.vectors import Vectors

_NUMBERS_AT_ONCE = 500_000
_COUNT = re.compile(rb"(\d{1,18})(\.0*)?")


@dataclass(frozen=True)
class Request:
    """How a file is to be read."""

    limits: VectorLimits
    first: int | None = None  # words
    mmap: bool = False
    report: Callable[[], object] = lambda: None  # called often; it may raise Stop


class VectorsBuilder:
    """Add rows, then `finish`. Memory grows with what arrives, not with what a header promises."""

    def __init__(self, dim: int, promised: int | None, request: Request) -> None:
        self.dim, self.promised, self.request = dim, promised, request
        self.first, self.limits = request.first, request.limits
        self.limits.check(min(promised or 0, self.first or promised or 0), dim)
        self.seen = 0  # records read, repeats included
        self.notes: list[str] = []
        self._index: dict[str, int] = {}
        self._numbers = GrowingArray(request.mmap)
        self._matrix: np.ndarray | None = None  # in their place, if one came whole
        self._counts: list[int] = []  # -1 for what is no count
        self._word_bytes = 0
        self._repeated: list[str] = []
        self._undecodable: list[str] = []

    @property
    def wanted(self) -> int | None:
        """How many more records to read; None for all of them."""
        return None if self.first is None else self.first - self.seen

    def add(
        self,
        raw: Sequence[bytes],
        rows: np.ndarray,
        unit: str,
        places: Sequence[int],
        counts: Sequence[bytes] = (),
    ) -> None:
        """Add n words, their (n, D) rows and any counts. Messages cite `unit` and place: line 3."""
        self.seen += len(raw)
        self.limits.check(self.seen, self.dim)
        if not is_bounded(rows):
            at = next(at for at, row in enumerate(rows) if not is_bounded(row))
            raise InputError(
                f"At {unit} {places[at]}, the vector of {quoted(raw[at])} holds a value that is "
                f"not a number, or is beyond {MAX_VALUE:g}. Remove that word, or export it again."
            )
        self._word_bytes += self.check_lengths(raw, unit, places)
        words = self._decoded(raw)
        repeats = self._enter(words)
        if counts:
            found = map(_COUNT.fullmatch, np.delete(np.array(counts, object), repeats))
            self._counts += [int(times[1]) if times else -1 for times in found]
        if repeats:
            self._repeated += [words[at] for at in repeats]
            rows = np.delete(rows, repeats, axis=0)
        if self._matrix is None:
            self._numbers.add(rows.astype(np.float32, copy=False).tobytes())

    def _decoded(self, raw: Sequence[bytes]) -> list[str]:
        try:
            return list(map(bytes.decode, raw))
        except UnicodeError:
            words = [word.decode(errors="backslashreplace") for word in raw]  # keeps them apart
            pairs = zip(words, raw, strict=True)
            self._undecodable += [word for word, given in pairs if word.encode() != given]
            return words

    def _enter(self, words: list[str]) -> list[int]:
        """Give each new word a row, and return the places of those that have one already."""
        index, start = self._index, len(self._index)
        rows = list(map(index.setdefault, words, count(start)))
        if len(index) == start + len(words):
            return []
        is_new = [row == start + at for at, row in enumerate(rows)]
        index.update(zip(compress(words, is_new), count(start)))
        return [at for at, new in enumerate(is_new) if not new]

    def add_matrix(self, raw: list[bytes], matrix: np.ndarray, counts: Sequence[bytes]) -> None:
        """Add all the words at once. Their matrix is not copied if it will do as it is."""
        if matrix.dtype == np.float32 and matrix.flags.aligned and len(set(raw)) == len(raw):
            self._matrix = matrix
        for block in ragged.blocks(len(raw), _NUMBERS_AT_ONCE // self.dim):
            places = range(block.start + 1, block.stop + 1)
            self.add(raw[block], matrix[block], "row", places, counts[block])
            self.request.report()

    def check_lengths(self, raw: Sequence[bytes], unit: str, places: Sequence[int]) -> int:
        """The bytes of some more words, unless one of them or all together take too many."""
        sizes = list(map(len, raw))
        if max(sizes, default=0) > MAX_WORD_BYTES:
            raise too_long(unit, places[sizes.index(max(sizes))])
        if self._word_bytes + sum(sizes) > (most := self.limits.word_bytes):
            raise InputError(f"Its words alone take more than {byte_size(most)}. {FEWER_WORDS}")
        return sum(sizes)

    def finish(self) -> Vectors:
        """The vectors, with a note on whatever was mended."""
        seen, promised, notes = self.seen, self.promised, self.notes
        partial = self.wanted == 0 and seen != promised
        if promised and seen < promised and not partial:
            raise InputError(
                f"It ends after {seen:,} of {promised:,} words, so it was cut off or its header is "
                "wrong. Get a fresh copy."
            )
        if not seen:
            raise InputError("It holds no vectors. Choose another file.")
        if partial:
            notes.append(f"Only the first {seen:,} words were read.")
        elif promised is not None and seen > promised:
            notes.append(
                f"The header says {counted(promised, 'word')}; all {seen:,} in the file were read."
            )
        if self._repeated:
            notes.append(f"Of a repeated word, the first vector is kept: {listed(self._repeated)}.")
        if self._undecodable:
            notes.append(
                "Bytes that are not UTF-8 are shown as \\x codes (a word was cut mid-character, or "
                f"the file needs saving as UTF-8): {listed(self._undecodable)}."
            )
        counts = np.array(self._counts) if self._counts else None
        if counts is not None and counts.min() < 0:
            notes.append("The counts are left out, since not all of them are whole numbers.")
            counts = None
        matrix = self._matrix
        if matrix is None:
            matrix = self._numbers.finish(np.float32).reshape(-1, self.dim)
        vectors = Vectors(tuple(self._index), matrix, counts=counts, notes=notes, partial=partial)
        vectors.index = self._index
        return vectors


def too_long(unit: str, place: int) -> InputError:
    """The error for a word past the length limit."""
    return InputError(
        f"At {unit} {place}, a word is longer than {MAX_WORD_BYTES:,} bytes. Remove it, or check "
        "that this is a file of word vectors."
    )
