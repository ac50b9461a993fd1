"""Writing a document filter from what a visitor picks in a column."""

from collections.abc import Sequence

import numpy as np

from w2v_app.links import MAX_TEXT
from w2v_core.errors import InputError
from w2v_core.text.columns import Columns, Value, quote
from w2v_core.text.columns import one_of as equal_to


def between(name: str, low: float, high: float, values: Sequence[float]) -> str:
    """`year>=1850 and year<=1900`, without a bound that leaves nothing out."""
    bounds = [(">=", low)] * (low > min(values)) + [("<=", high)] * (high < max(values))
    return joined(
        *(quote(name) + sign + np.format_float_positional(at, trim="-") for sign, at in bounds)
    )


def one_of(columns: Columns, name: str, chosen: Sequence[Value]) -> str:
    """`party=Whig|Federalist`, or no condition if nothing is chosen."""
    return equal_to(name, chosen) if chosen else ""


def joined(*conditions: str) -> str:
    """A filter for the documents that meet every condition. It must fit in a link."""
    condition = " and ".join(filter(None, conditions))
    if len(condition) > MAX_TEXT:
        raise InputError(
            f"The filter would be longer than {MAX_TEXT} characters. Choose fewer values."
        )
    return condition
