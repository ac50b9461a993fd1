"""Read the Embedding Projector's two files: one of numbers, and one of words, line for line."""

import codecs
import os
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import IO

import numpy as np

from w2v_core.errors import InputError, quoted
from w2v_core.formats.collector import Collector
from w2v_core.formats.layout import NUMBER
from w2v_core.formats.limits import Limits
from w2v_core.formats.lines import to_rows
from w2v_core.formats.streams import File, as_zip, member_names, open_member, opened, whole_lines
from w2v_core.text.files import Upload
from w2v_core.vectors import Vectors

# How the names of the two files end: as we write them, and as TensorFlow and gensim do.
_ENDINGS = (
    (".tsv", ".metadata.tsv"),
    ("vectors.tsv", "metadata.tsv"),
    ("vecs.tsv", "meta.tsv"),
    ("tensor.tsv", "metadata.tsv"),
    ("tensors.tsv", "metadata.tsv"),
)
_WORD_COLUMNS = (b"word", b"token", b"label", b"name")
_COUNT = re.compile(rb"\d{1,18}")
_NUMBERS_AT_ONCE = 100_000


def files_beside(file: File) -> tuple[Path, Path] | None:
    """The numbers and the words, if a path names one of the two files, or their folder."""
    if isinstance(file, Upload):
        return None
    path = Path(os.path.expanduser(file))
    path = path / "vectors.tsv" if os.path.isdir(path) else path
    for names in _pairs_with(path.name):
        numbers, words = (path.parent / name for name in names)
        if os.path.isfile(numbers) and os.path.isfile(words):
            with opened(numbers) as stream:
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


def read(
    numbers: Iterable[bytes], words: Iterable[bytes], first: int | None, limits: Limits
) -> Vectors:
    """The vectors, from the blocks of both files, with their counts if there is such a column."""
    rows, labels = _filled_lines(numbers), _labels(words)
    top = next(rows)
    collector = Collector(len(top[1].split()), None, first, limits)
    counts: list[bytes] = []
    wanted = islice(chain([top], rows), first)
    while some := list(islice(wanted, _NUMBERS_AT_ONCE // (collector.dim + 10))):
        named = list(islice(labels, len(some)))
        if len(named) < len(some):
            raise _unequal("words", collector.seen + len(named))
        places = [place for place, _ in some]
        collector.add([word for word, _ in named], _matrix(some, collector.dim), "line", places)
        counts += [count for _, count in named]
    if collector.wanted != 0 and next(labels, None):
        raise _unequal("vectors", collector.seen)
    vectors = collector.finish()
    if len(counts) == len(vectors) and all(map(_COUNT.fullmatch, counts)):
        vectors.counts = np.array(list(map(int, counts)))
    return vectors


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


def _labels(blocks: Iterable[bytes]) -> Iterator[tuple[bytes, bytes]]:
    """Each word and its count. The first line is a header exactly when it has several columns."""
    lines = (line for _, line in _filled_lines(blocks))
    top = next(lines, b"")
    if b"\t" not in top:
        yield from ((line, b"") for line in chain([top], lines) if line)
        return
    header = [name.strip() for name in top.lower().split(b"\t")]
    column = next((name for name in _WORD_COLUMNS if name in header), header[0])
    for line in lines:
        cells = dict(zip(header, line.split(b"\t"), strict=False))
        yield cells.get(column, b""), cells.get(b"count", b"")


def _matrix(lines: list[tuple[int, bytes]], dim: int) -> np.ndarray:
    if (rows := to_rows([line for _, line in lines], dim)) is not None:
        return rows
    place, line = next((place, line) for place, line in lines if to_rows([line], dim) is None)
    raise InputError(f"At line {place}, {quoted(line)} is not {dim:,} numbers. Mend that line.")


def _unequal(shorter: str, length: int) -> InputError:
    return InputError(
        f"The file of {shorter} ends after {length:,} lines, and the other goes on. There must be "
        "one word for each vector, and a header only above several columns."
    )
