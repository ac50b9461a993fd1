"""CSV files and worksheets as records: find the separator, and the header below any title."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from statistics import median
from typing import IO, Any

from w2v_core.errors import InputError
from w2v_core.text import limits
from w2v_core.text.columns import fold

Record = dict[str, str]
Row = tuple[int, list[str]]  # its line number and its cells

TEXT_NAMES = frozenset(["text", "body", "content", "sentence", "review", "comment", "speech"])
_SEPARATORS = "\t;|,"
_NO_SEPARATOR = "\x1f"
_CLEAR_MAJORITY = 0.6  # If fewer rows agree under every separator, the file is one column.
_SAMPLE_ROWS = 200
_TITLE_ROWS = 20
# A number, a date or a sentence: what a header does not hold.
_DATA = re.compile(r".{200,}|[\W\d]*\d[\W\d]*|(?=(?:\S+\s+){3}).*[.!][\"”’']?|.*[。！]", re.DOTALL)

csv.field_size_limit(2**31 - 1)  # A cell may hold a whole book.


def csv_records(text: IO[str], name: str, column: str | None) -> Iterator[Record]:
    """The rows of a CSV or TSV file."""
    sample = text.read(2_000_000).lstrip("\ufeff").split("\n")
    separator = _separator(sample, column)
    quoted = True
    if separator in ("\t", _NO_SEPARATOR):  # Here quotation marks are often just part of the text.
        try:
            for _ in _csv_rows(text, name, separator, quoted):
                pass
        except InputError:
            quoted = False
    return grid_records(_csv_rows(text, name, separator, quoted), name, column, strict=True)


def grid_records(
    rows: Iterable[Row], name: str, column: str | None, *, strict: bool
) -> Iterator[Record]:
    """The rows below the header, by column name. Without a header, columns are numbered.

    `strict` refuses a row that is wider than the header, since its cells may have slipped.
    """
    filled = ((line, cells) for line, row in rows if (cells := _trimmed(row)))
    sample = list(islice(filled, _SAMPLE_ROWS))
    if not sample:
        return
    start, has_header = _find_header([cells for _, cells in sample], column)
    header = sample[start][1] if has_header else []
    names = _names(header, max(len(cells) for _, cells in sample[start:]))
    for line, cells in chain(sample[start:], filled):
        if cells == header:
            continue
        if len(cells) > len(header) and has_header and strict:
            raise InputError(
                f"{name}, line {line:,}, has {len(cells)} cells, but the header names "
                f"{len(header)}. Put quotation marks around text that holds the separator, "
                "or give every column a name."
            )
        if len(cells) > len(names):
            names = _names(header, len(cells))
        yield dict(zip(names, cells, strict=False))


def table_lines(text: IO[str], name: str, separator: str = _NO_SEPARATOR) -> Iterator[str]:
    """The lines of a table, each within the limits."""
    while line := text.readline(limits.MAX_RECORD + 1):
        if len(line) > limits.MAX_RECORD or line.count(separator) > limits.MAX_COLUMNS:
            raise InputError(
                f"{name} has a line past the limit of {limits.MAX_RECORD:,} characters or "
                f"{limits.MAX_COLUMNS:,} cells. Write one document a line."
            )
        yield line.lstrip("\ufeff")


def _csv_rows(text: IO[str], name: str, separator: str, quoted: bool) -> Iterator[Row]:
    text.seek(0)
    # csv's strict mode would refuse a space after a closing quotation mark.
    lines = (line.rstrip(" \n") + "\n" for line in table_lines(text, name, separator))
    quoting: Any = csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
    reader = csv.reader(
        lines, delimiter=separator, quoting=quoting, skipinitialspace=True, strict=True
    )
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f"{name}, line {line:,}, has a quotation mark that is not closed at the end of its "
            'cell. Inside a quoted cell, write each quotation mark twice ("").'
        ) from error


def _separator(lines: list[str], column: str | None) -> str:
    """The one that sets a likely header apart, or else cuts most rows into as many cells."""

    def merit(separator: str) -> tuple[bool, float]:
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        rows = list(islice(filter(_trimmed, reader), _SAMPLE_ROWS)) or [[]]
        named = _named_row(rows, column)
        if separator == _NO_SEPARATOR:
            return named is not None, _CLEAR_MAJORITY
        if named is not None and len(rows[named]) > 1:
            return True, 1.0
        widths = [len(row) for row in rows]
        titles = next((row for row, width in enumerate(widths[:_TITLE_ROWS]) if width > 1), 0)
        width, agreeing = Counter(widths[titles:]).most_common(1)[0]
        first = next((line for line in lines if separator in line), "")
        in_prose = separator in ",;" and first.count(separator) == first.count(separator + " ")
        if width == 1 or (in_prose and _DATA.fullmatch(first)):
            return False, 0.0
        # Lines above the table count little against it, if it is the larger part.
        return False, agreeing / (len(rows) - 0.9 * titles * (agreeing > min(titles, 2)))

    return max(_SEPARATORS + _NO_SEPARATOR, key=merit)


def _named_row(rows: list[list[str]], column: str | None) -> int | None:
    """The first row that names the text column."""
    names = TEXT_NAMES if column is None else TEXT_NAMES | {fold(column)}
    for number, row in enumerate(rows[:_TITLE_ROWS]):
        if any(len(cell) < 200 and fold(cell) in names for cell in row):
            return number
    return None


def _find_header(rows: list[list[str]], column: str | None) -> tuple[int, bool]:
    """The row at which the table starts, and whether it is a header."""
    widths = Counter(map(len, rows))
    width = max(widths, key=lambda width: (widths[width], width))
    wide = [number for number, row in enumerate(rows) if len(row) >= width]
    is_data = [any(_DATA.fullmatch(cell) for cell in row) for row in rows]
    named = _named_row(rows, column)
    # A title may be the one word "Text", and a row of data may hold it.
    if (
        named is not None
        and (len(rows[named]) > 1 or named in wide)
        and (named <= wide[0] or not is_data[named])
    ):
        return named, True
    if width == 1 and len(widths) == 1:
        words = [len(row[0].split()) for row in rows]
        return 0, not is_data[0] and 2 * words[0] < median(words) and words[0] <= 3
    # A line of the title block may be as wide as the table: "Exported;2024-05-01".
    for number in wide[:3]:
        row, below = rows[number], rows[number + 1 :]
        repeats = any(
            cell and [cell] == other[place : place + 1]
            for other in below
            if other != row
            for place, cell in enumerate(row)
        )
        stands_out = number == wide[0] or (bool(below) and all(is_data[number + 1 :][:5]))
        if not is_data[number] and not repeats and stands_out and (len(row) > 1 or width == 1):
            return number, True
    return (wide[0] if len(rows[0]) == 1 else 0), False


def _trimmed(cells: list[str]) -> list[str]:
    """A row without its outer spaces and its last empty cells."""
    cells = [cell.strip() for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _names(header: list[str], width: int) -> list[str]:
    """A name for each column, no two alike."""
    names: dict[str, str] = {}
    for number, cell in enumerate(header + [""] * (width - len(header)), start=1):
        name = " ".join(cell.split()) or f"column {number}"
        while fold(name) in names:
            name += f" {number}"
        names[fold(name)] = name
    return list(names.values())
