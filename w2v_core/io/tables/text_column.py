"""Which column of a table holds the text: the one that was named, or else the only one of prose."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import chain, islice
from statistics import fmean

from w2v_core.errors import listed
from w2v_core.io.tables.table import (
    MOST_NAMED,
    PROSE_WORDS,
    TEXT_NAMES,
    Cells,
    ColumnNeeded,
    Record,
    TextTable,
    count_words,
)
from w2v_core.text.columns import fold

SAMPLE_RECORDS = 2000
_SAMPLE_CELLS = 100


@dataclass
class _Candidate:
    """One column of one part, as far as the sample shows it."""

    part: str
    depth: int
    key: str
    cells: list[str] = field(default_factory=list)  # the first that are filled
    size: int = 0  # characters in all

    @cached_property
    def words(self) -> float:
        return fmean(map(count_words, self.cells or [""]))

    @property
    def path(self) -> str:
        return f"{self.part}.{self.key}"


def documents(records: Iterable[Record], table: TextTable) -> Iterator[tuple[str, Cells]]:
    """Each record's text, and its other cells. A list is sampled whole, so no part is missed."""
    rest = iter(records)
    sample = list(rest if isinstance(records, list) else islice(rest, SAMPLE_RECORDS))
    if not any(record.cells for record in sample):
        table.notes.append("It has no rows.")
        return
    chosen = _text_columns(sample, table)
    text, parts = chosen[0], dict.fromkeys((column.part, column.depth) for column in chosen)
    if table.column is None:
        table.notes.append(f"The text is that of the column {text.key[:80]!r}.")
    part_column = "part" if text.depth else "sheet"
    is_text = cache(lambda key: fold(key) == fold(text.key))
    outside: dict[tuple[str, int], dict[str, None]] = defaultdict(dict)  # keys, by part
    handed_down: set[tuple[int, str]] = set()
    for cells, part, depth, parents in chain(sample, rest):
        if (part, depth) not in parts:
            outside[part, depth].update((key, None) for key, cell in cells.items() if cell)
            continue
        found = cells.pop(text.key if text.key in cells else next(filter(is_text, cells), ""), "")
        for level, parent in enumerate(parents, start=1):
            cells |= {"parent." * level + key: cell for key, cell in parent.items()}
            handed_down.update((depth - level, key) for key in parent)
        yield found, {part_column: part} | cells if len(parts) > 1 else cells
    if len(parts) > 1:
        table.notes.append(f"Read as one table: {listed([part for part, _ in parts], MOST_NAMED)}.")
    table.notes.extend(note for part, _ in parts for note in table.part_notes.get(part, ()))
    left_out = dict.fromkeys(
        f"{part[:100]}.{key[:100]}" if depth else part or key  # A worksheet goes whole.
        for (part, depth), keys in outside.items()
        for key in keys
        if not ((depth, key) in handed_down and text.part.startswith(part))
    )
    if left_out:
        table.notes.append(
            f"Left out what lies outside the table: {listed([*left_out], MOST_NAMED)}."
        )


def _text_columns(sample: list[Record], table: TextTable) -> list[_Candidate]:
    """The text column, in each of the parts that have it."""
    columns, lengths = _candidates(sample), Counter(record.part for record in sample)
    if table.column is None:
        # What a file says once, such as its description, yields to a longer column of many cells.
        sizes = [one.size for one in columns if lengths[one.part] > 1 and one.words >= 2]
        longest = max(sizes, default=0)
        likely = _likely(
            [
                one
                for one in columns
                if lengths[one.part] > 1 or one.size >= longest or fold(one.key) in TEXT_NAMES
            ]
        )
        problem = f"has {'several columns' if likely else 'no column'} of prose"
    else:
        wanted = fold(table.column)
        likely = [one for one in columns if fold(one.key) == wanted]
        if not likely and (exact := [one for one in columns if fold(one.path) == wanted]):
            return exact[:1]
        # Of a post and its replies, the name alone means the post, unless the replies say more.
        if likely:
            outer = min(likely, key=lambda one: one.depth)
            likely = [one for one in likely if one is outer or one.size > outer.size]
        problem = f"has {'more than one' if likely else 'no'} column {table.column!r}"

    if len({(one.depth, fold(one.key)) for one in likely}) == 1:
        text = likely[0]
        same = [
            one for one in columns if (one.depth, fold(one.key)) == (text.depth, fold(text.key))
        ]
        # In JSON, lists of tags or links may have a key of the same name.
        least = min(2, max(one.words for one in same)) if text.depth else 0
        return [one for one in same if one.words >= least]
    depths = defaultdict(set)
    for one in columns:
        depths[fold(one.key)].add(one.depth)
    ranked = sorted(columns, key=lambda one: -one.words)[:1000]
    choices = dict.fromkeys(
        one.path if len(depths[fold(one.key)]) > 1 else one.key for one in ranked
    )
    shown = ", ".join(choice[:80] for choice in islice(choices, 30))
    message = f"{table.name} {problem}. Name the column that holds the text: {shown}."
    raise ColumnNeeded(message, choices, has_prose=bool(likely or _likely(columns)))


def _candidates(sample: list[Record]) -> list[_Candidate]:
    columns: dict[tuple[str, int, str], _Candidate] = {}
    for cells, part, depth, _ in sample:
        for key, cell in cells.items():
            if (column := columns.get((part, depth, key))) is None:
                column = columns[part, depth, key] = _Candidate(part, depth, key)
            column.size += len(cell)
            if cell and len(column.cells) < _SAMPLE_CELLS:
                column.cells.append(cell)
    return list(columns.values())


def _likely(columns: list[_Candidate]) -> list[_Candidate]:
    """Those that hold prose, or phrases under a name such as `text`; failing that, any words."""
    named = [one for one in columns if one.words and fold(one.key) in TEXT_NAMES]
    prose = [one for one in columns if one.words >= PROSE_WORDS]
    if prose:
        return prose + [one for one in named if one.words >= 2]
    return named or [one for one in columns if one.words >= 2 or len(columns) == 1]
