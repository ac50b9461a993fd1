"""How workers share the tables: in a fixed order, or with no lock at all.

The tables' rows are cut into shards, each with its own lock. A worker goes through them in order,
so it can be in the second shard while the next worker is in the first. Every row still sees the
workers in the same order, so the number of shards changes the speed and never the result.
"""

import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise

import numpy as np

from w2v_core.models.fast.step import EVERY_ROW, BatchedStep, Shard


def shards_like(step: BatchedStep, n: int, tied: bool) -> list[Shard]:
    """n shards, each with about as many of this typical step's rows."""
    first, last = EVERY_ROW[0]
    edges = [
        [first, *ids[np.arange(1, n) * len(ids) // n], last] if len(ids) else [first, *[last] * n]
        for ids in (step.inputs.rows.ids, (step.inputs if tied else step.outputs).rows.ids)
    ]
    return list(zip(*(map(np.array, pairwise(each)) for each in edges), strict=True))


class RoundRobinLock:
    """Workers compute at once but touch a shard in a fixed order, so every run is alike."""

    def __init__(self, n_workers: int) -> None:
        self.order, self.guard = deque(range(n_workers)), threading.Lock()
        self.calls = [threading.Condition(self.guard) for _ in range(n_workers)]

    @contextmanager
    def turn(self, worker: int) -> Iterator[None]:
        with self.guard:
            self.calls[worker].wait_for(lambda: self.order[0] == worker)
        yield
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

    @contextmanager
    def turn(self, worker: int) -> Iterator[None]:
        yield

    def leave(self, worker: int) -> None: ...


Lock = RoundRobinLock | Hogwild
