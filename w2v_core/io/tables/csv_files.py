"""CSV and TSV files as records: find the separator and the quoting, and cut lines into cells."""

import csv
import re
from collections.abc import Iterator
from itertools import groupby, islice, pairwise
from typing import IO, Any

from w2v_core.errors import InputError
from w2v_core.io.tables.header_row import FIGURE, SAMPLE_ROWS, TITLE_ROWS, Row, named_rows
from w2v_core.io.tables.table import PROSE_WORDS, Record, TextTable, count_words, table_lines

_SEPARATORS = "\t;|,"
_NO_SEPARATOR = "\x1f"
_STATED = re.compile(r'"?sep=([\t;|,])"?[\t;|, ]*')  # Excel's first line
_QUOTED_CELL = re.compile(r'(?<![^\n\t;|,]) ?"(?:[^"]++|"")*+(?:"(?= *+(?:[\n\t;|,]|\Z))|\Z)')
_THOUSANDS = re.compile(r"\d{3}\b")
_BLANKED = str.maketrans(dict.fromkeys("\n" + _SEPARATORS, " "))
_CLEAR_MAJORITY = 0.6  # If no separator cuts so many rows, the file is one column.
_SAMPLE_CHARACTERS = 200_000

csv.field_size_limit(2**31 - 1)  # A cell may hold a whole book.


class _Unclosed(InputError):
    """A quotation mark that cannot be the one around a cell."""


def csv_records(text: IO[str], table: TextTable) -> Iterator[Record]:
    """The rows of a CSV or TSV file."""
    separator = _separator(text.read(_SAMPLE_CHARACTERS).lstrip("\ufeff"), table)
    quoted = separator not in ("\t", _NO_SEPARATOR) or _has_quoted_cells(text, table, separator)
    return map(Record, named_rows(_rows(text, table, separator, quoted), table, strict=True))


def _separator(sample: str, table: TextTable) -> str:
    """The one that cuts the longest run of rows."""
    if stated := _STATED.fullmatch(sample.partition("\n")[0]):
        return stated[1]
    outside_quotes = _QUOTED_CELL.sub(lambda cell: cell[0].translate(_BLANKED), sample)
    lines = outside_quotes.split("\n")
    lines = list(islice((line for line in lines if line.strip(_SEPARATORS + ' "')), SAMPLE_ROWS))
    fits = {mark: _fit([line.split(mark) for line in lines], mark) for mark in _SEPARATORS}
    best, *rivals = (mark for mark, fit in fits.items() if fit == max(fits.values()))
    if not any(fits[best]):
        return _NO_SEPARATOR
    if rivals and best != "\t":  # Unlike the others, a tab is never part of a cell.
        raise InputError(
            f"The cells of {table.name} may be separated by “{best}” or by “{rivals[0]}”. Say "
            f"which, with sep={best} or sep={rivals[0]} alone on the first line."
        )
    return best


def _fit(rows: list[list[str]], mark: str) -> tuple[int, int]:
    """The longest run of rows that a mark cuts, and how many in all; zeros if it is punctuation."""
    cut = [len(row) > 1 for row in rows]
    tight = [any(_is_tight(before, mark, after) for before, after in pairwise(row)) for row in rows]
    for start, row in enumerate(rows[:TITLE_ROWS]):
        if not cut[start]:
            continue
        is_terse = all(count_words(cell) < PROSE_WORDS for cell in row[:SAMPLE_ROWS])
        below = len(rows) - start
        is_start = is_terse or bool(FIGURE.fullmatch(row[0]))  # a header, or a row with an id
        if tight[start]:
            needed = _CLEAR_MAJORITY if is_start or start == 0 else 1
            is_usual = sum(tight[start:]) >= needed * below and below > min(start, 1)
            fits = is_usual or (is_terse and start == 0 and all(row))
        else:
            fits = is_start and all(cut[start:]) and below > start
        if fits:
            return max(len(list(run)) for is_cut, run in groupby(cut) if is_cut), sum(cut)
    return 0, 0


def _is_tight(before: str, mark: str, after: str) -> bool:
    """In prose a comma or a semicolon has a space after it, or thousands. In a table, seldom."""
    in_number = mark == "," and before[-1:].isdigit() and _THOUSANDS.match(after)
    return mark in "\t|" or after[:2] == ' "' or not (after[:1] == " " or in_number)


def _has_quoted_cells(text: IO[str], table: TextTable, separator: str) -> bool:
    """Between tabs, or in one column, quotation marks are often just part of the text."""
    doubtful = 0
    try:
        for line, cells in _rows(text, table, separator, quoted=True):
            if len(cells) > 1 and not doubtful and "\n" in (row := separator.join(cells)):
                tabs = {each.count(separator) for each in row.split("\n") if each}
                doubtful = line if tabs == {len(cells) - 1} else 0
    except _Unclosed:
        table.notes.append("Quotation marks do not pair up, so they were read as part of the text.")
        return False
    if doubtful:
        raise InputError(
            f"{table.name}, line {doubtful:,}, has a quotation mark that closes on a later line. "
            "The lines between may be rows of their own, or all one cell. Delete the mark if they "
            "are rows, or save the table as CSV if they are one cell."
        )
    return True


def _rows(text: IO[str], table: TextTable, separator: str, quoted: bool) -> Iterator[Row]:
    def lines() -> Iterator[str]:
        for number, line in enumerate(table_lines(text, table)):
            if len(line) > table.allowed.table_cells:
                table.allowed.check("table_cells", line.count(separator), table.name)
            # csv's strict mode would refuse a space after a closing quotation mark.
            line = line.rstrip(" \n")
            yield "\n" if number == 0 and _STATED.fullmatch(line) else line + "\n"

    quoting: Any = csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
    reader = csv.reader(
        lines(), delimiter=separator, quoting=quoting, skipinitialspace=True, strict=True
    )
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise _Unclosed(
            f"{table.name}, line {line:,}, has a quotation mark that is not closed at the end of "
            'its cell. Inside a quoted cell, write each quotation mark twice ("").'
        ) from error
