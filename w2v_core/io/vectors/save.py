"""Write vectors in the formats that other programs read."""

import gzip
import io
import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from w2v_core.errors import InputError, listed
from w2v_core.io.destination import Destination, Kind, Target, writing
from w2v_core.io.spreadsheet import guard
from w2v_core.io.vectors import writers
from w2v_core.io.vectors.limits import MAX_WORD_BYTES
from w2v_core.io.vectors.proofs import holds_vectors
from w2v_core.vectors import Vectors


@dataclass(frozen=True)
class Format:
    """A way to write vectors. `forbidden` matches what it cannot hold in a word."""

    title: str
    suffix: str
    forbidden: str
    write: Callable[..., None]  # takes the vectors, and a stream for each file


_NO_SPACES = "[ \n\ud800-\udfff]|^$"
FORMATS = {
    "word2vec": Format("word2vec text", ".txt", _NO_SPACES, writers.write_text),
    "binary": Format("word2vec binary", ".bin", _NO_SPACES, writers.write_binary),
    "glove": Format("GloVe text", ".txt", _NO_SPACES + "|[\t\r\v\f]|^\ufeff", writers.write_glove),
    "projector": Format(
        "Embedding Projector",
        ".zip",
        "[\t\r\n\ud800-\udfff]|^[\\s\ufeff]*$",
        writers.write_projector,
    ),
    "csv": Format("CSV", ".csv", "[\n\ud800-\udfff]", writers.write_table),
}
_ENDINGS = {
    ".txt": "word2vec",
    ".vec": "word2vec",
    ".bin": "binary",
    ".csv": "csv",
    ".tsv": "projector",
    ".zip": "projector",
}


def format_of(path: str | os.PathLike[str]) -> str:
    """The format that a file's ending asks for."""
    ending = Path(str(path).lower().removesuffix(".gz")).suffix
    if ending not in _ENDINGS:
        raise InputError(
            f"The ending of {Path(path).name} names no vector format. End it in "
            f"{', '.join(_ENDINGS)}, or name a format: {', '.join(FORMATS)}."
        )
    return _ENDINGS[ending]


def save_vectors(
    vectors: Vectors, target: Target, format: str | None = None, *, force: bool = False
) -> list[Path]:
    """Write to a stream, or atomically to a path, and return the files written.

    Without `format`, the path's ending picks it, and a final `.gz` compresses. The Projector's two
    files go into a `.zip`, beside each other as `NAME.tsv` and `NAME.metadata.tsv`, or, with any
    other name, into a folder as `vectors.tsv` and `metadata.tsv`.

    A file of that name is replaced if it holds vectors in the same format, or with `force`.
    """
    named = target.path if isinstance(target, Destination) else target
    path = Path(os.path.expanduser(named)) if isinstance(named, str | os.PathLike) else None
    format = format or (format_of(path) if path else "word2vec")
    _check(vectors, format)
    with writing(target, kind_of(format, vectors), force) as streams:
        if path and path.suffix.lower() == ".gz":
            with gzip.GzipFile("", "wb", 1, streams[0], mtime=0) as packed:
                FORMATS[format].write(vectors, packed)
        else:
            FORMATS[format].write(vectors, *streams)
    return _files_for(format, path) if path else []


def kind_of(format: str, vectors: Vectors | None = None) -> Kind:
    """Vectors in this format, as a result. Only with `vectors` can a GloVe file be replaced."""
    proves = partial(holds_vectors, format, vectors)
    return Kind(FORMATS[format].title, proves, partial(_files_for, format))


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
    return [path / name for name in writers.PROJECTOR_FILES]


def vectors_to_bytes(vectors: Vectors, format: str) -> bytes:
    """The file's contents, for a download button. The Projector's two files come as a zip."""
    stream = io.BytesIO()
    save_vectors(vectors, stream, format)
    return stream.getvalue()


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
    if format not in FORMATS:
        raise InputError(f"There is no format {format!r}. Choose one of {', '.join(FORMATS)}.")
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
