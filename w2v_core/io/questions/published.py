"""Analogy sets that do not have four words a line.

BATS (Gladkova, Drozd and Matsuoka 2016) has a file of pairs for each relation. MSR's set (Mikolov,
Yih and Zweig 2013) has its questions in one file and their answers in another.
"""

import re
from collections.abc import Iterable, Mapping
from itertools import permutations
from pathlib import PurePath

from w2v_core.errors import InputError, quoted
from w2v_core.evaluate.scoring import Question
from w2v_core.io.questions.lines import WORD_NAME, Line, Parsed
from w2v_core.io.tables.column_types import is_number, mostly

MSR_ENDINGS = (".questions", ".answers")
_MARK = re.compile(r"\S *[\t;,]\s*[^\s;,]")  # between two words


def line_of(number: int, text: str) -> Line:
    """Cut at tabs or semicolons, or else at spaces and commas."""
    marks = "[\t;]" if re.search("[\t;]", text.strip()) else r"[\s,]"
    cells = (cell.strip().strip('"') for cell in re.split(marks, text))
    return Line(number, text, list(filter(None, cells)))


def is_relation(lines: Iterable[Line]) -> bool:
    """Whether these are the lines of a file of pairs."""
    are_pairs = list(map(_is_pair, lines))
    return sum(are_pairs) > 1 and mostly(are_pairs)


def _is_pair(line: Line) -> bool:
    return len(line.cells) == 2 and line.cells[0][0] not in ":#" and not is_number(line.cells[1])


def relation_questions(files: Mapping[str, list[Line]], most: int) -> Parsed[Question]:
    """Each pair of a file is asked with each other one. The file's name is the section."""
    found: Parsed[Question] = Parsed()
    stems = [PurePath(name).stem for name in files]
    are_distinct = len(set(stems)) == len(stems)
    for stem, (name, lines) in zip(stems, files.items(), strict=True):
        if not is_relation(lines):
            raise InputError(
                f"It holds several files, and {name} is not a list of word pairs, as in BATS. "
                "Give one file of questions."
            )
        # In a file with tabs or commas, two words with only a space between are a title.
        are_marked = mostly(_MARK.search(line.text) for line in lines)
        kept = [
            one for one in lines if _is_pair(one) and (_MARK.search(one.text) or not are_marked)
        ]
        numbers = {line.number for line in kept}
        if others := [line for line in lines if line.number not in numbers]:
            first = f"line {others[0].number:,} ({quoted(others[0].text.strip())})"
            found.notes.append(f"{name}: left out {len(others):,} without a pair, from {first}.")
        pairs = dict.fromkeys(
            (line.cells[0], re.sub(r"\s*[/,]\s*", "/", line.cells[1]))
            for line in kept
            if not all(map(WORD_NAME.fullmatch, line.cells))
        )
        if len(found.items) + len(pairs) * (len(pairs) - 1) > most:
            raise InputError(f"Its pairs make more than {most:,} questions. Give fewer.")
        section = stem if are_distinct else name
        found.items += [Question(section, *one, *other) for one, other in permutations(pairs, 2)]
    found.notes.insert(0, "Read as pairs, each asked with every other pair of its file.")
    return found


def msr_questions(files: Mapping[str, list[Line]]) -> Parsed[Question]:
    """Three words a line; and on the same line of the other file, a section and the answer."""
    endings = [PurePath(name).suffix for name in files]
    if sorted(endings) != sorted(MSR_ENDINGS):
        raise InputError(
            "This set needs one .questions file and its .answers file. Keep the two in one folder "
            "or zip."
        )
    by_ending = dict(zip(endings, files.values(), strict=True))
    questions, answers = (by_ending[ending] for ending in MSR_ENDINGS)
    if len(questions) != len(answers):
        raise InputError(
            f"It has {len(questions):,} questions and {len(answers):,} answers. Each question "
            "needs its answer on the same line of the other file."
        )
    found: Parsed[Question] = Parsed()
    for question, answer in zip(questions, answers, strict=True):
        if (len(question.cells), len(answer.cells)) != (3, 2):
            raise InputError(
                f"Line {question.number:,} should hold three words, and its answer a section and "
                f"a word, not {quoted(question.text.strip())} and {quoted(answer.text.strip())}."
            )
        (a, b, c), (section, d) = question.cells, answer.cells
        found.items.append(Question(section, a, b, c, d))
    return found
