"""Gathers documents from files and strings, with their columns and notes on what was done."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial

from w2v_core.errors import InputError
from w2v_core.text import tables
from w2v_core.text.assemble import assemble
from w2v_core.text.columns import Value, fold, typed
from w2v_core.text.corpus import Corpus
from w2v_core.text.decoding import open_text
from w2v_core.text.files import TABLE_SUFFIXES, File
from w2v_core.text.grids import Record, csv_records
from w2v_core.text.gutenberg import without_gutenberg
from w2v_core.text.kinds import NotText
from w2v_core.text.limits import Limits
from w2v_core.text.records import json_records, xlsx_records
from w2v_core.text.scanner import CHUNK, Scanner
from w2v_core.text.tokens import Reading

_YEAR = re.compile(r"(?<!\d)(1[4-9]\d\d|20\d\d)(?:[01]\d[0-3]\d)?(?!\d)")


class Collector:
    """Add files or texts, then take the corpus. `on_read` gets the bytes of text so far."""

    def __init__(
        self, reading: Reading, allowed: Limits, on_read: Callable[[int], object] | None = None
    ) -> None:
        self._reading, self._allowed = reading, allowed
        self._scanner = Scanner(allowed, prose=reading.is_prose, on_read=on_read)
        self._documents = 0
        self._columns: dict[str, list[Value]] = {}
        self._names: dict[str, str] = {}  # a column's name, folded or as written → as first seen
        self._encodings: dict[str, str] = {}
        self._notes: list[str] = []
        self._left_out: list[str] = []

    def add_text(self, text: str, cells: Mapping[str, Value]) -> None:
        """Add a string as one document."""
        self._add((text[start : start + CHUNK] for start in range(0, len(text), CHUNK)), cells)

    def add_table(
        self, records: Iterator[Record], name: str, column: str | None, shared: dict[str, Value]
    ) -> None:
        """Add each row as one document. `shared` holds cells that every row gets."""
        for text, cells in tables.documents(records, name, column, self._notes):
            self.add_text(text, shared | cells)

    def add_file(self, file: File, column: str | None, encoding: str | None, alone: bool) -> None:
        """Add a plain file as one document, or a table as one a row."""
        try:
            if file.suffix == ".xlsx":
                with file.open() as stream:
                    records = xlsx_records(stream, file.name, column, self._allowed, self._notes)
                    self._add_table_file(file, records, column, alone)
                return
            with open_text(file, encoding) as text:
                if file.suffix in (".csv", ".tsv"):
                    self._add_table_file(file, csv_records(text, file.name, column), column, alone)
                elif file.suffix in TABLE_SUFFIXES:
                    records = json_records(text, file.name, self._allowed)
                    self._add_table_file(file, records, column, alone)
                else:
                    self._add(iter(partial(text.read, CHUNK), ""), _path_columns(file))
                self._encodings[file.name] = text.encoding
        except (NotText, tables.ColumnNeeded) as error:
            if file.named or alone or getattr(error, "has_prose", False):
                raise
            self._left_out.append(str(error))

    def corpus(self, name: str, *, one_sentence_a_line: bool = False) -> Corpus:
        """Everything that was added."""
        if self._left_out and not self._documents:
            raise InputError(f"Nothing in {name} can be read. {self._left_out[0]}")
        columns = {
            key: typed(cells + [None] * (self._documents - len(cells)))
            for key, cells in self._columns.items()
        }
        columns = {key: cells for key, cells in columns.items() if set(cells) != {None}}
        prose = self._reading.is_prose and not one_sentence_a_line
        scan = self._scanner.finish()
        corpus = assemble(scan, self._reading, name, columns, self._allowed, prose=prose)
        notes = [*self._encoding_notes(), *dict.fromkeys(self._notes)]
        notes += [f"Left out: {message}" for message in self._left_out[:5]]
        if len(self._left_out) > 5:
            notes.append(f"Left out more files that hold no text: {len(self._left_out) - 5:,}.")
        return replace(corpus, encodings=self._encodings, notes=(*notes, *corpus.notes))

    def _add_table_file(
        self, file: File, records: Iterator[Record], column: str | None, alone: bool
    ) -> None:
        shared = {} if alone else _path_columns(file)
        self.add_table(records, file.name, column, shared)

    def _add(self, chunks: Iterable[str], cells: Mapping[str, Value]) -> None:
        for key, cell in cells.items():
            if key not in self._names:
                self._names[key] = self._names.setdefault(fold(key), key)
            column = self._columns.setdefault(self._names[key], [])
            self._allowed.check("table_cells", (self._documents + 1) * len(self._columns))
            # Pad over documents without this column; a table's cell replaces one from the path.
            column[self._documents :] = [None] * (self._documents - len(column)) + [cell]
        self._documents += 1
        self._allowed.check("documents", self._documents)
        note = partial(self._notes.append, "Left out Project Gutenberg's header and license.")
        self._scanner.add(without_gutenberg(chunks, note))

    def _encoding_notes(self) -> Iterator[str]:
        used = Counter(self._encodings.values())
        for encoding, _ in used.most_common():
            files = [name for name, its in self._encodings.items() if its == encoding]
            more = f" and {len(files) - 3:,} more" if len(files) > 3 else ""
            which = f": {', '.join(files[:3])}{more}" if len(used) > 1 else ""
            yield f"Read as {encoding}{which}."


def _path_columns(file: File) -> dict[str, Value]:
    """whig/1841-tyler.txt has the name 1841-tyler, the folder whig and the year 1841."""
    name = file.parts[-1][: len(file.parts[-1]) - len(file.packing)]
    if file.suffix[1:].isalpha():
        name = name[: -len(file.suffix)]
    year = next(filter(None, map(_YEAR.search, reversed(file.parts))), None)
    return {"name": name, "folder": "/".join(file.parts[:-1]), "year": year and int(year[1])}
