"""What a column holds (words, numbers, row numbers), judged by its name and its first cells.

Vector tables, the Projector's metadata, questions and word pairs are all read with this. Where it
leaves two readings open, the reader refuses and names both.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise

from w2v_core.errors import InputError, listed, quoted

NUMBER_PATTERN = r"(?:[-+]|−)?(\d++[.,]?+\d*+|[.,]\d++)(e[-+]?\d++)?|[-+]?(nan|inf|infinity)"
WORD_NAMES = ("word", "words", "token", "term")
LABEL_NAMES = ("label", "name")  # of a word's column only if no other has one of the names above
COUNT_NAMES = ("count", "counts", "freq", "frequency")
ROW_NAMES = ("", "id", "index", "unnamed: 0")

_CITED = 8  # columns in one message
_QUOTED = r'"(?:\\.|""|[^"\\])*+"'  # R writes a quotation mark inside as \", and pandas as ""
_SPACED_CELL = re.compile(rf"{_QUOTED}(?![^ \t])|[^ \t]+")

is_quoted = re.compile(_QUOTED).fullmatch
is_number = re.compile(NUMBER_PATTERN, re.IGNORECASE).fullmatch
is_whole = re.compile(r"[-+]?\d+").fullmatch


@dataclass(frozen=True, eq=False)
class Column:
    """`name` is empty where there is no header. `cells` are those of the first rows, if filled."""

    place: int
    name: str
    cells: tuple[str, ...]

    def __str__(self) -> str:
        if self.name:
            return quoted(self.name)
        if self.numbers_the_rows:
            return "the row numbers"
        return f"column {self.place + 1}" + (f" ({quoted(self.cells[0])})" if self.cells else "")

    def is_named(self, names: Sequence[str]) -> bool:
        return self.name.lower() in names

    @cached_property
    def is_numeric(self) -> bool:
        return mostly(map(is_number, self.cells))

    @property
    def is_text(self) -> bool:
        return bool(self.cells) and not self.is_numeric

    @property
    def is_whole(self) -> bool:
        return bool(self.cells) and all(map(is_whole, self.cells))

    @cached_property
    def has_fractions(self) -> bool:
        return self.is_numeric and any(map(is_fraction, self.cells))

    @property
    def numbers_the_rows(self) -> bool:
        """Whether it comes first and holds row numbers, as pandas and R write them."""
        is_likely = self.is_named(ROW_NAMES) or counts_up(self.cells)
        return self.place == 0 and self.is_whole and is_likely


def columns_of(names: Sequence[str], rows: Sequence[Sequence[str]]) -> list[Column]:
    """A column for each name, with its cells from some rows."""
    return [
        Column(at, name.strip(), tuple(row[at] for row in rows if at < len(row) and row[at]))
        for at, name in enumerate(names)
    ]


def names_of(header: Sequence[str], rows: Sequence[Sequence[str]]) -> list[str]:
    """A header's names. R writes none above its first column, the row numbers."""
    [first] = columns_of([""], rows)
    is_short = commonest(list(map(len, rows))) == len(header) + 1 and first.is_numeric
    return ["", *header] if is_short else list(header)


def word_column(columns: Sequence[Column]) -> Column:
    """The column that is named for the words, or else the only one that can hold them."""
    texts = [column for column in columns if column.is_text]
    ids = [column for column in without(columns, chain(*numbered_sets(columns))) if column.is_whole]
    first, *others = (
        [column for column in columns if column.is_named(WORD_NAMES)]
        or [column for column in texts if column.is_named(LABEL_NAMES)]
        or texts
        or [column for column in ids if column.name and not column.is_named(COUNT_NAMES)]
        or columns[:1]
    )
    if others:
        raise InputError(
            f"Its words may be in {first} or in {others[0]}. Name that column, and no other, word."
        )
    return first


def numbered_sets(columns: Sequence[Column]) -> list[list[Column]]:
    """The sets of columns whose names differ only in a number: `d1, d2, …`, or `0, 1, …`."""
    sets = defaultdict(list)
    names = {column.name for column in columns}
    for column in columns:
        name = column.name + ".0" * (f"{column.name}.1" in names)  # pandas and R: x, x.1, x.2
        if (stem := re.sub(r"\d+", "#", name)) != name:
            sets[stem].append(column)
    return [each for each in sets.values() if len(each) > 1]


def left_out(columns: Iterable[Column], used: Iterable[Column | None]) -> list[str]:
    """A note that names the columns that are not used, if there are any."""
    rest = without(columns, used)
    return [f"Columns left out: {in_brief(rest)}."] if rest else []


def without(columns: Iterable[Column], others: Iterable[Column | None]) -> list[Column]:
    unwanted = set(others)
    return [column for column in columns if column not in unwanted]


def in_brief(columns: Sequence[Column]) -> str:
    return listed(columns, _CITED, str)


def spaced_cells(line: str) -> list[str]:
    """The cells of a line that has spaces between them, without their quotes."""
    return list(map(unquoted, _SPACED_CELL.findall(line)))


def unquoted(cell: str) -> str:
    return re.sub(r'[\\"](")', r"\1", cell[1:-1]) if is_quoted(cell) else cell


def is_fraction(cell: str) -> bool:
    return bool(is_number(cell) and re.search(r"[.,]\d", cell))


def counts_up(cells: Sequence[str]) -> bool:
    """True for 0, 1, 2, … and 1, 2, 3, …"""
    if not cells or not all(cell.isdecimal() and len(cell) < 10 for cell in cells):
        return False
    numbers = list(map(int, cells))
    return numbers[0] <= 1 and all(b == a + 1 for a, b in pairwise(numbers))


def mostly(findings: Iterable[object]) -> bool:
    """Whether more than half are true."""
    found = list(map(bool, findings))
    return 2 * sum(found) > len(found)


def commonest(sizes: Sequence[int]) -> int:
    """The commonest size but 0, if there is one."""
    return next((size for size, _ in Counter(sizes).most_common() if size), 0)
