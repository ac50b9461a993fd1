"""The `.w2v` format: an uncompressed zip of JSON and `.npy` arrays, with no pickle.

    header.json       format, version, the names of the tables, and what model.py says of the model
    vocabulary.json   the words in row order, and the counts of those left out
    counts.npy        (V,)
    tables/NAME.npy   each of the model's arrays
    scales/NAME.npy   (V,) in a compact file, whose tables are int8

Every release must open the files of every earlier one. So a field may be added, with a default,
but none may be renamed or change its meaning. docs/vectors.md lists the fields.
"""

import io
import json
import struct
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from tokenize import TokenError
from typing import IO, Any

import numpy as np
from numpy.lib import format as npy

from w2v_core.errors import InputError, byte_size
from w2v_core.files.arrays import ArrayHeader, is_plain_file, map_array, read_array
from w2v_core.files.streams import as_zip
from w2v_core.limits import MAX_VALUE, VectorLimits
from w2v_core.settings import Tables
from w2v_core.text.vocabulary import Vocabulary

FORMAT = "word-vector-lab"
VERSION = 1
MAX_HEADER_BYTES = 16_000_000
UPGRADE = "Upgrade Word Vector Lab to open it."
_ENTRY_BYTES = 30  # a zip member's header, up to its name; it ends with two lengths
_PADDING = 0xD935  # the id of an extra field, as Android's zipalign has it

# Whatever a damaged header or array can raise on its way to becoming a Model.
_MALFORMED = (
    *(ValueError, LookupError, TypeError, AttributeError),
    *(RecursionError, OverflowError, SyntaxError, TokenError),
)


def write_model_file(
    stream: IO[bytes], header: dict[str, Any], vocabulary: Vocabulary, tables: Tables, compact: bool
) -> None:
    """Write the members, with no dates, so that one model always gives the same bytes."""
    header = {"format": FORMAT, "version": VERSION, **header}
    words = {"words": vocabulary.words, "left_out": {} if compact else vocabulary.left_out}
    with zipfile.ZipFile(stream, "w") as archive:
        _write_json(archive, "header.json", header, indent=1)
        _write_json(archive, "vocabulary.json", words, separators=",:")
        _write_array(archive, "counts.npy", vocabulary.counts)
        for name, table in sorted(tables.items()):
            if compact and table.ndim == 2 and table.dtype.kind == "f":
                table, scales = _quantize(table)
                _write_array(archive, f"scales/{name}.npy", scales)
            _write_array(archive, f"tables/{name}.npy", table)


def is_model_file(stream: IO[bytes]) -> bool:
    """Whether the stream is a zip with our header in it."""
    archive = as_zip(stream)
    return archive is not None and "header.json" in archive.namelist()


@contextmanager
def open_model_file(
    stream: IO[bytes], limits: VectorLimits
) -> Iterator[tuple[zipfile.ZipFile, dict[str, Any]]]:
    """The archive and its header. An error in the block is reported as damage to the file."""
    size = stream.seek(0, io.SEEK_END)
    if size > limits.unpacked:
        raise InputError(
            f"It is too large: the limit is {byte_size(limits.unpacked)}, and a model is read "
            "whole. Convert it to a vector file with w2v convert, and open that."
        )
    try:
        with zipfile.ZipFile(stream) as archive:
            header = _read_header(archive)
            # With nothing compressed and no parts that overlap, memory is bounded by file size.
            if sum(member.file_size for member in archive.infolist()) > size:
                raise ValueError("its parts are larger than the file")
            yield archive, header
    except InputError:
        raise
    except _MALFORMED as error:
        raise zipfile.BadZipFile(str(error)[:200]) from error


def read_vocabulary(archive: zipfile.ZipFile, dim: int, limits: VectorLimits) -> Vocabulary:
    """The words, unless there are too many for vectors of `dim` dimensions."""
    counts = _read_array(archive, "counts.npy")
    limits.check(len(counts), dim)
    words = _read_json(archive, "vocabulary.json", limits.word_bytes, 2 * limits.words)
    return Vocabulary(tuple(words["words"]), counts, words["left_out"])


