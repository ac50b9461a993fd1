"""Write vectors in the formats that other programs read, and recognize an earlier result."""

import gzip
import io
import os
import re
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO

import numpy as np

from w2v_core.arguments import shown
from w2v_core.errors import InputError, listed
from w2v_core.files.destination import Destination, Kind, Target, open_target
from w2v_core.files.streams import as_zip, blocks_of, open_bytes, unpacked
from w2v_core.gensim_names import explains_keywords
from w2v_core.io.spreadsheet import guard, write_csv
from w2v_core.io.vectors import projector
from w2v_core.io.vectors.builder import Request
from w2v_core.io.vectors.load import open_vectors
from w2v_core.limits import LOCAL_VECTORS, MAX_LINE_BYTES, MAX_WORD_BYTES
from w2v_core.vectors import Vectors

_ENDINGS = {
    ".txt": "word2vec",
    ".vec": "word2vec",
    ".bin": "binary",
    ".csv": "csv",
    ".tsv": "projector",
    ".zip": "projector",
}
_PROJECTOR_FILES = ("vectors.tsv", "metadata.tsv")
_NO_SPACES = "[ \n\ud800-\udfff]|^$"
_NO_TABS = "[\t\r\n\ud800-\udfff]|^[\\s\ufeff]*$"
_SHAPE = rb"\d+ \d+\r?\n"
_FIRST_LINES = {
    "word2vec": _SHAPE,
    "binary": _SHAPE,
    "glove": rb"\S+( \S+)+\n",
    "csv": rb'(\xef\xbb\xbf)?"?word"?(,"?d\d+"?)+\r?\n',
}


@dataclass(frozen=True)
class Format:
    """A way to write vectors. `forbidden` matches what it cannot hold in a word."""

    title: str
    suffix: str
    forbidden: str
    write: Callable[..., None]  # takes the vectors, and a stream for each file


@explains_keywords("saving")
def save_vectors(
    vectors: Vectors, target: Target, format: str | None = None, *, force: bool = False
) -> list[Path]:
    """Write `vectors` to a `target`, a stream or (atomically) a path, and return the files.

    Without `format`, the path's ending picks it, and a final `.gz` compresses. The Projector's two
    files go into a `.zip`, beside each other as `NAME.tsv` and `NAME.metadata.tsv`, or, with any
    other name, into a folder as `vectors.tsv` and `metadata.tsv`.

    A file of that name is replaced if it holds vectors in the same format, or with `force`.
    """
    if not isinstance(vectors, Vectors):
        raise InputError(f"Give Vectors, such as model.vectors, not {shown(vectors)}.")
    if not isinstance(target, str | os.PathLike | Destination) and not hasattr(target, "write"):
        raise InputError(f"Give a path or a stream to write to, not {shown(target)}.")
    named = target.path if isinstance(target, Destination) else target
    path = Path(os.path.expanduser(named)) if isinstance(named, str | os.PathLike) else None
    if format is None:
        format = format_of(path) if path else "word2vec"
    _check(vectors, format)
    with open_target(target, kind_of(format, vectors), force) as streams:
        if path and path.suffix.lower() == ".gz":
            with gzip.GzipFile("", "wb", 1, streams[0], mtime=0) as packed:
                FORMATS[format].write(vectors, packed)
        else:
            FORMATS[format].write(vectors, *streams)
    return _files_for(format, path) if path else []


def vectors_to_bytes(vectors: Vectors, format: str) -> bytes:
    """The file's contents, for a download button. The Projector's two files come as a zip."""
    stream = io.BytesIO()
    save_vectors(vectors, stream, format)
    return stream.getvalue()


def format_of(path: str | os.PathLike[str]) -> str:
    """The format that a file's ending asks for."""
    ending = Path(str(path).lower().removesuffix(".gz")).suffix
    if ending not in _ENDINGS:
        raise InputError(
            f"The ending of {Path(path).name} names no vector format. End it in "
            f"{', '.join(_ENDINGS)}, or name a format: {', '.join(FORMATS)}."
        )
    return _ENDINGS[ending]


