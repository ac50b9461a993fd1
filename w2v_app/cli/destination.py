"""Check OUT before the slow work, so that no run is wasted and no input is lost."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from w2v_core.errors import InputError, Stop
from w2v_core.formats.atomic import write_atomically
from w2v_core.formats.load import open_vectors
from w2v_core.text.files import SUFFIXES


def is_model_path(path: Path) -> bool:
    return path.suffix.lower() == ".w2v"


def check_destination(path: Path, inputs: Iterable[Path]) -> None:
    """Refuse a file that cannot be written, or that is one of the inputs."""
    for source in inputs:
        if path.exists() and path.samefile(source):
            raise InputError(f"{path} is also an input, and would be lost. Choose another name.")
    if path.exists() and not os.access(path, os.W_OK):
        raise InputError(f"Cannot write {path}: it is read-only. Choose another name.")
    with suppress(Stop), write_atomically(path):
        raise Stop  # The draft could be made; it is now thrown away.


def protect_text(path: Path, folders: Iterable[Path]) -> None:
    """Vectors and corpora share endings, so `-o *.txt` or `-o texts/1.txt` could destroy a text."""
    if path.suffix.lower() not in SUFFIXES:
        return
    if path.is_file() and path.stat().st_size:
        try:
            open_vectors(path, first=10)
        except InputError:
            raise InputError(
                f"{path} exists and holds something other than vectors, which would be lost. "
                "Choose another name, or delete it first."
            ) from None
    for folder in folders:
        if path.exists() and path.resolve().is_relative_to(folder.resolve()):
            raise InputError(
                f"{path} is in {folder}, whose files are inputs and are never replaced. "
                "Choose another name, or delete it first."
            )
