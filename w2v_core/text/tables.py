"""Tables with a text column: each row is a document, and its other cells are its columns."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from statistics import fmean

import regex

from w2v_core.errors import InputError
from w2v_core.text.columns import fold
from w2v_core.text.grids import TEXT_NAMES, Record
from w2v_core.text.tokens import Reading

_SAMPLE_ROWS = 2000
_PROSE_WORDS = 4  # a cell, on average; names and dates have fewer
_IDENTIFIER = regex.compile(r"[!-~]*")  # ASCII with no space: a URL, a path, a code


class ColumnNeeded(InputError):
    """The text column must be named. `choices` are the table's columns, likeliest first."""

    def __init__(self, message: str, choices: Iterable[str] = (), has_prose: bool = True) -> None:
        super().__init__(message)
        self.choices = tuple(choices)
        self.has_prose = has_prose


def documents(
    records: Iterator[Record], name: str, column: str | None, notes: list[str]
) -> Iterator[tuple[str, Record]]:
    """Each row's text, and its other cells."""
    sample = list(islice(records, _SAMPLE_ROWS))
    if not sample:
        return
    chosen = _text_column(sample, name, column)
    if column is None:
        notes.append(f"The text is that of the column {chosen!r}.")
    for record in chain(sample, records):
        key = chosen if chosen in record else _find(record, chosen)
        yield record.pop(key or chosen, ""), record


def _text_column(sample: list[Record], name: str, column: str | None) -> str:
    cells: dict[str, list[str]] = {}
    for record in sample:
        for key, cell in record.items():
            filled = cells.setdefault(key, [])
            if cell and len(filled) < 100:
                filled.append(cell)
    if column is not None and (found := _find(cells, column)):
        return found
    words = {key: fmean(map(_count_words, filled or [""])) for key, filled in cells.items()}
    choices = sorted(words, key=lambda key: -words[key])
    listed = ", ".join(choices[:30])
    prose = [key for key in choices if words[key] >= _PROSE_WORDS]
    prose = prose or [key for key in choices if fold(key) in TEXT_NAMES and words[key]]
    prose = prose or [key for key in choices if words[key] >= 2 or len(choices) == 1]
    if column is not None:
        problem = f"{name} has no column {column!r}"
    elif len(prose) == 1:
        return prose[0]
    else:
        problem = f"{name} has {'several columns' if prose else 'no column'} of prose"
    message = f"{problem}. Name the column that holds the text: {listed}."
    raise ColumnNeeded(message, choices, has_prose=bool(prose))


def _find(names: Iterable[str], wanted: str) -> str | None:
    return next((name for name in names if fold(name) == fold(wanted)), None)


def _count_words(cell: str) -> float:
    start = cell[:200]
    if _IDENTIFIER.fullmatch(start):
        return int(start.isalpha())
    words = [token for token in Reading().split(start) if token[0].isalpha()]
    # In text without spaces a token is a character, and a word is about two.
    return max(min(len(words), len(start.split())), len(words) / 2)
