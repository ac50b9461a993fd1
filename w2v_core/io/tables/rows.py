"""Rows of text, as the readers of workbooks and of Parquet give them."""

import datetime
from typing import Any, TypedDict

BATCH = 500  # rows


class Rows(TypedDict):
    """Some rows of a table."""

    sheet: str
    names: list[str]  # of the columns, if the format says; otherwise one of the rows may
    rows: list[list[str]]
    notes: list[str]


def cell_text(value: Any) -> str:
    """A cell as a CSV file would have it."""
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)
