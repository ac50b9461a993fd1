"""Read analogy questions and word pairs, as published or as a spreadsheet saves them."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import dropwhile, islice
from typing import Generic

from w2v_core.display import Result, Table, columns_of
from w2v_core.errors import InputError, counted, quoted
from w2v_core.evaluate.scoring import Pair, Question
from w2v_core.files.decoding import read_short_file
from w2v_core.files.streams import PathOrUpload, name_of
from w2v_core.io.questions.analogies import questions_in
from w2v_core.io.questions.lines import TITLE_LINES, Item, Line, Parsed
from w2v_core.io.questions.pairs import pairs_in
from w2v_core.io.tables.column_types import spaced_cells

MAX_BYTES = 20_000_000
MAX_LINES = 250_000
MAX_LINE = 2_000

_SAMPLE_LINES = 200  # lines, which settle the separator and the columns
_COMMENT = re.compile(r"#+(\s|$)|sep=")


@dataclass(frozen=True)
class EvaluationSet(Result, Generic[Item]):
    """The questions or pairs of a file. `notes` name the lines and columns that were left out."""

    name: str
    items: list[Item]
    notes: list[str]

    def __iter__(self) -> Iterator[Item]:
        return iter(self.items)

    def __len__(self) -> int:
        return len(self.items)

    def __repr__(self) -> str:
        return f"EvaluationSet({quoted(self.name)}, {counted(len(self), 'item')})"

    def to_columns(self) -> Table:
        return columns_of(self.items[0]._fields, self.items)


def read_questions(file: PathOrUpload, *, most_bytes: int | None = None) -> EvaluationSet[Question]:
    """Four words a line, for a : b :: c : d, under lines such as `: capitals` that open a section.

    A table with a header may name the section in a column instead. `most_bytes` lowers the limit
    on the file's size once unpacked.
    """
    return _read(file, most_bytes, questions_in, 4, "four words, such as: man king woman queen")


def read_pairs(file: PathOrUpload, *, most_bytes: int | None = None) -> EvaluationSet[Pair]:
    """Two words and a score on each line, or in a table with further columns."""
    return _read(file, most_bytes, pairs_in, 3, "two words and a score, such as: tiger cat 7.35")


def _read(
    file: PathOrUpload,
    most_bytes: int | None,
    parse: Callable[[list[Line], Iterable[Line]], Parsed[Item]],
    cells: int,
    expected: str,
) -> EvaluationSet[Item]:
    """`parse` takes the first lines and the others. An item has at least so many `cells`."""
    most = min(MAX_BYTES, most_bytes or MAX_BYTES)
    how_read: list[str] = []
    text = read_short_file(file, most, "the questions or pairs", notes=how_read)
    try:
        if text.count("\n") >= MAX_LINES:
            raise InputError(f"It has more than {MAX_LINES:,} lines. Split it.")
        separator = _separator([line for _, line in islice(_lines(text), _SAMPLE_LINES)], cells)
        split = (Line(number, line, _cells(line, separator)) for number, line in _lines(text))
        lines = (line for line in split if line.cells)
        found = parse(list(islice(lines, _SAMPLE_LINES)), lines)
        if not found.items:
            raise InputError(f"None of its lines holds {expected}.")
    except InputError as error:
        raise InputError(f"Cannot open {name_of(file)}. {error}") from error
    if line := found.first_left_out:
        more = f" and {found.left_out - 1:,} more" if found.left_out > 1 else ""
        found.notes.append(
            f"Left out line {line.number:,} ({quoted(line.text.strip())}){more}. "
            f"A line should hold {expected}."
        )
    if not text.isascii():  # Detection has little to go by in a short file.
        found.notes += how_read
    return EvaluationSet(name_of(file), found.items, found.notes)


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that are neither empty nor a comment, with their numbers."""
    for number, found in enumerate(re.finditer(r"^.*", text, re.MULTILINE), start=1):
        if len(line := found[0]) > MAX_LINE:
            raise InputError(f"Line {number:,} is longer than {MAX_LINE:,} characters.")
        if line.strip() and not _COMMENT.match(line.lstrip(' "')):
            yield number, line


def _separator(lines: list[str], cells: int) -> str:
    """The mark that splits the most lines, unless more lines need spaces than need that mark.

    Any title has spaces, so the lines above the table do not count.
    """

    def splits(line: str, mark: str) -> bool:
        return len(_cells(line, mark)) >= cells

    mark = max("\t;,|", key=lambda mark: sum(splits(line, mark) for line in lines))
    table = list(dropwhile(lambda line: not splits(line, mark), lines))
    if len(lines) - len(table) > min(TITLE_LINES, 2 * len(table)):
        table = lines
    need_mark = sum(splits(line, mark) and _cells(line, mark) != line.split() for line in table)
    need_spaces = sum(not splits(line, mark) and len(_cells(line, " ")) >= cells for line in table)
    return " " if need_spaces > need_mark else mark


def _cells(line: str, separator: str) -> list[str]:
    if separator == " ":
        return spaced_cells(line) if '"' in line else line.split()
    reader = csv.reader([line], delimiter=separator, skipinitialspace=True)
    cells = [cell.strip() for cell in next(reader, [])]
    while cells and not cells[-1]:
        cells.pop()
    return cells
