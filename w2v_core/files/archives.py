"""The files inside a zip or a tar. None is written to disk, and no link is followed."""

import gzip
import io
import stat
import sys
import tarfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from typing import IO, Any

from w2v_core import limits
from w2v_core.files.found import CLUTTER, FoundFile, Unreadable, naming_damage, path_parts
from w2v_core.files.kinds import SHORT_TARS
from w2v_core.files.streams import BLOCK, DECOMPRESSORS

_MOST_SKIPPED = 4  # times what a tar may unpack to, since a huge member is unpacked to get past it


def zip_members(outer: FoundFile, stack: ExitStack) -> Iterator[FoundFile]:
    with naming_damage(outer.parts[-1]):
        archive = stack.enter_context(zipfile.ZipFile(stack.enter_context(outer.open_raw())))
    for member in archive.infolist():
        if member.is_dir() or not (parts := _parts(outer, member.filename)):
            continue
        if member.header_offset < 0:
            raise Unreadable(f"{outer.parts[-1]} is damaged. Save or download it again.")
        problem = _link(parts) if stat.S_ISLNK(member.external_attr >> 16) else ""
        if member.flag_bits & 1:
            problem = f"{parts[-1]} needs a password. Unpack {outer.parts[-1]}, and give the files."
        yield FoundFile(parts, partial(archive.open, member), member.file_size, False, problem)


def is_tar(file: FoundFile) -> bool:
    return file.suffix == ".tar" or (file.suffix in SHORT_TARS and not file.compression)


def tar_members(
    outer: FoundFile, allowed: limits.TextLimits, stack: ExitStack, on_step: Callable[[], object]
) -> Iterator[FoundFile]:
    """A compressed tar reads only from its start, so its members are kept, each packed anew."""
    name, room = outer.parts[-1], allowed.room_for(outer.size)
    compression = SHORT_TARS.get(outer.suffix, outer.compression)
    with naming_damage(name):
        stream = stack.enter_context(outer.open_raw())
        stream = DECOMPRESSORS[compression](stream) if compression else stream
        most = _MOST_SKIPPED * limits.most_unpacked(outer.size)
        guarded: Any = _Guarded(stream, most, Unreadable(allowed.oversize(name, room)), on_step)
        try:
            archive = stack.enter_context(tarfile.TarFile(fileobj=guarded))
            for count, member in enumerate(archive, start=1):
                allowed.check("files", count, name)
                if member.isdir() or not (parts := _parts(outer, member.name)):
                    continue
                content: Any = partial(archive.extractfile, member)
                problem = "" if member.isfile() else _link(parts)
                if member.size > room:
                    problem = allowed.oversize(parts[-1], room)
                elif compression and not problem:
                    content = _kept(content())
                yield FoundFile(parts, content, member.size, False, problem)
        except RecursionError as error:
            raise tarfile.TarError("its headers never end") from error
        # tarfile takes a damaged header for the end. The checksum is tested at the very end.
        if guarded.last.strip(b"\0") or len(guarded.last) < tarfile.BLOCKSIZE:
            raise tarfile.TarError("its end is missing")
        while guarded.read(BLOCK):
            pass
        guarded.longest, guarded.on_step = sys.maxsize, lambda: None  # Its members come next.


class _Guarded:
    """A tar's bytes. tarfile would read a header of any length, and skip to any place."""

    def __init__(
        self, stream: IO[bytes], most: int, refusal: Exception, on_step: Callable[[], object]
    ) -> None:
        self._stream, self._most, self._refusal, self.on_step = stream, most, refusal, on_step
        self.tell, self.seekable = stream.tell, stream.seekable
        self.longest, self.last = BLOCK, b""

    def read(self, size: int) -> bytes:
        if not 0 <= size <= self.longest or self.tell() > self._most:
            raise self._refusal
        self.on_step()
        self.last = self._stream.read(size)
        return self.last

    def seek(self, place: int) -> int:
        if not 0 <= place <= self._most:
            raise self._refusal
        return self._stream.seek(place)


def _kept(member: IO[bytes]) -> Callable[[], Any]:
    blocks = iter(partial(member.read, BLOCK), b"")
    packed = b"".join(gzip.compress(block, compresslevel=1) for block in blocks)
    return lambda: gzip.open(io.BytesIO(packed))


def _parts(outer: FoundFile, member: str) -> tuple[str, ...]:
    """The archive counts as a folder. A hidden file has no parts."""
    parts = path_parts(member)
    if not parts or any(map(CLUTTER.match, parts)):
        return ()
    folder = outer.parts[-1][: -len(outer.suffix + outer.compression)]
    return (*outer.parts[:-1], folder, *parts)


def _link(parts: tuple[str, ...]) -> str:
    return f"{parts[-1]} is a link or a device, not a file. Pack the file itself."
