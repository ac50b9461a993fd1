"""JSON and xlsx files as records."""

import datetime
import json
import warnings
from collections.abc import Iterator
from itertools import chain
from typing import IO, Any

from w2v_core.errors import InputError
from w2v_core.text.columns import fold
from w2v_core.text.grids import Record, Row, grid_records, table_lines
from w2v_core.text.limits import MAX_RECORD, Limits


def json_records(text: IO[str], name: str, allowed: Limits) -> Iterator[Record]:
    """One record a line, or a single JSON value: a list of records, or an object with one."""
    lines = (
        (number, content)
        for number, line in enumerate(table_lines(text, name), start=1)
        if (content := line.strip())
    )
    number, first = next(lines, (1, "[]"))

    def parsed(value: str) -> Any:
        allowed.check("table_cells", sum(map(value.count, ("{", "[", '",'))), name)
        return json.loads(value)

    try:
        if first[0] == "[" or first[-1] in "{[,":
            text.seek(0)
            number, whole = 1, text.read(MAX_RECORD + 1).lstrip("\ufeff")
            if len(whole) > MAX_RECORD:
                raise InputError(
                    f"{name} is one JSON value, past the limit of {MAX_RECORD:,} characters. "
                    "Save it as JSON Lines, one object a line."
                )
            yield from map(_flat, _listed(parsed(whole)))
            return
        second = next(lines, None)
        if second is None:
            yield from map(_flat, _listed(parsed(first)))
            return
        for number, line in chain([(number, first), second], lines):  # noqa: B007, B020
            yield _flat(parsed(line))
    except (UnicodeError, InputError):
        raise
    except (ValueError, RecursionError) as error:
        number += getattr(error, "lineno", 1) - 1
        raise InputError(
            f"{name}, line {number:,}, is not JSON. Write one object a line, as in "
            '{"text": "…", "year": 1900}.'
        ) from error


def xlsx_records(
    stream: IO[bytes], name: str, column: str | None, allowed: Limits, notes: list[str]
) -> Iterator[Record]:
    """The rows of the worksheet with the most text, and of others with the same columns."""
    sheets = {
        title: records
        for title, rows in _worksheets(stream, name, allowed).items()
        if (records := list(grid_records(rows, name, column, strict=False)))
    }
    names = {title: set(map(fold, chain(*records))) for title, records in sheets.items()}

    def merit(title: str) -> tuple[bool, int]:
        length = sum(len(cell) for record in sheets[title] for cell in record.values())
        return column is not None and fold(column) in names[title], length

    main = max(sheets, key=merit, default="")
    chosen = [title for title in sheets if names[title] == names[main]]
    if others := [title for title in sheets if title not in chosen]:
        notes.append(f"{name}: left out the sheets with other columns ({', '.join(others)}).")
    for title in chosen:
        extra = {"sheet": title} if len(chosen) > 1 else {}
        yield from (extra | record for record in sheets[title])


def _worksheets(stream: IO[bytes], name: str, allowed: Limits) -> dict[str, list[Row]]:
    import openpyxl

    sheets: dict[str, list[Row]] = {}
    cells = 0
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
            workbook = openpyxl.load_workbook(stream, read_only=True, data_only=True)
            for sheet in workbook.worksheets:
                sheet.reset_dimensions()  # Some programs record a wrong size.
                sheets[sheet.title] = rows = []
                for number, row in enumerate(sheet.iter_rows(values_only=True), start=1):
                    allowed.check("table_cells", cells := cells + (len(row) or 1), name)
                    if row:
                        rows.append((number, [_cell(value) for value in row]))
    except InputError:
        raise
    except Exception as error:  # openpyxl reports damage through a dozen kinds of exception.
        raise InputError(f"{name} is not a sound xlsx file. Save it again, or as CSV.") from error
    return sheets


def _listed(value: Any) -> list[Any]:
    if isinstance(value, dict):
        lists = [one for one in value.values() if isinstance(one, list) and one]
        lists = [one for one in lists if isinstance(one[0], dict)]
        if len(lists) == 1 and not any(
            isinstance(one, str) and " " in one for one in value.values()
        ):
            return lists[0]
    return value if isinstance(value, list) else [value]


def _flat(value: Any, key: str = "") -> Record:
    """Nested objects become columns such as user.name."""
    if not isinstance(value, dict):
        return {key or "text": _cell(value)}
    record: Record = {}
    for inner, item in value.items():
        record |= _flat(item, _cell(f"{key}.{inner}" if key else inner))
    return record


def _cell(value: Any) -> str:
    if isinstance(value, list):
        return " ".join(_cell(item) for item in value if not isinstance(item, dict))
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if value is None or value != value:  # null or NaN
        return ""
    return str(value).encode(errors="replace").decode()  # JSON can hold half an emoji.
