"""Open any file of vectors. Its contents, not its name, say what it is."""

import io
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from itertools import chain
from typing import IO, Any

from w2v_core.errors import InputError
from w2v_core.files.streams import (
    PathOrUpload,
    blocks_of,
    name_of,
    open_bytes,
    unpacked,
    vector_limits_for,
)
from w2v_core.gensim_names import explains_keywords
from w2v_core.io.vectors import projector
from w2v_core.io.vectors.builder import VectorsBuilder
from w2v_core.io.vectors.layout import ends_lines_with_cr, find_layout
from w2v_core.io.vectors.records import read_binary, read_lines
from w2v_core.limits import VectorLimits
from w2v_core.model import Model, read_model
from w2v_core.model_file import is_model_file
from w2v_core.threads import OnFraction
from w2v_core.vectors import Vectors


@dataclass(frozen=True)
class Opened:
    """Vectors, and what their file says about them."""

    name: str
    format: str  # w2v, word2vec, binary, glove, csv, projector or safetensors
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
def load_vectors(file: PathOrUpload, first: int | None = None) -> Vectors:
    """The vectors of a `.w2v`, word2vec, GloVe, fastText `.vec`, CSV or Embedding Projector file.

    `first` keeps only that many words from the top, where the commonest are.
    """
    return open_vectors(file, first).vectors


def open_vectors(
    file: PathOrUpload,
    first: int | None = None,
    *,
    most_bytes: int | None = None,
    on_progress: OnFraction = lambda fraction: None,
) -> Opened:
    """Like `load_vectors`, with the file's format and, for a `.w2v` file, its model.

    `most_bytes` lowers the limit on what is read, once unpacked, and the other limits with it.
    `on_progress` gets the fraction of the file that has been read, and may raise `Stop`.
    """
    if first is not None and first < 1:
        raise InputError(f"The number of words to open must be 1 or more, not {first}.")
    name, limits = name_of(file), vector_limits_for(file).within(most_bytes)
    file, words_file = projector.files_beside(file) or (file, None)
    with open_bytes(file) as stream:
        size = stream.seek(0, io.SEEK_END)

        def blocks(part: IO[bytes]) -> Iterator[bytes]:
            if part is stream and first is None:
                limits.check_size(size)
            for block in blocks_of(part, limits):
                on_progress(stream.tell() / size)
                yield block

        on_progress(0)
        if is_model_file(stream):
            model = read_model(stream, limits)
            return Opened(name, "w2v", model.vectors.first(first), model)
        if words_file:
            with open(words_file, "rb") as words:
                parts = blocks(stream), blocks_of(words, limits)
                return Opened(name, "projector", projector.read(*parts, first, limits))
        if members := projector.members_of(stream):
            parts = blocks(members[0]), blocks_of(members[1], limits)
            return Opened(name, "projector", projector.read(*parts, first, limits))
        return _read_records(blocks(unpacked(stream)), name, first, limits)


def _read_records(
    blocks: Iterator[bytes], name: str, first: int | None, limits: VectorLimits
) -> Opened:
    head = next(blocks, b"")
    if ends_lines_with_cr(head):
        head, blocks = head.replace(b"\r", b"\n"), (part.replace(b"\r", b"\n") for part in blocks)
    layout = find_layout(head, name)
    builder = VectorsBuilder(layout.dim, layout.promised, first, limits)
    builder.notes += layout.notes
    records = chain(head.split(b"\n", layout.skipped)[layout.skipped :], blocks)
    if layout.format == "binary":
        read_binary(records, builder)
    else:
        read_lines(records, layout, builder)
    return Opened(name, layout.format, builder.finish())
