"""One run of a task, for as long as someone is waiting for it."""

import threading
import time
from collections.abc import Hashable
from typing import Any, Generic, Literal, Protocol

from w2v_app.jobs.memory import Blocks, blocks_of
from w2v_app.jobs.task import T, Task
from w2v_core.errors import InputError, Stop

State = Literal["waiting", "running", "finished", "stopped", "failed"]


class Waiter(Protocol):
    @property
    def present(self) -> bool: ...


class Job(Generic[T]):
    """A stopped job's `value` is whatever the work had ready, or None."""

    def __init__(self, key: tuple[Hashable, ...], task: Task[T]) -> None:
        self.key = key
        self.task = task
        self.state: State = "waiting"
        self.value: T | None = None
        self.error: Exception | None = None
        self.blocks: Blocks = {}  # the memory that it keeps alive, once it has ended
        self.progress: Any = None  # the last thing reported
        self.fraction = 0.0
        self.ended = threading.Event()
        self._stopping = False
        self._waiters: set[Waiter] = set()
        self._lock = threading.RLock()
        self._started = 0.0

    @property
    def active(self) -> bool:
        return self.state in ("waiting", "running")

    @property
    def audience(self) -> int:
        """How many visitors are waiting for it. None are, once it has begun to stop."""
        with self._lock:
            return 0 if self._stopping else sum(waiter.present for waiter in self._waiters)

    @property
    def seconds_left(self) -> float:
        """The estimate at first, giving way to the measured pace as the work goes on."""
        trust = min(1.0, self.fraction / 0.1)
        measured = (time.monotonic() - self._started) / self.fraction if self.fraction else 0.0
        return (trust * measured + (1 - trust) * self.task.seconds) * (1 - self.fraction)

    def join(self, waiter: Waiter) -> bool:
        """Wait for this job, unless it is too late because it is already stopping."""
        with self._lock:
            if not self._stopping:
                self._waiters.add(waiter)
            return not self._stopping

    def leave(self, waiter: Waiter) -> None:
        with self._lock:
            self._waiters.discard(waiter)

    def result(self) -> T:
        """Wait for the value of a finished job, or else raise what kept it from finishing."""
        self.ended.wait()
        if self.state != "finished":
            raise self.error or InputError("The work was stopped. Try again.")
        return self.value  # type: ignore[return-value]

    def execute(self) -> State:
        """Do the work, and return the state to `end` in."""
        self._started = time.monotonic()
        try:
            self.value = self.task.run(self._report)
            self.blocks = blocks_of(*self.task.sources, self.value)
        except Stop:
            return "stopped"
        except InputError as error:
            self.error = error.with_traceback(None)  # its frames would keep the work's arrays
            return "failed"
        except Exception as error:  # raised again on the page that asked
            self.error = error
            return "failed"
        return "stopped" if self._stopping else "finished"

    def end(self, state: State) -> None:
        """Take a final state, and let go of all that only the work needed."""
        with self._lock:
            self._waiters.clear()
        self.task, self.progress, self.state = self.task.spent(), None, state

    def _report(self, progress: Any) -> None:
        self.progress = progress
        self.fraction = min(1.0, max(0.0, float(getattr(progress, "fraction", progress))))
        with self._lock:
            self._stopping = not self.audience
        if self._stopping:
            raise Stop
