"""Write a file completely or not at all."""

import os
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from w2v_core.errors import InputError


@contextmanager
def write_atomically(
    target: Path, instead: Callable[[], Path | None] = lambda: None
) -> Iterator[IO[bytes]]:
    """A stream that replaces the file only if the block ends well.

    At the end, `instead` may name another file to take what was written.
    """
    path = Path(os.path.realpath(target))  # A link keeps pointing at the file.
    draft = path.parent / f".w2v-{secrets.token_hex(6)}.part"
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
