"""Analogy questions from the lines of a file: which columns hold the four words and the section."""

import re
from collections.abc import Iterable
from functools import partial

from w2v_core.errors import InputError
from w2v_core.evaluate.scoring import Question
from w2v_core.io.questions.lines import (
    TITLE_LINES,
    WORD_NAME,
    Line,
    Parsed,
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


def questions_in(top: list[Line], rest: Iterable[Line]) -> Parsed[Question]:
    """The questions of all the lines. Those at the `top` settle the columns."""
    found: Parsed[Question] = Parsed()
    top, rest = list(map(_unmarked, top)), map(_unmarked, rest)
    merit = partial(_merit, top=top)
    opening = next((line for line in top[: TITLE_LINES + 1] if _section(line)), None)
    above = top[: top.index(opening)] if opening else []
    if opening and not any(map(merit, above)):
        refuse_lone_item([line for line in above if len(line.filled) == 4], opening)
    table = find_item_table(top, rest, 4, merit, _may_be_question)
    found.leave_out(*table.titles)
    sections = [column for column in table.columns if _SECTION_NAME.fullmatch(column.name)]
    words = _word_columns(without(table.columns, sections), found.notes)
    if len(words) < 4:
        return found
    found.notes += left_out(table.columns, [*words, *sections])

    section, known = "questions", dict[str, str]()  # A word is kept once, however often it occurs.
    for line in table.lines:
        four = line.pick(words)
        if name := _section(line):
            section = name
        elif all(four) and len(line.cells) <= len(table.columns) and not line.is_commented_out:
            if sections and (name := ", ".join(filter(None, line.pick(sections)))):
                section = known.setdefault(name, name)
            found.items.append(Question(section, *map(known.setdefault, four, four)))
        else:
            found.leave_out(line)
    return found


def _unmarked(line: Line) -> Line:
    if ":" not in line.text or _section(line):
        return line
    return line._replace(cells=[cell for cell in line.cells if cell not in _MARKS])


def _section(line: Line) -> str | None:
    """The name on a line that opens a section."""
    if ":" not in line.text or not (cells := line.filled):
        return None
    opens = cells[0] == ":" or cells[0].startswith(": ") or (len(cells) == 1 and cells[0][0] == ":")
    return " ".join(cells)[1:].strip() or "questions" if opens else None


def _may_be_question(line: Line) -> bool:
    return len(line.filled) >= 4 and not _section(line)


def _names_in(line: Line) -> int:
    """How many different cells are like `a`, `b*`, `word 3` or `V4`, if at least four are."""
    names = set(filter(_LIKE_A_NAME.fullmatch, line.cells))
    return len(names) if len(names) >= 4 else 0


def _merit(line: Line, top: list[Line]) -> int:
    """A header's names are unlike the words below it. Under a section, `a b c d` is a question."""
    at = top.index(line)
    if any(map(_section, top[:at])):
        return 0
    is_usual = len(set(filter(WORD_NAME.fullmatch, line.cells))) >= 4
    return _names_in(line) if is_usual or not mostly(map(_names_in, top[at + 1 :])) else 0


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
