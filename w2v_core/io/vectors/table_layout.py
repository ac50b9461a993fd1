"""Vectors in a table: which line names the columns, and which columns hold the dimensions."""

import csv
import re
from collections.abc import Sequence
from dataclasses import dataclass

from w2v_core.errors import InputError, listed, quoted
from w2v_core.io.tables.column_types import (
    COUNT_NAMES,
    LABEL_NAMES,
    ROW_NAMES,
    WORD_NAMES,
    Column,
    columns_of,
    commonest,
    counts_up,
    in_brief,
    is_fraction,
    is_number,
    left_out,
    mostly,
    names_of,
    numbered_sets,
    spaced_cells,
    unquoted,
    without,
    word_column,
)

GIVE_BOTH = "The Embedding Projector's two files open together: put both in one zip."
_CORNER_NAMES = (*WORD_NAMES, *LABEL_NAMES, *ROW_NAMES)
_TITLE_LINES = 10
_PRECISE = re.compile(r"[.,]\d{3}")
_NO_WORDS = "Its lines hold numbers but no words. Put each word before its numbers."
_NAME_THEM = "Give the file a header that names the dimensions, and only them, d1, d2, and so on."


@dataclass(frozen=True, kw_only=True)
class ColumnRoles:
    """Which of a row's `cells` hold the word, its dimensions and its count."""

    cells: int
    word: int = 0
    dims: list[int]
    count: int | None = None

    @classmethod
    def plain(cls, dim: int) -> "ColumnRoles":
        """A word, and then its numbers."""
        return cls(cells=dim + 1, dims=list(range(1, dim + 1)))


def find_vector_table(
    rows: list[list[str]], separator: str
) -> tuple[int, ColumnRoles, list[str]] | None:
    """If one of a file's first rows names the columns: its index, the columns' roles, and notes."""
    numbers = [sum(map(bool, map(is_number, row))) for row in rows]
    usual = commonest(numbers)
    headers: list[tuple[tuple[bool, bool], int, list[str], list[list[str]]]] = []
    for at, row in enumerate(rows[: _TITLE_LINES + 1]):
        if headers and numbers[at] and not counts_up(list(filter(is_number, row))):
            break
        below = [row for row, n in zip(rows[at + 1 :], numbers[at + 1 :], strict=True) if n]
        if below and (names := _as_names(row, below, separator)):
            merit = _is_numbered(names), names[0].lower() in WORD_NAMES
            headers.append((merit, at, names, below))  # A title may have as many cells.
        if numbers[at] >= usual:
            break
    if not headers:
        return None
    _, at, names, below = max(headers)
    return at, *roles_of(columns_of(names, below))


def cells_of(line: str, separator: str) -> list[str]:
    """A line's cells without their quotes, and no empty ones at the end. May raise csv.Error."""
    line = line.removesuffix("\r")
    if separator in ",;":
        line = line.lstrip(" ")
        cells = next(csv.reader([line], delimiter=separator, strict=True), [])
        exact = line.startswith('"')  # Only in quotes may a word begin or end with a space.
        if " " in line or "\t" in line:
            cells[exact:] = (cell.strip(" \t") for cell in cells[exact:])
    elif separator == "\t":
        cells = [unquoted(cell.strip(" ")) for cell in line.split("\t")]
    else:
        cells = spaced_cells(line)
    while len(cells) > 1 and not cells[-1]:
        cells.pop()
    return cells


def require_words(column: Column, remedy: str = "") -> None:
    """Refuse a bare matrix, whose first column would pass for words."""
    if column.has_fractions and all(map(is_number, column.cells)):
        raise InputError(f"{_NO_WORDS} {remedy}".strip())


def require_dimensions(columns: Sequence[Column]) -> None:
    """Where no name vouches for it, a column of whole numbers among fractions is in doubt."""
    whole = [column for column in columns if column.is_whole and len(column.cells) > 1]
    doubtful = [column for column in whole if max(abs(float(n)) for n in column.cells) > 1]
    others = [cell for column in columns if not column.is_whole for cell in column.cells]
    if doubtful and 2 * len(whole) <= len(columns) and mostly(map(is_fraction, others)):
        raise InputError(
            f"Only whole numbers stand in {doubtful[0]}, so it may be a dimension, or else a count "
            f"or a label. {_NAME_THEM}"
        )


