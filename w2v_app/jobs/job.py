"""One run of a task, on a thread of its own, for as long as someone is waiting."""

import threading
import time
from collections.abc import Hashable
from typing import Any, Generic, Literal, Protocol

from w2v_app.jobs.task import T, Task
from w2v_core.errors import Stop


class Waiter(Protocol):
    @property
    def present(self) -> bool: ...


class Job(Generic[T]):
    """A stopped job's `value` is whatever the work had ready, or None."""

    def __init__(self, key: Hashable, task: Task[T]) -> None:
        self.key = key
        self.task = task
        self.state: Literal["running", "finished", "stopped", "failed"] = "running"
        self.value: T | None = None
        self.error: Exception | None = None
        self.progress: Any = None  # the last thing reported
        self.fraction = 0.0
        self.stopping = False
        self.ended = threading.Event()
        self._waiters: set[Waiter] = set()
        self._lock = threading.Lock()
        self._started = time.monotonic()

    @property
    def seconds_left(self) -> float:
        """The estimate at first, giving way to the measured pace as the work goes on."""
        spent = time.monotonic() - self._started
        trust = min(1.0, self.fraction / 0.1)
        measured = spent / self.fraction if self.fraction else 0.0
        return (trust * measured + (1 - trust) * self.task.seconds) * (1 - self.fraction)

    def join(self, waiter: Waiter) -> bool:
        """Wait for this job, unless it is too late because it is already stopping."""
        with self._lock:
            if not self.stopping:
                self._waiters.add(waiter)
            return not self.stopping

    def leave(self, waiter: Waiter) -> bool:
        """Stop waiting. Returns whether the job goes on for someone else."""
        with self._lock:
            self._waiters.discard(waiter)
            return self._wanted()

    def execute(self) -> None:
        """Do the work. However it ends, the outcome is left in `state`."""
        try:
            self.value = self.task.run(self._report)
        except Stop:
            self.state = "stopped"
        except Exception as error:  # raised again on the page that asked
            self.error, self.state = error, "failed"
        else:
            self.state = "stopped" if self.stopping else "finished"
        with self._lock:
            self._waiters.clear()
        self.progress = None

    def _report(self, progress: Any) -> None:
        self.progress = progress
        self.fraction = min(1.0, max(0.0, float(getattr(progress, "fraction", progress))))
        with self._lock:
            self.stopping = not self._wanted()
        if self.stopping:
            raise Stop

    def _wanted(self) -> bool:
        return not self.stopping and any(waiter.present for waiter in self._waiters)
