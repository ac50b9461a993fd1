"""Read vectors from Parquet: a column for each dimension, or each vector as a list in one cell."""

from collections.abc import Iterator
from typing import IO, Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from w2v_core.errors import InputError, listed
from w2v_core.io.tables import column_types
from w2v_core.io.tables.column_types import COUNT_NAMES, Column
from w2v_core.io.vectors.builder import Request, VectorsBuilder, too_long
from w2v_core.io.vectors.row_words import encoded
from w2v_core.io.vectors.table_layout import ColumnRoles, roles_of
from w2v_core.limits import MAX_DIM, MAX_WORD_BYTES
from w2v_core.vectors import Vectors

_LIST_NAMES = ("vector", "vectors", "embedding", "embeddings")
_NUMBERS_AT_ONCE = 1_000_000
_SAMPLE_ROWS = 24


def read(stream: IO[bytes], request: Request) -> Vectors:
    """The vectors of a Parquet file."""
    try:
        metadata = pq.read_metadata(stream)
        _check_size(metadata, request)
        # As dictionaries, strings that are repeated take their room only once.
        leaves = (metadata.schema.column(at) for at in range(metadata.num_columns))
        texts = [leaf.path for leaf in leaves if leaf.physical_type == "BYTE_ARRAY"]
        file = pq.ParquetFile(stream, metadata=metadata, read_dictionary=texts, pre_buffer=False)
        return _read_table(file, request)
    except (pa.ArrowException, UnicodeError) as error:
        raise EOFError(str(error)[:100]) from error


def _check_size(metadata: Any, request: Request) -> None:
    """A few bytes can stand for a billion cells. Row groups that `first` spares do not count."""
    limits, rows, values, size = request.limits, 0, 0, 0
    if metadata.num_columns > 2 * MAX_DIM:
        limits.check(0, metadata.num_columns)
    for group in map(metadata.row_group, range(metadata.num_row_groups)):
        if request.first and rows >= request.first:
            break
        rows += group.num_rows
        size += group.total_byte_size
        values += max((group.column(at).num_values for at in range(group.num_columns)), default=0)
    limits.check_size(size)
    if values > rows:  # a list in a cell, whose length is not known yet
        limits.check(min(rows, request.first or rows), values // max(rows, 1))
        limits.check_size(values)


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
    size = min(_NUMBERS_AT_ONCE // (builder.dim + 100), builder.wanted or _NUMBERS_AT_ONCE)
    for batch in file.iter_batches(size, columns=names, use_threads=False):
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
