"""Word vectors from the SVD, the rows of Uₖ·Σₖ: in the plane, as numbers, and as neighbors.

This is latent semantic analysis (Deerwester et al. 1990) on a word-by-word matrix.
"""

from typing import NamedTuple

import numpy as np
import streamlit as st

from w2v_app.charts import style
from w2v_app.charts.plane import words_in_plane
from w2v_app.code import Listed, Listing, Script
from w2v_app.session import frame, link
from w2v_app.views.cooccurrence.counts import WeightedCounts
from w2v_app.views.cooccurrence.decomposition import svd_listing, truncated_svd, write_svd
from w2v_app.views.cooccurrence.submatrix import choose_rows, labeled_csv
from w2v_app.widgets import controls, preambles, prose, show, stage, views, words
from w2v_app.widgets.views import View
from w2v_app.wording import number, plain
from w2v_core import Vectors
from w2v_core.counts.svd import Decomposition
from w2v_core.errors import counted
from w2v_core.linalg import fit_plane

COLUMNS_SHOWN = 30
NEIGHBORS = 8


class Shown(NamedTuple):
    weighted: WeightedCounts
    svd: Decomposition
    rank: int
    angle: int  # in degrees
    unit: bool  # whether the vectors are scaled to length 1
    word: str  # whose neighbors are listed


def draw(weighted: WeightedCounts) -> Shown:
    svd, rank = truncated_svd(weighted)
    rows = choose_rows(weighted, usual=40)
    with (
        stage.controls(),
        st.container(horizontal=True, vertical_alignment="center", key="abreast"),
    ):
        angle = 0
        if rank > 1:
            angle = controls.slider("turn", "Turn the vectors", 0, 360, 0, step=5, format="%d°")
        unit = controls.toggle(
            "unit", "Length 1", not weighted.small, help="Scale every vector to it."
        )
    matrix = rotated(svd.vectors(rank), angle)
    vectors = Vectors(weighted.counts.words, matrix, reading=weighted.corpus.reading)
    matrix = vectors.unit() if unit else matrix

    with stage.controls():
        focus = _draw_neighbors(weighted, vectors, int(rows[0]))
    _draw_plane(weighted, matrix, rows, focus)
    st.markdown(
        "A word's vector is its share in each of the layers that are kept: its row of U·Σ. It is "
        "short and dense, where its row of counts was long and mostly 0."
    )
    st.markdown(
        "No single dimension has a meaning of its own. **Turn the vectors**: the numbers of the "
        "first two dimensions change, and every cosine stays the same."
        if rank > 1
        else "With one dimension a cosine can only be 1, −1 or 0. Raise the rank."
    )
    _draw_table(weighted, matrix, rows, tied=any(map(svd.tie, range(1, rank))))
    with views.onward():
        link.to("training", "Next: learn vectors by guessing", icon=":material/arrow_forward:")
    return Shown(weighted, svd, rank, angle, unit, weighted.counts.words[focus])


def rotated(rows: np.ndarray, degrees: float) -> np.ndarray:
    """Rows (n, D) rotated counterclockwise in their first two dimensions. No cosine changes."""
    if degrees % 360 == 0:
        return rows
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.hstack([rows[:, :2] @ [[cos, sin], [-sin, cos]], rows[:, 2:]])


def _draw_plane(weighted: WeightedCounts, matrix: np.ndarray, rows: np.ndarray, focus: int) -> None:
    plane, names = fit_plane(matrix[rows]), weighted.words(rows)
    titles = ("", "") if plane.projected else ("dimension 1", "dimension 2")
    figure = words_in_plane(
        names,
        plane.apply(matrix[rows]),
        colors=[style.CENTER if row == focus else style.ACCENT for row in rows],
        origin=not plane.projected,
        height=stage.HEIGHT,
        xaxis_title=titles[0],
        yaxis_title=titles[1] if matrix.shape[1] > 1 else "",
    )
    places = distinct_points(matrix[rows])
    with stage.picture():
        words.chart(figure, "svd-plane")
    if plane.projected:
        st.caption(
            f"A projection of {matrix.shape[1]} dimensions onto the plane in which these words "
            f"spread most. It shows {plane.kept:.0%} of their spread."
        )
    elif places < len(rows):
        st.caption(
            f"These {len(rows)} words fall on {counted(places, 'point')}. "
            "Words that coincide are listed together."
        )


