"""The array arithmetic of a batch: gathering table rows, multiplying them, and adding to them.

A word often occurs twice in a batch, and `table[ids] += updates` silently drops the repeats. So the
updates are first summed for each distinct row, by a sparse product.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from itertools import pairwise

import numpy as np
from scipy import sparse

from w2v_core.text import ragged

Linear = Callable[[np.ndarray], np.ndarray]  # from some vectors to weighted sums of them

ROWS_AT_ONCE = 3000  # so that they are still in the processor's cache when they are put back


@dataclass(frozen=True, eq=False)
class Rows:
    """The table rows that M batches use. The uses come in runs, one run for each vector."""

    ids: np.ndarray  # (R,) each batch's distinct rows in the table's order, batch after batch
    places: np.ndarray  # (uses,) where each use's row stands among them
    runs: np.ndarray  # (n + 1,) the use at which each run begins
    first_ids: np.ndarray  # (M + 1,) where each batch begins in `ids`
    first_runs: np.ndarray  # (M + 1,) and in `runs`

    @classmethod
    def of(cls, uses: np.ndarray, starts: np.ndarray) -> "Rows":
        """Every use is a run of its own. `starts` (M + 1,) says where each batch's uses begin."""
        order = np.arange(len(uses) + 1)
        keys = uses.astype(np.int64, copy=False) << 32 | order[:-1]  # far quicker than argsort
        for start, end in pairwise(starts.tolist()):
            keys[start:end].sort()
        rows, is_new = keys >> 32, np.ones(len(order), bool)
        np.not_equal(rows[1:], rows[:-1], out=is_new[1:-1])
        is_new[starts] = True
        ranks, places = is_new.cumsum() - 1, np.empty_like(keys)
        places[keys & 0xFFFFFFFF] = ranks[:-1]
        return cls(rows.compress(is_new[:-1]), places, order, ranks[starts], starts)

    def in_runs(self, uses: np.ndarray, lengths: np.ndarray, starts: np.ndarray) -> "Rows":
        """The same rows, with these uses in runs. Batches begin at the runs `starts`."""
        places = self.places.take(uses)
        return replace(self, places=places, runs=ragged.starts_of(lengths), first_runs=starts)

    def total(self, values: np.ndarray | None = None) -> np.ndarray:
        """(uses,) → (R,): the sum for each row; with no values, the number of its uses."""
        return np.bincount(self.places, values, len(self.ids))

    def batch_ids(self) -> list[np.ndarray]:
        return [self.ids[start:end] for start, end in pairwise(self.first_ids.tolist())]

    @cached_property
    def batch_cells(self) -> list[tuple[slice, np.ndarray, np.ndarray, int]]:
        """For each batch: its uses; their places, and its runs, counted from its start; its r."""
        cells = []
        for (first, last), (start, end) in zip(
            pairwise(self.first_ids.tolist()), pairwise(self.first_runs.tolist()), strict=True
        ):
            uses = slice(self.runs[start], self.runs[end])
            runs = self.runs[start : end + 1] - uses.start
            cells.append((uses, self.places[uses] - first, runs, last - first))
        return cells

    def copies(self) -> list[Linear]:
        """For each batch, (r, D) → (uses, D): the row of each use."""
        return [partial(np.take, indices=places, axis=0) for _, places, _, _ in self.batch_cells]

    def means(self) -> list[Linear]:
        """For each batch, (r, D) → (n, D): for each run, the mean of the rows that it uses."""
        shares = ragged.equal_shares(np.diff(self.runs))
        return [
            sparse.csr_array((shares[uses], places, runs), (len(runs) - 1, r)).__matmul__
            for uses, places, runs, r in self.batch_cells
        ]

    def sums(self, rates: np.ndarray) -> list[Linear]:
        """For each batch, (n, D) → (r, D): each row's rate × the sum of its runs' vectors."""
        weights = rates.take(self.places)
        return [
            sparse.csc_array((weights[uses], places, runs), (r, len(runs) - 1)).__matmul__
            for uses, places, runs, r in self.batch_cells
        ]


def add_to_rows(table: np.ndarray, ids: np.ndarray, updates: np.ndarray) -> None:
    """`table[ids] += updates` for distinct ids. Seen as single items, rows copy much faster."""
    item = whole_row(table.strides[0])
    for first in range(0, len(ids), ROWS_AT_ONCE):
        some = ids[first : first + ROWS_AT_ONCE]
        updated = table.take(some, axis=0)
        updated += updates[first : first + ROWS_AT_ONCE]
        table.view(item)[:, 0][some] = updated.view(item)[:, 0]


@cache
def whole_row(n_bytes: int) -> np.dtype:
    return np.dtype((np.void, n_bytes))


def sigmoid_of_minus(scores: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """weights · σ(−s) in as few passes as can be. eˢ may overflow to ∞, which rightly gives 0."""
    result = np.exp(scores)
    result += 1
    return np.divide(weights, result, out=result)


def weighted_sums(
    weights: np.ndarray, vectors: np.ndarray, out: np.ndarray | None = None
) -> np.ndarray:
    """(…, a, b), (…, b, D) → (…, a, D). A single column of weights scales the rows instead.

    That is the same if b is 1, where `matmul` would be several times slower.
    """
    return (np.multiply if weights.shape[-1] == 1 else np.matmul)(weights, vectors, out=out)
