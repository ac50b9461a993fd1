"""One-hot vectors, and why they say nothing."""

import numpy as np
import streamlit as st

from w2v_app.charts.word_matrix import word_matrix
from w2v_app.ui import link, show
from w2v_app.ui.cooccurrence.setup import Counted, shown_rows
from w2v_app.wording import plain
from w2v_core.counts.matrix import one_hot
from w2v_core.counts.weighting import row_cosines


def draw(counted: Counted) -> None:
    size = len(counted.counts.words)
    st.markdown(
        "The simplest vector gives each word a dimension of its own: a 1 there, and 0 everywhere "
        f"else. This is called **one-hot**. These {size:,} words need {size:,} dimensions, and "
        "100,000 words would need 100,000."
    )
    rows = shown_rows(counted, usual=12)
    words, vectors = counted.words(rows), one_hot(rows, size)
    cosines = row_cosines(counted.matrix[rows])

    left, right = st.columns(2, gap="large")
    with left:
        st.markdown("**One-hot vectors, a row each**")
        dimensions = [f"{row + 1:,}" for row in rows]
        figure = word_matrix(vectors[:, rows].toarray(), words, dimensions, "value", zeros=True)
        show.chart(figure, "one-hot")
        st.markdown(
            "No two words have their 1 in the same column, so the cosine of any two is 0. "
            "Every word is equally unlike every other: the vectors say nothing about meaning."
        )
    with right:
        st.markdown("**Cosines, if a word is described by its neighbors**")
        show.chart(word_matrix(cosines, words, words, "cosine", top=1), "row-cosines")
        others = np.triu(cosines, 1).round(9)
        first, second = np.unravel_index(others.argmax(), others.shape)
        closest = (
            f" Here the closest are **{plain(words[first])}** and **{plain(words[second])}**, "
            f"at {others.max():.2f}."
        )
        st.markdown(
            "Count which words stand near each word, and those that keep the same company get "
            "similar vectors." + closest * bool(others.any())
        )
    link.button("Next: watch the counting", view="fill")
