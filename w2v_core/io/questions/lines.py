"""The titles, header and columns of words in a file of items: analogy questions or word pairs."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Generic, NamedTuple, TypeVar

from w2v_core.errors import InputError, quoted
from w2v_core.evaluate.scoring import Pair, Question
from w2v_core.io.tables.column_types import (
    Column,
    columns_of,
    in_brief,
    is_number,
    mostly,
    names_of,
)

Item = TypeVar("Item", Question, Pair)

TITLE_LINES = 5
WORD_NAME = re.compile(r"(word|term|w)[ _]?[1-4a-d]|[a-d]|answer|expected", re.IGNORECASE)


class Line(NamedTuple):
    """A line of the file that is neither empty nor a comment."""

    number: int
    text: str
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return list(filter(None, self.cells))

    @property
    def is_commented_out(self) -> bool:
        """`#word` may be a comment or a hashtag, so the line is left out and named in a note."""
        return self.text.lstrip(' "').startswith("#")

    def pick(self, columns: Iterable[Column]) -> list[str]:
        return [self.cells[each.place] if each.place < len(self.cells) else "" for each in columns]


@dataclass
class Parsed(Generic[Item]):
    """What some lines give. Each line is an item, a header or a section's name, or is left out."""

    items: list[Item] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    first_left_out: Line | None = None
    left_out: int = 0

    def leave_out(self, *lines: Line) -> None:
        self.first_left_out = self.first_left_out or next(iter(lines), None)
        self.left_out += len(lines)


class ItemTable(NamedTuple):
    """The lines above a header, the columns, and the lines that may be items."""

    titles: list[Line]
    columns: list[Column]
    lines: Iterable[Line]


def find_item_table(
    top: list[Line],
    rest: Iterable[Line],
    cells: int,
    merit: Callable[[Line], int],
    is_item: Callable[[Line], bool],
) -> ItemTable:
    """The table that begins in the first lines. An item fills at least so many `cells`.

    `merit` counts the signs that a line is a header; `is_item` says whether it could be an item.
    """
    header = max(top[: TITLE_LINES + 1], key=merit, default=None)
    if header and merit(header):
        at = top.index(header)
        refuse_lone_item(above := list(filter(is_item, top[:at])), header)
        if not above:
            sample = [line for line in top[at:] if line.cells != header.cells and is_item(line)]
            names = names_of(header.cells, [line.cells for line in sample])
            # Files that were joined repeat their header.
            lines = (line for line in chain(top[at:], rest) if line.cells != header.cells)
            return ItemTable(top[:at], _columns(names, sample), lines)

    sample = list(filter(is_item, top))
    if mostly(len(line.filled) > cells for line in sample):
        names = [""] * max(len(line.cells) for line in sample)
        return ItemTable([], _columns(names, sample), chain(top, rest))
    # With no further columns, empty cells only line up the others.
    regular = [line.filled for line in sample if len(line.filled) == cells]
    closed_up = (Line(line.number, line.text, line.filled) for line in chain(top, rest))
    return ItemTable([], columns_of([""] * cells, regular), closed_up)


def _columns(names: list[str], sample: list[Line]) -> list[Column]:
    """A first line that alone has text in a column of numbers may be a title or a header too."""
    if len(sample) > 2:
        below = columns_of(names, [line.cells for line in sample[1:]])
        for cell, column in zip(sample[0].cells, below, strict=False):
            if cell and not is_number(cell) and column.is_numeric:
                refuse_lone_item(sample[:1], sample[1])
    return columns_of(names, [line.cells for line in sample])


def refuse_lone_item(items: list[Line], opening: Line) -> None:
    """One item above the `opening` of a table may be its title. Several are surely items."""
    if len(items) == 1:
        raise title_or_item(items[0], f"move it below line {opening.number:,}")


def title_or_item(line: Line, remedy: str) -> InputError:
    """The error for a line that may be either."""
    return InputError(
        f"Line {line.number:,} ({quoted(line.text.strip())}) may be a title, or part of the test. "
        f"If it is a title, put # and a space before it; if not, {remedy}."
    )


def named_words(columns: Iterable[Column]) -> dict[int, Column]:
    """Which word each column is named for: 0 for `a` or `word 1`, and 3 for `d` or `answer`."""
    named: dict[int, Column] = {}
    for column in filter(lambda column: WORD_NAME.fullmatch(column.name), columns):
        name = column.name.lower()
        place = 3 if name in ("answer", "expected") else "abcd1234".index(name[-1]) % 4
        if named.setdefault(place, column) is not column:
            raise InputError(f"The same word may be in {named[place]} or in {column}. Rename one.")
    return dict(sorted(named.items()))


def text_columns(columns: Sequence[Column], wanted: int, remedy: str) -> list[Column]:
    """The columns of words where no names tell: those of text, if there are just enough."""
    texts = [column for column in columns if column.is_text]
    if len(texts) > wanted:
        raise InputError(f"Its words may be in any {wanted} of {in_brief(texts)}. {remedy}")
    return texts
