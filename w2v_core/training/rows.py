"""The table rows that a batch touches, and how to update them exactly.

A word often occurs twice in a batch, and `table[ids] += moves` silently drops the repeats. So the
moves are first summed for each distinct row, by a sparse product.
"""

import numpy as np
from scipy import sparse

from w2v_core.text import runs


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
        self.starts = order if lengths is None else runs.starts_of(lengths, np.int32)

    def total(self, values: np.ndarray) -> np.ndarray:
        """(uses,) → (r,): the sum for each row."""
        return np.bincount(self.places, values, len(self.ids))

    def mix(self, vectors: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """(r, D) → (n, D): for each run, the weighted sum of the rows that it uses."""
        shape = (len(self.starts) - 1, len(self.ids))
        return sparse.csr_array((weights, self.places, self.starts), shape=shape) @ vectors

    def spread(self, moves: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """(n, D) → (r, D): for each row, the weighted sum of the moves of the runs that use it."""
        shape = (len(self.ids), len(self.starts) - 1)
        return sparse.csc_array((weights, self.places, self.starts), shape=shape) @ moves


def add_to_rows(table: np.ndarray, ids: np.ndarray, moves: np.ndarray) -> None:
    """`table[ids] += moves` for distinct ids. Seen as single items, rows are copied much faster."""
    moved = table.take(ids, axis=0)
    moved += moves
    whole_row = np.dtype((np.void, table.strides[0]))
    table.view(whole_row)[:, 0][ids] = moved.view(whole_row)[:, 0]


def equal_shares(lengths: np.ndarray) -> np.ndarray:
    """For each use, 1 / the length of its run: the weights that make `mix` a mean."""
    return np.repeat(1 / np.maximum(lengths, 1).astype(np.float32), lengths)
