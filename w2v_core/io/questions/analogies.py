"""Analogy questions from the rows of a file: which columns hold the four words and the section."""

import re
from collections.abc import Iterable
from functools import partial

from w2v_core.errors import InputError
from w2v_core.evaluate.scoring import Question
from w2v_core.io.questions.lines import (
    TITLE_LINES,
    WORD_NAME,
    Found,
    Line,
    find_item_table,
    named_words,
    refuse_lone_item,
    text_columns,
)
from w2v_core.io.tables.column_types import Column, in_brief, left_out, mostly, without

_SECTION_NAME = re.compile(r"section|relation|category|type|subject|group", re.IGNORECASE)
_LIKE_A_NAME = re.compile(
    rf"{WORD_NAME.pattern}|{_SECTION_NAME.pattern}|target|\D*[0-4]|[a-d][*'′]", re.IGNORECASE
)
_MARKS = (":", "::")  # as in man : king :: woman : queen
_REMEDY = "Give it a header that names the columns a, b, c and d, and section if there is one."


def questions_in(top: list[Line], rest: Iterable[Line]) -> Found[Question]:
    """The questions of all the rows. Those at the `top` settle the columns."""
    found: Found[Question] = Found()
    top, rest = list(map(_unmarked, top)), map(_unmarked, rest)
    merit = partial(_merit, top=top)
    opening = next((row for row in top[: TITLE_LINES + 1] if _section(row)), None)
    above = top[: top.index(opening)] if opening else []
    if opening and not any(map(merit, above)):
        refuse_lone_item([row for row in above if len(row.filled) == 4], opening)
    table = find_item_table(top, rest, 4, merit, _may_be_question)
    found.leave_out(*table.titles)
    sections = [column for column in table.columns if _SECTION_NAME.fullmatch(column.name)]
    words = _word_columns(without(table.columns, sections), found.notes)
    if len(words) < 4:
        return found
    found.notes += left_out(table.columns, [*words, *sections])

    section, known = "questions", dict[str, str]()  # A word is kept once, however often it occurs.
    for row in table.rows:
        four = row.pick(words)
        if name := _section(row):
            section = name
        elif all(four) and len(row.cells) <= len(table.columns) and not row.is_struck_out:
            if sections and (name := ", ".join(filter(None, row.pick(sections)))):
                section = known.setdefault(name, name)
            found.items.append(Question(section, *map(known.setdefault, four, four)))
        else:
            found.leave_out(row)
    return found


def _unmarked(row: Line) -> Line:
    if ":" not in row.line or _section(row):
        return row
    return row._replace(cells=[cell for cell in row.cells if cell not in _MARKS])


def _section(row: Line) -> str | None:
    """The name on a line that opens a section."""
    if ":" not in row.line or not (cells := row.filled):
        return None
    opens = cells[0] == ":" or cells[0].startswith(": ") or (len(cells) == 1 and cells[0][0] == ":")
    return " ".join(cells)[1:].strip() or "questions" if opens else None


def _may_be_question(row: Line) -> bool:
    return len(row.filled) >= 4 and not _section(row)


def _names_in(row: Line) -> int:
    """How many different cells are like `a`, `b*`, `word 3` or `V4`, if at least four are."""
    names = set(filter(_LIKE_A_NAME.fullmatch, row.cells))
    return len(names) if len(names) >= 4 else 0


def _merit(row: Line, top: list[Line]) -> int:
    """A header's names are unlike the words below it. Under a section, `a b c d` is a question."""
    at = top.index(row)
    if any(map(_section, top[:at])):
        return 0
    is_usual = len(set(filter(WORD_NAME.fullmatch, row.cells))) >= 4
    return _names_in(row) if is_usual or not mostly(map(_names_in, top[at + 1 :])) else 0


def _word_columns(columns: list[Column], notes: list[str]) -> list[Column]:
    """The columns for a, b, c and d: by their names, or else as they stand."""
    named = named_words(columns)
    if len(named) == 4:
        return list(named.values())
    words = columns if len(columns) == 4 else text_columns(columns, 4, _REMEDY)
    if len(named) == 3:
        others = without(words, named.values())
        if not others:
            raise InputError("Its header names three columns of words. Add the fourth.")
        words = [named.get(place, others[0]) for place in range(4)]
    if any(column.name for column in words):
        notes.append(f"Read as a : b :: c : d, in this order: {in_brief(words)}.")
    return [column for column in words if not column.has_fractions]
