"""Gather the words and rows of a vector file, checking them as they arrive."""

import re
from collections.abc import Sequence

import numpy as np

from w2v_core.errors import InputError, byte_size, counted, listed, quoted
from w2v_core.limits import FEWER_WORDS, MAX_VALUE, MAX_WORD_BYTES, VectorLimits
from w2v_core.vectors import Vectors

_MEAN_WORD_BYTES = 50  # All words together may take this many bytes for each word allowed.
_COUNT = re.compile(rb"(\d{1,18})(\.0*)?")


class VectorsBuilder:
    """Add rows, then `finish`. Memory grows with what arrives, not with what a header promises."""

    def __init__(
        self, dim: int, promised: int | None, first: int | None, limits: VectorLimits
    ) -> None:
        limits.check(min(promised or 0, first or promised or 0), dim)
        self.dim, self.promised, self.first, self.limits = dim, promised, first, limits
        self.seen = 0  # records read, repeats included
        self.notes: list[str] = []
        self._index: dict[str, int] = {}
        self._numbers = bytearray()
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
        raw: list[bytes],
        rows: np.ndarray,
        unit: str,
        places: Sequence[int],
        counts: Sequence[bytes] = (),
    ) -> None:
        """Add n words, their (n, D) rows and any counts. Messages cite `unit` and place: line 3."""
        self.seen += len(raw)
        self.limits.check(self.seen, self.dim)
        if not -MAX_VALUE <= rows.min() <= rows.max() <= MAX_VALUE:  # also false for NaN
            at = int(np.argmin((np.abs(rows) <= MAX_VALUE).all(axis=1)))
            raise InputError(
                f"At {unit} {places[at]}, the vector of {quoted(raw[at])} holds a value that is "
                f"not a number, or is beyond {MAX_VALUE:g}. Remove that word, or export it again."
            )
        self._check_lengths(raw, unit, places)
        words = [word.decode(errors="backslashreplace") for word in raw]  # keeps such words apart
        self._undecodable += [
            word
            for word, given in zip(words, raw, strict=True)
            if "\\" in word and word.encode() != given
        ]
        index, repeats = self._index, []
        for at, word in enumerate(words):
            if word in index:
                repeats.append(at)
            else:
                index[word] = len(index)
        if counts:
            found = map(_COUNT.fullmatch, np.delete(np.array(counts, object), repeats))
            self._counts += [int(count[1]) if count else -1 for count in found]
        if repeats:
            self._repeated += [words[at] for at in repeats]
            rows = np.delete(rows, repeats, axis=0)
        self._numbers += rows.astype(np.float32, copy=False).tobytes()

    def _check_lengths(self, raw: list[bytes], unit: str, places: Sequence[int]) -> None:
        sizes = list(map(len, raw))
        if max(sizes) > MAX_WORD_BYTES:
            raise too_long(unit, places[sizes.index(max(sizes))])
        self._word_bytes += sum(sizes)
        if self._word_bytes > (most := _MEAN_WORD_BYTES * self.limits.words):
            raise InputError(f"Its words alone take more than {byte_size(most)}. {FEWER_WORDS}")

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
        matrix = np.frombuffer(self._numbers, np.float32).reshape(-1, self.dim)
        vectors = Vectors(tuple(self._index), matrix, counts=counts, notes=notes, partial=partial)
        vectors.index = self._index
        return vectors


def too_long(unit: str, place: int) -> InputError:
    """The error for a word past the length limit."""
    return InputError(
        f"At {unit} {place}, a word is longer than {MAX_WORD_BYTES:,} bytes. Remove it, or check "
        "that this is a file of word vectors."
    )
