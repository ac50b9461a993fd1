"""Singular values, and the matrix rebuilt from the first few."""

import numpy as np
import streamlit as st

from w2v_app.charts.singular_values import singular_values
from w2v_app.charts.word_matrix import word_matrix
from w2v_app.session import link
from w2v_app.views.cooccurrence import files
from w2v_app.views.cooccurrence.choice import shown_rows
from w2v_app.views.cooccurrence.counting import Counted
from w2v_app.views.cooccurrence.decomposition import decomposed
from w2v_app.widgets import show, views, words
from w2v_app.widgets.views import View
from w2v_core.counts.svd import Decomposition


def draw(counted: Counted) -> None:
    size = len(counted.counts.words)
    st.markdown(
        "The **singular value decomposition** (SVD) splits the matrix into layers, the strongest "
        "first. A layer's strength is its singular value. Keep the first k layers, and each word "
        f"needs k numbers in place of {size:,}."
    )
    svd, rank = decomposed(counted)
    ranks = range(1, len(svd.values) + 1 if svd.exact else len(svd.values))
    values, kept = svd.values[: len(ranks)], svd.kept_by_rank()[: len(ranks)]

    left, right = st.columns([3, 2], gap="large")
    with left:
        figure = singular_values(values, rank)
        show.chart(figure, "singular-values", on_click=lambda bar: link.update(rank=bar["x"]))
        which = "" if svd.exact else f"The first {len(ranks)} of {size:,}, found by iteration. "
        st.caption(f"{which}Click a bar to keep the layers up to it.")
    with right:
        show.table(
            {"k": ranks, "singular value": values, "kept so far": kept},
            "singular-values",
            height=min(248, 38 + 35 * len(ranks)),
            column_config={
                "singular value": st.column_config.NumberColumn(format="%.5f"),
                "kept so far": st.column_config.NumberColumn(format="percent"),
            },
        )

    st.markdown(
        f"Rank {rank} keeps **{kept[rank - 1]:.1%}** of the matrix, measured by the sum of its "
        "squared cells. No other matrix of that rank comes closer."
    )
    rows = shown_rows(counted)
    names, name = counted.words(rows), counted.cell_name
    original, rebuilt = counted.matrix[rows][:, rows].toarray(), svd.reconstruction(rank, rows)
    top = max(original.max(), np.abs(rebuilt).max())
    left, right = st.columns(2, gap="large")
    with left:
        st.markdown(f"**The original** ({name})")
        words.chart(word_matrix(original, names, names, name, top=top), "original")
        files.offer_matrix(counted, rows)
    with right:
        st.markdown(f"**Rebuilt from {rank} layer{'s' * (rank != 1)}** (yellow is below 0)")
        words.chart(word_matrix(rebuilt, names, names, name, top=top, digits=1), "rebuilt")
        files.offer_square(
            counted, rows, "reconstruction", lambda some: svd.reconstruction(rank, some)
        )
    _draw_factors(svd, rank, rows, names)
    with views.onward():
        link.button("Next: the words as vectors", view="plane")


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
        digits = dict.fromkeys(columns, st.column_config.NumberColumn(format="%.5f"))
        words.table({"word": names} | columns, "factors", column_config=digits)


VIEW: View[None] = View(name="svd", title="SVD", place=4, draw=draw)
