"""The SVD of the weighted matrix, and the choice of a rank."""

import streamlit as st

from w2v_app.jobs.task import Task
from w2v_app.views.cooccurrence.counting import Counted
from w2v_app.widgets import controls, slow
from w2v_core.counts.svd import Decomposition, decompose
from w2v_core.models import cost
from w2v_core.options import Option

MOST_RANK = 30  # where the SVD is found by iteration


def decomposed(counted: Counted) -> tuple[Decomposition, int]:
    """The SVD of the weighted matrix and the sidebar's rank, with a word on ties."""
    matrix, size = counted.matrix, len(counted.counts.words)
    svd = slow.need(
        Task(
            "Compute the SVD",
            (counted.corpus,),
            (counted.counts.counting, counted.weighting),
            # One more than is offered, to see whether the last is tied with the next.
            lambda report: decompose(matrix, min(size, MOST_RANK + 1), on_progress=report),
            **cost.decomposing(matrix),
        ),
        about=f"The matrix has {size:,} rows and {matrix.nnz:,} cells that are not 0.",
    )
    most = size if svd.exact else MOST_RANK
    option = Option(
        default=min(most, 2 if counted.small else 20),
        label="Rank k",
        help="How many singular values to keep, and so how many numbers describe a word.",
        low=1,
        high=most,
    )
    with counted.panel:
        rank = controls.setting("rank", option, as_slider=True) if most > 1 else 1
    if tie := svd.tie(rank):
        st.info(
            f"Singular values {tie[0]} to {tie[-1]} are equal ({svd.values[rank - 1]:.5g}), and "
            f"rank {rank} keeps only some of them. This is **one of several right answers**: "
            "another program may show another.",
            icon=":material/alt_route:",
        )
    return svd, rank
