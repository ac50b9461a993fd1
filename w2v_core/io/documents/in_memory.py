"""Text that a program holds: lists of sentences or of tokens, and pandas tables."""

from array import array
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import chain, count, islice
from typing import Any

import numpy as np

from w2v_core.errors import InputError, listed
from w2v_core.io.documents.builder import ColumnStore, CorpusBuilder
from w2v_core.io.tables.table import Record, TextTable, distinct_names
from w2v_core.io.tables.text_column import documents
from w2v_core.limits import TextLimits
from w2v_core.text import ragged
from w2v_core.text.assemble import assemble
from w2v_core.text.columns import Columns
from w2v_core.text.corpus import Corpus
from w2v_core.text.scanner import Scan
from w2v_core.text.tokens import Reading

_LISTS = (list, tuple, range, np.ndarray)


def look_ahead(items: Iterable[Any]) -> tuple[Sequence[Any], Iterable[Any]]:
    """The items to judge by, and all of them. Of a generator, only the first is held in memory."""
    if isinstance(items, Collection):
        return (whole := list(items)), whole
    rest = iter(items)
    first = list(islice(rest, 1))
    return first, chain(first, rest)


def read_sentences(
    items: Iterable[Any], reading: Reading, allowed: TextLimits, *, split: bool
) -> Corpus:
    """One document, read once. Lists of tokens stay as they are, unless `split`."""
    name = "The list of sentences"
    seen, items = look_ahead(items)
    if not split and any(isinstance(item, _LISTS) for item in seen):
        return _read_tokens(items, [0, -1], reading, allowed, name, {})
    builder = CorpusBuilder(reading, allowed, one_sentence_a_line=True)
    lines = (" ".join(item.split() if isinstance(item, str) else _tokens(item)) for item in items)
    builder.add_text("\n\n".join(lines), {})
    return builder.corpus(name)


def read_frame(
    frame: Any, reading: Reading, allowed: TextLimits, column: str | None, *, split: bool
) -> Corpus:
    """A DataFrame or a Series, one document a row."""
    table = TextTable("The DataFrame" if frame.ndim == 2 else "The Series", column, allowed)
    if frame.ndim == 1:
        table = replace(table, column=column or "text")
        frame = frame.to_frame(table.column)
    names = distinct_names([str(name) for name in frame.columns])
    frame = frame.set_axis(names, axis="columns")
    if index := [str(name) for name in frame.index.names if name is not None]:
        table.notes.append(f"Left out the index, {listed(index)}. reset_index() makes it a column.")
    shown = frame.astype(str).where(frame.notna(), "")
    lists = {name: _lists(frame[name]) for name in names}
    rows = shown.itertuples(index=False, name=None)
    found = documents((Record(dict(zip(names, row, strict=True))) for row in rows), table)
    first = next(found, ("", {}))
    found = chain([first], found)
    # The text column is the one that a document's other cells lack.
    texts = next((lists[name] for name in names if name not in first[1]), [])
    if texts and not split:
        store = ColumnStore(allowed)
        for _, cells in found:
            store.add(cells)
        starts = range(len(texts) + 1)
        corpus = _read_tokens(texts, starts, reading, allowed, table.name, store.finish())
    else:
        builder = CorpusBuilder(reading, allowed)
        for row, (text, cells) in enumerate(found):
            builder.add_text(" ".join(_tokens(texts[row])) if texts else text, cells)
        corpus = builder.corpus(table.name)
    return replace(corpus, notes=(*table.notes, *corpus.notes))


def _read_tokens(
    lists: Iterable[Any],
    document_starts: Sequence[int],
    reading: Reading,
    allowed: TextLimits,
    name: str,
    columns: Columns,
) -> Corpus:
    """Each list is a sentence, and no token is cut or changed."""
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    pieces, lengths = array("i"), array("q")
    for tokens in map(_tokens, lists):
        pieces.extend(map(numbers.__getitem__, tokens))
        lengths.append(len(tokens))
        allowed.check("tokens", len(pieces))
        allowed.check("distinct_spellings", len(numbers))
    starts = ragged.starts_of(np.frombuffer(lengths, np.int64))
    scan = Scan(list(numbers), np.frombuffer(pieces, np.int32), starts[1:], starts[document_starts])
    corpus = assemble(scan, replace(reading, tokens="given"), name, columns, allowed, prose=False)
    empty = [f"Left out empty tokens: {pieces.count(numbers['']):,}."] if "" in numbers else []
    return replace(corpus, notes=(*empty, *corpus.notes))


def _tokens(item: Any) -> list[str]:
    """Strings, or integers such as the ids of items."""
    tokens = item.tolist() if isinstance(item, np.ndarray) else item
    if not isinstance(tokens, _LISTS) or not all(
        issubclass(kind, str | int | np.integer) for kind in set(map(type, tokens))
    ):
        raise InputError(
            f"{item!r:.80} is not a sentence like the others. Give a path, a list of strings, or a "
            "list of lists of tokens, which are strings or integers."
        )
    return list(map(str, tokens))


def _lists(column: Any) -> list[Any]:
    """A column's lists of tokens, if it holds those."""
    if column.dtype != object or not any(isinstance(cell, _LISTS) for cell in column):
        return []
    return [cell if filled else [] for cell, filled in zip(column, column.notna(), strict=True)]
