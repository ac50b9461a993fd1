"""Named arrays inside a model file: plain `.npy` members, or int8 with a scale for each row."""

import math
import zipfile

import numpy as np
from numpy.lib import format as npy

from w2v_core.files.streams import BLOCK
from w2v_core.limits import MAX_VALUE


def quantize(table: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """(V, D) int8 and (V,) scales with table ≈ int8 · scale; each row's largest value is ±127."""
    scales = (np.abs(table).max(axis=1) / 127).astype(np.float32)
    return np.rint(table / np.where(scales > 0, scales, 1)[:, None]).astype(np.int8), scales


def is_sound(array: np.ndarray) -> bool:
    """False if the array holds NaN, or values so large that sums of them overflow."""
    return not array.size or -MAX_VALUE <= float(array.min()) <= float(array.max()) <= MAX_VALUE


def write_array(archive: zipfile.ZipFile, name: str, array: np.ndarray) -> None:
    """Add an array, little-endian and row by row whatever its layout in memory."""
    plain = np.asarray(array, array.dtype.newbyteorder("<"), order="C")
    with archive.open(zipfile.ZipInfo(name), "w", force_zip64=plain.nbytes > 1e9) as member:
        npy.write_array(member, plain, version=(1, 0), allow_pickle=False)


def read_array(archive: zipfile.ZipFile, name: str) -> np.ndarray:
    """Read an array of numbers, after checking that the bytes for its shape are really there."""
    with archive.open(name) as member:
        npy.read_magic(member)
        shape, by_columns, dtype = npy.read_array_header_1_0(member)
        size = math.prod(shape) * dtype.itemsize
        if by_columns or dtype.kind not in "biuf":
            raise ValueError(f"{name} is not a plain array of numbers")
        if size != archive.getinfo(name).file_size - member.tell():
            raise ValueError(f"{name} is not as long as its shape needs")
        data = bytearray()
        while block := member.read(BLOCK):
            data += block
    return np.frombuffer(data, dtype).reshape(shape)
