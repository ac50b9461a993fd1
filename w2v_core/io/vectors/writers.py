"""The bytes of each vector format. Words have been checked before they get here."""

import zipfile
from collections.abc import Iterator
from typing import IO

import numpy as np

from w2v_core.io.spreadsheet import guard, write_csv
from w2v_core.vectors import Vectors

PROJECTOR_FILES = ("vectors.tsv", "metadata.tsv")


def _rows(vectors: Vectors) -> Iterator[tuple[str, np.ndarray]]:
    for word, row in zip(vectors.words, vectors.matrix, strict=True):
        yield word, row.astype("<f4", copy=False)


def _numbers(row: np.ndarray, separator: str) -> str:
    """Each value in the fewest digits that read back as the same float32."""
    return separator.join(map(str, row))


def write_glove(vectors: Vectors, stream: IO[bytes]) -> None:
    stream.writelines(f"{word} {_numbers(row, ' ')}\n".encode() for word, row in _rows(vectors))


def write_text(vectors: Vectors, stream: IO[bytes]) -> None:
    stream.write(b"%d %d\n" % vectors.matrix.shape)
    write_glove(vectors, stream)


def write_binary(vectors: Vectors, stream: IO[bytes]) -> None:
    stream.write(b"%d %d\n" % vectors.matrix.shape)
    stream.writelines(b"%b %b\n" % (word.encode(), row.tobytes()) for word, row in _rows(vectors))


def write_table(vectors: Vectors, stream: IO[bytes]) -> None:
    header = ["word", *(f"d{number}" for number in range(1, vectors.dim + 1))]
    write_csv(stream, header, ([guard(word), *row] for word, row in _rows(vectors)))


def write_projector(vectors: Vectors, *streams: IO[bytes]) -> None:
    """The numbers and the words, each to its stream; or both to one stream, as a zip."""
    parts = _write_projector_numbers, _write_projector_words
    if len(streams) == len(parts):
        for write, stream in zip(parts, streams, strict=True):
            write(vectors, stream)
        return
    with zipfile.ZipFile(streams[0], "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for write, name in zip(parts, PROJECTOR_FILES, strict=True):
            with archive.open(name, "w", force_zip64=vectors.matrix.size > 1e8) as member:
                write(vectors, member)


def _write_projector_numbers(vectors: Vectors, stream: IO[bytes]) -> None:
    stream.writelines(_numbers(row, "\t").encode() + b"\n" for _, row in _rows(vectors))


def _write_projector_words(vectors: Vectors, stream: IO[bytes]) -> None:
    """The Projector takes the first line as a header exactly when there are several columns."""
    lines = list(vectors.words)
    if vectors.counts is not None:
        lines = ["word\tcount", *map("{}\t{}".format, lines, vectors.counts)]
    stream.writelines(f"{line}\n".encode() for line in lines)
