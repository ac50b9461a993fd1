"""Parquet. A few bytes can stand for a billion cells, so files/worker.py runs this."""

from collections.abc import Iterator
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from w2v_core.errors import InputError, listed
from w2v_core.files.worker import Source
from w2v_core.io.tables.rows import BATCH, Rows, cell_text

_BATCH_BYTES = 500_000


def read_parquet(source: Source) -> Iterator[Rows | float]:
    """Nested columns are named as in JSON: user.name. Those of bytes are not read."""
    if source.data.endswith(b"PARE"):
        raise InputError("is encrypted. Save a copy that is not, and give that.")
    file = pq.ParquetFile(pa.BufferReader(source.data), page_checksum_verification=True)
    source.spend(file.metadata.num_rows * file.metadata.num_columns)
    groups = map(file.metadata.row_group, range(file.num_row_groups))
    size = sum(group.total_byte_size for group in groups)
    done, at_once = 0, min(BATCH, 1 + _BATCH_BYTES * file.metadata.num_rows // (size or 1))
    for batch in file.iter_batches(at_once, use_threads=False):
        table = pa.Table.from_batches([batch])
        while any(map(pa.types.is_struct, table.schema.types)):
            table = table.flatten()
        names, columns, left_out = [], [], []
        for name, column in zip(table.column_names, table.columns, strict=True):
            if "binary" in str(column.type):
                left_out.append(name)
            else:
                names.append(name)
                columns.append(_texts(column))
        notes = [f"Left out columns of bytes: {listed(left_out)}."] * bool(left_out)
        yield Rows(
            sheet="", names=names, rows=list(map(list, zip(*columns, strict=True))), notes=notes
        )
        yield (done := done + len(batch)) / file.metadata.num_rows


def _texts(column: pa.ChunkedArray) -> list[str]:
    if pa.types.is_timestamp(column.type):  # As objects, they would load pandas.
        times = pc.cast(column, pa.string()).to_pylist()
        return [(time or "")[:19].removesuffix(" 00:00:00") for time in times]
    return list(map(_text, column.to_pylist()))


def _text(value: Any) -> str:
    """A list is a sentence if it holds words, and a line for each item if it holds more."""
    if isinstance(value, dict | list | tuple):
        texts = list(map(_text, value.values() if isinstance(value, dict) else value))
        return ("\n" if any(" " in text for text in texts) else " ").join(texts)
    return "" if value is None or value != value else cell_text(value)
