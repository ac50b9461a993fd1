"""The truncated singular value decomposition (SVD): long sparse rows become short dense vectors.

    M = U·Σ·Vᵀ      U and V have orthonormal columns; Σ is diagonal, and falls

The first r columns give the closest matrix of rank r (Eckart and Young, 1936), and the rows of
U·Σ are the vectors. Deerwester et al. (1990), Indexing by Latent Semantic Analysis.
"""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from w2v_core.display import Result, Table
from w2v_core.errors import InputError, counted
from w2v_core.linalg import leading_signs
from w2v_core.threads import OnFraction, one_blas_thread

EXACT_UP_TO = 600  # words; the full dense SVD of this many takes a fraction of a second
BANDS = 2  # multiplied side by side; fixed, so that sums round alike whatever the number of cores


@dataclass(frozen=True, eq=False)
class Decomposition(Result):
    """The first r columns of U and values of Σ. V follows from them, as Σ·Vᵀ = Uᵀ·M."""

    matrix: sparse.csr_array  # M, (V, V)
    left: np.ndarray  # U, (V, r); the largest entry of each column is positive
    values: np.ndarray  # (r,), falling
    exact: bool  # False where only the first values were sought, by iteration

    def vectors(self, rank: int, power: float = 1.0) -> np.ndarray:
        """The words' vectors, U·Σ^power: (V, rank). Power 1 projects the rows of M themselves."""
        values = self.values[: self._checked(rank)]
        return self.left[:, :rank] * np.where(values > 0, values**power, 0)

    def right(self, rank: int) -> np.ndarray:
        """V = Mᵀ·U·Σ⁻¹: (V, rank). A singular value of 0 fixes no direction, and gets zeros."""
        values = self.values[: self._checked(rank)]
        return self.matrix.T @ self.left[:, :rank] / np.where(values > 0, values, np.inf)

    def reconstruction(self, rank: int, rows: ArrayLike | None = None) -> np.ndarray:
        """The closest matrix to M of this rank, for the words in `rows` (by default all)."""
        chosen = np.arange(len(self.left)) if rows is None else np.asarray(rows)
        left = self.left[:, : self._checked(rank)]
        return left[chosen] @ (self.matrix[:, chosen].T @ left).T

    def kept_by_rank(self) -> np.ndarray:
        """(r,): the share of M's sum of squares that ranks 1, 2, … keep: Σσ² / Σm²."""
        return np.minimum(1, np.square(self.values).cumsum() / np.square(self.matrix.data).sum())

    def kept(self, rank: int) -> float:
        """That share for one rank."""
        return float(self.kept_by_rank()[self._checked(rank) - 1])

    def tie(self, rank: int) -> range:
        """The places (from 1) of the equal singular values that this rank cuts through, if any.

        Any mix of their directions is as good as any other, so there are many right answers.
        """
        value = self.values[self._checked(rank) - 1]
        equal = np.flatnonzero(np.isclose(self.values, value, rtol=1e-8, atol=0)) + 1
        return range(equal[0], equal[-1] + 1) if value > 0 and equal[-1] > rank else range(0)

    def _checked(self, rank: int) -> int:
        if not 1 <= rank <= len(self.values):
            raise InputError(f"The rank must be from 1 to {len(self.values):,}, not {rank:,}.")
        return rank

    def __repr__(self) -> str:
        return f"Decomposition({len(self.values):,} of {len(self.left):,} singular values)"

    def to_columns(self) -> Table:
        ranks = range(1, len(self.values) + 1)
        return {"rank": ranks, "singular value": self.values, "kept": self.kept_by_rank()}


def decompose(
    matrix: sparse.csr_array,
    rank: int,
    *,
    effort: float = 8,
    seed: int = 0,
    on_progress: OnFraction = lambda fraction: None,
) -> Decomposition:
    """At least the first `rank` singular values and vectors: all, if the sparse `matrix` is small.

    A large matrix stays sparse, and is solved within a subspace of about `effort` × `rank` vectors,
    from a random start by the `seed`. `on_progress` is told the fraction done.
    """
    size = matrix.shape[0]
    require_rank(rank, size)
    if not matrix.data.any():
        raise InputError(
            "Every cell of the weighted matrix is 0, so there is nothing to decompose. "
            "Lower the shift, or give more text."
        )
    exact = size <= EXACT_UP_TO
    if exact:
        left, values, _ = np.linalg.svd(matrix.toarray().astype(float))
        values[values < values[0] * 1e-12] = 0
        left[np.abs(left) < 1e-12] = 0
    else:
        left, values = block_lanczos(matrix, rank, effort, seed, on_progress)
    left *= leading_signs(left)
    return Decomposition(matrix, left, values, exact)


