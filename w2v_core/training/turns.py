"""Threads that compute at the same time, but touch the tables in a fixed order."""

import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager


class Turns:
    """Lanes take turns round and round. So each reads the same numbers in every run."""

    def __init__(self, n_lanes: int) -> None:
        self.order = deque(range(n_lanes))
        self.gates = [threading.Semaphore(lane == 0) for lane in range(n_lanes)]

    @contextmanager
    def take(self, lane: int, *, last: bool = False) -> Iterator[None]:
        """Wait for this lane's turn. A lane must end with a `last` one, or the rest would wait."""
        self.gates[lane].acquire()
        try:
            yield
        finally:
            self.order.popleft()
            if not last:
                self.order.append(lane)
            if self.order:
                self.gates[self.order[0]].release()


class NoTurns:
    """Asynchronous SGD: no lane waits, and now and then one overwrites another's update."""

    @contextmanager
    def take(self, lane: int, *, last: bool = False) -> Iterator[None]:
        yield
