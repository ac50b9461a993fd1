"""Read a matrix from `.npy` or `.npz`, with its words from an array or a list beside it."""

import io
import os
import re
import zipfile
from collections.abc import Callable, Iterable
from pathlib import Path, PurePosixPath
from typing import IO, Any

from w2v_core.arguments import as_words
from w2v_core.errors import InputError, listed, quoted
from w2v_core.files.arrays import NPY_START, ArrayHeader, read_array, read_npy_header
from w2v_core.files.streams import (
    PathOrUpload,
    Upload,
    as_zip,
    blocks_of,
    first_bytes,
    member_names,
    name_of,
    open_member,
    unpacked,
)
from w2v_core.io.tables.column_types import COUNT_NAMES
from w2v_core.io.vectors.builder import Request, VectorsBuilder
from w2v_core.io.vectors.row_words import RowWords, check_length, encoded, parse_word_list
from w2v_core.limits import MAX_WORD_BYTES
from w2v_core.vectors import Vectors

GivenWords = PathOrUpload | Iterable[Any] | None

_WORDS = "words|vocab|vocabulary|tokens|keys|ids"
_MATRIX = "vectors?|embeddings?|matrix"
_ENDING = r"(\.(txt|json|csv|tsv|npy))?"
_PICKLED = (
    "It holds Python objects, which are stored as a pickle, and opening one can run any code. Save "
    "the words as strings and the vectors as numbers: np.savez(path, words=np.array(words, str), "
    "vectors=matrix)"
)
_NO_WORDS = (
    "It is a NumPy array, which has no words. List them one a line in vocab.txt, beside it or in "
    "one zip with it. In Python, load_vectors also takes them as words=."
)


def words_beside(file: PathOrUpload) -> Path | None:
    """The list of words in the folder of a `.npy` or `.npz` file."""
    if isinstance(file, Upload) or not re.search(r"(?i)\.np[yz](\.\w+)?$", name_of(file)):
        return None
    path = Path(os.path.expanduser(file))
    names = [other.name for other in path.parent.iterdir() if other.is_file()]
    return path.parent / name if (name := _list_for(path.name, names)) else None


def read(
    stream: IO[bytes], file: PathOrUpload, words: GivenWords, request: Request
) -> Vectors | None:
    """A `.npy`, a `.npz`, or a zip of a `.npy` and its words. None for any other stream."""
    if archive := as_zip(stream):
        holds_arrays = any(name.lower().endswith(".npy") for name in member_names(archive))
        return _read_archive(archive, file, words, request) if holds_arrays else None
    content = unpacked(stream)
    if first_bytes(content, len(NPY_START)) != NPY_START:
        return None
    return _read_matrix(content, request, lambda n: _from_outside(file, words, n, request))


def _read_archive(
    archive: zipfile.ZipFile, file: PathOrUpload, words: GivenWords, request: Request
) -> Vectors:
    """The one matrix of a zip, with the given `words`, or else those in the zip or beside it."""
    names = member_names(archive)
    headers = {
        name: read_npy_header(open_member(archive, name))
        for name in names
        if name.lower().endswith(".npy")
    }
    matrices = [name for name, header in headers.items() if len(header.shape) == 2]
    matrix = _one_of([name for name in matrices if headers[name].dtype.kind in "fiu"], _MATRIX)
    if matrix is None:
        if any(header.dtype.hasobject for header in headers.values()):
            raise InputError(_PICKLED)
        raise InputError(f"None of {listed(names)} is a matrix with a row for each word. Add one.")
    n_rows = headers[matrix].shape[0]
    texts = [name for name in names if name not in headers or headers[name].dtype.kind in "USO"]
    ids = [name for name in headers if _is_named(name, _WORDS) and name not in texts]
    listing = None if words is not None else _one_of(texts or ids, _WORDS)
    counting = [
        name
        for name, header in headers.items()
        if _is_named(name, "|".join(COUNT_NAMES)) and header.shape == (n_rows,)
        if header.dtype.kind in "iu"
    ][:1]

    def find_words(n_rows: int) -> RowWords:
        if listing:
            found = _from_stream(open_member(archive, listing), listing, n_rows, request)
        else:
            found = _from_outside(file, words, n_rows, request)
        for name in counting:
            member = open_member(archive, name)
            found = found._replace(counts=encoded(read_array(member, read_npy_header(member))))
        unused = [name for name in names if name not in (matrix, listing, *counting)]
        return found._replace(
            notes=[*found.notes, *[f"Left out: {listed(unused)}."] * bool(unused)]
        )

    return _read_matrix(open_member(archive, matrix), request, find_words)


