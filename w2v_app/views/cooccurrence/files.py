"""Matrices and vectors as CSV."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd
import streamlit as st

from w2v_app.views.cooccurrence.counting import Counted
from w2v_app.widgets import show
from w2v_core.io.spreadsheet import table_to_csv

WHOLE_UP_TO = 600  # words; beyond this, a square of mostly zeros is too large a file


def labeled_csv(values: np.ndarray, words: Sequence[str], columns: Sequence[str]) -> bytes:
    """A row a word, with the word first."""
    return table_to_csv(pd.DataFrame(values, pd.Index(words, name="word"), columns))


def offer_square(
    counted: Counted, rows: np.ndarray, name: str, values: Callable[[np.ndarray], np.ndarray]
) -> bool:
    """Offer `values(rows)`: of every word if they are few enough, which is returned."""
    size = len(counted.counts.words)
    whole = size <= WHOLE_UP_TO
    rows = np.arange(size) if whole else rows
    words = counted.words(rows)
    show.download(
        f"The {name} as CSV" if whole else "This slice as CSV",
        f"{name}.csv",
        lambda: labeled_csv(values(rows), words, words),
    )
    return whole


def offer_matrix(counted: Counted, rows: np.ndarray) -> None:
    matrix = counted.matrix
    with st.container(horizontal=True):
        if not offer_square(counted, rows, "matrix", lambda some: matrix[some][:, some].toarray()):
            every, words = counted.counts.words, counted.words(rows)
            show.download(
                "These columns for every word",
                "matrix-columns.csv",
                lambda: labeled_csv(matrix[:, rows].toarray(), every, words),
            )
