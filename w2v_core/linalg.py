"""Principal component analysis (PCA), for flat pictures of vectors.

With the centered rows X = U·Σ·Vᵀ, the first columns of V are the directions of greatest variance.
Pearson (1901), On Lines and Planes of Closest Fit to Systems of Points in Space.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from w2v_core.errors import InputError


@dataclass(frozen=True, eq=False)
class Plane:
    """Two perpendicular directions through a point. Fit it once, then place any rows on it."""

    origin: np.ndarray  # (D,)
    axes: np.ndarray  # (2, D); a row is zero where the vectors have no second direction
    kept: float  # the share of the fitted rows' variance that the picture shows, 0 to 1

    @property
    def projected(self) -> bool:
        """Whether dimensions were dropped, so that the picture should be labeled a projection."""
        return self.axes.shape[1] > len(self.axes)

    def apply(self, rows: ArrayLike) -> np.ndarray:
        """Place rows (..., D) on the plane, giving (..., 2)."""
        return (np.asarray(rows, dtype=float) - self.origin) @ self.axes.T


def fit_plane(rows: ArrayLike, *, center: bool = True, dims: int = 2) -> Plane:
    """PCA: the plane that keeps most of the variance of `rows` (n, D).

    Vectors of 1 or 2 dimensions are left exactly where they are. With `center=False` the plane
    passes through zero, so that arrows from the origin, and their sums, stay true in the picture.
    `dims=3` gives a third axis, for a picture that can be rotated.
    """
    rows = np.asarray(rows, dtype=float)
    if rows.ndim != 2 or rows.size == 0:
        raise InputError("There are no vectors to draw. Choose at least one word.")
    if not np.isfinite(rows).all():
        raise InputError("Vectors that hold NaN or infinity cannot be drawn. Train them again.")
    dim = rows.shape[1]
    if dim <= dims:
        return Plane(np.zeros(dim), np.eye(dims, dim), 1.0)

    origin = rows.mean(axis=0) if center else np.zeros(dim)
    _, values, directions = np.linalg.svd(rows - origin, full_matrices=False)
    axes = np.zeros((dims, dim))
    axes[: len(directions)] = directions[:dims]
    axes *= leading_signs(axes.T)[:, None]
    variances = values**2
    kept = float(variances[:dims].sum() / variances.sum()) if variances.any() else 1.0
    return Plane(origin, axes, kept)


def leading_signs(columns: np.ndarray) -> np.ndarray:
    """The ±1 for each column that makes its largest entry positive, so that plots do not flip.

    Among entries of the same size the first decides, which keeps rounding error out of the choice.
    """
    sizes = np.abs(columns)
    first = (sizes >= sizes.max(axis=0) * (1 - 1e-6)).argmax(axis=0)
    return np.where(columns[first, np.arange(columns.shape[1])] < 0, -1, 1).astype(columns.dtype)
