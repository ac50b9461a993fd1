"""Find the files in folders and archives, and measure each before any of it is kept."""

import io
import os
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from itertools import takewhile
from pathlib import Path

from w2v_core import limits
from w2v_core.errors import InputError, byte_size
from w2v_core.files.archives import is_tar, tar_members, zip_members
from w2v_core.files.found import CLUTTER, FoundFile, Unreadable, naming_damage, path_parts
from w2v_core.files.streams import BLOCK, Upload
from w2v_core.files.worker import NEEDS_PASSWORD, is_locked_office_file

EXAMINED_BYTES = 8_000_000  # of a text, for its encoding
_MOST_OVERSIZE = 5  # files that unpack to too much, since each takes a while to measure


def find_files(
    sources: Sequence[Path | Upload],
    allowed: limits.TextLimits,
    stack: ExitStack,
    *,
    open_tars: bool = True,
    on_step: Callable[[], object] = lambda: None,
) -> list[FoundFile]:
    """Every file, sorted by path, within the limits. Archives stay open until `stack` closes.

    One that is damaged, locked or too large by itself has a `problem`, unless the user named it.
    `on_step` is called often, and may raise `Stop`.
    """
    uploads = [source for source in sources if isinstance(source, Upload)]
    if sum(len(upload.data) for upload in uploads) > limits.MAX_UPLOAD_BYTES:
        limit = byte_size(limits.MAX_UPLOAD_BYTES)
        raise InputError(f"The upload is past the limit of {limit}. {allowed.remedy}")
    found = []
    for upload in sorted(uploads, key=lambda upload: (upload.name, upload.data)):
        parts = path_parts(upload.name) or ("upload",)
        named = len(parts) == 1  # A browser sends a folder as files named folder/file.
        if named or not any(map(CLUTTER.match, parts[1:])):
            found.append(
                FoundFile(parts, partial(io.BytesIO, upload.data), len(upload.data), named)
            )
    paths = [source for source in sources if isinstance(source, Path)]
    found += {file.parts: file for path in paths for file in _on_disk(path, allowed)}.values()

    files: list[FoundFile] = []
    budget = _Budget(allowed, on_step)
    for outer in found:
        count, total = len(files), budget.total
        try:
            if outer.suffix == ".zip" and not outer.compression:
                inside = zip_members(outer, stack)
            elif open_tars and is_tar(outer):
                inside = tar_members(outer, allowed, stack, on_step)
            else:
                inside = iter([outer])
            for file in inside:
                allowed.check("files", len(files) + 1)
                files.append(budget.admit(file, outer))
                budget.check(outer, budget.total - total, alone=len(found) == 1)
        except Unreadable as error:
            if outer.named:
                raise
            files[count:], budget.total = [replace(outer, size=0, problem=str(error))], total
    levels = zip(*{file.parts[:-1] for file in files}, strict=False)
    shared = len(list(takewhile(lambda names: len(set(names)) == 1, levels)))
    files = [replace(file, parts=file.parts[shared:]) for file in files]
    return sorted(files, key=lambda file: file.parts)


class _Budget:
    """The unpacked bytes of the files so far."""

    def __init__(self, allowed: limits.TextLimits, on_step: Callable[[], object]) -> None:
        self.total = self._oversize = 0
        self._allowed, self._on_step = allowed, on_step

    def admit(self, file: FoundFile, outer: FoundFile) -> FoundFile:
        """The file with its unpacked size, or else with its problem."""
        room = self._allowed.room_for(outer.size)
        try:
            size = self._unpacked_size(file, room, in_archive=file is not outer)
            if size > room:
                self._oversize += bool(file.compression)
                raise Unreadable(self._allowed.oversize(file.parts[-1], room))
        except Unreadable as error:
            if self._oversize > _MOST_OVERSIZE:
                raise InputError(f"{error} Several other files are too large as well.") from error
            if file.named:
                raise
            return replace(file, size=0, problem=str(error))
        self.total += size
        return file if size == file.size else replace(file, size=size)

    def check(self, outer: FoundFile, its_share: int, *, alone: bool) -> None:
        self._allowed.check("unpacked_bytes", self.total, outer.parts[-1] if alone else "The text")
        if its_share > (most := limits.most_unpacked(outer.size)):
            raise Unreadable(self._allowed.oversize(outer.parts[-1], most))

    def _unpacked_size(self, file: FoundFile, room: int, *, in_archive: bool) -> int:
        """Counting stops as soon as it passes `room`."""
        if file.problem:
            raise Unreadable(file.problem)
        size = file.size
        # Damage that lies far into a member must show before any of its text is taken.
        if file.compression or (in_archive and EXAMINED_BYTES < size <= room):
            size = 0
            with replace(file, parts=file.parts[-1:]).open() as stream:
                while size <= room and (chunk := stream.read(BLOCK)):
                    size += len(chunk)
                    self._on_step()
        if file.suffix in (".xlsx", ".xlsm") and size <= room:
            with replace(file, parts=file.parts[-1:]).open() as stream:
                if is_locked_office_file(stream.read(BLOCK)):
                    raise Unreadable(f"{file.parts[-1]} {NEEDS_PASSWORD}")
                with zipfile.ZipFile(stream) as workbook:
                    size = sum(member.file_size for member in workbook.infolist())
        return size


def _on_disk(path: Path, allowed: limits.TextLimits) -> Iterator[FoundFile]:
    def file(path: Path, named: bool) -> FoundFile:
        parts = path_parts(os.path.abspath(path))
        return FoundFile(parts, lambda: path.open("rb"), path.stat().st_size, named)

    def refuse(error: OSError) -> None:
        raise error

    with naming_damage(str(path)):
        path = Path(os.path.expanduser(path))
        if not os.path.exists(path):
            raise InputError(f"There is no file or folder {str(path)[:300]!r}. Check the path.")
        if path.is_file():
            yield file(path, named=True)
            return
        if not path.is_dir():
            raise InputError(f"{path} is a pipe or a device. Save the text to a file first.")
        seen = 0
        for folder, folders, names in os.walk(path, onerror=refuse):
            folders[:] = [name for name in folders if not CLUTTER.match(name)]
            allowed.check("files", seen := seen + len(names))
            inside = [Path(folder, name) for name in names if not CLUTTER.match(name)]
            yield from (file(path, named=False) for path in inside if path.is_file())
