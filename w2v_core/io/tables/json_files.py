"""JSON and JSON Lines files as records.

Objects inside a record become columns such as user.name, and each list of objects becomes a part of
its own. A file that is one value may hold tables in any of these layouts:

    objects   [{"id": 1, "text": "…"}, …]
    keyed     {"a": {"id": 1, "text": "…"}, …}, or {"id": {"a": 1, …}, "text": {"a": "…", …}}
    columns   {"id": [1, …], "text": ["…", …]}
    grid      [[1, "…"], …], perhaps with "columns": ["id", "text"] beside it

Apart from a list of objects, a layout counts as a table only if it holds text.
"""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, islice
from typing import IO, Any

from w2v_core import limits
from w2v_core.errors import InputError, listed
from w2v_core.io.tables.header_row import named_rows
from w2v_core.io.tables.table import (
    PROSE_WORDS,
    TEXT_NAMES,
    Cells,
    ColumnNeeded,
    Record,
    TextTable,
    count_words,
    distinct_names,
    table_lines,
)
from w2v_core.text.columns import fold

Object = dict[str, Any]

_HEADER_KEYS = ("columns", "header", "headers", "fields")
_SAMPLE = 100


def json_records(text: IO[str], table: TextTable) -> Iterable[Record]:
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
        return chain.from_iterable(map(records, _grid_rows(value, table) or value))
    if not isinstance(value, dict):
        return records(value)
    tables = [(".".join(keys) or "rows", rows) for keys, rows in _take_tables(value, table)]
    inner = (record for part, rows in tables for row in rows for record in records(row, part, 1))
    return [*records(value), *inner]


def _parsed(number: int, text: str, table: TextTable) -> Any:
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

    def __init__(self, table: TextTable) -> None:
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


def _take_tables(
    value: Object, table: TextTable, keys: tuple[str, ...] = ()
) -> Iterator[tuple[tuple[str, ...], list[Any]]]:
    """The keys that lead to each table, and its rows. What is no table stays in `value`."""
    if rows := _take_keyed(value, keys[-1] if keys else "text", table):
        yield keys, rows
    header = next((key for key in _HEADER_KEYS if isinstance(value.get(key), list)), None)
    for key, item in list(value.items()):
        if isinstance(item, dict):
            yield from _take_tables(item, table, (*keys, key))
        elif not isinstance(item, list) or not item or key not in value:
            continue
        elif all(isinstance(row, dict) for row in item):
            yield (*keys, key), value.pop(key)
        elif rows := _grid_rows(item, table, header and value.get(header)):
            del value[key]
            if header and len(value.get(header, ())) == len(item[0]):
                del value[header]
            yield (*keys, key), rows
    by_length = defaultdict(list)
    for key, item in value.items():
        if isinstance(item, list) and not any(isinstance(cell, dict) for cell in item):
            by_length[len(item)].append(key)
    for names in by_length.values():
        has_text = any(_has_prose(value[name]) for name in names)
        # Among other files, an object with a date and a list of paragraphs is one document.
        is_table = table.alone or len(names) == len(value)
        if is_table and (has_text or (len(names) > 1 and _names_text(names, table))):
            columns = [value.pop(name) for name in names]
            yield keys, [dict(zip(names, row, strict=True)) for row in zip(*columns, strict=True)]


def _grid_rows(rows: list[Any], table: TextTable, header: Any = None) -> list[Any]:
    """Lists of one length as objects. Lists of tokens, whatever their lengths, are no grid."""
    if not all(isinstance(row, list) for row in rows) or len(set(map(len, rows))) != 1:
        return []
    if header and len(header) == len(rows[0]):
        names = distinct_names([str(name) for name in header])
        return [dict(zip(names, row, strict=True)) for row in rows]
    cells = list(chain.from_iterable(rows[:_SAMPLE]))
    is_mixed = len({isinstance(cell, str) for cell in cells}) > 1
    if any(isinstance(cell, dict | list) for cell in cells) or not (is_mixed or _has_prose(cells)):
        return []
    texts = (["" if cell is None else str(cell) for cell in row] for row in rows)
    return list(named_rows(enumerate(texts, start=1), table))


def _take_keyed(value: Object, name: str, table: TextTable) -> list[Object]:
    """Texts, rows or columns under keys, as objects. Keys other than 0, 1, 2, … are a column."""
    rows: dict[str, Object] = {}
    taken: Object = {key: item for key, item in value.items() if isinstance(item, dict)}
    if not taken:
        taken = {key: item for key, item in value.items() if isinstance(item, str | None)}
        if not (len(taken) == len(value) and _are_ids(taken) and _has_prose(taken.values())):
            return []
        rows = {key: {name: text} for key, text in taken.items()}
    else:
        first = list(islice(taken.values(), _SAMPLE))
        inner = [key for key in first[0] if all(key in item for item in first)]
        cells = [cell for item in first for cell in islice(item.values(), _SAMPLE)]
        has_ids = _are_ids(inner) or _are_ids(taken)
        above, _, below = (table.column or "").partition(".")
        if (
            not inner
            or not (has_ids or len(taken) == len(value) > 1)
            or not (_has_prose(cells) or _names_text([*taken, *inner], table))
            or any(isinstance(cell, list) and _has_prose(cell) for cell in cells)  # a table each
            or below in taken.get(above, ())  # one record, whose column was named by its path
        ):
            return []
        if _is_by_column(taken, inner, table):
            for column, item in taken.items():
                for key, cell in item.items():
                    rows.setdefault(key, {})[column] = cell
        else:
            rows = taken
    for key in taken:
        del value[key]
    if all(key == str(number) for number, key in enumerate(rows)):
        return list(rows.values())
    return [{"key": key} | row for key, row in rows.items()]


def _is_by_column(value: dict[str, Object], inner: list[str], table: TextTable) -> bool:
    """Columns have names, and each holds prose or does not. Rows have ids, and hold both."""
    outer, inner = list(islice(value, _SAMPLE)), inner[:_SAMPLE]
    prose = [[_has_prose([value[above][key]]) for key in inner] for above in outer]
    wanted = fold(table.column or "")
    signs = [
        (wanted in map(fold, value), wanted in map(fold, inner)),
        (_are_ids(inner), _are_ids(outer)),
        (_names_text(outer, table), _names_text(inner, table)),
        (not all(map(any, prose)), not all(map(any, zip(*prose, strict=True)))),
    ]
    for by_column, by_row in signs:
        if by_column != by_row:
            return by_column
    raise ColumnNeeded(
        f"The columns of {table.name} may be {listed(outer)}, or they may be {listed(inner)}. "
        "Name the column that holds the text.",
        [*inner, *outer],
    )


def _has_prose(cells: Iterable[Any]) -> bool:
    texts = (cell for cell in cells if isinstance(cell, str))
    return any(count_words(text) >= PROSE_WORDS for text in islice(texts, _SAMPLE))


def _names_text(keys: Iterable[str], table: TextTable) -> bool:
    return not {fold(table.column or "text"), *TEXT_NAMES}.isdisjoint(map(fold, keys))


def _are_ids(keys: Collection[str]) -> bool:
    return len(keys) > 1 and all(any(map(str.isdigit, key)) for key in keys)
