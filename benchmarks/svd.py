"""The truncated SVD of a PPMI matrix: counts/svd.py beside SciPy's and scikit-learn's solvers.

    python -m benchmarks.svd CORPUS [--dims 100 300]

CORPUS is `sotu` or a text file. The error is what a solver's U misses of the sum of squares that
the best U of that rank keeps. A wait is the time between two chances to report or stop.
"""

import argparse
import time
import tracemalloc
from collections.abc import Callable

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, svds
from sklearn.utils.extmath import randomized_svd

import w2v_core as w2v
from w2v_app.sources.corpora import load_built_in
from w2v_core.counts.weighting import ppmi
from w2v_core.models.count_based import count_stream
from w2v_core.models.svd import EFFORT
from w2v_core.text.windows import window_weights
from w2v_core.threads import one_blas_thread

Tick = Callable[..., None]


def reporting(matrix: sparse.csr_array, tick: Tick) -> LinearOperator:
    """`svds` has no callback, but it can be handed a matrix that reports each product."""

    def product(left: sparse.sparray) -> Callable[[np.ndarray], np.ndarray]:
        def times(right: np.ndarray) -> np.ndarray:
            tick()
            return left @ right

        return times

    forward, backward = product(matrix), product(matrix.T)
    return LinearOperator(matrix.shape, forward, backward, forward, matrix.dtype, backward)


SOLVERS: dict[str, Callable[[sparse.csr_array, int, Tick], np.ndarray]] = {
    "block Lanczos (ours)": lambda m, k, tick: (
        w2v.decompose(m, k, effort=EFFORT, on_progress=tick).left
    ),
    "svds, ARPACK": lambda m, k, tick: svds(reporting(m, tick), k, random_state=0)[0],
    "svds, ARPACK, tol=0.5": lambda m, k, tick: svds(
        reporting(m, tick), k, tol=0.5, random_state=0
    )[0],
    "svds, PROPACK": lambda m, k, tick: svds(
        reporting(m, tick), k, solver="propack", random_state=0
    )[0],
    "randomized_svd": lambda m, k, tick: randomized_svd(m, k, random_state=0)[0],
    "the same, n_iter=2": lambda m, k, tick: randomized_svd(m, k, n_iter=2, random_state=0)[0],
}


def race(name: str, matrix: sparse.csr_array, dim: int, best: float) -> str:
    """One run for the times, and another for the memory."""
    ticks = [time.process_time()]
    left = SOLVERS[name](matrix, dim, lambda *_: ticks.append(time.process_time()))
    ticks.append(time.process_time())
    tracemalloc.start()
    same = np.array_equal(left, SOLVERS[name](matrix, dim, lambda *_: None))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    error = 1 - np.square(matrix.T @ left.astype(float)).sum() / best
    return (
        f"{name:26} {ticks[-1] - ticks[0]:6.1f} CPU s {peak / 1e6:5.0f} MB  error {error:z6.2%}  "
        f"longest wait {np.diff(ticks).max():4.1f} s  {'repeats exactly' if same else 'varies'}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("corpus")
    parser.add_argument("--dims", type=int, nargs="+", default=[100, 300])
    given = parser.parse_args()
    corpus = load_built_in("sotu") if given.corpus == "sotu" else w2v.read_corpus(given.corpus)
    settings = w2v.SVD()
    weights = window_weights(settings.window, settings.shrink_window)
    counts = count_stream(w2v.make_stream(corpus, settings), settings, weights)
    matrix = ppmi(counts, settings.smoothing)
    print(f"{corpus.n_tokens:,} tokens, {matrix.shape[0]:,} words, {matrix.nnz:,} cells")
    with one_blas_thread():  # so that no CPU time is spent spinning
        values = svds(matrix.astype(float), max(given.dims), return_singular_vectors=False)
        for dim in given.dims:
            print(f"{dim} dimensions")
            best = np.square(np.sort(values)[-dim:]).sum()
            for name in SOLVERS:
                print(" ", race(name, matrix, dim, best), flush=True)


if __name__ == "__main__":
    main()
