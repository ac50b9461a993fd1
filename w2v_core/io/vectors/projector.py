"""Read the Embedding Projector's two files: one of numbers, and one of words, line for line."""

import codecs
import os
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import IO

import numpy as np

from w2v_core.errors import InputError, counted, quoted
from w2v_core.files.streams import (
    PathOrUpload,
    Upload,
    as_zip,
    member_names,
    open_bytes,
    open_member,
    whole_lines,
)
from w2v_core.io.tables import column_types
from w2v_core.io.vectors.builder import Request, VectorsBuilder
from w2v_core.io.vectors.layout import NUMBER
from w2v_core.io.vectors.records import to_rows
from w2v_core.vectors import Vectors

# How the names of the two files end: as we write them, and as TensorFlow and gensim do.
_ENDINGS = (
    (".tsv", ".metadata.tsv"),
    ("vectors.tsv", "metadata.tsv"),
    ("vecs.tsv", "meta.tsv"),
    ("tensor.tsv", "metadata.tsv"),
    ("tensors.tsv", "metadata.tsv"),
)
_NUMBERS_AT_ONCE = 100_000
_HEADINGS = (*column_types.WORD_NAMES, *column_types.LABEL_NAMES)
_SAMPLE_LINES = 24  # lines of words
_MOST_COLUMNS = 1_000  # in the file of words


def files_beside(file: PathOrUpload) -> tuple[Path, Path] | None:
    """The numbers and the words, if a path names one of the two files, or their folder."""
    if isinstance(file, Upload):
        return None
    path = Path(os.path.expanduser(file))
    path = path / "vectors.tsv" if os.path.isdir(path) else path
    for names in _pairs_with(path.name):
        numbers, words = (path.parent / name for name in names)
        if os.path.isfile(numbers) and os.path.isfile(words):
            with open_bytes(numbers) as stream:
                if _has_no_words(stream):
                    return numbers, words
    return None


def members_of(stream: IO[bytes]) -> tuple[IO[bytes], IO[bytes]] | None:
    """The numbers and the words, if the stream is a zip of the two files."""
    if archive := as_zip(stream):
        names = member_names(archive)
        held = [pair for name in names for pair in _pairs_with(name) if set(pair) <= set(names)]
        if len(set(held)) == 1 and _has_no_words(open_member(archive, held[0][0])):
            return open_member(archive, held[0][0]), open_member(archive, held[0][1])
    return None


def read(numbers: Iterable[bytes], words: Iterable[bytes], request: Request) -> Vectors:
    """The vectors, from the blocks of both files, with their counts if there is such a column."""
    rows = _filled_lines(numbers)
    top = next(rows, (1, b""))
    builder = VectorsBuilder(len(top[1].split()), None, request)
    labels = _labels(words, builder.notes)
    label = next(labels, None)
    labels = chain([label] if label else [], labels)
    wanted = islice(chain([top], rows), request.first)
    while some := list(islice(wanted, _NUMBERS_AT_ONCE // (builder.dim + 10))):
        named = list(islice(labels, len(some)))
        if len(named) < len(some):
            raise _unequal("words", builder.seen + len(named))
        places = [place for place, _ in some]
        counts = [count for _, count in named if count is not None]
        matrix = _matrix(some, builder.dim)
        builder.add([word for word, _ in named], matrix, "line", places, counts)
    # A header above a single column would give each vector the word before. Only the ends tell.
    if builder.wanted != 0 or (label and _cells(label[0])[0].lower() in _HEADINGS):
        more_rows, more_labels = sum(1 for _ in rows), sum(1 for _ in labels)
        if more_rows != more_labels:
            shorter = "vectors" if more_rows < more_labels else "words"
            raise _unequal(shorter, builder.seen + min(more_rows, more_labels))
    return builder.finish()


def _pairs_with(name: str) -> Iterator[tuple[str, str]]:
    """The names of the numbers and of the words that a file of this name could be one of."""
    for numbers, words in _ENDINGS:
        for ending in (numbers, words):
            if name.endswith(ending):
                yield name.removesuffix(ending) + numbers, name.removesuffix(ending) + words


def _has_no_words(stream: IO[bytes]) -> bool:
    fields = stream.read(4096).removeprefix(codecs.BOM_UTF8).split()[:-1][:100]
    return bool(fields) and all(map(NUMBER.fullmatch, fields))


def _filled_lines(blocks: Iterable[bytes]) -> Iterator[tuple[int, bytes]]:
    lines = enumerate(chain.from_iterable(whole_lines(blocks)), start=1)
    return ((place, line.rstrip(b"\r")) for place, line in lines if line.strip())


def _labels(blocks: Iterable[bytes], notes: list[str]) -> Iterator[tuple[bytes, bytes | None]]:
    """Each word and any count. The first line is a header exactly when it has several columns."""
    lines = (line for _, line in _filled_lines(blocks))
    top = list(islice(lines, _SAMPLE_LINES))
    if not top or b"\t" not in top[0]:
        yield from ((line, None) for line in chain(top, lines))
        return
    names, *rows = map(_cells, top)
    if len(names) > _MOST_COLUMNS:
        raise InputError(f"Its file of words has more than {_MOST_COLUMNS:,} columns. Remove some.")
    table = column_types.columns_of(names, rows)
    word = column_types.word_column(table)
    count = next((each for each in table if each.is_named(["count"]) and each is not word), None)
    notes += column_types.left_out(table, [word, count])
    for line in chain(top[1:], lines):
        cells = dict(enumerate(line.split(b"\t", len(names))))
        yield cells.get(word.place, b""), cells.get(count.place, b"") if count else None


def _cells(line: bytes) -> list[str]:
    return line.decode(errors="replace").split("\t", _MOST_COLUMNS)


def _matrix(lines: list[tuple[int, bytes]], dim: int) -> np.ndarray:
    if (rows := to_rows([line for _, line in lines], dim)) is not None:
        return rows
    place, line = next((place, line) for place, line in lines if to_rows([line], dim) is None)
    raise InputError(
        f"At line {place}, {quoted(line)} is not {counted(dim, 'number')}. Mend that line."
    )


def _unequal(shorter: str, length: int) -> InputError:
    return InputError(
        f"The file of {shorter} ends after {counted(length, 'line')}, and the other goes on. There "
        "must be one word for each vector, and a header only above several columns."
    )
