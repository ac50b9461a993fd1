"""Writing a document filter from what a visitor picks in a column."""

from collections.abc import Sequence

import numpy as np

from w2v_app.links import MAX_TEXT
from w2v_core.errors import InputError
from w2v_core.text.columns import Columns, Value, fold, matching


def between(name: str, low: float, high: float, values: Sequence[float]) -> str:
    """`year>=1850 and year<=1900`, without a bound that leaves nothing out."""
    bounds = [(">=", low)] * (low > min(values)) + [("<=", high)] * (high < max(values))
    return joined(
        *(f"{name}{sign}{np.format_float_positional(bound, trim='-')}" for sign, bound in bounds)
    )


def one_of(columns: Columns, name: str, chosen: Sequence[Value]) -> str:
    """`party=Whig|Federalist`. Values that would be read as something else are refused."""
    if not chosen:
        return ""
    condition, wanted = f"{name}={'|'.join(map(str, chosen))}", set(map(fold, chosen))
    meant = [value is not None and fold(value) in wanted for value in columns[name]]
    try:
        if matching(columns, condition).tolist() == meant:
            return condition
    except InputError:
        pass
    raise InputError(
        f"{condition[:80]} cannot be written as a filter, where <, >, = and | have meanings of "
        "their own. Filter by another column, or take those signs out of this one."
    )


def joined(*conditions: str) -> str:
    """A filter for the documents that meet every condition. It must fit in a link."""
    condition = " and ".join(filter(None, conditions))
    if len(condition) > MAX_TEXT:
        raise InputError(
            f"The filter would be longer than {MAX_TEXT} characters. Choose fewer values."
        )
    return condition
