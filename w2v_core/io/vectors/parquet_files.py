"""Read vectors from Parquet: a column for each dimension, or each vector as a list in one cell."""

from collections.abc import Iterator
from typing import IO, Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from w2v_core.errors import InputError, listed
from w2v_core.files.worker import Source
from w2v_core.io.tables import column_types
from w2v_core.io.tables.column_types import COUNT_NAMES, Column
from w2v_core.io.vectors.builder import Request, VectorsBuilder, too_long
from w2v_core.io.vectors.row_words import encoded
from w2v_core.io.vectors.table_layout import ColumnRoles, roles_of
from w2v_core.limits import LOCAL_VECTORS, MAX_DIM, MAX_WORD_BYTES
from w2v_core.vectors import Vectors

_LIST_NAMES = ("vector", "vectors", "embedding", "embeddings")
_ROWS_AT_ONCE = 1_000
_SAMPLE_ROWS = 24


def read(stream: IO[bytes], request: Request) -> Vectors:
    """The vectors of a Parquet file."""
    try:
        return _read_table(_opened(stream), request)
    except (pa.ArrowException, UnicodeError) as error:
        raise EOFError(str(error)[:100]) from error


def rehearse(source: Source) -> Iterator[float]:
    """Unpack every batch and keep none. files/worker.py runs this, for an upload.

    A few bytes can stand for a billion cells, and nothing inside a process can stop them.
    """
    file, done = _opened(pa.BufferReader(source.data)), 0
    for batch in file.iter_batches(_ROWS_AT_ONCE, use_threads=False):
        source.spend(len(batch) * batch.num_columns)
        source.spend(sum(cells.nbytes for cells in batch if _is_list_of_numbers(cells.type)) // 8)
        yield (done := done + len(batch)) / max(done, file.metadata.num_rows, 1)


def _opened(stream: Any) -> Any:
    """Strings are read as dictionaries, so that one which is repeated takes its room only once."""
    metadata = pq.read_metadata(stream)
    if metadata.num_columns > 2 * MAX_DIM:
        LOCAL_VECTORS.check(0, metadata.num_columns)
    leaves = (metadata.schema.column(at) for at in range(metadata.num_columns))
    texts = [leaf.path for leaf in leaves if leaf.physical_type == "BYTE_ARRAY"]
    return pq.ParquetFile(stream, metadata=metadata, read_dictionary=texts, pre_buffer=False)


def _read_table(file: Any, request: Request) -> Vectors:
    names = file.schema_arrow.names
    if len(set(names)) < len(names):
        raise InputError("Two of its columns have one name. Give each its own.")
    sample = next(file.iter_batches(_SAMPLE_ROWS, use_threads=False), None)
    if sample is None:
        raise InputError("It holds no vectors. Choose another file.")
    columns = [Column(at, _title(name), _stand_ins(sample[at])) for at, name in enumerate(names)]
    lists = [column for column in columns if _is_list_of_numbers(sample[column.place].type)]
    roles, notes = _roles_with_list(columns, lists) if lists else roles_of(columns)
    dim = sample[roles.dims[0]].value_lengths()[0].as_py() or 0 if lists else len(roles.dims)
    builder = VectorsBuilder(dim, file.metadata.num_rows, request)
    builder.notes += notes
    used = [names[at] for at in (roles.word, *roles.dims, roles.count) if at is not None]
    for batch in _batches(file, used, builder):
        places = range(builder.seen + 1, builder.seen + len(batch) + 1)
        words = _words(batch[used[0]], places)
        numbers = [batch[name] for name in used[1 : 1 + len(roles.dims)]]
        rows = _from_lists(numbers[0], dim, places) if lists else _from_columns(numbers, used[1:])
        counts = [] if roles.count is None else encoded(batch[used[-1]].to_pylist())
        builder.add(words, rows, "row", places, counts)
        request.report()
    return builder.finish()


def _batches(file: Any, names: list[str], builder: VectorsBuilder) -> Iterator[Any]:
    for batch in file.iter_batches(_ROWS_AT_ONCE, columns=names, use_threads=False):
        if len(batch):
            yield batch.slice(0, builder.wanted)
        if builder.wanted == 0:
            return


def _title(name: str) -> str:
    """pandas makes up a name for an index that has none."""
    return "" if name.startswith("__index_level_") else name


def _stand_ins(cells: Any) -> tuple[str, ...]:
    """Cells as a CSV would show them, so that its rules apply. Here the type is known, though."""
    if pa.types.is_integer(cells.type):
        return tuple(str(cell) for cell in cells.to_pylist() if cell is not None)
    if _is_number(cells.type):
        return ("0.5",) * len(cells)
    return ("text",) * len(cells) if pa.types.is_dictionary(cells.type) else ()


def _is_number(kind: Any) -> bool:
    return pa.types.is_floating(kind) or pa.types.is_integer(kind)


def _is_list_of_numbers(kind: Any) -> bool:
    is_list = isinstance(kind, pa.ListType | pa.LargeListType | pa.FixedSizeListType)
    return is_list and _is_number(kind.value_type)


def _roles_with_list(columns: list[Column], lists: list[Column]) -> tuple[ColumnRoles, list[str]]:
    vector, *others = [column for column in lists if column.is_named(_LIST_NAMES)] or lists
    if others:
        raise InputError(
            f"Its vectors may be in {vector} or in {others[0]}. Name that column, and no other, "
            "vector."
        )
    rest = [column for column in column_types.without(columns, lists) if column.cells]
    word = column_types.word_column(rest) if rest else None
    if word is None or (word.is_numeric and (not word.name or word.is_named(COUNT_NAMES))):
        raise InputError("It holds vectors, but no column of words. Add one, named word.")
    count = next((column for column in rest if column.is_named(COUNT_NAMES)), None)
    roles = ColumnRoles(
        cells=len(columns),
        word=word.place,
        dims=[vector.place],
        count=count.place if count else None,
    )
    return roles, column_types.left_out(columns, [word, vector, count])


def _words(cells: Any, places: range) -> list[bytes]:
    if cells.null_count:
        place = places[cells.is_null().to_pylist().index(True)]
        raise InputError(f"At row {place}, the word is missing. Mend or remove that row.")
    if pa.types.is_integer(cells.type):
        return encoded(cells.to_pylist())
    if not pa.types.is_dictionary(cells.type):
        raise InputError(f"Its words are of the type {cells.type}. Save them as strings.")
    lengths = pc.binary_length(cells.dictionary).take(cells.indices).to_numpy()
    if lengths.max() > MAX_WORD_BYTES:
        raise too_long("row", places[lengths.argmax()])
    return cells.dictionary_decode().cast(pa.large_binary()).to_pylist()


def _from_lists(cells: Any, dim: int, places: range) -> np.ndarray:
    lengths = cells.value_lengths().fill_null(0).to_numpy()
    if (wrong := np.flatnonzero(lengths != dim)).size:
        raise InputError(
            f"At row {places[wrong[0]]}, the vector has {lengths[wrong[0]]:,} numbers, and the "
            f"first has {dim:,}. Mend or remove that row."
        )
    return cells.flatten().to_numpy(zero_copy_only=False).reshape(-1, dim)


def _from_columns(columns: list[Any], names: list[str]) -> np.ndarray:
    """A missing number becomes NaN, which the builder refuses with its row."""
    kinds = zip(names, (cells.type for cells in columns), strict=False)
    if texts := [name for name, kind in kinds if not _is_number(kind)]:
        raise InputError(f"These dimensions do not hold numbers: {listed(texts)}. Convert them.")
    return np.column_stack([cells.to_numpy(zero_copy_only=False) for cells in columns])
