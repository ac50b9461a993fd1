"""The part of a large matrix that fits on screen: choosing its words, and saving it as CSV."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import streamlit as st
from scipy import sparse

from w2v_app.session import frame
from w2v_app.views.cooccurrence.counts import WeightedCounts
from w2v_app.widgets import controls, show, words
from w2v_app.widgets.default_words import is_function_word
from w2v_app.wording import plain
from w2v_core.io.spreadsheet import table_to_csv
from w2v_core.text.stop_words import function_words

ALL_SHOWN, MOST_SHOWN = 30, 60  # words
WHOLE_UP_TO = 600  # words; beyond this, a square of mostly zeros is too large a file


def choose_rows(weighted: WeightedCounts, usual: int = 20) -> np.ndarray:
    """Draw the choice of words, say so if they are only a slice, and return their rows."""
    size = len(weighted.counts.words)
    if size <= ALL_SHOWN:
        return np.arange(size)
    with weighted.panel:
        typed = controls.text("words", "Words to show", placeholder="the commonest")
        rows = _typed_rows(weighted, typed)
        which = f"the {len(rows)} that you chose"
        if not len(rows):
            top = controls.slider("top", "How many", 2, min(size, MOST_SHOWN), min(size, usual))
            if top == size:
                return np.arange(size)
            skip = controls.toggle("telling", "Skip the, of, and…", not weighted.small)
            rows = _content_words(weighted, top) if skip else weighted.counts.commonest(top)
            which = f"the {len(rows)} commonest" + " that are not function words" * skip
    st.caption(
        f"Of {size:,} words, this shows {which}; choose others in the sidebar. "
        "Every number is computed from all the words."
    )
    return rows


def _content_words(weighted: WeightedCounts, n: int) -> np.ndarray:
    reading = weighted.corpus.reading
    rows = weighted.counts.commonest(n + 3 * len(function_words(reading)))  # in several cases each
    kept = rows[[not is_function_word(word, reading) for word in weighted.words(rows)]]
    return (kept if len(kept) else rows)[:n]


def _typed_rows(weighted: WeightedCounts, typed: str) -> np.ndarray:
    asked: list[str] = []
    for piece in typed.split():  # Commas separate words, unless the corpus has them in one.
        asked += [piece] if piece in weighted.counts.index else filter(None, piece.split(","))
    found = {word: weighted.find(word) for word in asked}
    if missing := [word for word, row in found.items() if row is None]:
        frame.note(
            f"Not among the counted words: **{plain(', '.join(missing))}**. Check the spelling, "
            "or the min count and stop words under More settings."
        )
    rows = [row for row in dict.fromkeys(found.values()) if row is not None]
    if len(rows) > MOST_SHOWN:
        frame.note(f"There is room for {MOST_SHOWN} words, so the rest are left out.")
    return np.array(rows[:MOST_SHOWN], dtype=int)


def draw(figure: go.Figure, name: str, also: words.Also = None) -> None:
    """Draw a `word_matrix`, and say where its numbers are if its cells are too small for them."""
    words.chart(figure, name, also)
    if figure.data[0].showscale:
        st.caption("Too many numbers to print. Point at a cell, or open the chart's table.")


def square(matrix: sparse.csr_array, rows: np.ndarray) -> np.ndarray:
    """(rows, rows), dense: these rows, and the same columns."""
    return matrix[rows][:, rows].toarray()


def strongest_pair(cells: np.ndarray) -> tuple[int, int]:
    """The row and column of the largest cell off the diagonal. Among equals, the first."""
    apart = np.where(np.eye(len(cells)), -np.inf, cells.round(9))
    row, column = np.unravel_index(apart.argmax(), apart.shape)
    return int(row), int(column)


def download_matrix(weighted: WeightedCounts, rows: np.ndarray) -> None:
    """Buttons for the whole matrix or, if it is large, for the slice and for its columns."""
    matrix = weighted.matrix
    with st.container(horizontal=True):
        if not download_square(weighted, rows, "matrix", partial(square, matrix)):
            every, names = weighted.counts.words, weighted.words(rows)
            show.download(
                "These columns for every word",
                "matrix-columns.csv",
                lambda: labeled_csv(matrix[:, rows].toarray(), every, names),
            )


def download_square(
    weighted: WeightedCounts,
    rows: np.ndarray,
    name: str,
    values: Callable[[np.ndarray], np.ndarray],
) -> bool:
    """A button for `values(rows)`, with all rows if they are few. Returns whether it has all."""
    size = len(weighted.counts.words)
    whole = size <= WHOLE_UP_TO
    rows = np.arange(size) if whole else rows
    names = weighted.words(rows)
    show.download(
        f"The {name} as CSV" if whole else "This slice as CSV",
        f"{name}.csv",
        lambda: labeled_csv(values(rows), names, names),
    )
    return whole


def labeled_csv(values: np.ndarray, names: Sequence[str], columns: Sequence[str]) -> bytes:
    """A row a word, with the word first."""
    return table_to_csv(pd.DataFrame(values, pd.Index(names, name="word"), columns))
