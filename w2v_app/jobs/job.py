"""One run of a task, for as long as someone is waiting for it."""

import itertools
import threading
import time
import traceback
from collections.abc import Hashable
from functools import partial
from typing import Any, Generic, Literal

from w2v_app.jobs.memory import Weight
from w2v_app.jobs.presence import Presence
from w2v_app.jobs.redraws import Redraws
from w2v_app.jobs.task import T, Task
from w2v_core.errors import InputError, Stop

State = Literal["waiting", "running", "finished", "stopped", "failed"]

NO_MEMORY = "The server ran out of memory. Choose smaller settings or less text."

_numbers = itertools.count()


class Job(Generic[T]):
    """A stopped job's `value` is whatever the work had ready, or None."""

    def __init__(self, key: tuple[Hashable, ...], task: Task[T], asker: Presence) -> None:
        self.key = key
        self.number = next(_numbers)  # in the order of asking
        self.task = task
        self.asker = asker  # the first to want it
        self.state: State = "waiting"
        self.value: T | None = None
        self.error: BaseException | None = None
        self.weight = Weight()  # of its sources and value, once it has ended
        self.progress: Any = None  # the last thing reported
        self.fraction = 0.0
        self.ended = threading.Event()
        self._stopping = False
        self._waiters: set[Presence] = {asker}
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

    def join(self, waiter: Presence) -> bool:
        """Wait for this job, unless it is too late because it is already stopping."""
        with self._lock:
            if not self._stopping:
                self._waiters.add(waiter)
            return not self._stopping

    def leave(self, waiter: Presence) -> None:
        with self._lock:
            self._waiters.discard(waiter)

    def is_wanted_by(self, waiter: Presence) -> bool:
        return waiter in self._waiters

    def result(self) -> T:
        """Wait for the value of a finished job, or else raise what kept it from finishing."""
        self.ended.wait()
        if self.state != "finished":
            raise self.error or InputError("The work was stopped. Try again.")
        return self.value  # type: ignore[return-value]

    def execute(self, redraws: Redraws) -> State:
        """Do the work, and return the state to `end` in. It never raises, or its line would jam."""
        self._started = time.monotonic()
        try:
            self.value = self.task.run(partial(self._report, redraws))
        except Stop:
            return "stopped"
        except BaseException as error:  # raised again on the page that asked
            self.error = InputError(NO_MEMORY) if isinstance(error, MemoryError) else _bare(error)
            return "failed"
        return "stopped" if self._stopping else "finished"

    def weigh(self) -> None:
        self.weight = Weight(*self.task.sources, self.value)

    def end(self, state: State) -> None:
        """Take a final state, and let go of all that only the work needed."""
        with self._lock:
            self._waiters.clear()
        self.task, self.progress, self.state = self.task.spent(), None, state

    def _report(self, redraws: Redraws, progress: Any) -> None:
        self.progress = progress
        self.fraction = min(1.0, max(0.0, float(getattr(progress, "fraction", progress))))
        with self._lock:
            self._stopping = not self.audience
        if self._stopping:
            raise Stop
        if not self.task.quick:
            redraws.give_way()


def _bare(error: BaseException) -> BaseException:
    """The error without its frames' variables, which would keep the work's arrays."""
    cause: BaseException | None = error
    while cause:
        traceback.clear_frames(cause.__traceback__)
        cause = cause.__context__
    return error
