"""One-hot vectors, and why they say nothing."""

import streamlit as st

from w2v_app.charts.word_matrix import word_matrix
from w2v_app.session import link
from w2v_app.views.cooccurrence.choice import shown_rows
from w2v_app.views.cooccurrence.counting import Counted
from w2v_app.views.cooccurrence.tallies import strongest_pair
from w2v_app.widgets import views, words
from w2v_app.widgets.views import View
from w2v_app.wording import plain
from w2v_core.counts.cooccurrence import one_hot
from w2v_core.counts.weighting import row_cosines


def draw(counted: Counted) -> None:
    size = len(counted.counts.words)
    st.markdown(
        "The simplest vector gives each word a dimension of its own: a 1 there, and 0 everywhere "
        f"else. This is called **one-hot**. These {size:,} words need {size:,} dimensions, and "
        "100,000 words would need 100,000."
    )
    rows = shown_rows(counted, usual=12)
    names, vectors = counted.words(rows), one_hot(rows, size)
    cosines = row_cosines(counted.matrix[rows])

    left, right = st.columns(2, gap="large")
    with left:
        st.markdown("**One-hot vectors, a row each**")
        dimensions = [f"{row + 1:,}" for row in rows]
        figure = word_matrix(vectors[:, rows].toarray(), names, dimensions, "value", zeros=True)
        words.chart(figure, "one-hot")
        st.markdown(
            "No two words have their 1 in the same column, so the cosine of any two is 0. "
            "Every word is equally unlike every other: the vectors say nothing about meaning."
        )
    with right:
        st.markdown("**Cosines, if a word is described by its neighbors**")
        words.chart(word_matrix(cosines, names, names, "cosine", top=1), "row-cosines")
        first, second = strongest_pair(cosines)
        highest = round(cosines[first, second], 9) * (first != second)
        closest = (
            f" Here the closest are **{plain(names[first])}** and **{plain(names[second])}**, "
            f"at {highest:.2f}."
        )
        st.markdown(
            "Count which words stand near each word, and those that keep the same company get "
            "similar vectors." + closest * bool(highest)
        )
    with views.onward():
        link.button("Next: watch the counting", view="fill")


VIEW: View[None] = View(name="onehot", title="One-hot", place=1, draw=draw)