def require_rank(rank: int, words: int) -> None:
    """Refuse more dimensions than a matrix of so many words has."""
    if not 1 <= rank <= words:
        raise InputError(
            f"The SVD cannot give {counted(rank, 'dimension')} from {counted(words, 'word')}: it "
            f"gives at most one a word. Ask for 1 to {words:,} dimensions, or give more text."
        )


def block_lanczos(
    matrix: sparse.csr_array, rank: int, effort: float, seed: int, on_progress: OnFraction
) -> tuple[np.ndarray, np.ndarray]:
    """U (V, rank) and the singular values (rank,), by block Lanczos iteration.

    Multiplying random vectors by M·Mᵀ again and again stretches the leading directions most. All
    the products span a Krylov subspace, and the small eigenproblem within it is solved exactly.
    Musco and Musco (2015), Randomized Block Krylov Methods. benchmarks/svd.py sets it beside
    SciPy's and scikit-learn's solvers.
    """
    size, dtype = matrix.shape[0], np.result_type(matrix.dtype, np.float32)
    random = np.random.default_rng(seed)
    width, total = krylov_shape(size, rank, effort)
    basis = np.empty((total, size), dtype)  # B, with orthonormal rows
    projected = np.zeros((total, total))  # B·M·Mᵀ·Bᵀ, its upper triangle
    # Bands of rows, with about as many cells each.
    cuts = matrix.indptr[:-1].searchsorted(np.arange(1, BANDS) * matrix.nnz // BANDS).tolist()
    bands = [_rows_of(matrix, start, end) for start, end in pairwise([0, *cuts, size])]

    def forward(columns: np.ndarray) -> np.ndarray:  # M·columns
        return np.vstack(list(pool.map(lambda band: band @ columns, bands)))

    def backward(columns: np.ndarray) -> np.ndarray:  # Mᵀ·columns
        parts = pool.map(lambda band, part: band.T @ part, bands, np.split(columns, cuts))
        return np.sum(list(parts), axis=0)

    with one_blas_thread(), ThreadPoolExecutor(BANDS) as pool:
        on_progress(0)
        block = forward(random.standard_normal((size, width), dtype))
        for start in range(0, total, width):
            end = min(start + width, total)
            # A trace of noise leads on to new directions once a matrix of low rank has no more.
            trace = 100 * np.finfo(dtype).eps * (np.abs(block).max() or 1)
            noise = trace * random.standard_normal((size, end - start), dtype)
            block = block[:, : end - start] + noise
            for _ in range(2):  # Gram-Schmidt, twice: rounding leaves some of the old directions.
                block -= basis[:start].T @ (basis[:start] @ block)
                block = np.linalg.qr(block).Q
            basis[start:end] = block.T
            on_progress(start / total)
            block = backward(block)
            on_progress((start + end) / 2 / total)
            block = forward(block)
            projected[:end, start:end] = basis[:end] @ block

        squares, eigenvectors = np.linalg.eigh(projected, UPLO="U")
        squares, eigenvectors = squares[::-1][:rank], eigenvectors[:, ::-1][:, :rank]
        squares[squares < squares[0] * 10 * np.finfo(dtype).eps] = 0
        return basis.T @ eigenvectors.astype(dtype), np.sqrt(squares).astype(dtype)


def _rows_of(matrix: sparse.csr_array, start: int, end: int) -> sparse.csr_array:
    """`matrix[start:end]` without a copy. SciPy would copy a part that it knew for a slice."""
    first, last = matrix.indptr[[start, end]]
    cells = (np.asarray(each[first:last].data) for each in (matrix.data, matrix.indices))
    starts = matrix.indptr[start : end + 1] - first
    return sparse.csr_array((*cells, starts), (end - start, matrix.shape[1]))


def krylov_shape(size: int, rank: int, effort: float) -> tuple[int, int]:
    """How many vectors a block has, and how many the whole subspace."""
    width = int(np.clip(rank // 6, 8, 16))
    return width, min(size, width * (int(effort * rank / width) + 5))
