"""Open one path or upload as bytes, unpacking it on the way."""

import bz2
import codecs
import gzip
import io
import lzma
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import IO, Any

from w2v_core.arguments import shown
from w2v_core.errors import InputError
from w2v_core.limits import (
    FEWER_WORDS,
    LOCAL_VECTORS,
    MAX_LINE_BYTES,
    MAX_ZIP_MEMBERS,
    UPLOADED_VECTORS,
    VectorLimits,
)

DECOMPRESSORS: dict[str, Callable[[IO[bytes]], Any]] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
}
_FIRST_BYTES = {
    ".gz": rb"\x1f\x8b",
    ".bz2": rb"BZh[1-9](1AY&SY|\x17rE8P)",
    ".xz": rb"\xfd7zXZ\x00",
    ".zip": rb"PK\x03\x04",
}
ABOUT_THE_DATA = re.compile(r"\.|readme|license|meta\.json", re.IGNORECASE)  # starts of file names
BLOCK = 1 << 20
DAMAGE = (OSError, EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, NotImplementedError)


@dataclass(frozen=True)
class Upload:
    """A file that arrived as bytes."""

    name: str
    data: bytes = field(repr=False)


PathOrUpload = str | os.PathLike[str] | Upload


def check_file(file: object) -> None:
    """Refuse what can be neither a path nor an upload."""
    with suppress(TypeError, UnicodeError):
        if isinstance(file, Upload) or (
            isinstance(file, str | os.PathLike) and b"\0" not in os.fsencode(file)
        ):
            return
    raise InputError(f"Give the path of a file, not {shown(file)}.")


def name_of(file: PathOrUpload) -> str:
    """The file's name, without its folder."""
    return file.name if isinstance(file, Upload) else Path(file).name or str(file)


def vector_limits_for(file: PathOrUpload) -> VectorLimits:
    """An upload shares a server with others, so it gets lower limits than a local file."""
    return UPLOADED_VECTORS if isinstance(file, Upload) else LOCAL_VECTORS


@contextmanager
def open_bytes(file: PathOrUpload) -> Iterator[IO[bytes]]:
    """The file's bytes. Whatever goes wrong in the block becomes a message that names the file."""
    try:
        if isinstance(file, Upload):
            yield io.BytesIO(file.data)
        elif os.path.isdir(path := os.path.expanduser(file)):
            raise InputError("It is a folder. Name a file inside it.")
        else:
            with open(path, "rb") as stream:
                if not stream.seekable():
                    raise InputError("It is a pipe. Save its contents as a file first.")
                yield stream
    except InputError as error:
        raise InputError(f"Cannot open {name_of(file)}. {error}") from error
    except FileNotFoundError as error:
        raise InputError(f"There is no file {file}. Check the name and the folder.") from error
    except PermissionError as error:
        raise InputError(f"Cannot open {file}: permission denied. Check its owner.") from error
    except MemoryError as error:
        raise InputError(f"{name_of(file)} does not fit in memory. {FEWER_WORDS}") from error
    except DAMAGE as error:
        raise InputError(
            f"Cannot open {name_of(file)}. It is damaged or cut off ({error}). Get a fresh copy."
        ) from error


def unpacked(stream: IO[bytes]) -> IO[bytes]:
    """The contents of a plain, .gz, .bz2, .xz or one-file .zip stream."""
    if archive := as_zip(stream):
        return open_member(archive, _only_name(archive))
    compression = compression_of(first_bytes(stream, 10))
    return DECOMPRESSORS[compression](stream) if compression else stream


def blocks_of(stream: IO[bytes], limits: VectorLimits) -> Iterator[bytes]:
    """A stream a block at a time, within the limit on size, and without a byte-order mark."""
    size = 0
    while block := stream.read(BLOCK):
        limits.check_size(size + len(block))
        yield block if size else block.removeprefix(codecs.BOM_UTF8)
        size += len(block)


def whole_lines(blocks: Iterable[bytes]) -> Iterator[list[bytes]]:
    """For each block, the lines that end in it."""
    rest = b""
    for block in blocks:
        *lines, rest = (rest + block).split(b"\n")
        yield lines
        if len(rest) > MAX_LINE_BYTES:
            raise InputError(
                f"A line is longer than {MAX_LINE_BYTES:,} bytes. Put each word on its own line."
            )
    yield [rest]


def compression_of(head: bytes) -> str:
    """The ending that goes with a file's first ten bytes, if it is packed."""
    return next((ending for ending, start in _FIRST_BYTES.items() if re.match(start, head)), "")


def as_zip(stream: IO[bytes]) -> zipfile.ZipFile | None:
    """The stream as a zip archive, if it is one."""
    if compression_of(first_bytes(stream, 10)) != ".zip":
        return None
    try:
        archive = zipfile.ZipFile(stream)
    except ValueError as error:
        raise zipfile.BadZipFile(error) from error
    if len(archive.infolist()) > MAX_ZIP_MEMBERS:
        raise InputError(f"It holds more than {MAX_ZIP_MEMBERS:,} files. Unzip it and open one.")
    if any(member.flag_bits & 1 for member in archive.infolist()):
        raise InputError("It is locked with a password. Unzip it first.")
    if any(member.header_offset < 0 for member in archive.infolist()):
        raise zipfile.BadZipFile("a part starts before the file does")
    return archive


def member_names(archive: zipfile.ZipFile) -> list[str]:
    """The files of an archive, without hidden ones and the likes of a README."""
    names = [name for name in archive.namelist() if not name.endswith("/")]
    return [name for name in names if not ABOUT_THE_DATA.match(PurePosixPath(name).name)]


def open_member(archive: zipfile.ZipFile, name: str) -> IO[bytes]:
    """One file of an archive, if it is stored or deflated."""
    if archive.getinfo(name).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError("It is zipped in an unusual way. Unzip it first.")
    try:
        return archive.open(name)
    except ValueError as error:
        raise zipfile.BadZipFile(error) from error


def _only_name(archive: zipfile.ZipFile) -> str:
    names = member_names(archive)
    if "[Content_Types].xml" in names:
        raise InputError("It is an Excel or Word file. Save it as CSV (UTF-8) and open that.")
    if any(name.endswith(".pkl") for name in names):
        raise InputError("It is a PyTorch archive, which is a pickle. Save the matrix as .npy.")
    if len(names) != 1:
        raise InputError(
            f"It holds {len(names)} files ({', '.join(names[:5])}). Unzip it and open one."
        )
    return names[0]


def first_bytes(stream: IO[bytes], size: int) -> bytes:
    """The first bytes of a file, which is left at its start."""
    stream.seek(0)
    head = stream.read(size)
    stream.seek(0)
    return head
