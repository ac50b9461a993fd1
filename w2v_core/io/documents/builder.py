"""Gather documents from files and strings, with their columns and notes on what was done."""

import re
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial

from w2v_core.errors import InputError, listed
from w2v_core.files.decoding import NotText, open_text
from w2v_core.files.folders import TABLE_SUFFIXES, FoundFile
from w2v_core.io.documents import metadata
from w2v_core.io.tables.csv_files import csv_records
from w2v_core.io.tables.json_files import json_records
from w2v_core.io.tables.table import MOST_NAMED, ColumnNeeded, Record, TextTable
from w2v_core.io.tables.text_column import documents
from w2v_core.io.tables.xlsx_files import xlsx_records
from w2v_core.limits import TextLimits
from w2v_core.text.assemble import assemble
from w2v_core.text.columns import Columns, Value, fold, typed
from w2v_core.text.corpus import Corpus
from w2v_core.text.scanner import CHUNK, Scanner
from w2v_core.text.tokens import Reading

_MOST_REASONS = 5  # for leaving out files; further files are only named
_MOST_NOTES = 30  # on tables; likewise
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
    """Add files or texts, then take the corpus. `on_read` gets the bytes of text so far."""

    def __init__(
        self, reading: Reading, allowed: TextLimits, on_read: Callable[[int], object] | None = None
    ) -> None:
        self.notes: list[str] = []
        self._reading, self._allowed = reading, allowed
        self._scanner = Scanner(allowed, prose=reading.is_prose, on_read=on_read)
        self._columns = ColumnStore(allowed)
        self._encodings: dict[str, str] = {}
        self._left_out: dict[str, str] = {}  # file → why
        self._table_notes: dict[str, list[str]] = defaultdict(list)  # note → its files

    def add_text(self, text: str, cells: Mapping[str, Value]) -> None:
        """Add a string as one document."""
        self._add((text[start : start + CHUNK] for start in range(0, len(text), CHUNK)), cells)

    def add_files(
        self, files: Sequence[FoundFile], column: str | None, encoding: str | None
    ) -> None:
        """A plain file is one document. A table has one a row, unless it describes the files."""
        files = metadata.without_descriptions(files, self.notes)
        alone = len(files) == 1
        described = metadata.MetadataTables(files)
        open_table = partial(self._open_table, column=column, encoding=encoding, alone=alone)
        undated = []
        for file in described.candidates:
            with suppress(NotText), open_table(file) as (records, table):
                described.join(records, file, table)
        for file in filter(described.holds_documents, files):
            is_table = file.suffix in TABLE_SUFFIXES
            shared = {} if alone and is_table else metadata.path_columns(file) | described[file]
            try:
                if is_table:
                    with open_table(file) as (records, table):
                        for text, cells in documents(records, table):
                            self.add_text(text, shared | cells)
                else:
                    with open_text(file, encoding) as stream:
                        self._add(iter(partial(stream.read, CHUNK), ""), shared)
                        self._encodings[file.name] = stream.encoding
            except (NotText, ColumnNeeded) as error:
                if file.named or alone or getattr(error, "has_prose", False):
                    raise
                self._left_out[file.name] = str(error)
                continue
            has_year = any(fold(key) == "year" and cell for key, cell in shared.items())
            if shared and not has_year and metadata.years(file):
                undated.append(file.name)
        if undated:
            self.notes.append(f"Gave no year to files whose path holds several: {listed(undated)}.")
        self.notes += described.notes()

    def corpus(self, name: str, *, one_sentence_a_line: bool = False) -> Corpus:
        """Everything that was added."""
        if self._left_out and not self._columns.documents:
            why = next(iter(self._left_out.values()))
            raise InputError(f"Nothing in {name} can be read. {why}")
        columns = self._columns.finish()
        prose = self._reading.is_prose and not one_sentence_a_line
        scan = self._scanner.finish()
        corpus = assemble(scan, self._reading, name, columns, self._allowed, prose=prose)
        notes = [*self._file_notes(), *dict.fromkeys(self.notes), *self._columns.notes]
        return replace(corpus, encodings=self._encodings, notes=(*notes, *corpus.notes))

    @contextmanager
    def _open_table(
        self, file: FoundFile, column: str | None, encoding: str | None, alone: bool
    ) -> Iterator[tuple[Iterable[Record], TextTable]]:
        table = TextTable(file.name, column, self._allowed, alone)
        if file.suffix == ".xlsx":
            with file.open() as stream:
                yield xlsx_records(stream, table), table
        else:
            read = csv_records if file.suffix in (".csv", ".tsv") else json_records
            with open_text(file, encoding) as text:
                try:
                    yield read(text, table), table
                except RecursionError as error:
                    raise InputError(f"{file.name} is nested too deeply. Flatten it.") from error
                self._encodings[file.name] = text.encoding
        for note in table.notes:
            self._table_notes[note] += [] if alone else [file.name]

    def _add(self, chunks: Iterable[str], cells: Mapping[str, Value]) -> None:
        self._columns.add(cells)
        note = partial(self.notes.append, "Left out Project Gutenberg's header and license.")
        self._scanner.add(_without_gutenberg(chunks, note))

    def _file_notes(self) -> Iterator[str]:
        used = defaultdict(list)
        for name, encoding in self._encodings.items():
            used[encoding].append(name)
        for encoding, names in sorted(used.items(), key=lambda pair: -len(pair[1])):
            which = f": {_file_names(names)}" if len(used) > 1 else ""
            yield f"Read as {encoding}{which}."
        notes = list(self._table_notes.items())
        for note, names in notes[:_MOST_NOTES]:
            yield f"{_file_names(names)}: {note}" if names else note
        if more := [name for _, names in notes[_MOST_NOTES:] for name in names]:
            yield f"Read a table alone to see the rest of its notes: {_file_names(more)}."
        yield from (f"Left out: {why}" for why in [*self._left_out.values()][:_MOST_REASONS])
        if more := [*self._left_out][_MOST_REASONS:]:
            yield f"Left out more files that hold no text: {listed(more, MOST_NAMED)}."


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


def _file_names(files: list[str]) -> str:
    return listed(list(dict.fromkeys(files)), show=str)
