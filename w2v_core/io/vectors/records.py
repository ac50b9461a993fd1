"""Read a vector file's records, once its layout is known.

text     king 0.1 -0.2 …    a word and its D numbers on each line, or in a table's columns
binary   king <4·D bytes>   a word, a space and D little-endian float32
"""

import csv
import re
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

import numpy as np

from w2v_core.errors import InputError, counted, quoted
from w2v_core.files.streams import whole_lines
from w2v_core.io.spreadsheet import unguard
from w2v_core.io.tables.column_types import unquoted
from w2v_core.io.vectors.builder import VectorsBuilder, too_long
from w2v_core.io.vectors.layout import NUMBER, Layout
from w2v_core.io.vectors.table_layout import ColumnRoles, cells_of
from w2v_core.limits import MAX_WORD_BYTES

_SPARE_BLANK_LINES = 10_000


class _Record(NamedTuple):
    word: bytes
    fields: list[bytes]
    times: bytes | None = None  # the word's count, if the table has such a column


def read_lines(blocks: Iterable[bytes], layout: Layout, builder: VectorsBuilder) -> None:
    """Read the lines that follow the header."""
    blank = b" \t\r\v\f" + layout.separator
    done, header = layout.skipped, layout.header
    for lines in whole_lines(blocks):
        filled = (at for at, line in enumerate(lines) if line.strip(blank) and line != header)
        chosen = list(islice(filled, builder.wanted))
        if chosen:
            places = [done + at + 1 for at in chosen]
            words, rows, counts = _parse([lines[at] for at in chosen], places, layout)
            builder.add(words, rows, "line", places, counts)
        done += len(lines)
        if builder.wanted == 0:
            return
        if done > 3 * builder.seen + _SPARE_BLANK_LINES:
            raise InputError("It is mostly empty lines. Remove them.")


def read_binary(blocks: Iterable[bytes], builder: VectorsBuilder) -> None:
    """Read the records that follow the header. word2vec.c ends each with a newline; gensim not."""
    size, promised = 4 * builder.dim, builder.promised or 0
    last = min(promised, builder.first or promised)
    record = re.compile(rb"\n*+([^ ]*+) (.{%d})|(.+)" % size, re.DOTALL)
    rest = b""
    for block in blocks:
        words, numbers, rest = split_records(record, rest + block, last - builder.seen)
        if words:
            rows = np.frombuffer(b"".join(numbers), "<f4").reshape(len(words), -1)
            builder.add(words, rows, "word", range(builder.seen + 1, last + 1))
        if builder.seen == last < promised:
            return
        if builder.seen == promised and (rest.strip() or len(rest) > MAX_WORD_BYTES):
            raise InputError(
                f"More follows the {counted(promised, 'word')} of "
                f"{counted(builder.dim, 'dimension')} that its header promises, so the header is "
                "wrong or a word holds a space. Export it again."
            )
        if len(rest) > MAX_WORD_BYTES + size + 2:
            raise too_long("word", builder.seen + 1)


def split_records(
    record: re.Pattern[bytes], data: bytes, most: int
) -> tuple[list[bytes], list[bytes], bytes]:
    """The two fields of up to `most` records, and what is left. `record` is `(a)(b)|(.+)`."""
    parts = record.split(data, most) if most else [data]
    if len(parts) > 1 and parts[-2] is not None:  # The last match is an unfinished record.
        parts[-5:] = [parts[-2]]
    return parts[1::4], parts[2::4], parts[-1]


def _parse(
    lines: list[bytes], places: list[int], layout: Layout
) -> tuple[list[bytes], np.ndarray, list[bytes]]:
    """The words, (n, D) rows and any counts of some lines."""
    if quick := _at_once(lines, layout):
        return *quick, []
    records = [_split(line, place, layout) for line, place in zip(lines, places, strict=True)]
    texts = [b" ".join(record.fields).replace(b",", b".") for record in records]
    rows = to_rows([text.replace("−".encode(), b"-") for text in texts], layout.dim)
    if rows is not None:
        counts = [record.times for record in records if record.times is not None]
        return [record.word for record in records], rows, counts
    place, value = next(
        (place, field)
        for place, record in zip(places, records, strict=True)
        for field in record.fields
        if not NUMBER.fullmatch(field)
    )
    raise InputError(f"At line {place}, {quoted(value)} is not a number. Mend or remove that line.")


def _at_once(lines: list[bytes], layout: Layout) -> tuple[list[bytes], np.ndarray] | None:
    """numpy reads the lines together, unless one is more than a bare word and its numbers."""
    table = layout.roles
    if layout.separator in b",;" or table not in (None, ColumnRoles.plain(layout.dim)):
        return None
    words, _, texts = zip(*(line.partition(layout.separator) for line in lines), strict=True)
    if not all(map(bytes.strip, texts)) or (table and re.search(rb'[ "]', b"".join(words))):
        return None
    rows = to_rows(list(texts), layout.dim)
    return None if rows is None else (list(words), rows)


def to_rows(texts: list[bytes], dim: int) -> np.ndarray | None:
    """(n, D) from n lines of numbers, or None unless each holds D numbers and nothing else."""
    try:
        rows = np.loadtxt(texts, dtype=np.float32, comments=None, ndmin=2, encoding="ascii")
    except ValueError:
        return None
    return rows if rows.shape == (len(texts), dim) else None


def _split(line: bytes, place: int, layout: Layout) -> _Record:
    """A line's word and its D fields."""
    try:
        if layout.roles:
            record, has_extra = _from_cells(line, layout.separator, layout.roles)
        else:
            record, has_extra = _from_end(line, layout.separator, layout.dim)
    except csv.Error as error:
        raise InputError(
            f"At line {place}, the CSV is broken ({error}). Mend that line."
        ) from error
    if has_extra:
        raise InputError(
            f"At line {place} there are more than {counted(layout.dim, 'number')}. Mend that line; "
            "if the word itself ends in a number, join its parts with _."
        )
    if len(record.fields) < layout.dim:
        raise InputError(
            f"At line {place}, {quoted(record.word)} has {len(record.fields):,} of "
            f"{layout.dim:,} numbers. Mend or remove that line."
        )
    return record


def _from_end(line: bytes, separator: bytes, dim: int) -> tuple[_Record, bool]:
    """The last D fields, after a word that may hold spaces; and whether there are more numbers."""
    word, *fields = line.rsplit(None, dim)
    if len(fields) < dim and line[:1].isspace() and NUMBER.fullmatch(word):
        word, fields = b"", [word, *fields]
    word = word.strip(b" \t")
    extra = [bool(NUMBER.fullmatch(part)) for part in word.split()[1:]]
    has_extra = separator in word and (any(extra[-1:]) or sum(extra) >= dim)
    if b" " in word:  # pandas puts only such words in quotes.
        word = _raw(unquoted(word.decode(errors="surrogateescape")))
    return _Record(word, fields), has_extra


def _from_cells(line: bytes, separator: bytes, roles: ColumnRoles) -> tuple[_Record, bool]:
    """The parts of a table's row, and whether it has more cells than the table has columns."""
    cells = cells_of(line.decode(errors="surrogateescape"), separator.decode())
    filled = len(cells)
    cells += [""] * (roles.cells - filled)
    fields = [_raw(cells[at]).strip() or b"(empty)" for at in roles.dims if at < filled]
    times = None if roles.count is None else _raw(cells[roles.count])
    word = unguard(cells[roles.word]) if separator in b",;" else cells[roles.word]
    return _Record(_raw(word), fields, times), filled > roles.cells


def _raw(text: str) -> bytes:
    return text.encode(errors="surrogateescape")
