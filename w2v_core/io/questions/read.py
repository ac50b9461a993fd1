"""Read analogy questions and word pairs, as published or as a spreadsheet saves them."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, replace
from itertools import dropwhile, islice, starmap
from pathlib import Path
from typing import Any, Generic

from w2v_core.display import Result, Table, columns_of
from w2v_core.errors import InputError, counted, quoted
from w2v_core.evaluate.scoring import OR, Pair, Question
from w2v_core.files.decoding import open_text, read_short_file
from w2v_core.files.folders import find_files
from w2v_core.files.kinds import kind_of
from w2v_core.files.streams import ABOUT_THE_DATA, PathOrUpload, Upload, check_file, name_of
from w2v_core.io.questions import published
from w2v_core.io.questions.analogies import questions_in
from w2v_core.io.questions.lines import TITLE_LINES, Item, Line, Parsed
from w2v_core.io.questions.pairs import pairs_in
from w2v_core.io.tables.column_types import mostly, spaced_cells
from w2v_core.limits import UPLOADED_TEXT

MAX_BYTES = 20_000_000
MAX_LINES = 250_000
MAX_LINE = 2_000

_SAMPLE_LINES = 200  # lines, which settle the separator and the columns
_WHAT = "the questions or pairs"
_NOT_QUESTIONS = re.compile(rf"{ABOUT_THE_DATA.pattern}|metadata\.json", re.IGNORECASE)
_COMMENT = re.compile(r"#+(\s|$)|sep=")


@dataclass(frozen=True)
class EvaluationSet(Result, Generic[Item]):
    """The questions or pairs of a file. `notes` name the lines and columns that were left out."""

    name: str
    items: list[Item]
    notes: list[str]

    def __iter__(self) -> Iterator[Item]:
        return iter(self.items)

    def __getitem__(self, at: Any) -> Any:
        return self.items[at]

    def __len__(self) -> int:
        return len(self.items)

    def __repr__(self) -> str:
        return f"EvaluationSet({quoted(self.name)}, {counted(len(self), 'item')})"

    def to_columns(self) -> Table:
        return columns_of(self.items[0]._fields, self.items)


def read_questions(file: PathOrUpload, *, most_bytes: int | None = None) -> EvaluationSet[Question]:
    """Analogy questions from a `file` with four words a line, for a : b :: c : d.

    Lines such as `: capitals` open a section, or a table's column names it. BATS and MSR's set are
    read as published: from a file, a folder or an archive. `most_bytes` lowers the limit on size.
    """
    check_file(file)
    most, how_read = min(MAX_BYTES, most_bytes or MAX_BYTES), list[str]()
    texts = _several_texts(file, most, how_read)
    texts = texts or {name_of(file): read_short_file(file, most, _WHAT, notes=how_read)}

    def parse() -> Parsed[Question]:
        (name, text), *others = texts.items()
        top = _plain(text, _SAMPLE_LINES)
        if name.endswith(published.MSR_ENDINGS) and mostly(len(line.cells) < 4 for line in top):
            return published.msr_questions(_plain_lines(texts))
        if others or published.is_relation(top):
            return published.relation_questions(_plain_lines(texts), MAX_LINES)
        return questions_in(*_table_lines(text, cells=4))

    expected = "four words, such as: man king woman queen"
    found = _checked(file, "".join(texts.values()), parse, expected, how_read)
    if listing := next((one.d for one in found if OR in one.d), None):
        found.notes.append(f"A slash parts several right answers, as in {quoted(listing)}.")
    return found


def read_pairs(file: PathOrUpload, *, most_bytes: int | None = None) -> EvaluationSet[Pair]:
    """Word pairs from a `file` with two words and a score a line, or a table with more columns.

    WordSim-353, SimLex-999, MEN, RW and SimVerb are read as published. `most_bytes` lowers the
    limit on the file's size once unpacked.
    """
    check_file(file)
    most, how_read = min(MAX_BYTES, most_bytes or MAX_BYTES), list[str]()
    text = read_short_file(file, most, _WHAT, notes=how_read)
    expected = "two words and a score, such as: tiger cat 7.35"
    return _checked(file, text, lambda: pairs_in(*_table_lines(text, cells=3)), expected, how_read)


def _several_texts(file: PathOrUpload, most: int, how_read: list[str]) -> dict[str, str]:
    """By name, the files of a set that has more than one. Either of MSR's two brings the other."""
    given: list[Path | Upload] = [file if isinstance(file, Upload) else Path(file)]
    if isinstance(path := given[0], Path) and path.suffix in published.MSR_ENDINGS:
        given = [*filter(Path.is_file, map(path.with_suffix, published.MSR_ENDINGS))] or given
    allowed = replace(UPLOADED_TEXT, unpacked_bytes=most, remedy="Give fewer questions.")
    texts = {}
    with ExitStack() as stack:
        files = find_files(given, allowed, stack)
        files = [each for each in files if not _NOT_QUESTIONS.match(each.parts[-1])]
        files = [each for each in files if each.suffix in published.MSR_ENDINGS] or files
        for each in files if len(files) > 1 else ():
            name = "/".join(each.parts)
            if each.problem or kind_of(each.suffix).is_binary:
                raise InputError(f"Cannot open {name}. Give {_WHAT} as text or CSV files.")
            with open_text(each, None) as decoded:
                texts[name] = decoded.read()
            how_read += [f"Read {name} as {decoded.encoding}."] * (not texts[name].isascii())
    return texts


def _checked(
    file: PathOrUpload,
    text: str,
    parse: Callable[[], Parsed[Item]],
    expected: str,
    how_read: list[str],
) -> EvaluationSet[Item]:
    """What `parse` makes of the text, with a note of the lines that it left out."""
    try:
        if text.count("\n") >= MAX_LINES:
            raise InputError(f"It has more than {MAX_LINES:,} lines. Split it.")
        if not (found := parse()).items:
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


def _table_lines(text: str, *, cells: int) -> tuple[list[Line], Iterable[Line]]:
    """The first lines and the others, where an item has at least so many `cells`."""
    separator = _separator([line for _, line in islice(_lines(text), _SAMPLE_LINES)], cells)
    split = (Line(number, line, _cells(line, separator)) for number, line in _lines(text))
    lines = (line for line in split if line.cells)
    return list(islice(lines, _SAMPLE_LINES)), lines


def _plain_lines(texts: dict[str, str]) -> dict[str, list[Line]]:
    return {name: _plain(text) for name, text in texts.items()}


def _plain(text: str, most: int | None = None) -> list[Line]:
    lines = starmap(published.line_of, islice(_lines(text), most))
    return [line for line in lines if line.cells]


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
