"""The array arithmetic of a batch: gathering table rows, multiplying them, and adding to them.

A word often occurs twice in a batch, and `table[ids] += updates` silently drops the repeats. So the
updates are first summed for each distinct row, by a sparse product.
"""

import numpy as np
from scipy import sparse

from w2v_core.text import ragged


class Rows:
    """A list of uses of table rows. The uses come in runs, one run for each vector of the batch.

    ids     (r,)      the distinct rows, in the table's order
    places  (uses,)   where each use's row stands among them
    starts  (n + 1,)  where each run begins; without `lengths`, every use is a run of its own
    """

    def __init__(self, uses: np.ndarray, n_rows: int, lengths: np.ndarray | None = None) -> None:
        order = np.arange(len(uses) + 1, dtype=np.int32)
        slot = np.empty(n_rows, dtype=np.int32)
        slot[uses] = order[:-1]  # of a row's uses, just one leaves its number here
        self.ids = np.sort(uses.compress(slot.take(uses) == order[:-1]))
        slot[self.ids] = order[: len(self.ids)]
        self.places = slot.take(uses)
        self.starts = order if lengths is None else ragged.starts_of(lengths, np.int32)

    def total(self, values: np.ndarray) -> np.ndarray:
        """(uses,) → (r,): the sum for each row."""
        return np.bincount(self.places, values, len(self.ids))

    def means(self, vectors: np.ndarray) -> np.ndarray:
        """(r, D) → (n, D): for each run, the mean of the rows that it uses."""
        cells = (ragged.equal_shares(np.diff(self.starts)), self.places, self.starts)
        return sparse.csr_array(cells, shape=(len(self.starts) - 1, len(self.ids))) @ vectors

    def scatter_add(self, gradients: np.ndarray, rates: np.ndarray) -> np.ndarray:
        """(n, D), (r,) → (r, D): for each row, its rate times the sum of its runs' gradients."""
        cells = (rates.take(self.places), self.places, self.starts)
        return sparse.csc_array(cells, shape=(len(self.ids), len(self.starts) - 1)) @ gradients


def add_to_rows(table: np.ndarray, ids: np.ndarray, updates: np.ndarray) -> None:
    """`table[ids] += updates` for distinct ids. Seen as single items, rows copy much faster."""
    updated = table.take(ids, axis=0)
    updated += updates
    whole_row = np.dtype((np.void, table.strides[0]))
    table.view(whole_row)[:, 0][ids] = updated.view(whole_row)[:, 0]


def fast_sigmoid(scores: np.ndarray) -> np.ndarray:
    """σ in as few passes as can be. e^−x may overflow to ∞, which rightly gives 0."""
    result = np.negative(scores)
    np.exp(result, out=result)
    result += 1
    return np.reciprocal(result, out=result)


def weighted_sums(
    weights: np.ndarray, vectors: np.ndarray, out: np.ndarray | None = None
) -> np.ndarray:
    """(n, a, b), (n, b, D) → (n, a, D). With b = 1, `matmul` is several times slower than this."""
    if weights.shape[2] == 1:
        return np.einsum("na,nd->nad", weights[:, :, 0], vectors[:, 0], out=out)
    return np.matmul(weights, vectors, out=out)
