"""The arithmetic that the batched objectives share, on stacks of small matrices."""

import numpy as np


def fast_sigmoid(scores: np.ndarray) -> np.ndarray:
    """σ in as few passes as can be. e^−x may overflow to ∞, which rightly gives 0."""
    result = np.negative(scores)
    np.exp(result, out=result)
    result += 1
    return np.reciprocal(result, out=result)


def dot_products(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """(n, a, D), (n, b, D) → (n, a, b): each left vector with each right vector of its block."""
    return left @ right.mT


def weighted_sums(
    weights: np.ndarray, vectors: np.ndarray, out: np.ndarray | None = None
) -> np.ndarray:
    """(n, a, b), (n, b, D) → (n, a, D). With b = 1, `matmul` is several times slower than this."""
    if weights.shape[2] == 1:
        return np.einsum("na,nd->nad", weights[:, :, 0], vectors[:, 0], out=out)
    return np.matmul(weights, vectors, out=out)
