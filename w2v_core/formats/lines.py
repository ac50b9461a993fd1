"""Read vectors written as text, a word and its numbers on each line."""

import csv
from collections.abc import Iterable
from itertools import islice

import numpy as np

from w2v_core.errors import InputError, quoted
from w2v_core.formats.collector import Collector
from w2v_core.formats.layout import NUMBER, Layout
from w2v_core.formats.spreadsheet import unguard
from w2v_core.formats.streams import whole_lines

_SPARE_BLANK_LINES = 10_000


def read_lines(blocks: Iterable[bytes], layout: Layout, collector: Collector) -> None:
    """Read the lines that follow the header."""
    blank = b" \t\r\v\f" + layout.separator
    done = layout.skipped
    for lines in whole_lines(blocks):
        filled = (at for at, line in enumerate(lines) if line.strip(blank))
        chosen = list(islice(filled, collector.wanted))
        if chosen:
            places = [done + at + 1 for at in chosen]
            words, rows = _parse([lines[at] for at in chosen], places, layout)
            collector.add(words, rows, "line", places)
        done += len(lines)
        if collector.wanted == 0:
            return
        if done > 3 * collector.seen + _SPARE_BLANK_LINES:
            raise InputError("It is mostly empty lines. Remove them.")


def _parse(lines: list[bytes], places: list[int], layout: Layout) -> tuple[list[bytes], np.ndarray]:
    """The words and (n, D) rows of some lines. numpy reads them all at once if none is unusual."""
    if layout.separator in b" \t":
        halves = [line.partition(layout.separator) for line in lines]
        if all(numbers.strip() for _, _, numbers in halves):
            rows = to_rows([numbers for _, _, numbers in halves], layout.dim)
            if rows is not None:
                return [word for word, _, _ in halves], rows
    records = [_split(line, place, layout) for line, place in zip(lines, places, strict=True)]
    texts = [b" ".join(fields).replace(b",", b".") for _, fields in records]
    rows = to_rows(texts, layout.dim)
    if rows is not None:
        return [word for word, _ in records], rows
    place, value = next(
        (place, field)
        for place, (_, fields) in zip(places, records, strict=True)
        for field in fields
        if not NUMBER.fullmatch(field)
    )
    raise InputError(f"At line {place}, {quoted(value)} is not a number. Mend or remove that line.")


def to_rows(texts: list[bytes], dim: int) -> np.ndarray | None:
    """(n, D) from n lines of numbers, or None unless each holds D numbers and nothing else."""
    try:
        rows = np.loadtxt(texts, dtype=np.float32, comments=None, ndmin=2, encoding="ascii")
    except ValueError:
        return None
    return rows if rows.shape == (len(texts), dim) else None


def _split(line: bytes, place: int, layout: Layout) -> tuple[bytes, list[bytes]]:
    """A line's word, which may hold spaces, and its last D fields."""
    if layout.separator in b" \t":
        word, *fields = line.rsplit(None, layout.dim)
        if len(fields) < layout.dim and line[:1].isspace() and NUMBER.fullmatch(word):
            word, fields = b"", [word, *fields]
        word = word.strip(b" \t")
        extra = [bool(NUMBER.fullmatch(part)) for part in word.split()[1:]]
        has_extra = layout.separator in word and (any(extra[-1:]) or sum(extra) >= layout.dim)
    else:
        word, *fields = _cells(line, place, layout)
        has_extra = len(fields) > layout.dim
    if has_extra:
        raise InputError(
            f"At line {place} there are more than {layout.dim:,} numbers. Mend that line; if the "
            "word itself ends in a number, join its parts with _."
        )
    if len(fields) < layout.dim:
        raise InputError(
            f"At line {place}, {quoted(word)} has {len(fields):,} of {layout.dim:,} numbers. "
            "Mend or remove that line."
        )
    return word, [field or b"(empty)" for field in fields]


def _cells(line: bytes, place: int, layout: Layout) -> list[bytes]:
    """A CSV line's word, then its other cells."""
    text = line.decode(errors="surrogateescape").lstrip(" ")
    try:
        cells = next(csv.reader([text], delimiter=layout.separator.decode(), strict=True))
    except csv.Error as error:
        raise InputError(
            f"At line {place}, the CSV is broken ({error}). Mend that line."
        ) from error
    word = cells.pop(min(layout.word_column, len(cells) - 1))
    if layout.word_column or not text.startswith('"'):
        word = word.strip(" ")
    del cells[: layout.numbered]
    while cells and not cells[-1].strip():
        cells.pop()
    word_bytes, *fields = (
        cell.encode(errors="surrogateescape") for cell in [unguard(word), *cells]
    )
    return [word_bytes, *(field.strip() for field in fields)]
