"""The first singular values of a matrix that is too large for the full SVD (block Lanczos)."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import numpy as np
from scipy import sparse

from w2v_core.threads import one_blas_thread

BANDS = 2  # multiplied side by side; fixed, so that sums round alike whatever the number of cores


def first_singular(
    matrix: sparse.csr_array,
    rank: int,
    effort: float,
    seed: int,
    on_progress: Callable[[float], None],
) -> tuple[np.ndarray, np.ndarray]:
    """U (V, rank) and the singular values (rank,), sought along about effort × rank directions."""
    with one_blas_thread(), ThreadPoolExecutor(BANDS) as pool:
        return _search(matrix, rank, effort, seed, on_progress, pool)


def search_shape(size: int, rank: int, effort: float) -> tuple[int, int]:
    """How many directions a block has, and how many are searched in all."""
    width = int(np.clip(rank // 6, 8, 16))
    return width, min(size, width * (int(effort * rank / width) + 5))


def _search(
    matrix: sparse.csr_array,
    rank: int,
    effort: float,
    seed: int,
    on_progress: Callable[[float], None],
    pool: ThreadPoolExecutor,
) -> tuple[np.ndarray, np.ndarray]:
    """Multiply a few random directions by M·Mᵀ again and again, and solve within all that appear.

    Each product stretches the directions of the large singular values most. Keeping every block,
    not only the last, reaches them in fewer products, and the loop can report and be stopped.
    """
    size, dtype = matrix.shape[0], np.result_type(matrix.dtype, np.float32)
    random = np.random.default_rng(seed)
    width, total = search_shape(size, rank, effort)
    basis = np.empty((total, size), dtype)  # B, with orthonormal rows
    within = np.zeros((total, total))  # B·M·Mᵀ·Bᵀ, its upper triangle

    bands, cuts = _bands(matrix)

    def forward(columns: np.ndarray) -> np.ndarray:
        return np.vstack(list(pool.map(lambda band: band @ columns, bands)))

    def backward(columns: np.ndarray) -> np.ndarray:
        parts = pool.map(lambda band, part: band.T @ part, bands, np.split(columns, cuts))
        return np.sum(list(parts), axis=0)

    on_progress(0)
    block = forward(random.standard_normal((size, width), dtype))
    for start in range(0, total, width):
        end = min(start + width, total)
        # A trace of noise leads on to new directions once a matrix of low rank has run out of them.
        noise = 100 * np.finfo(dtype).eps * (np.abs(block).max() or 1)
        block = block[:, : end - start] + noise * random.standard_normal((size, end - start), dtype)
        for _ in range(2):  # Rounding leaves some of the old directions in after one pass.
            block -= basis[:start].T @ (basis[:start] @ block)
            block = np.linalg.qr(block).Q
        basis[start:end] = block.T
        on_progress(start / total)
        block = backward(block)
        on_progress((start + end) / 2 / total)
        block = forward(block)
        within[:end, start:end] = basis[:end] @ block

    squares, mixes = np.linalg.eigh(within, UPLO="U")
    squares, mixes = squares[::-1][:rank], mixes[:, ::-1][:, :rank]
    squares[squares < squares[0] * 10 * np.finfo(dtype).eps] = 0
    return basis.T @ mixes.astype(dtype), np.sqrt(squares).astype(dtype)


def _bands(matrix: sparse.csr_array) -> tuple[list[sparse.csr_array], list[int]]:
    """Runs of rows with about as many cells each, and the rows at which they were cut."""
    cuts = matrix.indptr[:-1].searchsorted(np.arange(1, BANDS) * matrix.nnz // BANDS).tolist()
    return [matrix[start:end] for start, end in pairwise([0, *cuts, matrix.shape[0]])], cuts
