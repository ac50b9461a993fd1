"""A table of documents while it is read, and the records that every format is turned into."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import IO, NamedTuple

from w2v_core import limits
from w2v_core.errors import InputError
from w2v_core.text.columns import fold
from w2v_core.text.tokens import Reading

Cells = dict[str, str]

TEXT_NAMES = frozenset(["text", "body", "content", "sentence", "review", "comment", "speech"])
PROSE_WORDS = 4  # a cell, on average; names and dates have fewer
MOST_NAMED = 12  # in a note on what was left out
_IDENTIFIER = re.compile(r"[!-~]*")  # ASCII with no space: a URL, a path, a code
_ASCII_WORD = re.compile(r"(?:^|\s)[^\w\s]*[A-Za-z]")
_WORDS = Reading()


@dataclass(frozen=True)
class TextTable:
    """A table that is being read: what was asked of it, and what there is to say about it."""

    name: str
    column: str | None  # the text column, if it was named
    allowed: limits.TextLimits
    alone: bool = True  # no other file is read with it
    notes: list[str] = field(default_factory=list)
    part_notes: dict[str, list[str]] = field(default_factory=dict)  # told only if the part is read


class Record(NamedTuple):
    """A row of a table, or an object of a JSON file."""

    cells: Cells
    part: str = ""  # its worksheet, or the path of the JSON list that it is in
    depth: int = 0  # how many such lists it is in
    parents: tuple[Cells, ...] = ()  # the records that hold it, nearest first


class ColumnNeeded(InputError):
    """The text column must be named. `choices` are the table's columns, likeliest first."""

    def __init__(self, message: str, choices: Iterable[str] = (), has_prose: bool = True) -> None:
        super().__init__(message)
        self.choices = tuple(choices)
        self.has_prose = has_prose


def table_lines(text: IO[str], table: TextTable) -> Iterator[str]:
    """The lines of a table from its start, each within the limit."""
    text.seek(0)
    while line := text.readline(limits.MAX_RECORD + 1):
        if len(line) > limits.MAX_RECORD:
            raise InputError(
                f"{table.name} has a line past the limit of {limits.MAX_RECORD:,} characters. "
                "Write one document a line."
            )
        yield line.lstrip("\ufeff")


def count_words(cell: str) -> float:
    """About how many words a cell starts with."""
    start = cell[:200]
    if _IDENTIFIER.fullmatch(start):
        return int(start.isalpha())
    if start.isascii():
        return len(_ASCII_WORD.findall(start))
    words = [token for token in _WORDS.split(start) if token[0].isalpha()]
    # In text without spaces a token is a character, and a word is about two.
    return max(min(len(words), len(start.split())), len(words) / 2)


def distinct_names(header: Sequence[str]) -> list[str]:
    """A name for each column, no two alike. One with no name, or a taken one, gets its number."""
    names: dict[str, str] = {}
    for number, cell in enumerate(header, start=1):
        name = " ".join(cell.split()) or f"column {number}"
        while fold(name) in names:
            name += f" {number}"
        names[fold(name)] = name
    return list(names.values())