def kind_of(format: str, vectors: Vectors | None = None) -> Kind:
    """Vectors in this format, as a result. Only with `vectors` can a GloVe file be replaced."""
    proves = partial(_holds_vectors, format, vectors)
    return Kind(FORMATS[format].title, proves, partial(_files_for, format))


def unwritable(vectors: Vectors, format: str) -> list[str]:
    """The words that a format cannot hold."""
    return list(filter(_forbidden(format).search, vectors.words))


def with_underscores(vectors: Vectors, format: str) -> Vectors:
    """The vectors with _ for whatever the format cannot hold. The last note lists what changed."""
    renamed, taken, forbidden = {}, set(vectors.words), _forbidden(format)
    for word in unwritable(vectors, format):
        new = forbidden.sub("_", word)
        while new in taken:
            new += "_"
        renamed[word] = new
        taken.add(new)
    if not renamed:
        return vectors
    note = f"Written with underscores: {listed(list(renamed.values()))}."
    words = [renamed.get(word, word) for word in vectors.words]
    return Vectors(words, vectors.matrix, counts=vectors.counts, notes=[*vectors.notes, note])


def export_notes(vectors: Vectors, format: str) -> list[str]:
    """What whoever gets the file should be told about its words."""
    guarded = [word for word in vectors.words if guard(word) != word] if format == "csv" else []
    if not guarded:
        return []
    return [
        f"So that no spreadsheet runs it as a formula, an apostrophe precedes {listed(guarded)}."
    ]


def _forbidden(format: str) -> re.Pattern[str]:
    if not isinstance(format, str) or format not in FORMATS:
        raise InputError(f"There is no format {shown(format)}. Choose one of {', '.join(FORMATS)}.")
    return re.compile(FORMATS[format].forbidden)


def _check(vectors: Vectors, format: str) -> None:
    if words := unwritable(vectors, format):
        raise InputError(
            f"{FORMATS[format].title} cannot hold {listed(words)}: a space or line break in a word "
            "would shift its numbers. Have these written with underscores (--underscores on the "
            "command line), or choose another format."
        )
    if words := [word for word in vectors.words if len(word.encode()) > MAX_WORD_BYTES]:
        raise InputError(
            f"A vector file holds words of up to {MAX_WORD_BYTES:,} bytes, not {listed(words)}. "
            "Keep the model as a .w2v file, or train again with these as stop words."
        )
    if not len(vectors) or not np.isfinite([vectors.matrix.min(), vectors.matrix.max()]).all():
        raise InputError(
            "These vectors are empty or hold values that are not numbers. Train again."
        )
    if format == "projector" and vectors.dim < 2:
        raise InputError(
            "The Embedding Projector needs 2 dimensions or more. Choose another format."
        )


def _files_for(format: str, path: Path) -> list[Path]:
    """The files that saving under this name writes."""
    ending = path.suffix.lower()
    if ending == ".w2v":
        raise InputError(f"A .w2v file holds a whole model. End it in {FORMATS[format].suffix}.")
    if ending in (".bz2", ".xz") or (ending == ".zip" and format != "projector"):
        raise InputError(
            f"{FORMATS[format].title} is not written as {ending}. Use .gz to compress."
        )
    if format != "projector" or ending == ".zip":
        return [path]
    if ending == ".gz":
        raise InputError("The Embedding Projector takes two files. To compress them, use .zip.")
    if ending == ".tsv":
        return [path, path.with_suffix(".metadata.tsv")]
    return [path / name for name in _PROJECTOR_FILES]


def _write_word2vec(vectors: Vectors, stream: IO[bytes]) -> None:
    stream.write(b"%d %d\n" % vectors.matrix.shape)
    _write_glove(vectors, stream)


def _write_binary(vectors: Vectors, stream: IO[bytes]) -> None:
    stream.write(b"%d %d\n" % vectors.matrix.shape)
    stream.writelines(b"%b %b\n" % (word.encode(), row.tobytes()) for word, row in _rows(vectors))


