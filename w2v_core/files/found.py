"""One file that was found, wherever it lies, and what is said if it cannot be read."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from tarfile import TarError
from typing import IO

from w2v_core.errors import InputError
from w2v_core.files.streams import DAMAGE, DECOMPRESSORS

CLUTTER = re.compile(r"\.(?!\.?$)|__MACOSX$|~\$|Thumbs\.db$|desktop\.ini$")


class Unreadable(InputError):
    """A file with no text to be had. In a folder or an archive it is left out, with a note."""


@dataclass(frozen=True)
class FoundFile:
    """A file on disk, in an upload or in an archive."""

    parts: tuple[str, ...]  # its folders and its name; an archive counts as a folder
    open_raw: Callable[[], IO[bytes]]
    size: int  # bytes; `find_files` gives the unpacked size
    named: bool = True  # by the user, and not merely found in a folder or an archive
    problem: str = ""  # why it cannot be opened, if that is known already

    @property
    def name(self) -> str:
        return "/".join(self.parts)

    @cached_property
    def compression(self) -> str:
        """.gz, .bz2, .xz or nothing."""
        return next(
            (ending for ending in DECOMPRESSORS if self.parts[-1].lower().endswith(ending)), ""
        )

    @cached_property
    def suffix(self) -> str:
        """The ending that tells the kind of file: .csv for speeches.CSV.gz."""
        return os.path.splitext(self.parts[-1].lower().removesuffix(self.compression))[1]

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """The unpacked bytes."""
        if self.problem:
            raise Unreadable(self.problem)
        with naming_damage(self.name), self.open_raw() as raw:
            yield DECOMPRESSORS[self.compression](raw) if self.compression else raw


def path_parts(path: str) -> tuple[str, ...]:
    """The folders and the name in a path of any system."""
    readable = path.encode(errors="replace").decode()
    return tuple(part for part in re.split(r"[/\\]", readable) if part not in ("", ".", ".."))


@contextmanager
def naming_damage(name: str) -> Iterator[None]:
    try:
        yield
    except PermissionError as error:
        raise Unreadable(f"There is no permission to read {name}, or a file in it.") from error
    except (*DAMAGE, TarError, UnicodeDecodeError, OverflowError) as error:
        raise Unreadable(f"{name} {damaged(error)}") from error


def damaged(detail: object) -> str:
    """What follows the name of a file that cannot be opened."""
    return (
        f"is damaged, cut off, or not the kind of file that its name says ({detail}). "
        "Save or download it again."
    )
