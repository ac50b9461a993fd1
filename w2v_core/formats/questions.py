"""Read analogy questions and word pairs, as published or as a spreadsheet saves them."""

import csv
import math
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Generic, TypeVar

from w2v_core.analysis.scoring import Pair, Question
from w2v_core.errors import InputError, quoted
from w2v_core.formats.streams import File, name_of
from w2v_core.text.decoding import read_list

MAX_BYTES = 20_000_000
MAX_LINES = 250_000
MAX_LINE = 2_000

Item = TypeVar("Item", Question, Pair)
Row = tuple[int, list[str]]  # its line number and its cells

_SEPARATORS = ("\t", ";", ",", "|", " ")
_TITLE_LINES = 5
_SECTION_NAME = re.compile(r"section|relation|category|type|subject|group", re.IGNORECASE)
_WORD_NAME = re.compile(r"(word|term|w)[ _]?[1-4a-d]|[a-d]|answer|expected", re.IGNORECASE)
_SCORE_NAME = re.compile(r"score|sim|human|rating|mean", re.IGNORECASE)
_ANALOGY_MARKS = (":", "::")


@dataclass(frozen=True)
class Listing(Generic[Item]):
    """The questions or pairs of a file. `notes` name the lines that were left out."""

    name: str
    items: list[Item]
    notes: list[str]

    def __iter__(self) -> Iterator[Item]:
        return iter(self.items)

    def __len__(self) -> int:
        return len(self.items)


def read_questions(file: File) -> Listing[Question]:
    """Four words a line, for a : b :: c : d, under lines such as `: capitals` that open a section.

    A table with a header may name the section in a column instead.
    """
    return _read(file, _questions, "four words, such as: man king woman queen")


def read_pairs(file: File) -> Listing[Pair]:
    """Two words and a score on each line."""
    return _read(file, _pairs, "two words and a score, such as: tiger cat 7.35")


def _read(
    file: File, parse: Callable[[list[Row]], tuple[list[Item], list[int]]], expected: str
) -> Listing[Item]:
    lines = read_list(file, MAX_BYTES, "the questions or pairs").split("\n", MAX_LINES)
    try:
        if len(lines) > MAX_LINES:
            raise InputError(f"It has more than {MAX_LINES:,} lines. Split it.")
        if max(map(len, lines)) > MAX_LINE:
            raise InputError(f"A line is longer than {MAX_LINE:,} characters, not {expected}.")
        separator = max(_SEPARATORS, key=lambda mark: len(parse(_rows(lines[:200], mark))[0]))
        items, skipped = parse(_rows(lines, separator))
        if not items:
            raise InputError(f"None of its lines holds {expected}.")
    except InputError as error:
        raise InputError(f"Cannot open {name_of(file)}. {error}") from error
    notes = []
    if skipped:
        more = f" and {len(skipped) - 1:,} more" if len(skipped) > 1 else ""
        first = f"line {skipped[0]:,} ({quoted(lines[skipped[0] - 1].strip())})"
        notes.append(f"Left out {first}{more}. A line should hold {expected}.")
    return Listing(name_of(file), items, notes)


def _rows(lines: list[str], separator: str) -> list[Row]:
    """The cells of each line that is neither empty nor a comment."""
    rows = []
    for number, line in enumerate(lines, start=1):
        if separator == " ":
            cells = line.split()
        else:
            reader = csv.reader([line], delimiter=separator, skipinitialspace=True)
            cells = [cell.strip() for cell in next(reader, [])]
        while cells and not cells[-1]:
            cells.pop()
        if cells and not cells[0].startswith(("#", "sep=")):
            rows.append((number, cells))
    return rows


def _split_header(rows: list[Row], words: int) -> tuple[list[int], list[str], list[Row]]:
    """The places of the word columns, the header (or nothing), and the rows below it."""
    for at, (_, cells) in enumerate(rows[: _TITLE_LINES + 1]):
        places = [place for place, cell in enumerate(cells) if _WORD_NAME.fullmatch(cell)]
        if len(places) == words - 1 > 1 and any(map(_SECTION_NAME.fullmatch, cells)):
            raise InputError("Its header names three columns of words. Add the fourth.")
        if len(places) == words:
            places.sort(key=lambda place: _position(cells[place]))
            return places, cells, [row for row in rows[at + 1 :] if row[1] != cells]
    return list(range(words)), [], rows


def _position(name: str) -> int:
    """Which word a column holds: 0 for `a` or `word 1`, and 3 for `d` or `answer`."""
    return 3 if name.lower() in ("answer", "expected") else "abcd1234".index(name[-1].lower()) % 4


def _questions(rows: list[Row]) -> tuple[list[Question], list[int]]:
    places, header, below = _split_header(rows, 4)
    if any(_section(cells) for _, cells in rows[: len(rows) - len(below)]):
        places, header, below = [0, 1, 2, 3], [], rows  # Under a section, `a b c d` is a question.
    named = next((at for at, cell in enumerate(header) if _SECTION_NAME.fullmatch(cell)), None)
    first = next((at for at, (_, cells) in enumerate(below) if _section(cells)), 0)
    titles = first if first <= _TITLE_LINES else 0

    questions, skipped, section = [], [number for number, _ in below[:titles]], "questions"
    for number, cells in below[titles:]:
        if name := _section(cells):
            section = name
            continue
        if not header:
            cells = [cell for cell in cells if cell and cell not in _ANALOGY_MARKS]
        words = [cells[at] for at in places if at < len(cells) and cells[at]]
        if len(words) == 4 and (header or len(cells) == 4):
            if named is not None and named < len(cells):
                section = cells[named] or section
            questions.append(Question(section, *words))
        else:
            skipped.append(number)
    return questions, skipped


def _section(cells: list[str]) -> str | None:
    """The name on a line that opens a section."""
    opens = cells[0] == ":" or cells[0].startswith(": ") or (len(cells) == 1 and cells[0][0] == ":")
    return " ".join(cells)[1:].strip() or "questions" if opens else None


def _pairs(rows: list[Row]) -> tuple[list[Pair], list[int]]:
    (a, b), header, below = _split_header(rows, 2)
    column = _score_column(header, below, max(a, b)) if header else 2
    pairs, skipped = [], []
    for number, cells in below:
        if not header:
            cells = [cell for cell in cells if cell]
        fits = max(a, b, column) < len(cells) <= (len(header) or 3)
        score = _score(cells[column]) if fits and cells[a] and cells[b] else None
        if score is not None:
            pairs.append(Pair(cells[a], cells[b], score))
        else:
            skipped.append(number)
    return pairs, skipped


def _score_column(header: list[str], rows: list[Row], last_word: int) -> int:
    """The column named as a score, or else the first with numbers after the words."""
    named = (at for at, name in enumerate(header) if _SCORE_NAME.match(name))
    numeric = (
        at
        for at in range(last_word + 1, len(header))
        if any(at < len(cells) and _score(cells[at]) is not None for _, cells in rows[:20])
    )
    return next(chain(named, numeric), len(header))


def _score(cell: str) -> float | None:
    try:
        value = float(cell.replace(",", ".").replace("−", "-"))
    except ValueError:
        return None
    return value if math.isfinite(value) else None
