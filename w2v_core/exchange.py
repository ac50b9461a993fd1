"""Words and a matrix, to and from pandas and gensim. Each is imported only when it is asked for.

What goes out is a read-only view of the matrix: nothing is copied, and nothing can change it.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from w2v_core.errors import InputError, listed, quoted
from w2v_core.threads import IMPORTING

_FRAME = "Give the words as the index, and only dimensions as columns: frame.set_index('word')."


class Parts(NamedTuple):
    words: Sequence[Any]
    matrix: Any  # (V, D)
    counts: np.ndarray | None = None


def to_frame(words: Sequence[str], matrix: np.ndarray) -> Any:
    """A DataFrame with the index `word` and the columns d1, d2, …"""
    with IMPORTING:
        import pandas as pd

    columns = [f"d{number}" for number in range(1, matrix.shape[1] + 1)]
    return pd.DataFrame(_read_only(matrix), pd.Index(words, name="word"), columns, copy=False)


def from_frame(frame: Any) -> Parts:
    """The index gives the words. The columns are dimensions, or one column holds a list a word."""
    if not hasattr(frame, "iloc"):
        raise InputError(f"Give a pandas DataFrame, not {type(frame).__name__}.")
    frame = frame.to_frame() if frame.ndim == 1 else frame
    if frame.index.name is None and frame.index.dtype.kind in "iu":
        raise InputError(
            f"The DataFrame's index may only number its rows. {_FRAME} If these numbers are the "
            "ids of items, name the index: frame.rename_axis('id')."
        )
    counts = None
    if "count" in list(frame.columns):
        counts, frame = frame["count"].to_numpy(), frame.drop(columns="count")
    kinds = {dtype.kind for dtype in frame.dtypes}
    if kinds == {"O"} and frame.shape[1] == 1:
        return Parts(frame.index.tolist(), frame.iloc[:, 0].tolist(), counts)
    fitting = "f" if "f" in kinds else "iu"  # Whole numbers among fractions are ids or labels.
    if others := [str(name) for name, dtype in frame.dtypes.items() if dtype.kind not in fitting]:
        raise InputError(f"These columns do not hold dimensions: {listed(others)}. {_FRAME}")
    return Parts(frame.index.tolist(), frame.to_numpy(), counts)


def to_gensim(words: Sequence[str], matrix: np.ndarray, counts: np.ndarray | None) -> Any:
    """gensim's KeyedVectors."""
    with IMPORTING:
        from gensim.models import KeyedVectors

    keyed = KeyedVectors(matrix.shape[1], dtype=matrix.dtype)
    keyed.index_to_key, keyed.vectors = list(words), _read_only(matrix)
    keyed.key_to_index = {word: row for row, word in enumerate(words)}
    if counts is not None:
        keyed.expandos["count"] = counts.copy()
    return keyed


def from_gensim(keyed: Any) -> Parts:
    """The keys, vectors and counts of gensim's KeyedVectors."""
    if not hasattr(keyed, "index_to_key"):
        raise InputError(
            f"Give gensim's KeyedVectors, such as model.wv, not {quoted(type(keyed).__name__)}."
        )
    return Parts(keyed.index_to_key, keyed.vectors, keyed.expandos.get("count"))


def _read_only(matrix: np.ndarray) -> np.ndarray:
    view = matrix.view()
    view.flags.writeable = False
    return view