def read_tables(
    archive: zipfile.ZipFile, names: list[str], limits: VectorLimits, mmap: bool
) -> Tables:
    """The arrays of these names, with int8 scaled back to floats."""
    most = (4 if "start" in names else 2) * limits.numbers  # input and output, and their start
    tables, room = {}, most
    for name in dict.fromkeys(names):
        table = _read_array(archive, f"tables/{name}.npy", mmap)
        if (room := room - table.size) < 0:
            raise InputError(
                f"It is too large: its tables hold more than {most:,} numbers. "
                "Train with fewer dimensions or a higher min count."
            )
        if f"scales/{name}.npy" in archive.namelist():
            scales = _read_array(archive, f"scales/{name}.npy")
            if scales.shape != table.shape[:1] or table.ndim != 2 or not is_bounded(scales):
                raise ValueError(f"the scales of {name} do not fit it")
            table = table * scales[:, None]
        tables[name] = table
    return tables


def is_bounded(array: np.ndarray) -> bool:
    """False if the array holds NaN, or values so large that sums of them overflow."""
    return not array.size or -MAX_VALUE <= float(array.min()) <= float(array.max()) <= MAX_VALUE


def _read_header(archive: zipfile.ZipFile) -> dict[str, Any]:
    repacked = InputError("It was unzipped and packed again. Use the .w2v file as it was saved.")
    if archive.getinfo("header.json").compress_type != zipfile.ZIP_STORED:
        raise repacked
    header = _read_json(archive, "header.json", MAX_HEADER_BYTES, 1_000_000)
    if header["format"] != FORMAT:
        raise InputError("It is another program's archive. Export its vectors as text.")
    if header["version"] > VERSION:
        raise InputError(
            f"It has format version {header['version']}, and this release reads up to {VERSION}. "
            + UPGRADE
        )
    if any(member.compress_type != zipfile.ZIP_STORED for member in archive.infolist()):
        raise repacked
    return header


def _write_json(archive: zipfile.ZipFile, name: str, value: Any, **layout: Any) -> None:
    archive.writestr(zipfile.ZipInfo(name), json.dumps(value, default=np.generic.item, **layout))


def _read_json(archive: zipfile.ZipFile, name: str, most_bytes: int, most_items: int) -> Any:
    if archive.getinfo(name).file_size <= most_bytes:
        text = archive.read(name)
        if sum(map(text.count, (b",", b"[", b"{"))) <= most_items:
            return json.loads(text)
    raise InputError(
        f"Its {name} is too large: the limit is {byte_size(most_bytes)} and {most_items:,} "
        "entries. Convert the model to a vector file with w2v convert, and open that."
    )


def _write_array(archive: zipfile.ZipFile, name: str, array: np.ndarray) -> None:
    """Add an array, little-endian and row by row whatever its layout in memory."""
    plain = np.asarray(array, array.dtype.newbyteorder("<"), order="C")
    entry, is_large = zipfile.ZipInfo(name), plain.nbytes > 1e9
    # An extra field of zeros aligns the numbers, so that they can be mapped where they lie.
    start = archive.start_dir + _ENTRY_BYTES + len(name.encode()) + 4 + 20 * is_large
    entry.extra = struct.pack("<2H", _PADDING, -start % 64) + bytes(-start % 64)
    with archive.open(entry, "w", force_zip64=is_large) as member:
        npy.write_array(member, plain, version=(1, 0), allow_pickle=False)


def _read_array(archive: zipfile.ZipFile, name: str, mmap: bool = False) -> np.ndarray:
    """Read an array of numbers, after checking that the bytes for its shape are really there."""
    with archive.open(name) as member:
        npy.read_magic(member)
        header = ArrayHeader(*npy.read_array_header_1_0(member))
        if header.by_columns or header.dtype.kind not in "biuf":
            raise ValueError(f"{name} is not a plain array of numbers")
        if header.n_bytes != archive.getinfo(name).file_size - member.tell():
            raise ValueError(f"{name} is not as long as its shape needs")
        if mmap and header.n_bytes and archive.fp and is_plain_file(archive.fp):
            archive.fp.seek(archive.getinfo(name).header_offset + _ENTRY_BYTES - 4)
            start = (
                sum(struct.unpack("<2H", archive.fp.read(4))) + archive.fp.tell() + member.tell()
            )
            if start % header.dtype.alignment == 0:  # Else each product would copy the table.
                return map_array(archive.fp, start, header)
        return read_array(member, header, mmap)


def _quantize(table: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Absmax quantization by row: table ≈ (V, D) int8 · (V,) scales, where scale = max|row|/127."""
    scales = (np.abs(table).max(axis=1) / 127).astype(np.float32)
    return np.rint(table / np.where(scales > 0, scales, 1)[:, None]).astype(np.int8), scales
