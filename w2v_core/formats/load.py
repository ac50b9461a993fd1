"""Open any file of vectors. Its contents, not its name, say what it is."""

import codecs
from dataclasses import asdict, dataclass, field
from itertools import chain
from typing import IO, Any

from w2v_core.errors import InputError
from w2v_core.formats.binary import read_binary
from w2v_core.formats.collector import Collector
from w2v_core.formats.layout import find_layout
from w2v_core.formats.limits import Limits
from w2v_core.formats.lines import read_lines
from w2v_core.formats.model_file import is_model_file, read_model
from w2v_core.formats.streams import File, limits_of, name_of, opened, unpacked_blocks
from w2v_core.model import Model
from w2v_core.vectors import Vectors


@dataclass(frozen=True)
class Opened:
    """Vectors, and what their file says about them."""

    name: str
    format: str  # w2v, word2vec, binary, glove, csv or safetensors
    vectors: Vectors
    model: Model | None = None
    about: dict[str, Any] = field(default_factory=dict)  # a model file's scores, source, license

    @property
    def settings(self) -> dict[str, Any] | None:
        """A model file's settings, ready for JSON."""
        if self.model is None:
            return None
        return {"model": self.model.settings.name, **asdict(self.model.settings)}


def load_vectors(file: File, first: int | None = None) -> Vectors:
    """The vectors of a `.w2v`, word2vec, GloVe, fastText `.vec` or CSV file, plain or compressed.

    `first` keeps only that many words from the top, where the commonest are.
    """
    return open_vectors(file, first).vectors


def open_vectors(file: File, first: int | None = None, limits: Limits | None = None) -> Opened:
    """Like `load_vectors`, with the file's format and, for a `.w2v` file, its model."""
    if first is not None and first < 1:
        raise InputError(f"The number of words to open must be 1 or more, not {first}.")
    name, limits = name_of(file), limits or limits_of(file)
    with opened(file) as stream:
        if is_model_file(stream):
            model, about = read_model(stream, limits)
            return Opened(name, "w2v", model.vectors.first(first), model, about)
        return _read_records(stream, name, first, limits)


def _read_records(stream: IO[bytes], name: str, first: int | None, limits: Limits) -> Opened:
    blocks = unpacked_blocks(stream, limits.unpacked)
    head = next(blocks, b"").removeprefix(codecs.BOM_UTF8)
    layout = find_layout(head, name)
    collector = Collector(layout.dim, layout.promised, first, limits)
    records = chain(head.split(b"\n", layout.skipped)[layout.skipped :], blocks)
    if layout.format == "binary":
        read_binary(records, collector)
    else:
        read_lines(records, layout, collector)
    return Opened(name, layout.format, collector.finish())