def _read_matrix(
    stream: IO[bytes], request: Request, find_words: Callable[[int], RowWords]
) -> Vectors:
    header = read_npy_header(stream)
    if header.dtype.hasobject:
        raise InputError(_PICKLED)
    if len(header.shape) != 2 or header.dtype.kind not in "fiu":
        raise InputError(
            f"It is an array of {header.dtype.name} with the shape {header.shape}. Give a matrix "
            "of numbers, with a row for each word."
        )
    n_rows, dim = header.shape
    builder = VectorsBuilder(dim, n_rows, request)
    kept = min(n_rows, request.first or n_rows)
    if not header.by_columns:
        header = header._replace(shape=(kept, dim))
    if n_rows > request.limits.words:  # The words are read whole, to be counted.
        raise InputError(f"It has over {request.limits.words:,} rows. Save a part of it.")
    request.limits.check(*header.shape)
    request.limits.check_size(header.n_bytes)
    found = find_words(n_rows)
    builder.notes += found.notes
    matrix = read_array(stream, header, request.mmap, request.report)
    builder.add_matrix(found.words[:kept], matrix[:kept], found.counts[:kept])
    return builder.finish()


def _from_outside(file: PathOrUpload, words: GivenWords, n_rows: int, request: Request) -> RowWords:
    words = words_beside(file) if words is None else words
    if words is None:
        raise InputError(_NO_WORDS)
    if isinstance(words, Upload):
        return _from_stream(io.BytesIO(words.data), words.name, n_rows, request)
    if not isinstance(words, str | os.PathLike):
        return check_length(RowWords(encoded(as_words(words))), "The list", n_rows)
    if not os.path.isfile(path := os.path.expanduser(words)):
        raise InputError(f"There is no file {words}. Check the name and the folder.")
    with open(path, "rb") as stream:
        return _from_stream(unpacked(stream), name_of(words), n_rows, request)


def _from_stream(stream: IO[bytes], name: str, n_rows: int, request: Request) -> RowWords:
    """An array of words or ids, or a file of text that lists them."""
    most = min(n_rows * 4 * MAX_WORD_BYTES + 1000, request.limits.word_bytes)
    too_large = InputError(f"{quoted(name)} is too large to be the words of {n_rows:,} rows.")
    if first_bytes(stream, len(NPY_START)) == NPY_START:
        header = _words_header(stream, name)
        if header.n_bytes > 4 * most or header.shape[0] > request.limits.words:
            raise too_large
        return check_length(RowWords(encoded(read_array(stream, header))), quoted(name), n_rows)
    data = bytearray()
    for block in blocks_of(stream, request.limits):
        data += block
        if len(data) > most:
            raise too_large
    found = parse_word_list(bytes(data), quoted(name), n_rows)
    return found._replace(notes=[f"The words are from {quoted(name)}.", *found.notes])


def _words_header(stream: IO[bytes], name: str) -> ArrayHeader:
    header = read_npy_header(stream)
    if header.dtype.hasobject:
        raise InputError(_PICKLED)
    if len(header.shape) != 1 or header.dtype.kind not in "USiu" or not header.dtype.itemsize:
        raise InputError(f"{quoted(name)} is not a list of words or ids. Give one.")
    return header


def _list_for(matrix: str, names: list[str]) -> str | None:
    """For glove.npy: glove.vocab or glove_words.txt; or else vocab.txt; or else glove.txt."""
    stem = re.escape(re.sub(rf"(?i)(?<=.)([._-]({_MATRIX}))?\.np[yz](\.\w+)?$", "", matrix))
    for pattern in (
        rf"{stem}([._-]({_MATRIX}))?[._-]({_WORDS}){_ENDING}",
        rf"({_WORDS}){_ENDING}",
        rf"{stem}([._-]({_MATRIX}))?\.(txt|json)",
    ):
        fitting = sorted(name for name in names if re.fullmatch(pattern, name, re.IGNORECASE))
        if len(fitting) > 1:
            raise InputError(f"Its words may be in any of {listed(fitting)}. Keep one beside it.")
        if fitting and fitting != [matrix]:
            return fitting[0]
    return None


def _one_of(members: list[str], usual: str) -> str | None:
    """The only member, or the only one with a usual name."""
    named = [name for name in members if _is_named(name, usual)]
    if len(members) > 1 and len(named) != 1:
        role = usual.split("|")[0].rstrip("?")
        raise InputError(
            f"Its {role} may be any of {listed(members)}. Name one, and no other, {role}."
        )
    return next(iter(named or members), None)


def _is_named(member: str, names: str) -> bool:
    return bool(re.fullmatch(names, PurePosixPath(member).stem, re.IGNORECASE))