def distinct_points(rows: np.ndarray) -> int:
    """In how many places some vectors lie, rounding errors aside."""
    return len(np.unique(rows.round(6) + 0.0, axis=0))


def _draw_neighbors(weighted: WeightedCounts, vectors: Vectors, usual: int) -> int:
    """Returns the row of the word in focus, which is `usual` unless another is typed."""
    known = weighted.counts.words
    typed = controls.word(known[usual], "Nearest to")
    row = weighted.find(typed)
    if row is None:
        frame.note(
            f"**{plain(typed)}** is not among the counted words, so this shows "
            f"**{plain(known[usual])}**. Check the spelling, or the min count and stop words."
        )
        row = usual
    if not vectors.matrix[row].any():
        stage.finding(
            f"**{plain(known[row])}** has no share in these layers, so it has no direction to "
            "compare. A higher rank may give it one."
        )
        return row
    near = vectors.neighbors(known[row], NEIGHBORS)
    stage.finding(f"With {counted(vectors.dim, 'number')} a word, " + _nearest(known[row], near))
    table = {"word": [word for word, _ in near], "cosine": [cosine for _, cosine in near]}
    words.table(table, "svd-neighbors", formats={"cosine": "%.4f"}, height=178)
    return row


def _nearest(word: str, near: list[tuple[str, float]]) -> str:
    """Names all that tie for first place."""
    if not near:
        return f"{prose.word(word, style.CENTER)} has no other word to be near."
    best = [other for other, cosine in near if near[0][1] - cosine < 1e-6]
    named = prose.words(best, most=NEIGHBORS) + ", among others" * (len(best) == NEIGHBORS)
    return (
        f"{prose.word(word, style.CENTER)} is nearest to {named}, "
        f"at a cosine of {number(near[0][1], 2)}."
    )


def _draw_table(
    weighted: WeightedCounts, matrix: np.ndarray, rows: np.ndarray, *, tied: bool
) -> None:
    """`tied` says that some of the kept singular values are equal."""
    names = [f"dimension {each + 1}" for each in range(matrix.shape[1])]
    columns = dict(zip(names[:COLUMNS_SHOWN], matrix[rows].T.round(4) + 0.0, strict=False))
    table, formats = {"word": weighted.words(rows)} | columns, dict.fromkeys(columns, "%.4f")
    with st.container(gap=None):
        words.table(table, "svd-vectors", formats=formats, csv=False, width="content")
        every = weighted.counts.words
        show.download(
            "Every word's vector as CSV",
            "svd-vectors.csv",
            lambda: labeled_csv(matrix, every, names),
        )
    st.caption(
        "The SVD fixes each dimension only up to its sign, so another program may give a column "
        "with every sign reversed."
        + " It may also mix the columns whose singular values are equal." * tied
        + f" The table stops at {COLUMNS_SHOWN} dimensions." * (len(names) > COLUMNS_SHOWN)
    )


def listing(shown: Shown) -> Listing:
    return [
        *svd_listing(shown.weighted, shown.svd),
        Listed(Decomposition.vectors, "A word's vector is its share in the first layers."),
    ]


def script(script: Script, shown: Shown) -> None:
    weighted, svd, rank, angle, unit, word = shown
    write_svd(script, weighted, svd, rank)
    if angle:
        script.add("points = rotated(svd.vectors($rank), $angle)", rotated, rank=rank, angle=angle)
    else:
        script.add("points = svd.vectors($rank)", rank=rank)
    script.add("vectors = w2v.Vectors(counts.words, points)")
    if unit:
        script.add("points = vectors.unit()  # at length 1, as in the table")
    if svd.vectors(rank)[weighted.counts.index[word]].any():
        preambles.print_neighbors(script, word, NEIGHBORS)
    else:
        script.add("print($word, *vectors.vector($word))", word=word)


VIEW = View("plane", "Vectors", draw, listing, script, place=5, main=True)
