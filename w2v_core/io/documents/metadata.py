"""A text file's metadata: from its path, and from a table that lists the files."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, islice

import regex

from w2v_core.errors import InputError, listed, quoted
from w2v_core.files.found import FoundFile, path_parts
from w2v_core.files.kinds import KINDS, kind_of
from w2v_core.io.tables.table import MOST_NAMED, TEXT_NAMES, Cells, Record, TextTable
from w2v_core.io.tables.text_column import SAMPLE_RECORDS
from w2v_core.text.columns import Value, fold

_YEAR = r"(?P<year>1[4-9]\d\d|20\d\d)"
_YEARS = regex.compile(rf"(?<!\d){_YEAR}(?!\d)")
_DATES = regex.compile(
    rf"(?<!\d)(?:{_YEAR}(?P<gap>[-_. ]?)[01]\d(?P=gap)[0-3]\d"
    rf"|[0-3]\d(?P<gap>[-_.])[0-3]\d(?P=gap){_YEAR})(?!\d)"
)
_DESCRIPTION = re.compile(r"read[ _-]?me(?![a-z]).*|licen[cs]e|copying|citation", re.IGNORECASE)
_TEXTS = {ending for ending, kind in KINDS.items() if not kind.is_table}
_NAMING_PARTS = 3  # of a path, from its end


def without_descriptions(files: Sequence[FoundFile], notes: list[str]) -> Sequence[FoundFile]:
    """Leave out a README or a license that came along in a folder or an archive."""
    about = dict.fromkeys(
        one for one in files if not one.named and _DESCRIPTION.fullmatch(_stem(one))
    )
    if len(about) in (0, len(files)):
        return files
    names = listed([file.name for file in about], MOST_NAMED)
    notes.append(f"Left out files that describe the rest: {names}.")
    return [file for file in files if file not in about]


def path_columns(file: FoundFile) -> dict[str, Value]:
    """whig/1841-tyler.txt has the name 1841-tyler, the folder whig and the year 1841."""
    year = found.pop() if len(found := years(file)) == 1 else None
    return {"name": _stem(file), "folder": "/".join(file.parts[:-1]), "year": year}


def years(file: FoundFile) -> set[int]:
    """The years that a path may stand for: that of a whole date, or else those nearest the name."""
    for part in reversed(file.parts):
        if dated := {int(found["year"]) for found in _DATES.finditer(part, overlapped=True)}:
            return dated
        if found := _YEARS.findall(part):
            return set(map(int, [*found, *filter(_YEARS.fullmatch, file.parts)]))
    return set()


class MetadataTables:
    """The columns that tables such as metadata.csv give to the text files that they name."""

    def __init__(self, files: Sequence[FoundFile]) -> None:
        self._texts = [one for one in files if one.suffix in _TEXTS or not one.suffix[1:].isalpha()]
        self.candidates = [file for file in files if kind_of(file.suffix).is_table and self._texts]
        self._joined: set[FoundFile] = set()
        self._cells: dict[FoundFile, Cells] = {}
        self._endings: dict[tuple[str, ...], set[FoundFile]] = defaultdict(set)  # of paths
        for file in self._texts if self.candidates else ():
            for name in (file.parts[-1], _stem(file)):
                parts = _folded((*file.parts[:-1], name))
                for start in range(len(parts)):
                    self._endings[parts[start:]].add(file)

    def __getitem__(self, file: FoundFile) -> Cells:
        return self._cells.get(file, {})

    def holds_documents(self, file: FoundFile) -> bool:
        """False for a table that was joined to the texts."""
        return file not in self._joined

    def join(self, records: Iterable[Record], file: FoundFile, table: TextTable) -> None:
        """Give a table's rows to the files that they name, if that is what the table is for."""
        rows = (record.cells for record in records if record.cells)
        sample = list(islice(rows, SAMPLE_RECORDS))
        if (key := self._key_column(sample, file, table)) is None:
            table.notes.clear()  # It is read again, for its documents.
            return
        seen: dict[FoundFile, Cells] = {}
        unmatched = []
        for cells in chain(sample, rows):
            name = cells.pop(key, "")
            if (text := self._find(name, file)) is None:
                unmatched.append(name or ", ".join(cells.values())[:100])
            elif seen.setdefault(text, cells) != cells:
                raise InputError(f"{table.name} has two rows for {quoted(name)}. Keep one.")
            else:
                self._cells[text] = self[text] | {key: cell for key, cell in cells.items() if cell}
        self._joined.add(file)
        table.notes.append(f"Joined to the texts by the names in the column {key[:80]!r}.")
        if unmatched:
            table.notes.append(f"Left out rows that name no single file: {listed(unmatched)}.")

    def notes(self) -> list[str]:
        unlisted = [file.name for file in self._texts if self._joined and file not in self._cells]
        return [f"No row of a table names {listed(unlisted)}."] if unlisted else []

    def _key_column(self, sample: list[Cells], file: FoundFile, table: TextTable) -> str | None:
        """The column that names files, if the table holds no text of its own."""
        found: dict[str, list[tuple[str, FoundFile]]] = defaultdict(list)
        for cells in sample:
            for key, cell in cells.items():
                if text := self._find(cell, file):
                    found[key].append((cell, text))
        key = max(found, key=lambda key: len(set(found[key])), default="")
        if not key or 2 * len(set(found[key])) < min(len(sample), len(self._texts)):
            return None
        names = set(map(fold, set().union(*sample)))
        # Without their endings, ids or authors may match 1.txt or lincoln.txt by chance.
        is_bare = all(fold(cell) == fold(_stem(text)) for cell, text in found[key])
        by_chance = is_bare and (names & TEXT_NAMES or len(set(found[key])) < len(found[key]))
        return None if by_chance or fold(table.column or "") in names else key

    def _find(self, cell: str, table: FoundFile) -> FoundFile | None:
        """The one file that a cell names: beside the table, or else anywhere."""
        if len(cell) > 1000 or not (parts := path_parts(cell)):
            return None
        given = _folded(parts)
        for ending in (
            _folded((*table.parts[:-1], *parts)),
            *(given[at:] for at in range(len(given))),
        ):
            if len(files := self._endings.get(ending, set())) == 1:
                [file] = files
                # The table may give folders above the corpus, but not other folders inside it.
                if len(ending) >= min(len(given), len(file.parts)):
                    return file
        return None


def _stem(file: FoundFile) -> str:
    """1841-tyler for whig/1841-tyler.txt.gz."""
    name = file.parts[-1][: len(file.parts[-1]) - len(file.compression)]
    return name[: -len(file.suffix)] if file.suffix[1:].isalpha() else name


def _folded(parts: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(map(fold, parts[-_NAMING_PARTS:]))