def _as_names(row: list[str], below: list[list[str]], separator: str) -> list[str] | None:
    """A name for each column, if this row is a header of those below."""
    width = commonest([len(each) for each in below])
    numbers = list(filter(is_number, row))
    if not row or (numbers and not counts_up(numbers)):
        return None
    is_numbered = _is_numbered(row)
    has_corner = row[0].lower() in _CORNER_NAMES
    if len(row) == width - 1 and is_numbered and (has_corner or len(numbers) in (0, len(row))):
        return names_of(row, below) if has_corner else ["", *row]  # R's row names
    if len(row) < width or (len(row) > width and not is_numbered):
        return None
    if numbers:
        fits = _numbers_are_names(row, below, separator)
    else:  # `king,NA,NA` and `king,,NA` are faulty vectors.
        fits = is_numbered or has_corner or (all(row) and len(set(row)) == len(row))
    return row if fits else None


def _is_numbered(names: list[str]) -> bool:
    return bool(numbered_sets(columns_of(names, [])))


def _numbers_are_names(row: list[str], below: list[list[str]], separator: str) -> bool:
    """`word,0,1,2` is how pandas names columns, but it is also a word and its vector.

    Three things speak for names: a usual name beside them, fractions below them, and a file that
    was not typed by hand. It takes two, and without the first it is still in doubt.
    """
    texts = [cell.lower() for cell in row if not is_number(cell)]
    is_named = not texts or any(text in _CORNER_NAMES for text in texts)
    values = [cell for each in below for cell in each if is_number(cell)]
    is_exported = separator != " " or mostly(map(_PRECISE.search, values))
    if is_named + mostly(map(is_fraction, values)) + is_exported < 2:
        return False
    if not is_named:
        raise InputError(
            f"The line that begins {quoted(separator.join(row))} may name the columns, or be a "
            "word and its vector. If it names them, call the column of words word; if not, put a "
            "header above it."
        )
    return True


def roles_of(columns: list[Column]) -> tuple[ColumnRoles, list[str]]:
    """Which of a table's columns hold what, and notes on those left out."""
    word = word_column(columns)
    require_words(word)
    if word.is_numeric and word.is_named(COUNT_NAMES):
        raise InputError(_NO_WORDS)
    rest = without(columns, [word])
    counts = [column for column in rest if column.is_named(COUNT_NAMES)]
    count = counts[0] if len(counts) == 1 else None
    notes: list[str] = []
    dims = _dimensions([each for each in without(rest, counts) if not each.numbers_the_rows], notes)
    _require_more_than_row_names(word, dims)
    roles = ColumnRoles(
        cells=len(columns),
        word=word.place,
        dims=[column.place for column in dims],
        count=count.place if count else None,
    )
    return roles, notes + left_out(columns, [word, count, *dims])


def _dimensions(columns: list[Column], notes: list[str]) -> list[Column]:
    """The numbered columns, unless as many others hold fractions; or else all those of numbers."""
    if sets := numbered_sets(columns):
        dims = max(sets, key=len)
        rivals = [column for column in without(columns, dims) if column.has_fractions]
        if rivals and 2 * len(rivals) > sum(column.has_fractions for column in dims):
            raise InputError(
                f"Its vectors may be in the columns {dims[0]} to {dims[-1]}, or also or instead in "
                f"{in_brief(rivals)}. Remove the columns that are not dimensions, or number them "
                "all alike."
            )
        return sorted(dims, key=_numbers_in_name)  # A sort by name gives d1, d10, d2.
    dims = [column for column in columns if column.is_numeric]
    if not dims:
        raise InputError(f"It holds words, but no columns of vectors. {GIVE_BOTH}")
    require_dimensions(dims)
    if [column.name for column in dims] != ["d1"]:  # as we write vectors of one dimension
        notes.append(f"Columns read as dimensions: {in_brief(dims)}.")
    return dims


def _numbers_in_name(column: Column) -> list[int]:
    return [int(number) for number in re.findall(r"\d{1,9}", column.name)]


def _require_more_than_row_names(word: Column, dims: list[Column]) -> None:
    """A first column of 0, 1, 2 or d1, d2, d3 may only number the rows."""
    if word.is_named(WORD_NAMES) or len(word.cells) < 2:
        return
    rows = numbered_sets(columns_of(word.cells, []))
    if len(rows) == 1 and len(rows[0]) == len(word.cells) and not numbered_sets(dims):
        raise InputError(
            f"Its words may be {listed(word.cells)}, or else the names of its columns, "
            f"{in_brief(dims[:3])}. If each row is a word, name the first column word; if each "
            "column is, transpose the table."
        )
    if not word.name and counts_up(word.cells):
        raise InputError(
            "Its first column may hold the words, or only number the rows. If these numbers are "
            "the words, name that column word; if not, add a column of words."
        )
