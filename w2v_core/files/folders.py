"""Find the files in folders and archives, and open each as a stream of unpacked bytes."""

import io
import os
import re
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import takewhile
from pathlib import Path
from typing import IO

from w2v_core import limits
from w2v_core.errors import InputError, byte_size
from w2v_core.files.streams import DAMAGE, DECOMPRESSORS, Upload

TABLE_SUFFIXES = (".csv", ".tsv", ".jsonl", ".ndjson", ".json", ".xlsx")
SUFFIXES = (".txt", ".md", *TABLE_SUFFIXES, ".zip", *DECOMPRESSORS)
_CLUTTER = re.compile(r"\.(?!\.?$)|__MACOSX$|~\$|Thumbs\.db$|desktop\.ini$")


@dataclass(frozen=True)
class FoundFile:
    """A file on disk, in an upload or in an archive."""

    parts: tuple[str, ...]  # its folders and its name; an archive counts as a folder
    open_raw: Callable[[], IO[bytes]]
    size: int  # bytes; `find_files` gives the unpacked size
    named: bool = True  # by the user, and not merely found in a folder or an archive

    @property
    def name(self) -> str:
        return "/".join(self.parts)

    @cached_property
    def compression(self) -> str:
        """.gz, .bz2, .xz or nothing."""
        return next((ending for ending in DECOMPRESSORS if self.name.lower().endswith(ending)), "")

    @cached_property
    def suffix(self) -> str:
        """The ending that tells the kind of file: .csv for speeches.CSV.gz."""
        return os.path.splitext(self.parts[-1].lower().removesuffix(self.compression))[1]

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """The unpacked bytes."""
        with _naming_damage(self.name), self.open_raw() as raw:
            yield DECOMPRESSORS[self.compression](raw) if self.compression else raw


def find_files(
    sources: Sequence[Path | Upload], allowed: limits.TextLimits, stack: ExitStack
) -> list[FoundFile]:
    """Every file, sorted by path, within the limits. Archives stay open until `stack` closes."""
    uploads = [source for source in sources if isinstance(source, Upload)]
    if sum(len(upload.data) for upload in uploads) > limits.MAX_UPLOAD_BYTES:
        limit = byte_size(limits.MAX_UPLOAD_BYTES)
        raise InputError(f"The upload is past the limit of {limit}. {allowed.remedy}")
    found = []
    for upload in sorted(uploads, key=lambda upload: (upload.name, upload.data)):
        parts = path_parts(upload.name) or ("upload",)
        named = len(parts) == 1  # A browser sends a folder as files named folder/file.
        if named or not any(map(_CLUTTER.match, parts[1:])):
            found.append(
                FoundFile(parts, partial(io.BytesIO, upload.data), len(upload.data), named)
            )
    paths = [source for source in sources if isinstance(source, Path)]
    found += {file.parts: file for path in paths for file in _on_disk(path, allowed)}.values()

    files: list[FoundFile] = []
    total = 0
    for outer in found:
        before, most = total, limits.most_unpacked(outer.size)
        is_zip = outer.suffix == ".zip" and not outer.compression
        for file in _members(outer, stack) if is_zip else [outer]:
            allowed.check("files", len(files) + 1)
            room = min(allowed.unpacked_bytes - total, most - (total - before))
            files.append(replace(file, size=_unpacked_size(file, room)))
            total += files[-1].size
            subject = outer.parts[-1] if len(found) == 1 else "The text"
            allowed.check("unpacked_bytes", total, subject)
            if total - before > most:
                raise InputError(
                    f"{outer.parts[-1]} unpacks to over {most // 10**6:,} MB, more than "
                    f"{limits.MAX_COMPRESSION} times its size, which text does not. If that is "
                    "right, unpack it yourself."
                )
    levels = zip(*{file.parts[:-1] for file in files}, strict=False)
    shared = len(list(takewhile(lambda names: len(set(names)) == 1, levels)))
    files = [replace(file, parts=file.parts[shared:]) for file in files]
    return sorted(files, key=lambda file: file.parts)


def path_parts(path: str) -> tuple[str, ...]:
    """The folders and the name in a path of any system."""
    readable = path.encode(errors="replace").decode()
    return tuple(part for part in re.split(r"[/\\]", readable) if part not in ("", ".", ".."))


def _on_disk(path: Path, allowed: limits.TextLimits) -> Iterator[FoundFile]:
    def file(path: Path, named: bool) -> FoundFile:
        parts = path_parts(os.path.abspath(path))
        return FoundFile(parts, lambda: path.open("rb"), path.stat().st_size, named)

    def refuse(error: OSError) -> None:
        raise error

    with _naming_damage(str(path)):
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
            folders[:] = [name for name in folders if not _CLUTTER.match(name)]
            allowed.check("files", seen := seen + len(names))
            inside = [Path(folder, name) for name in names if not _CLUTTER.match(name)]
            yield from (file(path, named=False) for path in inside if path.is_file())


def _members(outer: FoundFile, stack: ExitStack) -> Iterator[FoundFile]:
    with _naming_damage(outer.parts[-1]):
        archive = stack.enter_context(zipfile.ZipFile(stack.enter_context(outer.open_raw())))
    folder = (*outer.parts[:-1], os.path.splitext(outer.parts[-1])[0])
    for member in archive.infolist():
        parts = path_parts(member.filename)
        if not parts or member.is_dir() or any(map(_CLUTTER.match, parts)):
            continue
        if member.header_offset < 0:
            raise InputError(f"{outer.parts[-1]} is damaged. Save or download it again.")
        if member.flag_bits & 1:
            raise InputError(f"{outer.parts[-1]} needs a password. Unpack it, and give the files.")
        yield FoundFile(
            folder + parts, partial(archive.open, member), member.file_size, named=False
        )


def _unpacked_size(file: FoundFile, room: int) -> int:
    """Measured before any of it is kept. Counting stops as soon as it passes `room`."""
    file = replace(file, parts=file.parts[-1:])
    size = 0 if file.compression else file.size
    if file.compression:
        with file.open() as stream:
            while size <= room and (chunk := stream.read(1 << 20)):
                size += len(chunk)
    if file.suffix == ".xlsx" and size <= room:
        with file.open() as stream, zipfile.ZipFile(stream) as workbook:
            size = sum(member.file_size for member in workbook.infolist())
    return size


@contextmanager
def _naming_damage(name: str) -> Iterator[None]:
    try:
        yield
    except PermissionError as error:
        raise InputError(f"There is no permission to read {name}, or a file in it.") from error
    except (*DAMAGE, UnicodeDecodeError, OverflowError) as error:
        raise InputError(
            f"{name} is damaged, cut off, or not the kind of file that its name says "
            f"({error}). Save or download it again."
        ) from error
