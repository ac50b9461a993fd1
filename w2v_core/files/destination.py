"""Write a result completely or not at all, and never over something of the user's.

Only an earlier result is replaced unasked: a file that is provably in the very format being
written. Anything else needs `force`, and an input is never replaced.
"""

import os
import secrets
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from itertools import count
from pathlib import Path
from typing import IO

from w2v_core.errors import InputError, Stop
from w2v_core.files.kinds import SUFFIXES

_DRAFT = ".w2v-{}.part"
_ABANDONED_SECONDS = 3600


@dataclass(frozen=True)
class Kind:
    """A format of result. `proves` takes its files, and is false or raises unless they hold one."""

    title: str
    proves: Callable[..., object]
    files: Callable[[Path], list[Path]] = lambda path: [path]


class Destination:
    """The files of one result. Make it before the slow work: it refuses what it cannot write.

    `inputs` are the files and folders that the result is made from.
    """

    def __init__(
        self,
        path: str | os.PathLike[str],
        kind: Kind,
        *,
        inputs: Iterable[Path] = (),
        force: bool = False,
    ) -> None:
        self.path = Path(os.path.expanduser(path))
        self.files = kind.files(self.path)
        self.kind, self.inputs, self.force = kind, tuple(inputs), force
        self._needs_folder = self.path not in self.files and not self.path.is_dir()
        self._checked = self._state()
        if refusal := self._refusal():
            raise InputError(refusal)
        for file in [self.path] if self._needs_folder else self.files:
            with suppress(Stop), write_atomically(file):
                raise Stop  # The draft could be made; it is now thrown away.

    @contextmanager
    def open(self) -> Iterator[list[IO[bytes]]]:
        """A stream for each file. If something has taken its name meanwhile, both are kept."""
        if self._needs_folder:
            _make_folder(self.path)
        spares: dict[Path, Path] = {}
        with ExitStack() as stack:
            drafts = (write_atomically(file, partial(spares.get, file)) for file in self.files)
            yield [stack.enter_context(draft) for draft in drafts]
            if self._state() != self._checked and self._refusal():
                spares.update(zip(self.files, self._free_names(), strict=True))
        if spares:
            raise InputError(
                f"Something else was saved as {self.path} during the run, and was left alone. "
                f"The result is in {' and '.join(map(str, spares.values()))}."
            )

    def write(self, data: bytes) -> None:
        """Write a result that is one file."""
        with self.open() as [stream]:
            stream.write(data)

    def _state(self) -> dict[Path, tuple[int, int, int]]:
        """The files that exist, each with what changes when it does."""
        found = {file: file.stat() for file in filter(os.path.isfile, [*self.files, self.path])}
        return {file: (at.st_size, at.st_mtime_ns, at.st_ino) for file, at in found.items()}

    def _refusal(self) -> str | None:
        present = list(self._state())
        for file in present:
            is_report = (
                file.suffix == ".html" and self._holds_earlier_result()
            )  # never read as text
            if not is_report and any(map(file.samefile, _files_in(self.inputs))):
                return (
                    f"{file} is also an input, and those are never replaced. Choose another name."
                )
            if not os.access(file, os.W_OK):
                return f"Cannot write {file}: it is read-only. Choose another name."
        if self._needs_folder and self.path in present:
            return f"{self.path} is a file, and a folder is needed. Choose another name."
        filled = [file for file in present if file.stat().st_size]
        if self.force or not filled or self._holds_earlier_result():
            return None
        return (
            f"{' and '.join(map(str, filled))} would be lost: nothing proves it an earlier result "
            f"in this format ({self.kind.title}). Choose another name, or replace it with --force "
            "(force=True in Python)."
        )

    def _holds_earlier_result(self) -> bool:
        try:
            return bool(self.kind.proves(*self.files))
        except (InputError, OSError):
            return False

    def _free_names(self) -> list[Path]:
        tries = ([file.with_name(f"new-{n}-{file.name}") for file in self.files] for n in count(1))
        return next(names for names in tries if not any(map(os.path.lexists, names)))


Target = str | os.PathLike[str] | Destination | IO[bytes]


@contextmanager
def open_target(target: Target, kind: Kind, force: bool = False) -> Iterator[list[IO[bytes]]]:
    """The streams that a result is written to. A stream passes through."""
    if isinstance(target, str | os.PathLike):
        target = Destination(target, kind, force=force)
    if isinstance(target, Destination):
        with target.open() as streams:
            yield streams
    else:
        yield [target]


@contextmanager
def write_atomically(
    target: Path, instead: Callable[[], Path | None] = lambda: None
) -> Iterator[IO[bytes]]:
    """A stream to a temporary file, which replaces the target only if the block ends well.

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
    """Delete the temporary files that a killed process left behind over an hour ago."""
    for draft in folder.glob(_DRAFT.format("*")):
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime > _ABANDONED_SECONDS:
                draft.unlink()


def _files_in(inputs: Iterable[Path]) -> Iterator[Path]:
    """Each file, and of each folder the files that would be read as text."""
    for source in inputs:
        inside = (file for file in source.rglob("*") if file.name.lower().endswith(SUFFIXES))
        yield from filter(os.path.isfile, inside if source.is_dir() else [source])


def _make_folder(path: Path) -> None:
    try:
        path.mkdir(exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot make the folder {path}: {error.strerror}.") from error
