"""What PPMI-SVD's three settings do: smoothing and shift to the cells, p to the dimensions."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from w2v_core.counts.weighting import marginals, pmi
from w2v_core.model import Model, vectors_of
from w2v_core.models.svd import SVD
from w2v_core.vectors import Vectors


class ContextScores(NamedTuple):
    """One word's row of the matrix, where it is not empty."""

    contexts: np.ndarray
    counts: np.ndarray
    plain: np.ndarray  # PMI
    smoothed: np.ndarray


def context_scores(counts: sparse.csr_array, row: int, smoothing: float) -> ContextScores:
    """The PMI of a word with each of its contexts, without smoothing and with it."""
    cells = counts[[row]]
    plain, smoothed = (
        np.log(cells.data / (totals[row] * shares[cells.indices]))
        for totals, shares in (marginals(counts), marginals(counts, smoothing))
    )
    return ContextScores(cells.indices, cells.data, plain, smoothed)


class Cut(NamedTuple):
    """A histogram of PMI. The cells at or below ln(shift) become 0."""

    edges: np.ndarray  # (bins + 1,), with ln(shift) on one of them if it is in their range
    cells: np.ndarray  # (bins,)
    kept: int


def shift_cut(counts: sparse.csr_array, smoothing: float, shift: float, bins: int = 40) -> Cut:
    """How the cells' PMI is spread, and how many of them the shift leaves."""
    above = pmi(counts, smoothing).data.astype(float) - np.log(shift)
    above -= 8 * np.finfo(counts.dtype).eps  # as in `ppmi`, rounding keeps no cell
    width = max(np.ptp(above), 1) / bins
    steps = np.arange(np.floor(above.min() / width) - 1, np.ceil(above.max() / width) + 2)
    cells, edges = np.histogram(above, steps * width)
    return Cut(edges + np.log(shift), cells, int((above >= 0).sum()))


def dimension_shares(singular_values: np.ndarray, power: float) -> np.ndarray:
    """Each dimension's share of the sum of squares of U·Σ^p: σ^2p / Σ σ^2p."""
    squares = np.where(singular_values > 0, singular_values.astype(float) ** (2 * power), 0)
    return squares / squares.sum()


def with_power(model: Model, power: float) -> Vectors:
    """The vectors that another p would have given, up to their lengths. No new SVD is needed."""
    settings, values = model.settings, model.tables["singular_values"]
    assert isinstance(settings, SVD)
    scales = np.where(values > 0, values, 1) ** (power - settings.singular_power)
    return vectors_of(model.tables["input"] * scales, model.vocabulary, settings, model.source)
