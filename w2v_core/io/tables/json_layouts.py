"""The tables in a JSON file that is one value, however they are laid out.

    objects   [{"id": 1, "text": "…"}, …]
    keyed     {"a": {"id": 1, "text": "…"}, …}, or {"id": {"a": 1, …}, "text": {"a": "…", …}}
    columns   {"id": [1, …], "text": ["…", …]}
    grid      [[1, "…"], …], perhaps with "columns": ["id", "text"] beside it

Apart from a list of objects, a layout counts as a table only if it holds text.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, islice
from typing import Any

from w2v_core.errors import listed
from w2v_core.io.tables.grids import named_rows
from w2v_core.io.tables.records import (
    PROSE_WORDS,
    TEXT_NAMES,
    ColumnNeeded,
    Table,
    count_words,
    distinct_names,
)
from w2v_core.text.columns import fold

Object = dict[str, Any]

_HEADER_KEYS = ("columns", "header", "headers", "fields")
_SAMPLE = 100


def take_tables(
    value: Object, table: Table, keys: tuple[str, ...] = ()
) -> Iterator[tuple[tuple[str, ...], list[Any]]]:
    """The keys that lead to each table, and its rows. What is no table stays in `value`."""
    if rows := _take_keyed(value, keys[-1] if keys else "text", table):
        yield keys, rows
    header = next((key for key in _HEADER_KEYS if isinstance(value.get(key), list)), None)
    for key, item in list(value.items()):
        if isinstance(item, dict):
            yield from take_tables(item, table, (*keys, key))
        elif not isinstance(item, list) or not item or key not in value:
            continue
        elif all(isinstance(row, dict) for row in item):
            yield (*keys, key), value.pop(key)
        elif rows := grid_rows(item, table, header and value.get(header)):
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


def grid_rows(rows: list[Any], table: Table, header: Any = None) -> list[Any]:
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


def _take_keyed(value: Object, name: str, table: Table) -> list[Object]:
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


def _is_by_column(value: dict[str, Object], inner: list[str], table: Table) -> bool:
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


def _names_text(keys: Iterable[str], table: Table) -> bool:
    return not {fold(table.column or "text"), *TEXT_NAMES}.isdisjoint(map(fold, keys))


def _are_ids(keys: Collection[str]) -> bool:
    return len(keys) > 1 and all(any(map(str.isdigit, key)) for key in keys)
