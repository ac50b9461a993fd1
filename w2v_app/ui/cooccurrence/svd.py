"""Singular values, and the matrix rebuilt from the first few."""

import numpy as np
import streamlit as st

from w2v_app.charts.singular_values import singular_values
from w2v_app.charts.word_matrix import word_matrix
from w2v_app.ui import link, show, views, words
from w2v_app.ui.cooccurrence import files
from w2v_app.ui.cooccurrence.choice import shown_rows
from w2v_app.ui.cooccurrence.counting import Counted
from w2v_app.ui.cooccurrence.decomposition import decomposed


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
        st.markdown(f"**Rebuilt from {rank} layer{'s' * (rank != 1)}** (gold is below 0)")
        words.chart(word_matrix(rebuilt, names, names, name, top=top, digits=1), "rebuilt")
        files.offer_square(
            counted, rows, "reconstruction", lambda some: svd.reconstruction(rank, some)
        )
    with views.onward():
        link.button("Next: the words as vectors", view="plane")
