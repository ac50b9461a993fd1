"""How much text is read. docs/text.md states the same figures."""

from dataclasses import dataclass

from w2v_core.errors import InputError

MAX_UPLOAD_BYTES = 200_000_000  # all the uploads of one corpus, as sent
MAX_RUN = 10_000_000  # characters with no space, line break or 。！？ among them
MAX_RECORD = 100_000_000  # characters in a line of a table, or in a JSON file that is one value
MAX_COLUMNS = 1_000_000  # separators in one line of a CSV file
MAX_WORD_LENGTH = 100  # characters; a longer word is left out, with a note
MAX_PACKING = 100  # past the size allowed to uploads, a file may unpack to this many times its own


@dataclass(frozen=True, kw_only=True)
class Limits:
    """The most that one corpus may hold."""

    files: int
    unpacked_bytes: int
    documents: int
    table_cells: int
    lines: int
    tokens: int
    distinct_spellings: int
    remedy: str

    def check(self, name: str, amount: int, subject: str = "The text") -> None:
        """Refuse an amount that is past the limit of this name."""
        if amount > (limit := getattr(self, name)):
            stated = (
                f"{limit / 10**6:,g} MB once unpacked"
                if name == "unpacked_bytes"
                else f"{limit:,} {name.replace('_', ' ')}"
            )
            raise InputError(f"{subject} is past the limit of {stated}. {self.remedy}")


UPLOADED = Limits(
    files=20_000,
    unpacked_bytes=500_000_000,
    documents=2_000_000,
    table_cells=20_000_000,
    lines=10_000_000,
    tokens=100_000_000,
    distinct_spellings=3_000_000,
    remedy="Upload a part of it, or give it to `w2v train` on your own computer.",
)
LOCAL = Limits(
    files=1_000_000,
    unpacked_bytes=10_000_000_000,
    documents=50_000_000,
    table_cells=500_000_000,
    lines=200_000_000,
    tokens=2_000_000_000,
    distinct_spellings=50_000_000,
    remedy="Read a part of it.",
)
