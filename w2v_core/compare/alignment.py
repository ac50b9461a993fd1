"""Orthogonal Procrustes: rotating one set of vectors to lie on another.

Two trainings never share their axes, so their numbers cannot be compared until one is rotated. A
rotation changes no cosine within a set. Schönemann (1966), A Generalized Solution of the Orthogonal
Procrustes Problem. Hamilton, Leskovec and Jurafsky (2016), Diachronic Word Embeddings.
"""

from collections.abc import Sequence

import numpy as np

from w2v_core.threads import one_blas_thread
from w2v_core.vectors import Vectors

STEADY_SHARE = 0.8  # of the words; the rest moved most, and have no say in the final fit


def rotation(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """The orthogonal (D, D) R that minimizes ‖a·R − b‖. With aᵀ·b = U·Σ·Vᵀ, it is U·Vᵀ."""
    with one_blas_thread():  # on so small a matrix, more threads only wait for each other
        left, _, right = np.linalg.svd(a.T @ b)
    return left @ right


def aligned(a: Vectors, b: Vectors, words: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """The words' rows in `a`, and their rows in `b` rotated to match: (n, D) each, at length 1.

    D is the larger of the two dimensions. The rotation is fitted again without the words that moved
    most, so that a few real changes do not make all the others seem to move.
    """
    dim = max(a.dim, b.dim)
    fixed, moving = _directions(a, words, dim), _directions(b, words, dim)
    moved = distances(fixed, moving @ rotation(moving, fixed))
    steady = moved <= np.quantile(moved, STEADY_SHARE)
    return fixed, moving @ rotation(moving[steady], fixed[steady])


def distances(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """1 − cosine between matching rows of length 1: 0 is the same place, 1 is unrelated. (n,)."""
    return np.clip(1 - np.einsum("ij,ij->i", a, b), 0, 2)


def _directions(vectors: Vectors, words: Sequence[str], dim: int) -> np.ndarray:
    """Unit rows, less the direction that they all share. Added zeros change no cosine."""
    rows = vectors.unit([vectors.index[word] for word in words]).astype(float)
    return np.pad(_unit(rows - rows.mean(axis=0)), [(0, 0), (0, dim - vectors.dim)])


def _unit(rows: np.ndarray) -> np.ndarray:
    return rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-9)
