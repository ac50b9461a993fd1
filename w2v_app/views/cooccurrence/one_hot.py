"""One-hot vectors, which are all orthogonal, beside the cosines between rows of counts."""

from functools import partial
from typing import NamedTuple

import streamlit as st

from w2v_app.code import Listed, Listing, Script
from w2v_app.views.cooccurrence import submatrix
from w2v_app.views.cooccurrence.counts import COUNT_MATRIX, WeightedCounts
from w2v_app.views.cooccurrence.heatmap import word_matrix
from w2v_app.widgets import stage, views
from w2v_app.widgets.views import View
from w2v_app.wording import plain
from w2v_core.counts.cooccurrence import one_hot
from w2v_core.counts.weighting import row_cosines
from w2v_core.errors import counted

WORDS_PRINTED = 12
ABREAST_UP_TO = 20  # words


class Shown(NamedTuple):
    weighted: WeightedCounts
    words: list[str]


def draw(weighted: WeightedCounts) -> Shown:
    size = len(weighted.counts.words)
    picture = stage.picture()
    rows = submatrix.choose_rows(weighted, usual=12)
    names, vectors = weighted.words(rows), one_hot(rows, size)
    cosines = row_cosines(weighted.matrix[rows])
    first, second = submatrix.strongest_pair(cosines)
    highest = round(cosines[first, second], 9) * (first != second)
    closest = (
        f" By their neighbors, the closest here are **{plain(names[first])}** and "
        f"**{plain(names[second])}**, at {highest:.2f}."
    )
    stage.finding("Any two one-hot vectors have a cosine of **0**." + closest * bool(highest))

    if len(rows) <= ABREAST_UP_TO:
        (left, right), width = picture.columns(2, gap="medium"), stage.WIDE_WIDTH // 2 - 16
    else:
        (left, right), width = (picture, st.container()), stage.WIDE_WIDTH
    draw_matrix = partial(word_matrix, width=width, height=stage.HEIGHT - 44)
    alike = draw_matrix(cosines, names, names, "cosine", top=1)
    with left:
        st.markdown("**One-hot vectors, a row each**")
        dimensions = [f"{row + 1:,}" for row in rows]
        figure = draw_matrix(vectors[:, rows].toarray(), names, dimensions, "value", zeros=True)
        figure.update_layout(height=alike.layout.height, margin=alike.layout.margin)  # rows in line
        submatrix.draw(figure, "one-hot")
    with right:
        st.markdown("**Cosines, if a word is described by its neighbors**")
        submatrix.draw(alike, "row-cosines")
    st.markdown(
        "A **one-hot** vector gives each word a dimension of its own: a 1 there, and 0 everywhere "
        f"else. That takes {counted(size, 'dimension')} here, and says nothing about meaning: "
        "every word is equally unlike every other. Count which words stand near each word, and "
        "those that keep the same company get similar vectors."
    )
    views.next_button("watch the counting", "fill")
    return Shown(weighted, names)


def listing(shown: Shown) -> Listing:
    return [
        Listed(one_hot, "A row of zeros for each word, with a single 1."),
        COUNT_MATRIX,
        *shown.weighted.weighting_listing(),
        Listed(row_cosines, "Compare the words by their rows."),
    ]


def script(script: Script, shown: Shown) -> None:
    shown.weighted.write_matrix(script)
    script.listed("words", shown.words[:WORDS_PRINTED])
    script.add(
        """
        rows = matrix[[counts.index[word] for word in words]]
        for word, cosines in zip(words, row_cosines(rows)):
            print(word, *cosines.round(4))
        """,
        row_cosines,
    )


VIEW = View("onehot", "One-hot", draw, listing, script, place=1)
