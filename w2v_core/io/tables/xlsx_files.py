"""Excel workbooks as records, a part for each worksheet.

calamine makes a sheet whole: a rectangle that reaches its last cell, with a copy of a shared string
in each cell that uses it. Either may be thousands of times the file, so both are measured first.
"""

import datetime
import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import IO, Any
from xml.parsers import expat

from w2v_core import limits
from w2v_core.errors import InputError
from w2v_core.files.found import Unreadable
from w2v_core.io.tables.header_row import named_rows
from w2v_core.io.tables.rows import cell_text
from w2v_core.io.tables.table import Record, TextTable

_ADDRESS = re.compile(r"([A-Z]{0,3})([0-9]{1,9})")
# Where the workbook is. Some programs leave this part out, and calamine needs it.
_START = (
    b'<Relationships><Relationship Id="start" Target="xl/workbook.xml" Type="http://schemas.'
    b'openxmlformats.org/officeDocument/2006/relationships/officeDocument"/></Relationships>'
)


def xlsx_records(stream: IO[bytes], table: TextTable) -> list[Record]:
    """The rows of every worksheet."""
    return sheet_records(_sheets(stream, table), table)


def sheet_records(
    sheets: Iterable[tuple[str, Iterable[list[str]]]], table: TextTable
) -> list[Record]:
    """The rows of a workbook of any format, given as each sheet's title and cells."""
    records = []
    for title, rows in sheets:
        sheet = replace(table, name=f"{table.name}, sheet {title}", notes=[])
        records += [Record(cells, title) for cells in named_rows(enumerate(rows, start=1), sheet)]
        table.part_notes[title] = sheet.notes
    return records


def _sheets(stream: IO[bytes], table: TextTable) -> Iterator[tuple[str, list[list[str]]]]:
    from python_calamine import CalamineError, SheetTypeEnum

    try:
        with zipfile.ZipFile(stream) as archive:
            parts = {member.filename: archive.read(member) for member in archive.infolist()}
        most = limits.most_unpacked(sum(map(len, parts.values())))
        size = _ExpandedSize(table.name, table.allowed.within(most))
        # Only what was measured is handed on.
        parts = {"_rels/.rels": _START} | {
            name: xml for name, xml in parts.items() if size.add(xml)
        }
        size.check_text()
        book = _book(parts)
        plain = cache(
            lambda: _book({key: xml for key, xml in parts.items() if "styles" not in key})
        )
        for sheet in book.sheets_metadata:
            if sheet.typ == SheetTypeEnum.WorkSheet:
                rows = _values(book, sheet.name)
                if any(datetime.time in map(type, row) for row in rows):
                    _mend_early_dates(rows, _values(plain(), sheet.name), size.day_zero)
                texts = [list(map(cell_text, row)) for row in rows]
                size.spend(texts)
                yield sheet.name, texts
    except InputError as error:  # past a limit
        raise Unreadable(error) from error
    except (CalamineError, ValueError, OverflowError, RuntimeError) as error:
        message = f"{table.name} is not a sound xlsx file. Save it again, or as CSV."
        raise Unreadable(message) from error


class _ExpandedSize:
    """What the parts of a workbook will expand to, found by walking their XML."""

    def __init__(self, name: str, allowed: limits.TextLimits) -> None:
        self._name, self._allowed = name, allowed
        self._cells_made = self._text_made = 0
        self._cells = 0  # in the rectangles of the parts before this one
        self._uses: Counter[int] = Counter()  # of each shared string
        self._lengths: Counter[int] = Counter()
        self.day_zero = datetime.datetime(1899, 12, 30)

    def add(self, xml: bytes) -> bool:
        """Measure one part. False if it is no XML, as a picture is not."""
        row = column = height = width = 0
        string, is_shared, in_string = -1, False, False
        text: list[str] = []

        def start(tag: str, given: dict[str, str]) -> None:
            nonlocal row, column, height, width, string, is_shared, in_string
            tag = tag.rpartition(":")[2]
            if tag == "c":
                cell_row, column = _place(given["r"]) if "r" in given else (row, column + 1)
                row, is_shared = max(row, cell_row), given.get("t") == "s"
            elif tag == "row":
                row, column = int(given.get("r", row + 1)), 0
            elif tag in ("v", "is"):  # A cell with only a style takes no room.
                height, width = max(height, row), max(width, column)
                text.clear()
            elif tag == "si":
                string, in_string = string + 1, True
            elif tag == "workbookPr" and given.get("date1904") in ("1", "true"):
                self.day_zero = datetime.datetime(1904, 1, 1)

        def characters(data: str) -> None:
            if in_string:
                self._lengths[string] += len(data.encode())
            elif is_shared:
                text.append(data)

        def end(tag: str) -> None:
            if is_shared and (tag == "v" or tag.endswith(":v")):
                self._uses[int("".join(text).strip() or 0)] += 1

        parser = expat.ParserCreate()
        parser.StartElementHandler, parser.EndElementHandler = start, end
        parser.CharacterDataHandler, parser.buffer_text = characters, True
        try:
            parser.Parse(xml, True)
        except expat.ExpatError:
            return False
        self._cells += height * width
        subject = f"{self._name}, with a sheet of {height:,} rows by {width:,} columns,"
        self._allowed.check("table_cells", self._cells, subject)
        return True

    def check_text(self) -> None:
        text = sum(uses * self._lengths[string] for string, uses in self._uses.items())
        self._allowed.check("unpacked_bytes", text, f"The text of {self._name}")

    def spend(self, rows: list[list[str]]) -> None:
        """Count a sheet that was made, since a workbook can list one part as many sheets."""
        self._cells_made += sum(map(len, rows))
        self._text_made += sum(len(cell) for row in rows for cell in row)
        self._allowed.check("table_cells", self._cells_made, self._name)
        self._allowed.check("unpacked_bytes", self._text_made, f"The text of {self._name}")


def _place(address: str) -> tuple[int, int]:
    """AB12 is in row 12 and column 28."""
    if not (found := _ADDRESS.fullmatch(address.upper())):
        raise ValueError(f"{address[:20]} is no cell")
    letters = (26**power * (ord(letter) - 64) for power, letter in enumerate(reversed(found[1])))
    return int(found[2]), sum(letters)


def _book(parts: dict[str, bytes]) -> Any:
    from python_calamine import load_workbook

    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, xml in parts.items():
            archive.writestr(name, xml)
    packed.seek(0)
    return load_workbook(packed)


def _values(book: Any, title: str) -> list[list[Any]]:
    sheet = book.get_sheet_by_name(title, load_merged_cells=False)
    return sheet.to_python(skip_empty_area=False, preserve_errors=True)


def _mend_early_dates(
    rows: list[list[Any]], plain: list[list[Any]], day_zero: datetime.datetime
) -> None:
    """A date before 1900 is a negative number of days, of which calamine gives only the time.

    `plain` is the same sheet without its styles, and has the number.
    """
    for row, numbers in zip(rows, plain, strict=True):
        for at, days in enumerate(numbers):
            if isinstance(row[at], datetime.time) and isinstance(days, float) and days < 0:
                with suppress(OverflowError):
                    row[at] = day_zero + datetime.timedelta(seconds=round(days * 86_400))
