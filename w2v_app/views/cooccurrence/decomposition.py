"""The truncated SVD that the views SVD and Vectors share, with the choice of its rank.

    M ≈ Uₖ·Σₖ·Vₖᵀ      M is (words, words); Uₖ and Vₖ are (words, k)

No matrix of rank k is closer to M in squared error (Eckart and Young 1936, "The approximation of
one matrix by another of lower rank").
"""

import streamlit as st

from w2v_app.code import Listed, Listing, Script
from w2v_app.code.training import DECOMPOSE
from w2v_app.jobs.task import Task
from w2v_app.views.cooccurrence.counts import WeightedCounts
from w2v_app.widgets import controls, slow, stage
from w2v_core import decompose
from w2v_core.counts.svd import Decomposition, block_lanczos
from w2v_core.models import cost

MOST_RANK = 30  # where the SVD is found by iteration


def truncated_svd(weighted: WeightedCounts) -> tuple[Decomposition, int]:
    """The SVD of the weighted matrix and the chosen rank, with a notice if that cuts a tie."""
    matrix, size = weighted.matrix, len(weighted.counts.words)
    svd = slow.need(
        Task(
            "Compute the SVD",
            (weighted.corpus,),
            (weighted.counts.counting, weighted.weighting),
            # One more than is offered, to see whether the last is tied with the next.
            lambda report: decompose(matrix, min(size, MOST_RANK + 1), on_progress=report),
            **cost.decomposing(matrix),
        ),
        about=f"The matrix has {size:,} rows and {matrix.nnz:,} cells that are not 0.",
    )
    most = size if svd.exact else MOST_RANK
    usual = min(most, 2 if weighted.small else 20)
    about = "How many singular values to keep, and so how many numbers describe a word."
    with stage.controls():
        rank = controls.slider("rank", "Rank k", 1, most, usual, help=about)
    if tie := svd.tie(rank):
        st.info(
            f"Singular values {tie[0]} to {tie[-1]} are equal ({svd.values[rank - 1]:.5g}), and "
            f"rank {rank} keeps only some of them. This is **one of several right answers**: "
            "another program may show another.",
            icon=":material/alt_route:",
        )
    return svd, rank


def svd_listing(weighted: WeightedCounts, svd: Decomposition) -> Listing:
    iterate = Listed(block_lanczos, "This matrix is large, so search for the layers.")
    return [*weighted.weighting_listing(), DECOMPOSE, *[iterate] * (not svd.exact)]


def write_svd(script: Script, weighted: WeightedCounts, svd: Decomposition, rank: int) -> None:
    """Give the script `svd`. Found by iteration, it depends a little on the rank asked for."""
    weighted.write_matrix(script)
    script.add("svd = w2v.decompose(matrix, $n)", n=rank if svd.exact else len(svd.values))