def _write_glove(vectors: Vectors, stream: IO[bytes]) -> None:
    stream.writelines(f"{word} {_numbers(row, ' ')}\n".encode() for word, row in _rows(vectors))


def _write_csv_table(vectors: Vectors, stream: IO[bytes]) -> None:
    header = ["word", *(f"d{number}" for number in range(1, vectors.dim + 1))]
    write_csv(stream, header, ([guard(word), *row] for word, row in _rows(vectors)))


def _write_projector(vectors: Vectors, *streams: IO[bytes]) -> None:
    """The numbers and the words, each to its stream; or both to one stream, as a zip."""
    numbers = (_numbers(row, "\t") for _, row in _rows(vectors))
    words = list(vectors.words)
    if vectors.counts is not None:  # Several columns need a header, and one must have none.
        words = ["word\tcount", *map("{}\t{}".format, words, vectors.counts)]
    files = [(f"{line}\n".encode() for line in lines) for lines in (numbers, words)]
    if len(streams) == len(files):
        for stream, lines in zip(streams, files, strict=True):
            stream.writelines(lines)
        return
    with zipfile.ZipFile(streams[0], "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, lines in zip(_PROJECTOR_FILES, files, strict=True):
            with archive.open(name, "w", force_zip64=vectors.matrix.size > 1e8) as member:
                member.writelines(lines)


def _rows(vectors: Vectors) -> Iterator[tuple[str, np.ndarray]]:
    for word, row in zip(vectors.words, vectors.matrix, strict=True):
        yield word, row.astype("<f4", copy=False)


def _numbers(row: np.ndarray, separator: str) -> str:
    """Each value in the fewest digits that read back as the same float32."""
    return separator.join(map(str, row))


FORMATS = {
    "word2vec": Format("word2vec text", ".txt", _NO_SPACES, _write_word2vec),
    "binary": Format("word2vec binary", ".bin", _NO_SPACES, _write_binary),
    "glove": Format("GloVe text", ".txt", _NO_SPACES + "|[\t\r\v\f]|^\ufeff", _write_glove),
    "projector": Format("Embedding Projector", ".zip", _NO_TABS, _write_projector),
    "csv": Format("CSV", ".csv", "[\n\ud800-\udfff]", _write_csv_table),
}


def _holds_vectors(format: str, new: Vectors | None, *files: Path) -> bool:
    """Whether the files hold vectors in this format and nothing else, so that they may be replaced.

    The reader takes a wide range of tables, `country,gdp,pop` among them. So this asks for more:
    the file begins as we begin it, and is read to its end with nothing mended or left out.

    GloVe text has no header to vouch for it, and `paris 48.86 2.35` is a line of it. Such a file
    must also have the dimensions and the first words of the `new` vectors.
    """
    if format == "projector":
        return _holds_projector(*files)
    [file] = files
    with open_bytes(file) as stream:
        if as_zip(stream):
            return False
        if not re.fullmatch(_FIRST_LINES[format], unpacked(stream).readline(MAX_LINE_BYTES)):
            return False
    found = open_vectors(file)
    old = found.vectors
    if found.format != format or old.notes:
        return False
    if format != "glove":
        return True
    return new is not None and old.dim == new.dim and old.words[: len(new)] == new.words[: len(old)]


def _holds_projector(numbers: Path, words: Path | None = None) -> bool:
    """Both files, or a zip of just those: numbers alone in one, and as many words in the other."""
    with open_bytes(numbers) as stream:
        if words:
            with open_bytes(words) as labels:
                parts = blocks_of(stream, LOCAL_VECTORS), blocks_of(labels, LOCAL_VECTORS)
                return not projector.read(*parts, Request(LOCAL_VECTORS)).notes
        if not zipfile.is_zipfile(stream):
            return False
        if sorted(zipfile.ZipFile(stream).namelist()) != sorted(_PROJECTOR_FILES):
            return False
    return not open_vectors(numbers).vectors.notes
