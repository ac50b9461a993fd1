"""Pointwise mutual information (PMI): a count, set against what chance would give.

    PMI(w, c) = ln( P(w, c) / (P(w)·P(c)) )

Every matrix here is (V, V) and sparse, and an empty cell stays 0. Church and Hanks (1990), Word
Association Norms, Mutual Information, and Lexicography.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from w2v_core.options import Options, option
from w2v_core.text import ragged

ROWS_AT_ONCE = 64  # so that no second array is as long as the matrix


@dataclass(frozen=True, kw_only=True)
class Weighting(Options):
    """What a cell holds. Smoothing and shift belong to PPMI, and by default leave it plain."""

    weight: str = option(
        "raw",
        "Cell weight",
        "raw: the count. log: ln(1 + count). ppmi: how much more often than by chance.",
        choices=("raw", "log", "ppmi"),
    )
    smoothing: float = option(
        1.0,
        "Context smoothing α",
        "Raise the contexts' counts to this power, so that rare contexts score less. 1 is off.",
        low=0,
        high=1,
    )
    shift: float = option(
        1.0,
        "Shift k",
        "Subtract ln k from every PMI, as skip-gram with k negatives does. 1 is off.",
        low=1,
        high=100,
    )

    def apply(self, counts: sparse.csr_array) -> sparse.csr_array:
        """The weighted matrix. `counts` is left as it is."""
        if self.weight == "ppmi":
            return ppmi(counts, self.smoothing, self.shift)
        return counts.log1p() if self.weight == "log" else counts


def pmi(
    counts: sparse.csr_array, smoothing: float = 1.0, *, in_place: bool = False
) -> sparse.csr_array:
    """PMI = ln(observed / expected), for exactly the cells that `counts` stores, in their order.

    expected[w, c] = n_w · n_c^α / Σ n_c'^α, with row sums n_w, column sums n_c and α = smoothing.
    An α below 1 is context distribution smoothing: it lowers the inflated PMI of rare contexts.
    Levy, Goldberg and Dagan (2015), Improving Distributional Similarity.
    """
    word_totals, context_shares = marginals(counts, smoothing)
    result = counts if in_place else counts.copy()
    result.data = result.data.astype(word_totals.dtype, copy=False)
    for rows in ragged.blocks(len(word_totals), ROWS_AT_ONCE):
        starts = result.indptr[rows.start : rows.stop + 1]
        cells = slice(starts[0], starts[-1])
        result.data[cells] /= np.repeat(word_totals[rows], np.diff(starts))
        result.data[cells] /= context_shares[result.indices[cells]]
    np.log(result.data, out=result.data)
    return result


def ppmi(
    counts: sparse.csr_array, smoothing: float = 1.0, shift: float = 1.0, *, in_place: bool = False
) -> sparse.csr_array:
    """Positive PMI, max(0, PMI); with a shift k, shifted PPMI, max(0, PMI − ln k).

    Skip-gram with k negatives drives its dot products toward PMI − ln k. Levy and Goldberg (2014),
    Neural Word Embedding as Implicit Matrix Factorization.
    """
    result = pmi(counts, smoothing, in_place=in_place)
    result.data -= np.log(shift)
    # A pair seen exactly as often as expected is 0, on whichever side rounding left it.
    result.data[result.data < 8 * np.finfo(result.dtype).eps] = 0
    result.eliminate_zeros()
    return result


def marginals(counts: sparse.csr_array, smoothing: float = 1.0) -> tuple[np.ndarray, np.ndarray]:
    """Each word's total and each context's smoothed share: their product is the expected count."""
    ones = np.ones(counts.shape[0], np.result_type(counts.dtype, np.float32))
    word_totals, context_totals = counts @ ones, ones @ counts
    shares = np.where(context_totals > 0, context_totals**smoothing, 0)
    return word_totals, shares / (shares.sum() or 1)


def row_cosines(rows: np.ndarray | sparse.csr_array) -> np.ndarray:
    """The cosine of every two rows: (n, n). A row of zeros has cosine 0 with everything."""
    dots = sparse.csr_array(rows @ rows.T).toarray().astype(float)
    lengths = np.sqrt(np.diag(dots))
    lengths[lengths == 0] = 1
    return dots / np.outer(lengths, lengths)
