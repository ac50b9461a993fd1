"""Gather documents with their columns and notes on what was done."""

import re
from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial

import numpy as np

from w2v_core.errors import listed
from w2v_core.limits import TextLimits
from w2v_core.text.assemble import assemble
from w2v_core.text.columns import Columns, Value, fold, typed
from w2v_core.text.corpus import Corpus
from w2v_core.text.lines import edited
from w2v_core.text.scanner import CHUNK, Scanner
from w2v_core.text.tokens import Reading

# Where each record has a key of its own, the columns would hold the square of the records. So if
# over 100 columns are each filled in under one document in 100, they are left out.
_RARE = 100
_GUTENBERG_MARKER = re.compile(
    r"(?:\*{3} ?(?P<start>START) OF TH(?:E|IS) (?:COPYRIGHTED )?PROJECT GUTENBERG[^*]{0,400}\*{3}"
    r"|\*{3} ?END OF TH(?:E|IS) (?:COPYRIGHTED )?PROJECT GUTENBERG"
    r"|^End of (?:th(?:e|is) )?Project Gutenberg(?:['’]s| E-?[Bb]ook| E-?text)"
    r"|(?P<old_start>\*END\* ?THE SMALL PRINT![^\n]{0,200}))",
    re.MULTILINE,
)
_LONGEST_MARKER = 600


class CorpusBuilder:
    """Add documents, then take the corpus. `on_read` gets the bytes of text so far."""

    def __init__(
        self,
        reading: Reading,
        allowed: TextLimits,
        on_read: Callable[[int], object] | None = None,
        *,
        one_sentence_a_line: bool = False,
    ) -> None:
        self.notes: list[str] = []
        self._reading, self._allowed = reading, allowed
        self._prose = reading.is_prose and not one_sentence_a_line
        self._scanner = Scanner(allowed, prose=self._prose, mend=reading.mends, on_read=on_read)
        self._edit = partial(edited, reading=reading)
        self._columns = ColumnStore(allowed)
        self.has_words = np.zeros(0, bool)  # for each document added, once the corpus is made

    @property
    def documents(self) -> int:
        return self._columns.documents

    def add_text(self, text: str, cells: Mapping[str, Value], *, is_rendered: bool = False) -> None:
        """Add a string as one document."""
        chunks = (text[start : start + CHUNK] for start in range(0, len(text), CHUNK))
        self.add(chunks, cells, is_rendered=is_rendered)

    def corpus(self, name: str) -> Corpus:
        """Everything that was added."""
        columns = self._columns.finish()
        scan = self._scanner.finish()
        corpus = assemble(scan, self._reading, name, columns, self._allowed, prose=self._prose)
        self.has_words = np.diff(corpus.written.bounds[:, 0].searchsorted(scan.document_starts)) > 0
        notes = [*dict.fromkeys(self.notes), *self._columns.notes]
        return replace(corpus, notes=(*notes, *corpus.notes))

    def add(
        self, chunks: Iterable[str], cells: Mapping[str, Value], *, is_rendered: bool = False
    ) -> None:
        """Add one document. Its chunks may be cut anywhere."""
        self._columns.add(cells)
        note = partial(self.notes.append, "Left out Project Gutenberg's header and license.")
        self._scanner.add(_without_gutenberg(chunks, note), self._edit, is_rendered=is_rendered)


class ColumnStore:
    """The documents' columns while they are gathered: sparse, and with names of any case as one."""

    def __init__(self, allowed: TextLimits) -> None:
        self.documents = 0
        self.notes: list[str] = []
        self._allowed = allowed
        self._names: dict[str, str] = {}  # folded or as written → as first seen
        self._columns: dict[str, tuple[array[int], list[Value]]] = {}  # documents, and their cells
        self._doubled: dict[str, None] = {}
        self._cells = self._characters = 0

    def add(self, cells: Mapping[str, Value]) -> None:
        for key, cell in cells.items():
            rows, values = self._columns[self._names.get(key) or self._new(key)]
            if values and rows[-1] == self.documents and values[-1]:
                self._doubled[key] = None
            rows.append(self.documents)
            values.append(cell)
            self._characters += len(cell) if isinstance(cell, str) else 0
        self.documents += 1
        self._cells += len(cells)
        self._allowed.check("documents", self.documents)
        self._allowed.check("table_cells", self._cells)
        self._allowed.check("characters_in_columns", self._characters)

    def finish(self) -> Columns:
        """A value for each document, in each column that has any."""
        if self._doubled:
            self.notes.append(
                f"Of two columns of one name, kept the last: {listed([*self._doubled])}."
            )
        columns = self._columns
        rare = [key for key in columns if _RARE * len(columns[key][0]) < self.documents]
        if len(rare) > _RARE:
            self.notes.append(f"Left out columns that under 1% of documents have: {listed(rare)}.")
            for key in rare:
                del columns[key]
        self._allowed.check("table_cells", self.documents * len(columns))
        whole = {}
        for key, (rows, values) in columns.items():
            cells: list[Value] = [None] * self.documents
            for row, value in zip(rows, values, strict=True):
                cells[row] = value
            whole[key] = typed(cells)
        return {key: cells for key, cells in whole.items() if set(cells) != {None}}

    def _new(self, key: str) -> str:
        name = self._names[key] = self._names.setdefault(fold(key), key)
        self._columns.setdefault(name, (array("i"), []))
        self._allowed.check("columns", len(self._columns))
        return name


def _without_gutenberg(chunks: Iterable[str], on_found: Callable[[], object]) -> Iterator[str]:
    """The text without Project Gutenberg's header and license, of one book or several in a row."""
    chunks = iter(chunks)
    text, first, inside = next(chunks, ""), True, True
    while text:
        following = next(chunks, "")
        place = 0
        if "*" in text or "Project Gutenberg" in text:
            for marker in _GUTENBERG_MARKER.finditer(text):
                starts = bool(marker["start"] or marker["old_start"])
                if inside and not (first and starts):
                    yield text[place : marker.start()]
                on_found()
                place, first, inside = marker.end(), False, starts
        # The last few characters wait for the next chunk, in case a marker begins among them.
        cut = max(place, len(text) - _LONGEST_MARKER) if following else len(text)
        if inside:
            yield text[place:cut]
        text, first = text[cut:] + following, False
