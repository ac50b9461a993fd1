"""Write a file completely or not at all."""

import os
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from w2v_core.errors import InputError

_DRAFT = ".w2v-{}.part"
_ABANDONED_SECONDS = 3600


@contextmanager
def write_atomically(
    target: Path, instead: Callable[[], Path | None] = lambda: None
) -> Iterator[IO[bytes]]:
    """A stream that replaces the file only if the block ends well.

    At the end, `instead` may name another file to take what was written.
    """
    path = Path(os.path.realpath(target))  # A link keeps pointing at the file.
    draft = path.parent / _DRAFT.format(secrets.token_hex(6))
    try:
        if not path.parent.is_dir():
            raise InputError(f"Cannot write {target}: its folder does not exist. Create it first.")
        if path.exists() and not path.is_file():
            raise InputError(f"Cannot write {target}: it is a folder or a device. Name a file.")
        try:
            with open(draft, "xb") as stream:
                if path.exists():
                    draft.chmod(path.stat().st_mode)  # A private file stays private.
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            os.replace(draft, instead() or path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(
            f"Cannot write {target}: {error.strerror or error}. Choose another place."
        ) from error


def remove_abandoned_drafts(folder: Path) -> None:
    """Those of a process that was killed outright, and has not written for an hour."""
    for draft in folder.glob(_DRAFT.format("*")):
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime > _ABANDONED_SECONDS:
                draft.unlink()
