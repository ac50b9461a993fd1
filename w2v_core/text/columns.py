"""The documents' metadata (year, author): its types, its dates, and conditions on it.

A condition is clauses joined by `and`, each a column, a sign and values: `year<1900 and party=A|B`.
"""

import operator
import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from itertools import pairwise
from typing import Any
from unicodedata import normalize

import numpy as np

from w2v_core.errors import InputError
from w2v_core.text.tokens import clean

Value = int | float | str | None
Columns = dict[str, tuple[Value, ...]]

_NUMBER = re.compile(r"[+-]?(?:0|[1-9][0-9]{0,14})(?:\.[0-9]{1,20})?(?:[eE][+-][0-9]{1,2})?")
_SIGN = re.compile(r"<=|>=|!=|==|[=<>≤≥≠]")
_AND = re.compile(r"\sand\s(?=(?:(?!\sand\s)[^<>=≤≥≠])*[<>=≤≥≠])", re.IGNORECASE)
_OR = re.compile(r"\|")
_QUOTED = re.compile(r'(?<![^\s|<>=≤≥≠])"(?:[^"]|"")*+"(?![^\s|!<>=≤≥≠])')
_NEEDS_QUOTES = re.compile(r"""[|<>=≤≥≠"]|^'|['!]$|(?:^|\s)and(?:\s|$)""", re.IGNORECASE)
_TYPED_SIGNS = {"≤": "<=", "≥": ">=", "≠": "!=", "==": "="}
_ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_OPPOSITES = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "=": "!=", "!=": "="}

_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_YEAR_OR_MONTH = re.compile(r"\d{4}(-\d\d)?")
_DATE_FORMATS = (
    *("%Y/%m/%d", "%Y.%m.%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d-%m-%Y", "%m-%d-%Y"),
    *("%d %b %Y", "%d %B %Y", "%b %d, %Y", "%B %d, %Y", "%d-%b-%Y"),
)
_TIME = re.compile(r"\s+\d\d?:\d\d.*")


def fold(text: object) -> str:
    """A name or a value as it is compared: case and spacing make no difference."""
    return " ".join(clean(str(text)).casefold().split())


def typed(cells: Iterable[Value]) -> tuple[Value, ...]:
    """A column as numbers if every filled cell holds one, otherwise as text. Empty is None."""
    given = ["" if cell is None else str(cell) for cell in cells]
    texts = {cell: text for cell in set(given) if (text := normalize("NFC", cell.strip()))}
    if not all(map(_NUMBER.fullmatch, texts.values())):
        return tuple(map(texts.get, given))
    numbers = {cell: _number(text) for cell, text in texts.items()}
    return tuple(map(numbers.get, given))


def matching(columns: Columns, condition: str) -> np.ndarray:
    """Which documents meet `year>=1900 and party=Whig|Federalist`: (documents,) bool."""
    return np.logical_and.reduce([_meeting_clause(columns, *each) for each in _clauses(condition)])


def one_of(name: str, values: Sequence[Value]) -> str:
    """The condition that a column holds one of these values: `party=Whig|Tory`, `age="<30"`."""
    return f"{quote(name)}={'|'.join(map(quote, values))}"


def quote(value: Value) -> str:
    """A name or a value as a condition has it: in quotation marks, if it could be misread."""
    text = str(value)
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text


def opposites(condition: str) -> list[str]:
    """The ways to fail a condition: `year<1900` → [`year>=1900`]. An empty cell meets neither."""
    return [name + _OPPOSITES[sign] + wanted for name, sign, wanted in _clauses(condition)]


def columns_in(columns: Columns, condition: str) -> list[str]:
    """The columns that a condition names."""
    named = {fold(_unquoted(name)) for name, _, _ in _clauses(condition)}
    return [name for name in columns if fold(name) in named]


def undecided(columns: Columns, condition: str) -> np.ndarray:
    """Which documents neither meet a condition nor fail it, for an empty cell or one like `n/a`."""
    decided = [matching(columns, each) for each in (condition, *opposites(condition))]
    return ~np.logical_or.reduce(decided)


def _clauses(condition: str) -> list[tuple[str, str, str]]:
    """The column, the sign and the value of each, with any quotation marks still on them."""
    clauses = []
    for clause in _split(_AND, condition)[::2]:
        parts = _split(_SIGN, clause)
        if len(parts) != 3 or not all(map(_unquoted, parts)):
            raise InputError(
                f"{clause.strip()!r} is not a condition. Write a column, a sign and a value, as in "
                """year<1900, party=Whig or age="<30", and join conditions with 'and'."""
            )
        clauses.append((parts[0], _TYPED_SIGNS.get(parts[1], parts[1]), parts[2]))
    return clauses


