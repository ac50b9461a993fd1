"""Read files of every kind into a builder, and keep a record of what came of each."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import Any

from w2v_core.errors import InputError, listed
from w2v_core.files.decoding import open_text
from w2v_core.files.found import FoundFile, Unreadable
from w2v_core.files.kinds import NOT_UNDER_RULES_1, PLAIN, WEB_PAGE_PARTS, Kind, kind_of
from w2v_core.files.worker import Worker
from w2v_core.io.documents import metadata
from w2v_core.io.documents.builder import CorpusBuilder
from w2v_core.io.tables.csv_files import csv_records
from w2v_core.io.tables.json_files import json_records
from w2v_core.io.tables.rows import Rows
from w2v_core.io.tables.table import MOST_NAMED, ColumnNeeded, Record, TextTable, distinct_names
from w2v_core.io.tables.text_column import documents
from w2v_core.io.tables.xlsx_files import sheet_records, xlsx_records
from w2v_core.limits import TextLimits
from w2v_core.text.columns import Value, fold
from w2v_core.text.corpus import Corpus, FileRead
from w2v_core.text.scanner import CHUNK
from w2v_core.text.tokens import Reading
from w2v_core.threads import OnFraction

_MOST_REASONS = 5  # for leaving out files; further files are only named
_MOST_NOTES = 30  # on single files; likewise
_RENDERED = ("HTML", "EPUB", "Markdown")
_ABOUT_THE_REST = "{} describes the other files."


class FileReader:
    """A document is a file, or a row of a table unless that describes the files. Use it once."""

    def __init__(
        self,
        files: Sequence[FoundFile],
        reading: Reading,
        allowed: TextLimits,
        column: str | None,
        encoding: str | None,
        on_progress: OnFraction,
    ) -> None:
        self._all, self._rules, self._allowed = files, reading.rules, allowed
        self._column, self._encoding = column, encoding
        self._progress = _Progress(sum(file.size for file in files), on_progress)
        self._builder = CorpusBuilder(reading, allowed, self._progress.scanned)
        self._worker = Worker(allowed, prose=reading.is_prose)
        self._is_old = reading.rules == 1  # which took no file for a description of the others
        notes = self._builder.notes
        self._files = files if self._is_old else metadata.without_descriptions(files, notes)
        self._alone = len(self._files) == 1
        self._has_pages = not self._is_old and any(self._kind(one).name == "HTML" for one in files)
        self._extracted = 0  # bytes of text from the worker
        self._encodings: dict[str, str] = {}
        self._notes: dict[FoundFile, list[str]] = {}
        self._left_out: dict[FoundFile, str] = {}  # and why
        self._added: dict[FoundFile, slice] = {}  # its documents

    def corpus(self, name: str) -> Corpus:
        try:
            self._add_all()
        finally:
            self._worker.close()
        if self._left_out and not self._builder.documents:
            raise InputError(
                f"Nothing in {name} can be read. {next(iter(self._left_out.values()))}"
            )
        corpus = self._builder.corpus(name)
        files = tuple(map(self._record, self._all))
        notes = [*self._summary(files), *corpus.notes]
        if self._column and not any(self._kind(file).is_table for file in self._all):
            notes.append(f"The column {self._column!r} was not used: only tables have columns.")
        return replace(corpus, encodings=self._encodings, files=files, notes=tuple(notes))

    def _kind(self, file: FoundFile) -> Kind:
        return kind_of(file.suffix, self._rules)

    def _add_all(self) -> None:
        described = metadata.MetadataTables(() if self._is_old else self._files)
        for file in described.candidates:
            with suppress(Unreadable), self._open_table(file) as (records, table):
                described.join(records, file, table)
        undated = []
        for file in filter(described.holds_documents, self._files):
            is_table, first = self._kind(file).is_table, self._builder.documents
            shared = (
                {} if self._alone and is_table else metadata.path_columns(file) | described[file]
            )
            self._progress.start_file(file.size)
            try:
                self._add(file, shared)
            except (Unreadable, ColumnNeeded) as error:
                is_begun = self._builder.documents > first
                if file.named or self._alone or is_begun or getattr(error, "has_prose", False):
                    raise
                self._left_out[file] = str(error)
                continue
            self._added[file] = slice(first, self._builder.documents)
            has_year = any(fold(key) == "year" and cell for key, cell in shared.items())
            if shared and not has_year and metadata.years(file):
                undated.append(file.name)
        if undated:
            note = f"Gave no year to files whose path holds several: {listed(undated)}."
            self._builder.notes.append(note)
        self._builder.notes += described.notes()

    def _add(self, file: FoundFile, shared: dict[str, Value]) -> None:
        kind = self._kind(file)
        if self._has_pages and not file.named and file.suffix in WEB_PAGE_PARTS:
            raise Unreadable(f"{file.name} is a web page's style, script or picture.")
        if kind.is_table:
            with self._open_table(file) as (records, table):
                for text, cells in documents(records, table):
                    self._builder.add_text(text, shared | cells)
        elif kind.reader:
            found = list(self._extract(file))
            if not any(each["text"] for each in found):
                raise Unreadable(f"{file.name} holds no text. Check that it is the right file.")
            self._notes[file] = [*dict.fromkeys(note for each in found for note in each["notes"])]
            given = set(map(fold, shared))  # A table that lists the files has the last word.
            for each in found:
                own = {key: cell for key, cell in each["columns"].items() if key not in given}
                self._builder.add_text(
                    each["text"], shared | own, is_rendered=kind.name in _RENDERED
                )
        else:
            with open_text(file, self._encoding) as stream:
                self._builder.add(iter(partial(stream.read, CHUNK), ""), shared)
                self._encodings[file.name] = stream.encoding

    @contextmanager
    def _open_table(self, file: FoundFile) -> Iterator[tuple[Iterable[Record], TextTable]]:
        kind, table = (
            self._kind(file),
            TextTable(file.name, self._column, self._allowed, self._alone),
        )
        self._refuse_under_old_rules(file)
        if kind.reader:
            yield _records(self._extract(file), table, is_workbook=file.suffix != ".parquet"), table
        elif kind.is_binary:
            with file.open() as stream:
                yield xlsx_records(stream, table), table
        else:
            read = csv_records if kind.name == "CSV" else json_records
            with open_text(file, self._encoding) as text:
                try:
                    yield read(text, table), table
                except RecursionError as error:
                    raise InputError(f"{file.name} is nested too deeply. Flatten it.") from error
                self._encodings[file.name] = text.encoding
        self._notes[file] = [*dict.fromkeys(table.notes)]

    def _extract(self, file: FoundFile) -> Iterator[Any]:
        """What the worker finds in a file."""
        self._refuse_under_old_rules(file)
        kind, encoding = self._kind(file), "utf-8"
        if not kind.is_binary:
            with open_text(file, self._encoding, is_markup=kind.name in ("HTML", "XML")) as text:
                encoding = text.encoding
        with file.open() as stream:
            data = stream.read()
        share = 0.3 if kind.is_table else 0.8  # of the file's time; the rest is for the scanner
        report = lambda fraction: self._progress.report(share * fraction)  # noqa: E731
        results, size = self._worker.read(kind.reader, file.name, data, encoding, report)
        self._progress.expect(size, after=share)
        self._extracted += size
        self._allowed.check("unpacked_bytes", self._extracted)
        if not kind.is_binary:
            self._encodings[file.name] = encoding
        return results

    def _refuse_under_old_rules(self, file: FoundFile) -> None:
        if self._is_old and file.suffix in NOT_UNDER_RULES_1:
            raise Unreadable(f"{file.name} is not read under reading rules 1. Choose rules 2.")

    def _record(self, file: FoundFile) -> FileRead:
        if file not in self._added:
            why = self._left_out.get(file) or _ABOUT_THE_REST.format(file.name)
            notes = () if file in self._left_out else tuple(self._notes.get(file, ()))
            return FileRead(name=file.name, left_out=why, notes=notes)
        count = int(self._builder.has_words[self._added[file]].sum())
        return FileRead(
            name=file.name,
            kind=self._kind(file).name,
            documents=count,
            left_out="" if count else f"{file.name} has no words.",
            notes=tuple(self._notes.get(file, ())),
        )

    def _summary(self, files: Sequence[FileRead]) -> Iterator[str]:
        """The same in a few lines, however many files there are."""
        kinds = _grouped((file.kind, file.name) for file in files if file.documents)
        if len(kinds) > 1 and any(self._kind(file).reader for file in self._added):
            counts = (f"{kind} ({len(names):,})" for kind, names in kinds.items())
            yield f"Files read: {', '.join(counts)}."
        used = _grouped((encoding, name) for name, encoding in self._encodings.items())
        for encoding, names in sorted(used.items(), key=lambda pair: -len(pair[1])):
            which = f": {_file_names(names)}" if len(used) > 1 else ""
            yield f"Read as {encoding}{which}."
        said = ((note, file.name) for file, notes in self._notes.items() for note in notes)
        notes = list(_grouped(said).items())
        for note, names in notes[:_MOST_NOTES]:
            yield note if self._alone else f"{_file_names(names)}: {note}"
        if more := [name for _, names in notes[_MOST_NOTES:] for name in names]:
            yield f"Read a file alone to see the rest of its notes: {_file_names(more)}."
        # A document that could not be read matters more than a picture that was never text.
        left_out = sorted(self._left_out, key=lambda file: self._kind(file) == PLAIN)
        yield from (f"Left out: {self._left_out[file]}" for file in left_out[:_MOST_REASONS])
        if more := [file.name for file in left_out[_MOST_REASONS:]]:
            yield f"Left out more files that could not be read: {listed(more, MOST_NAMED)}."


class _Progress:
    """The fraction read, with each file weighed by its size."""

    def __init__(self, total: int, on_progress: OnFraction) -> None:
        self._total, self._on_progress = total or 1, on_progress
        self._before = self._size = self._scanned = 0
        self._done = 0.0
        self.expect(0)

    def start_file(self, size: int) -> None:
        self._before, self._size = self._before + self._size, size
        self.expect(size)
        if size:
            self.report(0)

    def expect(self, text_bytes: int, after: float = 0) -> None:
        """Scanning so many bytes will make up the rest of this file."""
        self._stage = self._scanned, text_bytes or 1, after

    def scanned(self, text_bytes: int) -> None:
        self._scanned = text_bytes
        start, expected, after = self._stage
        self.report(after + (1 - after) * min((text_bytes - start) / expected, 1))

    def report(self, of_file: float) -> None:
        self._done = max(self._done, (self._before + of_file * self._size) / self._total)
        self._on_progress(self._done)


def _records(batches: Iterable[Rows], table: TextTable, *, is_workbook: bool) -> Iterable[Record]:
    if is_workbook:
        sheets = groupby(batches, key=lambda batch: batch["sheet"])
        grids = ((title, (row for batch in its for row in batch["rows"])) for title, its in sheets)
        return sheet_records(grids, table)

    def rows() -> Iterator[Record]:
        for batch in batches:
            names = distinct_names(batch["names"])
            table.notes.extend(note for note in batch["notes"] if note not in table.notes)
            yield from (Record(dict(zip(names, row, strict=True))) for row in batch["rows"])

    return rows()


def _grouped(pairs: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    groups = defaultdict(list)
    for key, name in pairs:
        groups[key].append(name)
    return groups


def _file_names(files: list[str]) -> str:
    return listed(list(dict.fromkeys(files)), show=str)
