"""Arrays of numbers from a stream: read into memory, or memory-mapped.

A mapped array stays on disk. The system reads its pages when they are used, and drops them when it
is short of memory. Numbers that do not lie in a plain file as one array (they are packed, or text,
or have words between them) are first written to a temporary file, which goes with the array.
"""

import io
import math
import tempfile
import weakref
from collections.abc import Callable
from tokenize import TokenError
from typing import IO, NamedTuple

import numpy as np
from numpy.lib import format as npy

from w2v_core.errors import InputError
from w2v_core.files.streams import BLOCK

NPY_START = npy.MAGIC_PREFIX


class ArrayHeader(NamedTuple):
    shape: tuple[int, ...]
    by_columns: bool
    dtype: np.dtype

    @property
    def n_bytes(self) -> int:
        return math.prod(self.shape) * self.dtype.itemsize


class GrowingArray:
    """Bytes are added as they arrive, so memory never follows what a header only promises."""

    def __init__(self, mmap: bool) -> None:
        self._memory, self._file = bytearray(), tempfile.TemporaryFile() if mmap else None  # noqa: SIM115
        if self._file:
            weakref.finalize(self, self._file.close)

    def add(self, data: bytes) -> None:
        if self._file is None:
            self._memory += data
            return
        try:
            self._file.write(data)
            self._file.flush()
        except OSError as error:
            raise InputError(
                f"Mapping it needs room in {tempfile.gettempdir()} ({error.strerror}). Make room, "
                "or name another folder in the variable TMPDIR."
            ) from error

    def finish(self, dtype: np.dtype | type) -> np.ndarray:
        """All that was added, in one dimension."""
        if self._file and self._file.tell():
            return np.memmap(self._file, dtype, "r")
        return np.frombuffer(self._memory, dtype)


def read_npy_header(stream: IO[bytes]) -> ArrayHeader:
    """The start of a `.npy` file. The stream is left at the first number."""
    try:
        is_first_version = npy.read_magic(stream) == (1, 0)
        read = npy.read_array_header_1_0 if is_first_version else npy.read_array_header_2_0
        header = ArrayHeader(*read(_Bounded(stream)))
    except (ValueError, TypeError, SyntaxError, TokenError, RecursionError) as error:
        raise EOFError("an array's header cannot be read") from error
    if any(size < 0 for size in header.shape):
        raise EOFError("an array's shape is negative")
    return header


def read_array(
    stream: IO[bytes],
    header: ArrayHeader,
    mmap: bool = False,
    report: Callable[[], object] = lambda: None,
) -> np.ndarray:
    """The array that comes next in a stream. `report` is called after each block."""
    if mmap and header.n_bytes and is_plain_file(stream):
        return map_array(stream, stream.tell(), header)
    growing, left = GrowingArray(mmap), header.n_bytes
    while left:
        if not (block := stream.read(min(BLOCK, left))):
            raise EOFError("it ends inside an array")
        growing.add(block)
        left -= len(block)
        report()
    return growing.finish(header.dtype).reshape(
        header.shape, order="F" if header.by_columns else "C"
    )


def map_array(file: IO[bytes], offset: int, header: ArrayHeader) -> np.ndarray:
    """The array at this place in a plain file, read-only."""
    if offset + header.n_bytes > file.seek(0, io.SEEK_END):
        raise EOFError("it ends inside an array")
    return np.memmap(
        file, header.dtype, "r", offset, header.shape, "F" if header.by_columns else "C"
    )


def is_plain_file(stream: object) -> bool:
    """Whether its bytes lie on disk as they are read."""
    return isinstance(stream, io.BufferedReader)


class _Bounded(NamedTuple):
    """numpy would read a header of any stated length, before it refuses one as too long."""

    stream: IO[bytes]

    def read(self, size: int = 0, /) -> bytes:
        return self.stream.read(size) if size <= BLOCK else b""
