"""Any table as CSV that opens right in Excel, guarded against formula injection."""

import codecs
import csv
import io
import re
from collections.abc import Iterable
from numbers import Real
from typing import IO, Any

import numpy as np

# Leading apostrophes count too, so that taking one off always gives the original text back.
_FORMULA = re.compile(r"['\s]*[-=+@－＝＋＠\t\r]")


def table_to_csv(table: Any) -> bytes:
    """CSV of a DataFrame, a {column: values} mapping or a list of row dicts.

    Row labels become the first column unless they are mere row numbers.
    """
    import pandas as pd

    frame = pd.DataFrame(table)
    if any(frame.index.names) or not pd.api.types.is_integer_dtype(frame.index):
        labels = [name or "" for name in frame.index.names]
        frame = frame.reset_index(names=labels, allow_duplicates=True)
    columns = [
        [None if gap else value for value, gap in zip(column.array, column.isna(), strict=True)]
        for _, column in frame.items()
    ]
    stream = io.BytesIO()
    write_csv(stream, frame.columns, (map(_cell, row) for row in zip(*columns, strict=True)))
    return stream.getvalue()


def write_csv(stream: IO[bytes], header: Iterable[Any], rows: Iterable[Iterable[Any]]) -> None:
    """Write rows whose text is guarded already. A byte-order mark tells Excel that it is UTF-8."""
    text = codecs.getwriter("utf-8-sig")(stream, "backslashreplace")
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(map(_cell, header))
    writer.writerows(rows)


def guard(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    return "'" + text if _FORMULA.match(text) else text


def unguard(text: str) -> str:
    """Undo `guard`."""
    return text[1:] if text.startswith("'") and _FORMULA.match(text, 1) else text


def _cell(value: Any) -> Any:
    if value is None:
        return ""
    if isinstance(value, Real) and np.isfinite(float(value)):
        return value
    return guard(str(value))
