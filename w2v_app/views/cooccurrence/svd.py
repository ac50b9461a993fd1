"""The singular values, and the low-rank approximation of the matrix beside the original."""

from functools import partial
from typing import NamedTuple

import numpy as np
import streamlit as st

from w2v_app.charts.bars import scree_plot
from w2v_app.code import Listed, Listing, Script
from w2v_app.session import link
from w2v_app.views.cooccurrence import submatrix
from w2v_app.views.cooccurrence.counts import WeightedCounts
from w2v_app.views.cooccurrence.decomposition import svd_listing, truncated_svd, write_svd
from w2v_app.views.cooccurrence.heatmap import word_matrix
from w2v_app.widgets import show, stage, views, words
from w2v_app.widgets.views import View
from w2v_core.counts.svd import Decomposition
from w2v_core.errors import counted

ABREAST_UP_TO = 11  # words


class Shown(NamedTuple):
    weighted: WeightedCounts
    svd: Decomposition
    rank: int


def draw(weighted: WeightedCounts) -> Shown:
    size = len(weighted.counts.words)
    svd, rank = truncated_svd(weighted)
    ranks = range(1, len(svd.values) + 1 if svd.exact else len(svd.values))
    values, kept = svd.values[: len(ranks)], svd.kept_by_rank()[: len(ranks)]
    stage.finding(
        f"With {counted(rank, 'number')} a word in place of {size:,}, rank {rank} keeps "
        f"**{kept[rank - 1]:.1%}** of the matrix."
        + " Another program may keep another part: see below."
        * bool(svd.tie(rank))
    )
    with stage.controls():
        figure = scree_plot(values, rank)
        show.chart(figure, "singular-values", on_click=lambda bar: link.update(rank=bar["x"]))
        which = "" if svd.exact else f"The first {len(ranks)} of {size:,}, found by iteration. "
        st.caption(f"{which}Click a bar to keep the layers up to it.")
    rows = submatrix.choose_rows(weighted, usual=10)
    _draw_matrices(weighted, svd, rank, rows)

    st.markdown(
        "The **singular value decomposition** (SVD) splits the matrix into layers, the strongest "
        "first. A layer's strength is its singular value. What is kept is measured by the sum of "
        "the squared cells, and no other matrix of that rank comes closer."
    )
    show.table(
        {"k": ranks, "singular value": values, "kept so far": kept},
        "singular-values",
        height=min(248, 38 + 35 * len(ranks)),
        formats={"singular value": "%.5f", "kept so far": "percent"},
    )
    with st.container(horizontal=True):
        submatrix.download_matrix(weighted, rows)
        rebuild = partial(svd.reconstruction, rank)
        submatrix.download_square(weighted, rows, "reconstruction", rebuild)
    _draw_factors(svd, rank, rows, weighted.words(rows))
    views.next_button("the words as vectors", "plane")
    return Shown(weighted, svd, rank)


def _draw_matrices(
    weighted: WeightedCounts, svd: Decomposition, rank: int, rows: np.ndarray
) -> None:
    """Side by side if both can show their numbers so. Else the original comes further down."""
    names, name = weighted.words(rows), weighted.cell_name
    original, rebuilt = submatrix.square(weighted.matrix, rows), svd.reconstruction(rank, rows)
    if len(rows) <= ABREAST_UP_TO:
        (first, second), width = stage.picture().columns(2), stage.WIDTH // 2 - 8
    else:
        (first, second), width = (st.container(), stage.picture()), stage.WIDTH
    top = max(original.max(), np.abs(rebuilt).max())
    matrix = partial(word_matrix, top=top, width=width, height=stage.HEIGHT - 44)
    with first:
        st.markdown(f"**The original** ({name})")
        submatrix.draw(matrix(original, names, names, name), "original")
    with second:
        st.markdown(f"**Rebuilt from {counted(rank, 'layer')}** (yellow is below 0)")
        submatrix.draw(matrix(rebuilt, names, names, name), "rebuilt")


def _draw_factors(svd: Decomposition, rank: int, rows: np.ndarray, names: list[str]) -> None:
    rank = min(rank, int(np.count_nonzero(svd.values)))
    factors = {"U": svd.left[rows, :rank], "V": svd.right(rank)[rows]}
    columns = {
        f"{name} {layer}": column.round(12) + 0.0  # so that no cell reads −0
        for name, factor in factors.items()
        for layer, column in enumerate(factor.T, 1)
    }
    with st.expander("The factors U and V"):
        st.markdown(
            "The rebuilt matrix is U·Σ·Vᵀ, where Σ holds the singular values, and U and V have a "
            "column for each layer. Another program may flip a layer's sign in both U and V, or "
            "mix layers whose singular values are equal. That is just as right."
        )
        words.table({"word": names} | columns, "factors", formats=dict.fromkeys(columns, "%.5f"))


def listing(shown: Shown) -> Listing:
    return [
        *svd_listing(shown.weighted, shown.svd),
        Listed(Decomposition.kept_by_rank, "How much of the matrix the first layers hold."),
        Listed(Decomposition.reconstruction, "Rebuild the matrix from those layers alone."),
    ]


def script(script: Script, shown: Shown) -> None:
    write_svd(script, shown.weighted, shown.svd, shown.rank)
    script.add(
        """
        for value, kept in zip(svd.values[:$rank], svd.kept_by_rank()):
            print("singular value:", value, "kept so far:", kept)
        """,
        rank=shown.rank,
    )


VIEW = View("svd", "SVD", draw, listing, script, place=4, main=True)
