"""From a name to vectors: anything for the command line, only what is listed for a visitor."""

import os
from dataclasses import replace
from pathlib import Path

from w2v_app.sources import downloads
from w2v_app.sources.language_models import (
    HUB_PREFIX,
    WHOLE_WORDS,
    cached_tables,
    download_table,
    read_token_table,
    table_path,
)
from w2v_core import InputError
from w2v_core.errors import byte_size, quoted
from w2v_core.io.vectors.load import Opened, open_vectors
from w2v_core.io.vectors.numpy_files import words_beside
from w2v_core.io.vectors.projector import files_beside
from w2v_core.limits import UPLOADED_VECTORS
from w2v_core.models.cost import Cost
from w2v_core.models.start import StartingPoint
from w2v_core.threads import OnFraction

REFERENCE = "reference"
REFERENCE_PATH = Path(__file__).parent.parent / "data" / "reference.w2v"


def _quiet(fraction: float) -> None:
    """Report no progress."""


def resolve_vectors(
    argument: str, first: int | None = None, on_progress: OnFraction = _quiet
) -> Opened:
    """Open a file, `reference`, a downloaded name, `hf:owner/model` or a model's folder."""
    if os.path.isfile(argument) or files_beside(argument):
        return open_vectors(argument, first, on_progress=on_progress)
    if argument.startswith(HUB_PREFIX):
        download_table(argument)
        return _open_named(argument, first, on_progress)
    if argument in available_vectors():
        return _open_named(argument, first, on_progress)
    if os.path.isdir(argument):
        folder = Path(argument)
        vectors = read_token_table(
            lambda file: folder / file if (folder / file).is_file() else None,
            f"The folder {argument}",
        )
        return Opened(folder.resolve().name, "safetensors", vectors.first(first))
    if argument in downloads.PRETRAINED:
        size = byte_size(downloads.PRETRAINED[argument].size)
        raise InputError(f"{argument} is not downloaded yet ({size}). Run: w2v download {argument}")
    if not os.path.exists(argument):
        raise InputError(
            f"There is no file {argument}. Name a model or vector file, {REFERENCE}, "
            "or a set that `w2v download` lists."
        )
    return open_vectors(argument, first, on_progress=on_progress)


def starting_point(opened: Opened, name: str, first: int | None = None) -> StartingPoint:
    """Opened vectors as a start. `name` and `first` are what a command opens them by."""
    point = StartingPoint.of(opened.model or opened.vectors)
    return replace(point, name=name, vectors=opened.vectors, first=first)


def files_of(argument: str) -> list[Path]:
    """The files that `resolve_vectors` has read for this argument."""
    path = Path(argument)
    if pair := files_beside(argument):
        return list(pair)
    if path.is_file() and (words := words_beside(path)):
        return [path, words]
    if not path.is_file() and argument in available_vectors():
        return [_path_of(argument)]
    return [*path.glob("*.json"), *path.glob("*.safetensors")] if path.is_dir() else [path]


def available_vectors() -> dict[str, str]:
    """Name → title of the vectors that open with no network."""
    titles = {REFERENCE: "Reference vectors (Wikipedia)"} if REFERENCE_PATH.is_file() else {}
    for name, entry in downloads.PRETRAINED.items():
        if downloads.is_cached(name):
            titles[name] = entry.title
    for name in cached_tables():
        titles[name] = f"{name.removeprefix(HUB_PREFIX)}, token table"
    return titles


def open_available(name: str, first: int | None = None, on_progress: OnFraction = _quiet) -> Opened:
    """Listed vectors for a visitor: never a path or a download, and no larger than an upload."""
    if name not in available_vectors():
        raise InputError(
            f"The vectors {quoted(name)} are not on this server. Choose others, or upload a file."
        )
    if name != REFERENCE:
        first, _ = _shape_available(name, first)
    return _open_named(name, first, on_progress)


def _shape_available(name: str, first: int | None = None) -> tuple[int, int]:
    """At most how many words a visitor gets of a downloaded set, and their dimensions."""
    entry = downloads.PRETRAINED.get(name)
    dim = entry.dim if entry else _open_named(name, 1).vectors.dim
    most = UPLOADED_VECTORS.numbers // dim
    return min(most, entry.words if entry else most, most if first is None else first), dim


def opening_cost(name: str, first: int) -> Cost:
    """Of the first words of vectors that a visitor may choose, if they have so many."""
    if name == REFERENCE:
        return Cost(seconds=0, memory=0)
    words, dim = _shape_available(name, first)
    return Cost(seconds=max(2, words * dim * 1.7e-7), memory=25e6 + words * (350 + 5 * dim))


def _path_of(name: str) -> Path:
    if name.startswith(HUB_PREFIX):
        return table_path(name)
    return REFERENCE_PATH if name == REFERENCE else downloads.cached_path(name)


def _open_named(name: str, first: int | None, on_progress: OnFraction = _quiet) -> Opened:
    opened = replace(open_vectors(_path_of(name), first, on_progress=on_progress), name=name)
    if name.startswith(HUB_PREFIX):
        opened.vectors.notes += (WHOLE_WORDS,)
        return replace(opened, format="safetensors")
    return opened
