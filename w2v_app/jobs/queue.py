"""Jobs, the visitors who wait for them, and the order in which they start.

There are three queues, so that a redraw never waits for a training run, nor a run of seconds for
one of hours. Each is first in, first out, and all draw on the same memory.
"""

import itertools
import threading
import time
import traceback
from collections import Counter
from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, Generic, Literal, NamedTuple

from w2v_app.jobs.memory import Footprint
from w2v_app.jobs.task import T, Task
from w2v_core import InputError, Stop

GRACE_SECONDS = 60  # a refresh looks like leaving, so work goes on this long for no one
QUICK_AT_ONCE = 4
QUICK_PER_VISITOR = 2  # of those, so that dragging a slider holds up no one else
LONG_SECONDS = 300

NO_MEMORY = "The server ran out of memory. Choose smaller settings or less text."

State = Literal["waiting", "running", "finished", "stopped", "failed"]

_job_numbers = itertools.count()


class Visitor:
    """Someone who may wait for jobs. They are present while they have a tab open."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._tabs = 0
        self._clock = clock
        self._last_seen = clock()
        self._lock = threading.Lock()

    def open_tab(self) -> None:
        with self._lock:
            self._tabs += 1

    def close_tab(self) -> None:
        with self._lock:
            self._last_seen = self._clock()
            self._tabs -= 1

    @property
    def seconds_away(self) -> float:
        return 0.0 if self._tabs > 0 else self._clock() - self._last_seen

    @property
    def present(self) -> bool:
        return self.seconds_away < GRACE_SECONDS


class Job(Generic[T]):
    """One execution of a task, which goes on for as long as a visitor is waiting for it.

    Stopping is cooperative: the work's next report of progress raises `Stop`. A stopped job's
    `value` is whatever the work had ready, or None.
    """

    def __init__(self, key: tuple[Hashable, ...], task: Task[T], asker: Visitor) -> None:
        self.key = key
        self.number = next(_job_numbers)  # in the order of asking
        self.task = task
        self.asker = asker  # the first to want it
        self.waiters = {asker}
        self.state: State = "waiting"
        self.value: T | None = None
        self.error: BaseException | None = None
        self.footprint = Footprint()  # of its sources and value, once it has ended
        self.progress: Any = None  # the last thing reported
        self.fraction = 0.0
        self.ended = threading.Event()
        self._stopping = False
        self._lock = threading.RLock()
        self._started = 0.0

    @property
    def active(self) -> bool:
        return self.state in ("waiting", "running")

    @property
    def audience(self) -> int:
        """How many visitors are waiting for it. None are, once it has begun to stop."""
        with self._lock:
            return 0 if self._stopping else sum(waiter.present for waiter in self.waiters)

    @property
    def seconds_left(self) -> float:
        """The estimate at first, giving way to the measured rate as the work goes on."""
        trust = min(1.0, self.fraction / 0.1)
        measured = (time.monotonic() - self._started) / self.fraction if self.fraction else 0.0
        return (trust * measured + (1 - trust) * self.task.seconds) * (1 - self.fraction)

    def join(self, waiter: Visitor) -> bool:
        """Wait for this job, unless it is too late because it is already stopping."""
        with self._lock:
            if not self._stopping:
                self.waiters.add(waiter)
            return not self._stopping

    def leave(self, waiter: Visitor) -> None:
        with self._lock:
            self.waiters.discard(waiter)

    def result(self) -> T:
        """Wait for the value of a finished job, or else raise what kept it from finishing."""
        self.ended.wait()
        if self.state != "finished":
            raise self.error or InputError("The work was stopped. Try again.")
        return self.value  # type: ignore[return-value]

    def execute(self, give_way: Callable[[], None]) -> State:
        """Do the work, and return the state to `end` in. It never raises, or its queue would jam.

        Slow work calls `give_way` at each report, which may hold it for a moment.
        """
        self._started = time.monotonic()
        try:
            self.value = self.task.run(partial(self._report, give_way))
        except Stop:
            return "stopped"
        except BaseException as error:  # raised again on the page that asked
            _clear_frames(error)
            self.error = InputError(NO_MEMORY) if isinstance(error, MemoryError) else error
            return "failed"
        return "stopped" if self._stopping else "finished"

    def measure(self) -> None:
        self.footprint = Footprint(*self.task.sources, self.value)

    def end(self, state: State) -> None:
        """Take a final state, and let go of all that only the work needed."""
        with self._lock:
            self.waiters.clear()
        self.task, self.progress, self.state = self.task.without_functions(), None, state

    def _report(self, give_way: Callable[[], None], progress: Any) -> None:
        self.progress = progress
        self.fraction = min(1.0, max(0.0, float(getattr(progress, "fraction", progress))))
        with self._lock:
            self._stopping = not self.audience
        if self._stopping:
            raise Stop
        if not self.task.quick:
            give_way()


def _clear_frames(error: BaseException | None) -> None:
    """A traceback's local variables would keep the work's arrays alive."""
    while error:
        traceback.clear_frames(error.__traceback__)
        error = error.__context__


class Place(NamedTuple):
    number: int  # 1 is next
    seconds: float  # until its turn, roughly


class JobQueues:
    """The jobs that are waiting or running, in the order in which they were asked for."""

    def __init__(self, runs_at_once: int) -> None:
        self.jobs: list[Job[Any]] = []
        self._slots = {"quick": QUICK_AT_ONCE, "short": runs_at_once, "long": runs_at_once}

    @property
    def waiting(self) -> list[Job[Any]]:
        return [job for job in self.jobs if job.state == "waiting"]

    @property
    def running(self) -> list[Job[Any]]:
        return [job for job in self.jobs if job.state == "running"]

    @property
    def reserved(self) -> float:
        """The memory that the running jobs may take."""
        return sum(job.task.reserved for job in self.running)

    def next(self, spare: float) -> Job[Any] | None:
        """The first waiting job that has a free slot and fits in `spare` bytes.

        Slow jobs never pass one that is short of memory, or it might starve.
        """
        busy = Counter(map(_queue_of, self.running))
        askers = Counter(job.asker for job in self.running if job.task.quick)
        held_up = False
        for job in self.waiting:
            queue = _queue_of(job)
            if busy[queue] >= self._slots[queue] or (held_up and queue != "quick"):
                continue
            if queue == "quick" and askers[job.asker] >= QUICK_PER_VISITOR:
                continue
            if job.task.reserved <= max(0, spare - self.reserved):
                return job
            held_up = True
        return None

    def place(self, job: Job[Any]) -> Place | None:
        """Where a job stands in its queue, if it is waiting."""
        if job not in (waiting := self.waiting):
            return None
        queue = _queue_of(job)
        before = waiting[: waiting.index(job)]
        ahead = [each for each in before if _queue_of(each) == queue and each.audience]
        running = [each for each in self.running if _queue_of(each) == queue] or self.running
        seconds = sum(each.seconds_left for each in (*running, *ahead))
        return Place(len(ahead) + 1, seconds / self._slots[queue])


def _queue_of(job: Job[Any]) -> str:
    return "quick" if job.task.quick else "short" if job.task.seconds <= LONG_SECONDS else "long"
