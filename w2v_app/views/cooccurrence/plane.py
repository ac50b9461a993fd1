"""The words' SVD vectors: in the plane, as numbers, and as neighbors."""

import numpy as np
import streamlit as st

from w2v_app.charts import style
from w2v_app.charts.plane import words_in_plane
from w2v_app.session import frame, link
from w2v_app.views.cooccurrence import files
from w2v_app.views.cooccurrence.choice import shown_rows
from w2v_app.views.cooccurrence.counting import Counted
from w2v_app.views.cooccurrence.decomposition import decomposed
from w2v_app.views.cooccurrence.tallies import distinct_points
from w2v_app.widgets import controls, show, shown, views, words
from w2v_app.widgets.views import View
from w2v_app.wording import plain
from w2v_core.linalg import fit_plane, turned
from w2v_core.vectors import Vectors

COLUMNS_SHOWN = 30
NEIGHBORS = 8


def draw(counted: Counted) -> None:
    st.markdown(
        "A word's vector is its share in each of the layers that are kept: its row of U·Σ. It is "
        "short and dense, where its row of counts was long and mostly 0."
    )
    svd, rank = decomposed(counted)
    rows = shown_rows(counted, usual=40)
    with counted.panel:
        unit = controls.toggle("unit", "Scale to length 1", not counted.small)
        angle = 0
        if rank > 1:
            angle = controls.slider("turn", "Turn the vectors", 0, 360, 0, step=5, format="%d°")
    matrix = turned(svd.vectors(rank), angle)
    vectors = Vectors(counted.counts.words, matrix, reading=counted.corpus.reading)
    matrix = vectors.unit() if unit else matrix

    left, right = st.columns([3, 2], gap="large")
    with right:
        focus = _neighbors(counted, vectors, int(rows[0]))
    with left:
        _picture(counted, matrix, rows, focus)
    st.markdown(
        "No single dimension has a meaning of its own. **Turn the vectors** in the sidebar: the "
        "numbers of the first two dimensions change, and every cosine stays the same."
        if rank > 1
        else "With one dimension a cosine can only be 1, −1 or 0. Raise the rank in the sidebar."
    )
    _numbers(counted, matrix, rows, mixable=any(map(svd.tie, range(1, rank))))
    with views.onward():
        link.to("training", "Next: learn vectors by guessing", icon=":material/arrow_forward:")


def _picture(counted: Counted, matrix: np.ndarray, rows: np.ndarray, focus: int) -> None:
    plane, names = fit_plane(matrix[rows]), counted.words(rows)
    titles = ("", "") if plane.projected else ("dimension 1", "dimension 2")
    figure = words_in_plane(
        names,
        plane.apply(matrix[rows]),
        colors=[style.CENTER if row == focus else style.ACCENT for row in rows],
        origin=not plane.projected,
        height=520 if len(rows) > 20 else 440,
        xaxis_title=titles[0],
        yaxis_title=titles[1] if matrix.shape[1] > 1 else "",
    )
    places = distinct_points(matrix[rows])
    if places < len(rows):  # Shared labels are long, and need room on a phone.
        low, high = figure.layout.xaxis.range
        figure.layout.xaxis.range = low - (high - low) / 4, high + (high - low) / 4
    words.chart(figure, "svd-plane")
    if plane.projected:
        st.caption(
            f"A projection of {matrix.shape[1]} dimensions onto the plane in which these words "
            f"spread most. It shows {plane.kept:.0%} of their spread."
        )
    elif places < len(rows):
        st.caption(
            f"These {len(rows)} words fall on {places} point{'s' * (places != 1)}. "
            "Words that coincide share a label."
        )


def _neighbors(counted: Counted, vectors: Vectors, usual: int) -> int:
    known = counted.counts.words
    typed = controls.word(known[usual], "Nearest to")
    row = counted.find(typed)
    if row is None:
        frame.note(
            f"**{plain(typed)}** is not among the counted words, so this shows "
            f"**{plain(known[usual])}**. Check the spelling, or the min count and stop words."
        )
        row = usual
    shown.note(word=known[row])
    if not vectors.matrix[row].any():
        st.markdown(
            f"**{plain(known[row])}** has no share in these layers, so it has no direction to "
            "compare. A higher rank may give it one."
        )
        return row
    near = vectors.neighbors(known[row], NEIGHBORS)
    words.table(
        {"word": [word for word, _ in near], "cosine": [cosine for _, cosine in near]},
        "svd-neighbors",
        column_config={"cosine": st.column_config.NumberColumn(format="%.4f")},
    )
    return row


def _numbers(counted: Counted, matrix: np.ndarray, rows: np.ndarray, *, mixable: bool) -> None:
    names = [f"dimension {number + 1}" for number in range(matrix.shape[1])]
    shown = dict(zip(names[:COLUMNS_SHOWN], matrix[rows].T.round(4) + 0.0, strict=False))
    with st.container(gap=None):
        words.table(
            {"word": counted.words(rows)} | shown,
            "svd-vectors",
            csv=False,
            width="content",
            column_config={name: st.column_config.NumberColumn(format="%.4f") for name in shown},
        )
        every = counted.counts.words
        show.download(
            f"All {len(every):,} vectors as CSV",
            "svd-vectors.csv",
            lambda: files.labeled_csv(matrix, every, names),
        )
    st.caption(
        "The SVD fixes each dimension only up to its sign, so another program may give a column "
        "with every sign reversed."
        + " It may also mix the columns whose singular values are equal." * mixable
        + f" The table stops at {COLUMNS_SHOWN} dimensions." * (len(names) > COLUMNS_SHOWN)
    )


VIEW: View[None] = View(name="plane", title="Vectors", place=5, draw=draw)
