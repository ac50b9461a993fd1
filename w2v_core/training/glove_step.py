"""GloVe's step, for one cell of the count matrix and for a whole tile of cells at once.

GloVe fits w_i·c_j + b_i + b'_j to ln X_ij. A cell's loss is ½·f(X_ij)·error², where f is the
weighting function. A row of either table is a word's vector followed by its bias: (D + 1,).
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

CELLS_AT_ONCE = 512  # so that the gathered rows stay in the processor's cache
# Textbook AdaGrad has 1, and slows down too soon. Stanford's program has rate², and steps one cell
# at a time; a tile's summed gradient overshoots with so little damping.
GROWTH = 0.04


def cell_weight(counts: ArrayLike, x_max: float, alpha: float) -> np.ndarray:
    """f(X) = min(1, (X / x_max)^α): rare pairs count less, and common ones no more than 1."""
    return np.minimum(1, np.asarray(counts) / x_max) ** alpha


def adagrad(values: np.ndarray, squares: np.ndarray, gradient: np.ndarray, rate: float) -> None:
    """In place: G += GROWTH·g², then θ −= rate·g/√G, where G starts at 1.

    So `rate` is the size of the first steps, and a number that has moved a lot moves less.
    """
    squares += GROWTH * gradient * gradient
    values -= rate * gradient / np.sqrt(squares)


class CellStep(NamedTuple):
    """Every number of one cell's step."""

    fitted: float  # w·c + b + b'
    target: float  # ln X
    weight: float  # f(X)
    loss: float
    word_gradient: np.ndarray  # (D + 1,)
    context_gradient: np.ndarray  # (D + 1,)


def cell_step(
    word: np.ndarray, context: np.ndarray, count: float, x_max: float, alpha: float
) -> CellStep:
    """The loss of one cell, and its gradient for the two rows that it involves."""
    fitted = float(word[:-1] @ context[:-1] + word[-1] + context[-1])
    target, weight = float(np.log(count)), float(cell_weight(count, x_max, alpha))
    error = fitted - target
    word_gradient = weight * error * np.append(context[:-1], 1)
    context_gradient = weight * error * np.append(word[:-1], 1)
    return CellStep(fitted, target, weight, weight * error**2 / 2, word_gradient, context_gradient)


def tile_step(
    words: np.ndarray, contexts: np.ndarray, counts: sparse.csr_array, x_max: float, alpha: float
) -> tuple[float, np.ndarray, np.ndarray]:
    """The sum of `cell_step` over a tile's stored cells: the loss, and both tables' gradients.

    words (m, D + 1), contexts (n, D + 1), counts (m, n). With E the sparse matrix of weighted
    errors, the vectors' gradients are E·C and Eᵀ·W.
    """
    rows = np.repeat(np.arange(len(words)), np.diff(counts.indptr))
    columns = counts.indices.astype(np.intp)
    plain_words, plain_contexts = words.copy(), contexts.copy()
    plain_words[:, -1] = plain_contexts[:, -1] = 1

    errors = np.empty(counts.nnz, words.dtype)
    for start in range(0, counts.nnz, CELLS_AT_ONCE):
        some = slice(start, start + CELLS_AT_ONCE)
        errors[some] = np.vecdot(words.take(rows[some], 0), plain_contexts.take(columns[some], 0))
    errors += contexts[:, -1].take(columns) - np.log(counts.data)

    weighted = cell_weight(counts.data, x_max, alpha) * errors
    spread = sparse.csr_array((weighted, counts.indices, counts.indptr), counts.shape)
    return float(weighted @ errors) / 2, spread @ plain_contexts, spread.T @ plain_words
