"""Which row of a grid of cells names the columns, and where its documents begin.

A row is judged against the rows below it. A header has words over a column of figures, or a short
name over the prose. A document has a figure over figures, a value that comes again, or a sentence.
A row with signs of both, or of neither, is in doubt, and then the grid is refused.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, dropwhile, islice, zip_longest
from statistics import median

from w2v_core.errors import InputError, listed, quoted
from w2v_core.io.tables.table import (
    MOST_NAMED,
    PROSE_WORDS,
    TEXT_NAMES,
    Cells,
    ColumnNeeded,
    TextTable,
    count_words,
    distinct_names,
)
from w2v_core.text.columns import fold

Row = tuple[int, list[str]]  # its line number and its cells

SAMPLE_ROWS = 100
TITLE_ROWS = 20  # titles and header rows together
FIGURE = re.compile(r"\W*+\d[\W\dTZEe]*+")  # a number, a date or a time
_LONGEST_NAME = 200
_CODE = re.compile(r"(?=.*\d).{,40}")  # R_1abc, 4 March 1841
_LEAST_CODES = 5  # A few names may each hold a digit by chance.
_DIGITS = re.compile(r"\d+")
_SENTENCE = re.compile(r"(?=(?:\S+\s+){3}).*[.!][\"”’']?|.*[。！]", re.DOTALL)
_NO_VALUE = frozenset(["", "-", "?", "na", "n/a", "#n/a", "nan", "null", "none", "unknown"])
_NUMBERED = re.compile(r"column ([1-9]\d{0,6})")


def named_rows(rows: Iterable[Row], table: TextTable, *, strict: bool = False) -> Iterator[Cells]:
    """The rows below the header, by column name. Without a header, columns are numbered.

    `strict` refuses a row that is wider than the header, since its cells may have slipped.
    """
    filled = _filled(rows, table)
    sample = list(islice(filled, SAMPLE_ROWS))
    if not sample:
        return
    grid = _Grid(sample, table)
    found = grid.header()
    header = found.cells if found else []
    start = grid.first_document(found.place + 1) if found else grid.titles()
    heading = [cells for _, cells in sample[:start]]
    if others := [", ".join(filter(None, cells)) for cells in heading if cells is not header]:
        left_out = listed(others, MOST_NAMED)
        table.notes.append(f"Left out titles and further header rows: {left_out}.")
    if not header:
        table.notes.append("No row names the columns, so they are numbered.")
    names, repeats = distinct_names(header), 0
    for line, cells in chain(sample[start:], filled):
        if cells in heading:  # where files were joined
            repeats += 1
            continue
        if len(cells) > len(names):
            if header and strict:
                raise InputError(
                    f"{table.name}, line {line:,}, has {len(cells)} cells, but the header names "
                    f"{len(header)}. Put quotation marks around text that holds the separator, "
                    "or give every column a name."
                )
            names = distinct_names(header + [""] * (2 * len(cells) - len(header)))
        yield dict(zip(names, cells, strict=False))
    if repeats:
        table.notes.append(f"Left out rows that repeat the header: {repeats:,}.")


def _filled(rows: Iterable[Row], table: TextTable) -> Iterator[Row]:
    """The rows that hold anything, without their outer spaces and their last empty cells."""
    count = width = 0
    for line, row in rows:
        cells = [cell.strip() for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            count, width = count + 1, max(width, len(cells))
            if count <= SAMPLE_ROWS or width == len(cells) > 1000:
                table.allowed.check("columns", width, table.name)
                table.allowed.check("table_cells", min(count, SAMPLE_ROWS) * width, table.name)
            yield line, cells


@dataclass(frozen=True)
class _Signs:
    """How one row stands out from those below it."""

    place: int
    line: int
    cells: list[str]
    text: str  # its cell in the column with the most words
    is_wanted: bool  # it has the name that the user gave
    is_label: bool  # its text is a name, and much shorter than the rest
    misfits: list[str]  # its words over columns of figures or codes
    fits: int  # one for a figure over figures, and one for a value that comes again

    @property
    def has_usual_name(self) -> bool:
        return fold(self.text) in TEXT_NAMES

    @property
    def is_prose(self) -> bool:
        """Whether its text is too long for a name, and is not a form's question."""
        return count_words(self.text) >= PROSE_WORDS and not self.text.endswith(("?", ":"))

    @property
    def like_header(self) -> bool:
        needed = 2 if self.is_prose else 1  # One misfit beside prose may be a gap in the data.
        return self.has_usual_name or self.is_label or len(self.misfits) >= needed

    @property
    def like_document(self) -> bool:
        is_sentence = not self.misfits and _SENTENCE.fullmatch(self.text[-_LONGEST_NAME:])
        is_long = len(self.text) >= _LONGEST_NAME and len(self.misfits) < 2
        outweighed = self.is_label and bool(self.misfits)  # as 2019 is in `id, 2019, remarks`
        return bool(self.fits > outweighed or is_sentence or is_long)

    @property
    def merit(self) -> tuple[bool, bool, bool, int]:
        """Of several header rows, the best one names the columns."""
        filled = sum(map(bool, self.cells)) if self.misfits else 0
        return self.is_wanted, self.has_usual_name, self.is_label and bool(self.misfits), filled


