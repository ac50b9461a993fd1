"""JSON files as records.

Objects inside a record become columns such as user.name, and each list of objects becomes a part of
its own. A file that is one object may hold tables in any of the usual layouts.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import IO, Any

from w2v_core.errors import InputError
from w2v_core.io.tables.grids import table_lines
from w2v_core.io.tables.json_layouts import Object, grid_rows, take_tables
from w2v_core.io.tables.records import TEXT_NAMES, Cells, Record, Table, distinct_names
from w2v_core.text import limits


def json_records(text: IO[str], table: Table) -> Iterable[Record]:
    """One record a line, or a single JSON value."""
    lines = (
        (number, content)
        for number, line in enumerate(table_lines(text, table), start=1)
        if (content := line.strip())
    )
    number, first = next(lines, (1, ""))
    if not first:
        return []
    records = _Flattener(table).records
    if first[0] == "[" or first[-1] in "{[,":
        text.seek(0)
        number, first = 1, text.read(limits.MAX_RECORD + 1).lstrip("\ufeff")
        if len(first) > limits.MAX_RECORD:
            raise InputError(
                f"{table.name} is one JSON value, past the limit of {limits.MAX_RECORD:,} "
                "characters. Save it as JSON Lines, one object a line."
            )
    elif second := next(lines, None):
        values = (_parsed(*line, table) for line in chain([(number, first), second], lines))
        return chain.from_iterable(map(records, values))
    value = _parsed(number, first, table)
    if isinstance(value, list):
        return chain.from_iterable(map(records, grid_rows(value, table) or value))
    if not isinstance(value, dict):
        return records(value)
    tables = [(".".join(keys) or "rows", rows) for keys, rows in take_tables(value, table)]
    inner = (record for part, rows in tables for row in rows for record in records(row, part, 1))
    return [*records(value), *inner]


def _parsed(number: int, text: str, table: Table) -> Any:
    table.allowed.check("table_cells", sum(map(text.count, "{[,")), table.name)
    try:
        return _DECODER.decode(text)
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"{table.name}, line {number + getattr(error, 'lineno', 1) - 1:,}, is not JSON. Write "
            'one object a line, as in {"text": "…", "year": 1900}.'
        ) from error


def _object(pairs: list[tuple[str, Any]]) -> Object:
    """A key that is given twice keeps both of its values."""
    if len(found := dict(pairs)) == len(pairs):
        return found
    keys, values = zip(*pairs, strict=True)
    return dict(zip(distinct_names(keys), values, strict=True))


_DECODER = json.JSONDecoder(object_pairs_hook=_object)


class _Flattener:
    """Makes records of values. Each path of keys is spelled out and counted once."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._paths: dict[tuple[str, str, str], str] = {}
        self._characters = 0

    def records(
        self, value: Any, part: str = "", depth: int = 0, parents: tuple[Cells, ...] = ()
    ) -> Iterator[Record]:
        """The value's own record, then those of the objects in its lists."""
        cells: Cells = {}
        lists: dict[str, list[Object]] = defaultdict(list)
        self._fill(cells, lists, value if isinstance(value, dict) else {"text": value}, part, "")
        yield Record(cells, part, depth, parents)
        for path, items in lists.items():
            inner, outer = self._path("", part, path), (cells, *parents)
            for item in items:
                yield from self.records(item, inner, depth + 1, outer)

    def _fill(
        self, cells: Cells, lists: dict[str, list[Object]], value: Object, part: str, above: str
    ) -> None:
        for key, item in value.items():
            path = self._path(part, above, key)
            if isinstance(item, dict):
                self._fill(cells, lists, item, part, path)
                continue
            while path in cells:  # {"a.b": 1, "a": {"b": 2}}
                path = self._path(part, path, "again")
            if isinstance(item, list):
                cells[path] = _joined(item, key, lists, path)
            else:
                cells[path] = _cell(item)

    def _path(self, part: str, above: str, key: str) -> str:
        if (path := self._paths.get((part, above, key))) is None:
            allowed, name = self._table.allowed, self._table.name
            self._characters += len(part) + len(above) + len(key)
            allowed.check("characters_in_columns", self._characters, name)
            allowed.check("columns", len(self._paths) + 1, name)
            path = self._paths[part, above, key] = _cell(f"{above}.{key}" if above else key)
        return path


def _joined(items: list[Any], key: str, lists: dict[str, list[Object]], path: str) -> str:
    """A list as one cell. An object in running text gives its words; any other goes to `lists`."""
    is_text = key.lower() in TEXT_NAMES or any(isinstance(item, str) for item in items)
    texts = []
    for item in items:
        if isinstance(item, dict):
            own = [name for name in item if is_text and (name == key or name.lower() in TEXT_NAMES)]
            texts += [_joined([item.pop(name)], key, lists, path) for name in own]
            lists[path].append(item)
        else:
            texts.append(_joined(item, key, lists, path) if isinstance(item, list) else _cell(item))
    return " ".join(texts)


def _cell(value: Any) -> str:
    if isinstance(value, str) and value.isascii():
        return value
    if value is None or value != value:  # null or NaN
        return ""
    return str(value).encode(errors="replace").decode()  # JSON can hold half an emoji.