def _split(mark: re.Pattern[str], text: str) -> list[str]:
    """A text cut at the marks that are not in quotation marks: part, mark, part, …"""
    masked = _QUOTED.sub(lambda found: "_" * len(found[0]), text)
    cuts = [0, *(cut for found in mark.finditer(masked) for cut in found.span()), len(text)]
    return [text[start:end] for start, end in pairwise(cuts)]


def _unquoted(text: str) -> str:
    text = text.strip()
    return text[1:-1].replace('""', '"') if _QUOTED.fullmatch(text) else text.strip("'\"")


def _meeting_clause(columns: Columns, name: str, sign: str, wanted: str) -> np.ndarray:
    name = _unquoted(name)
    values = next((values for key, values in columns.items() if fold(key) == fold(name)), None)
    if values is None:
        known = f"Choose one of: {', '.join(columns)}." if columns else "This corpus has none."
        raise InputError(f"There is no column {name!r}. {known}")
    distinct = [value for value in dict.fromkeys(values) if value is not None]
    if sign in _ORDERS:
        chosen = _in_order(name, distinct, sign, _unquoted(wanted))
    else:
        options = {_key(_unquoted(option)) for option in _split(_OR, wanted)[::2]}
        chosen = {value for value in distinct if (_key(value) in options) != (sign == "!=")}
    return np.array([value in chosen for value in values], bool)


def _in_order(name: str, values: Sequence[Value], sign: str, wanted: str) -> set[Value]:
    """Only numbers and dates have an order. Other cells, such as `n/a`, meet no condition."""
    compare, limit = _ORDERS[sign], _key(wanted)
    known = list(zip(values, sort_keys(values), strict=True))
    dates = {value: date for value, date in known if isinstance(date, str)}
    if dates and re.fullmatch(r"\d{4}(-\d\d){0,2}", wanted):
        return {
            value
            for value, date in dates.items()
            # The year 1861 is neither before 1861-04 nor after it.
            if compare(date[: len(wanted)], wanted) and not wanted.startswith(date + "-")
        }
    numbers = {value: number for value, number in known if isinstance(number, int | float)}
    if not numbers or isinstance(limit, str):
        example = f" Column {name!r} holds {(_unclear(values) or values)[0]!r}." if values else ""
        raise InputError(
            f"{name}{sign}{wanted} cannot be decided.{example} {sign} compares plain numbers "
            "(1900, 2.5) or dates written as 1900-12-31; use = or != for anything else."
        )
    return {value for value, number in numbers.items() if compare(number, limit)}


def sort_keys(cells: Sequence[Value]) -> list[Value]:
    """Each cell as what it sorts by, a number or a date as 1861-04-12; None if it is neither.

    All are None if the column has no order that can be trusted, as with `c. 1850` among years.
    """
    values = [cell for cell in dict.fromkeys(cells) if cell is not None]
    known: Mapping[Any, Value] = _iso_dates(value for value in values if isinstance(value, str))
    if not known and not _unclear(values):
        known = {value: key for value in values if not isinstance(key := _key(value), str)}
    return [None if cell is None else known.get(cell) for cell in cells]


def _unclear(values: Sequence[Value]) -> list[Value]:
    """Those that hold digits, yet are no plain numbers."""
    return [one for one in values if isinstance(key := _key(one), str) and re.search(r"\d", key)]


def _iso_dates(cells: Iterable[str]) -> dict[str, str]:
    """Cell → its date. Empty unless the column holds dates that can be read in only one way.

    So 4/12/1861 is a date only beside one such as 4/25/1861, which shows where the month stands.
    """
    filled = [cell for cell in dict.fromkeys(cells) if re.search(r"\d", cell)]
    parts = {cell: cell for cell in filled if _YEAR_OR_MONTH.fullmatch(cell)}
    if dates := {cell: cell[:10] for cell in filled if _ISO_DATE.match(cell)}:
        return dates | parts
    whole = [cell for cell in filled if cell not in parts]
    readings = {_parse_dates(whole, each) for each in _DATE_FORMATS} - {()}
    if len(readings) == 1:
        return dict(zip(whole, readings.pop(), strict=True)) | parts
    return {}


def _parse_dates(cells: list[str], format: str) -> tuple[str, ...]:
    try:
        moments = (datetime.strptime(_TIME.sub("", cell), format) for cell in cells)
        return tuple(moment.date().isoformat() for moment in moments)
    except ValueError:
        return ()


def _key(value: Value) -> int | float | str:
    if isinstance(value, int | float):
        return value
    text = fold(value)
    return _number(text) if _NUMBER.fullmatch(re.sub(r"^0+(?=\d)", "", text)) else text


def _number(text: str) -> int | float:
    number = float(text)
    return int(number) if number.is_integer() else number