class _Grid:
    """The first rows of a table, none of them empty."""

    def __init__(self, rows: list[Row], table: TextTable) -> None:
        self._rows, self._name, self._wanted = rows, table.name, fold(table.column or "")
        self._top = range(min(len(rows), TITLE_ROWS))
        self._columns = list(zip_longest(*(cells for _, cells in rows), fillvalue=""))
        words = [sum(map(count_words, cells[len(rows) // 2 :])) for cells in self._columns]
        self._text = words.index(max(words))
        self._words = list(map(count_words, self._columns[self._text]))
        lengths = [len(cells) for _, cells in rows]
        self._singles = next((at for at in self._top if lengths[at] > 1), 0)
        widths = Counter(lengths[self._singles :])
        self._width = max(widths, key=lambda width: (widths[width], width))
        # The first row that could be a document. Narrower ones above it may be titles.
        texts = self._columns[self._text]
        full = (at for at in self._top if lengths[at] >= self._width)
        self._first = next((at for at in full if not FIGURE.fullmatch(texts[at])), 0)

    def header(self) -> _Signs | None:
        """The row that names the columns, if one does."""
        found = self._header_rows()
        best = max(found, key=lambda row: row.merit, default=self._signs(self._first))
        if best.is_wanted:
            return best
        if numbered := _NUMBERED.fullmatch(self._wanted):  # a column that no header may name
            return best if found and not any(best.cells[int(numbered[1]) - 1 :][:1]) else None
        # One column gives few signs. There, only a lone question is in doubt for want of them.
        questions = [text.endswith("?") for text in self._columns[self._text]]
        is_plain = self._width == 1 and not (questions[0] and sum(questions) <= len(questions) / 3)
        if not found and not best.like_header and (best.like_document or is_plain):
            return None
        if self._matters() and (other := self._other_name(best, found)):
            raise ColumnNeeded(
                f"{self._name}, line {best.line:,}, may or may not be the header. Name the column "
                f"that holds the text: {quoted(best.text)} if it is, or {quoted(other)} if not.",
                [other, best.text] if best.is_prose else [best.text, other],
            )
        return best

    def titles(self) -> int:
        """How many rows stand above a table with no header."""
        if self._singles and self._text == 0 and self._matters():
            raise InputError(
                f"{self._name}, line {self._rows[0][0]:,}, may be a title or a document. Put a row "
                "that names the columns above the first document."
            )
        return self._singles

    def first_document(self, start: int) -> int:
        """Further header rows, such as a survey's questions, have words over the figures too."""
        for row in map(self._signs, self._top[start:]):
            lead = len(row.misfits) - row.fits - (len(row.text) >= _LONGEST_NAME)
            if lead > 1 or row.cells == self._rows[start - 1][1] or (lead == 1 and not row.text):
                continue
            if lead == 1 and self._matters():
                raise InputError(
                    f"{self._name}, line {row.line:,}, has {quoted(row.misfits[0])} in a column of "
                    "figures, so it may be a second header row or a document. Delete the line if "
                    "it is a header, or empty that cell if it is a document."
                )
            return row.place
        return start

    def _header_rows(self) -> list[_Signs]:
        """The rows that could name the columns, up to the first prose below one of them."""
        found: list[_Signs] = []
        among_documents = False
        for row in map(self._signs, self._top):
            if len(row.cells) == 1 < self._width:
                continue
            is_named = row.is_wanted or row.has_usual_name
            is_clear = row.like_header and not row.like_document
            if among_documents:  # where a short text alone is no sign
                could = not row.fits and (is_named or (is_clear and bool(row.misfits)))
            else:
                could = is_clear or (is_named and (row.place <= self._first or not row.fits))
            if could:
                found.append(row)
            elif found and row.place >= self._first and row.is_prose:
                break
            among_documents |= row.place >= self._first and not could
        return found

    def _other_name(self, best: _Signs, found: list[_Signs]) -> str:
        """What the text column is called under another plausible reading, if there is one."""
        # Full rows above the header would be left out, so they must not be documents.
        above = [self._signs(at) for at in range(self._first, best.place)]
        if not found or any(row.text and not row.like_header for row in above):
            return f"column {self._text + 1}"
        # Only misfits tell a header from a short document. A title of several words is no header.
        rivals = [
            row for row in above if not best.misfits and (self._width > 1 or " " not in row.text)
        ]
        rivals += [row for row in found if row.merit == best.merit and not best.has_usual_name]
        return next((row.text for row in rivals if row.text != best.text), "")

    def _matters(self) -> bool:
        """Whether text may be read from this grid, and not only from another sheet or file."""
        if self._wanted and not _NUMBERED.fullmatch(self._wanted):
            return any(self._wanted in map(fold, self._rows[at][1]) for at in self._top)
        return median([words for words in self._words if words] or [0]) >= 2

    def _signs(self, place: int) -> _Signs:
        line, cells = self._rows[place]
        later = [at for at in range(place + 1, len(self._rows)) if self._rows[at][1] != cells]
        misfits, has_figure, recurs = [], False, False
        for number, cell in enumerate(cells):
            if cell.lower() in _NO_VALUE:
                continue
            column = (self._columns[number][at][:_LONGEST_NAME] for at in later)
            below = [other for other in column if other.lower() not in _NO_VALUE]
            figures = _run_of(FIGURE.fullmatch, below)
            if FIGURE.fullmatch(cell):
                has_figure |= bool(figures)
                continue
            codes = [] if _DIGITS.search(cell) else _run_of(_CODE.fullmatch, below, _LEAST_CODES)
            misfits += [cell] if figures or codes else []
            if number != self._text:
                recurs |= _pattern(cell) in map(_pattern, figures or codes or below)
        text, words = self._columns[self._text][place], self._words[place]
        others = [self._words[at] for at in later if self._words[at]] or [0]
        is_short = words < PROSE_WORDS and 2 * max(words, 1) <= median(others)
        names = [text] if place > self._first and not misfits else cells
        is_wanted = bool(self._wanted) and self._wanted in map(fold, names)
        if self._width == 1 and is_short and not is_wanted and fold(text) not in TEXT_NAMES:
            # All that such a row can share with the others is its length.
            recurs = 10 * sum(other <= words for other in others) > len(others)
        return _Signs(
            place,
            line,
            cells,
            text,
            is_wanted=is_wanted,
            is_label=is_short and text[:1].isalpha(),
            misfits=misfits,
            fits=has_figure + recurs,
        )


def _run_of(is_of_kind: Callable[[str], object], cells: list[str], least: int = 1) -> list[str]:
    """The cells from the first of a kind on, if they are most, and nine in ten are of that kind."""
    rest = list(dropwhile(lambda cell: not is_of_kind(cell), cells))
    count = sum(1 for cell in rest if is_of_kind(cell))
    return rest if count >= max(least, 0.9 * len(rest)) and 2 * len(rest) >= len(cells) else []


def _pattern(cell: str) -> str:
    """user17 and user18 have the same."""
    return _DIGITS.sub("0", cell[:_LONGEST_NAME])
