"""Open any file of vectors. Its contents, not its name, say what it is."""

import io
from collections.abc import Iterator, Mapping
from contextlib import closing
from dataclasses import asdict, dataclass, replace
from itertools import chain
from typing import IO, Any

from w2v_core.arguments import check_how_many
from w2v_core.errors import InputError
from w2v_core.files.arrays import is_plain_file
from w2v_core.files.streams import (
    PathOrUpload,
    Upload,
    blocks_of,
    check_file,
    first_bytes,
    name_of,
    open_bytes,
    unpacked,
    vector_limits_for,
)
from w2v_core.files.worker import Worker
from w2v_core.gensim_names import explains_keywords
from w2v_core.io.vectors import fasttext_files, numpy_files, projector
from w2v_core.io.vectors.builder import Request, VectorsBuilder
from w2v_core.io.vectors.layout import ends_lines_with_cr, find_layout
from w2v_core.io.vectors.numpy_files import GivenWords
from w2v_core.io.vectors.records import read_binary, read_lines
from w2v_core.limits import UPLOADED_TEXT
from w2v_core.model import Model, read_model
from w2v_core.model_file import is_model_file
from w2v_core.threads import IMPORTING, OnFraction
from w2v_core.vectors import Vectors

_REHEARSAL = "vectors.parquet_files:rehearse"
_PARQUET = b"PAR1\x15"  # and the first field of a header, which no word has


@dataclass(frozen=True)
class Opened:
    """Vectors, and what their file says about them."""

    name: str
    format: str  # w2v, safetensors, fasttext, parquet, numpy, or one that save.py writes
    vectors: Vectors
    model: Model | None = None

    @property
    def about(self) -> Mapping[str, Any]:
        """A model file's scores, source and license."""
        return self.model.about if self.model else {}

    @property
    def settings(self) -> dict[str, Any] | None:
        """A model file's settings, ready for JSON."""
        if self.model is None:
            return None
        return {"model": self.model.settings.name, **asdict(self.model.settings)}


@explains_keywords("loading")
def load_vectors(
    file: PathOrUpload, first: int | None = None, *, words: GivenWords = None, mmap: bool = False
) -> Vectors:
    """The vectors of a `file`: `.w2v`, word2vec, GloVe, fastText, CSV, Parquet, NumPy or Projector.

    `first` keeps only that many words from the top, where the commonest are. `words` names the
    rows of a NumPy matrix, as a list or a file; without it they are looked for beside the matrix.
    `mmap` keeps the numbers on disk, read-only, and lets the system fetch them as they are used.
    """
    return open_vectors(file, first, words=words, mmap=mmap).vectors


def open_vectors(
    file: PathOrUpload,
    first: int | None = None,
    *,
    words: GivenWords = None,
    mmap: bool = False,
    most_bytes: int | None = None,
    on_progress: OnFraction = lambda fraction: None,
) -> Opened:
    """Like `load_vectors`, with the file's format and, for a `.w2v` file, its model.

    `most_bytes` lowers the limit on what is read, once unpacked, and the other limits with it.
    `on_progress` gets the fraction of the file that has been read, and may raise `Stop`.
    """
    check_file(file)
    if first is not None:
        check_how_many(first)
    name, limits = name_of(file), vector_limits_for(file).within(most_bytes)
    file, words_file = projector.files_beside(file) or (file, None)
    with open_bytes(file) as stream:
        size = stream.seek(0, io.SEEK_END)
        request = Request(limits, first, bool(mmap), lambda: on_progress(stream.tell() / size))

        def blocks(part: IO[bytes]) -> Iterator[bytes]:
            if part is stream and first is None:
                limits.check_size(size)
            for block in blocks_of(part, limits):
                request.report()
                yield block

        on_progress(0)
        is_model = is_model_file(stream)
        if not is_model and (found := numpy_files.read(stream, file, words, request)):
            return Opened(name, "numpy", found)
        if words is not None:
            raise InputError("It has its own words. Only a NumPy matrix takes a list of them.")
        if is_model:
            model = read_model(stream, limits, request.mmap)
            return Opened(name, "w2v", model.vectors.first(first), model)
        if words_file:
            with open(words_file, "rb") as labels:
                parts = blocks(stream), blocks_of(labels, limits)
                return Opened(name, "projector", projector.read(*parts, request))
        if members := projector.members_of(stream):
            parts = blocks(members[0]), blocks_of(members[1], limits)
            return Opened(name, "projector", projector.read(*parts, request))
        content = unpacked(stream)
        head = first_bytes(content, 64)
        if fasttext_files.is_fasttext(head):
            return Opened(name, "fasttext", fasttext_files.read(content, request))
        if head.startswith(_PARQUET):
            return Opened(name, "parquet", _read_parquet(content, file, request))
        return _read_records(blocks(content), name, request)


def _read_parquet(content: IO[bytes], file: PathOrUpload, request: Request) -> Vectors:
    """An upload is first tried in a process of its own, which is ended if it takes too much."""
    with IMPORTING:
        from w2v_core.io.vectors import parquet_files

    if not is_plain_file(content):  # It is read from its end, and then here and there.
        content = io.BytesIO(data := b"".join(blocks_of(content, request.limits)))
    if isinstance(file, Upload):
        allowed = replace(
            UPLOADED_TEXT.within(request.limits.unpacked), remedy="Save a part of it."
        )
        with closing(Worker(allowed, prose=False)) as worker:
            worker.read(_REHEARSAL, "It", data, "utf-8", lambda _: request.report())
    return parquet_files.read(content, request)


def _read_records(blocks: Iterator[bytes], name: str, request: Request) -> Opened:
    head = next(blocks, b"")
    if ends_lines_with_cr(head):
        head, blocks = head.replace(b"\r", b"\n"), (part.replace(b"\r", b"\n") for part in blocks)
    layout = find_layout(head, name)
    builder = VectorsBuilder(layout.dim, layout.promised, request)
    builder.notes += layout.notes
    records = chain(head.split(b"\n", layout.skipped)[layout.skipped :], blocks)
    if layout.format == "binary":
        read_binary(records, builder)
    else:
        read_lines(records, layout, builder)
    return Opened(name, layout.format, builder.finish())
