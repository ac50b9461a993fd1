"""How large a text or a file of vectors may be. docs/files.md and docs/vectors.md say the same."""

from dataclasses import dataclass, replace
from typing import Any, Self

from w2v_core.errors import InputError, byte_size

# Text
MAX_UPLOAD_BYTES = 200_000_000  # all the uploads of one corpus, as sent
MAX_RECORD = 100_000_000  # characters in a line of a table, or in a JSON file that is one value
MAX_WORD_LENGTH = 100  # characters; a longer word is left out, with a note
MAX_COMPRESSION = 100  # the ratio that a file may reach, once past the size allowed to uploads
MAX_STEP_SECONDS = 10  # of processor time for a PDF's page, or a document; more for a large file

# Vectors
MAX_DIM = 20_000
MAX_WORD_BYTES = 1_000
MAX_LINE_BYTES = 1 << 20
MAX_VALUE = 1e30  # Above this, a dot product may overflow float32.
MAX_ZIP_MEMBERS = 1_000
FEWER_WORDS = "Open only its first words, which are the commonest (--first on the command line)."

# Memory follows these counts more than the size of a text: a distinct spelling takes some 400
# bytes while it is read. So a lower limit on bytes allows one of each for so many bytes.
_BYTES_EACH = {
    "documents": 80,
    "table_cells": 30,
    "columns": 200,
    "characters_in_columns": 1,
    "lines": 40,
    "sentences": 40,
    "tokens": 4,
    "distinct_spellings": 150,
    "characters_without_a_break": 40,
}
_SPARE = 30_000  # of each, since a short text has many spellings for its size
_TO_OPEN, _LEAST_TO_OPEN = 6, 20_000_000  # memory for each byte allowed, and at the least


@dataclass(frozen=True, kw_only=True)
class TextLimits:
    """The most that one corpus may hold."""

    files: int
    unpacked_bytes: int
    documents: int
    table_cells: int
    columns: int
    characters_in_columns: int  # in their names or their cells, where one may be used many times
    lines: int
    sentences: int
    tokens: int
    distinct_spellings: int
    characters_without_a_break: int = 10_000_000  # no space, line break or 。！？ among them
    remedy: str

    def within(self, most_bytes: int | None) -> Self:
        """These limits, lowered to what ordinary text of `most_bytes` holds."""
        if most_bytes is None:
            return self
        most = {name: _SPARE + most_bytes // each for name, each in _BYTES_EACH.items()}
        most["unpacked_bytes"] = most_bytes
        lowered: dict[str, Any] = {name: min(most[name], getattr(self, name)) for name in most}
        return replace(self, **lowered)

    def check(self, name: str, amount: int, subject: str = "The text") -> None:
        """Refuse an amount that is past the limit of this name."""
        if amount > (limit := getattr(self, name)):
            stated = (
                f"{byte_size(limit)} once unpacked"
                if name == "unpacked_bytes"
                else f"{limit:,} {name.replace('_', ' ')}"
            )
            raise InputError(f"{subject} is past the limit of {stated}. {self.remedy}")

    def room_for(self, size: int) -> int:
        """The bytes that one file of this size may unpack to."""
        return min(self.unpacked_bytes, most_unpacked(size))

    def memory_for(self, size: int) -> int:
        """The memory that a library may take to open a document of this size."""
        return min(max(_LEAST_TO_OPEN, _TO_OPEN * self.unpacked_bytes), most_unpacked(size))

    def oversize(self, name: str, room: int) -> str:
        """What to say of a file that unpacks to more than its room."""
        if room < self.unpacked_bytes:
            return (
                f"{name} unpacks to over {byte_size(room)}, more than {MAX_COMPRESSION} times its "
                "size, which text does not. If that is right, unpack it, or save it as plain text."
            )
        return f"{name} is past the limit of {byte_size(room)} once unpacked. {self.remedy}"


UPLOADED_TEXT = TextLimits(
    files=20_000,
    unpacked_bytes=500_000_000,
    documents=2_000_000,
    table_cells=20_000_000,
    columns=1_000_000,
    characters_in_columns=500_000_000,
    lines=10_000_000,
    sentences=20_000_000,
    tokens=100_000_000,
    distinct_spellings=3_000_000,
    remedy="Upload a part of it, or give it to `w2v train` on your own computer.",
)
LOCAL_TEXT = TextLimits(
    files=1_000_000,
    unpacked_bytes=10_000_000_000,
    documents=50_000_000,
    table_cells=500_000_000,
    columns=1_000_000,
    characters_in_columns=10_000_000_000,
    lines=200_000_000,
    sentences=400_000_000,
    tokens=2_000_000_000,
    distinct_spellings=50_000_000,
    remedy="Read a part of it.",
)


def most_unpacked(size: int) -> int:
    """The bytes that a file of this size may unpack to. More is taken for a decompression bomb."""
    return max(UPLOADED_TEXT.unpacked_bytes, MAX_COMPRESSION * size)


@dataclass(frozen=True, kw_only=True)
class VectorLimits:
    """The most words, numbers (words × dimensions) and unpacked bytes of one file."""

    words: int
    numbers: int
    unpacked: int

    @property
    def word_bytes(self) -> int:
        """The most that all words together may take."""
        return 50 * self.words

    def within(self, most_bytes: int | None) -> Self:
        """These limits, lowered for a file of `most_bytes`. Short rows cost mostly their words."""
        if most_bytes is None:
            return self
        return replace(
            self,
            words=min(self.words, 30_000 + most_bytes // 100),
            numbers=min(self.numbers, most_bytes),
            unpacked=min(self.unpacked, most_bytes),
        )

    def check_size(self, size: int) -> None:
        """Refuse so many unpacked bytes if they are too many."""
        if size > self.unpacked:
            limit = byte_size(self.unpacked)
            raise InputError(f"It is past the limit of {limit} once unpacked. {FEWER_WORDS}")

    def check(self, words: int, dim: int) -> None:
        """Refuse a table of this shape if it is too large."""
        if not 1 <= dim <= MAX_DIM:
            raise InputError(
                f"Its vectors have {dim:,} dimensions, and 1 to {MAX_DIM:,} can be opened. "
                "Check that it is a file of word vectors."
            )
        if words > self.words or words * dim > self.numbers:
            most = min(self.words, self.numbers // dim)
            raise InputError(
                f"It is too large: the limit is {most:,} words of {dim:,} dimensions, and it "
                f"holds or promises at least {words:,}. {FEWER_WORDS}"
            )


LOCAL_VECTORS = VectorLimits(words=10_000_000, numbers=1_500_000_000, unpacked=20_000_000_000)
UPLOADED_VECTORS = VectorLimits(words=2_000_000, numbers=100_000_000, unpacked=1_200_000_000)
