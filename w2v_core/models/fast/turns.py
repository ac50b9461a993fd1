"""How workers share the tables: in a fixed order, or with no lock at all.

The tables' rows are cut into shards, each with its own lock. A worker goes through them in order,
so it can be in the second shard while the next worker is in the first. Every row still sees the
workers in the same order, so the number of shards changes the speed and never the result.
"""

import threading
from collections import deque
from itertools import pairwise, starmap

import numpy as np

from w2v_core.models.fast.step import BatchedStep, Part

PAST_EVERY_ROW = 2**31
# Over all the steps in flight. With fewer, the extra calls cost more than the shorter turns save.
ROWS_PER_SHARD = 6400


class Shards:
    """n ranges of rows, at most one for each worker, each with about as many of a typical step's.

    The output table's rows count as following the input table's, so most shards lie in one table.
    """

    def __init__(self, typical: BatchedStep, workers: int, tied: bool) -> None:
        self.offset = 0 if tied else PAST_EVERY_ROW
        rows = np.union1d(typical.inputs.ids, typical.outputs.ids + self.offset)
        self.n = n = max(1, min(workers, workers * len(rows) // ROWS_PER_SHARD))
        self.edges = np.array([0, *rows[np.arange(1, n) * len(rows) // n], 2 * PAST_EVERY_ROW])

    def parts(self, step: BatchedStep) -> list[Part]:
        """Which of a step's rows lie in each shard."""
        inputs = step.inputs.ids.searchsorted(self.edges).tolist()
        outputs = step.outputs.ids.searchsorted(self.edges - self.offset).tolist()
        return list(
            zip(starmap(slice, pairwise(inputs)), starmap(slice, pairwise(outputs)), strict=True)
        )


class RoundRobinLock:
    """Workers compute at once but touch a shard in a fixed order, so every run is alike."""

    def __init__(self, n_workers: int) -> None:
        self.order, self.guard = deque(range(n_workers)), threading.Lock()
        self.calls = [threading.Condition(self.guard) for _ in range(n_workers)]

    def wait(self, worker: int) -> None:
        with self.guard:
            while self.order[0] != worker:
                self.calls[worker].wait()

    def pass_on(self) -> None:
        with self.guard:
            self.order.rotate(-1)
            self.calls[self.order[0]].notify()

    def leave(self, worker: int) -> None:
        """Each worker must, however it ends, or the rest would wait for it."""
        with self.guard:
            self.order.remove(worker)
            if self.order:
                self.calls[self.order[0]].notify()


class Hogwild:
    """Lock-free SGD, as in word2vec's own program: no worker waits.

    Now and then one overwrites another's update, but too seldom to matter, as updates are sparse.
    Niu et al. (2011), Hogwild!: A Lock-Free Approach to Parallelizing Stochastic Gradient Descent.
    """

    def __init__(self, n_workers: int) -> None: ...

    def wait(self, worker: int) -> None: ...

    def pass_on(self) -> None: ...

    def leave(self, worker: int) -> None: ...


Lock = RoundRobinLock | Hogwild
