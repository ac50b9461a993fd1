"""Runs all the slow work of a process, each job in a thread. Equal requests share one job."""

import threading
import time
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from typing import Any

from w2v_app.jobs.budget import MB, MemoryBudget, ServerLimits
from w2v_app.jobs.cache import ResultCache
from w2v_app.jobs.queue import Job, JobQueues, Place, State, Visitor
from w2v_app.jobs.task import T, Task
from w2v_core import InputError

CACHE_SHARE = 0.15  # of the budget's room
MOST_CACHE_BYTES = 300 * MB
LONGEST_PAUSE = 0.5  # seconds for which slow work gives way to redraws
LEAST_WORK = 0.09  # seconds between two pauses, so that a run goes on however busy the pages are
PRESSING_SECONDS = 3  # a page that takes longer is itself waiting for slow work


class Runner:
    """Takes a job from the request through its queue and its thread to the cache."""

    def __init__(self, limits: ServerLimits) -> None:
        self.lock = threading.RLock()  # for all of this, and for every workspace
        self.budget = MemoryBudget(limits)
        self.cache = ResultCache()
        self.redraws = Redraws()
        self._queues = JobQueues(limits.runs_at_once)

    def active(self, key: Hashable) -> Job[Any] | None:
        """The waiting or running job with this key that someone still wants."""
        with self.lock:
            return next((job for job in self._queues.jobs if job.key == key and job.audience), None)

    def wanted_by(self, waiter: Visitor) -> list[Job[Any]]:
        """The waiting and running jobs of one visitor, the oldest first."""
        with self.lock:
            return [job for job in self._queues.jobs if waiter in job.waiters]

    def place(self, job: Job[Any]) -> Place | None:
        with self.lock:
            return self._queues.place(job)

    @property
    def watchers(self) -> int:
        """How many progress bars are being drawn, at most."""
        with self.lock:
            return sum(job.audience for job in self._queues.jobs if not job.task.quick)

    def request(self, key: tuple[Hashable, ...], task: Task[T], waiter: Visitor) -> Job[T]:
        """The finished job with this key, or else the active one, or else a new one."""
        with self.lock:
            if job := self.cache.get(key):
                return job
            if (job := self.active(key)) and job.join(waiter):
                return job
            job = Job(key, task, waiter)
            self._queues.jobs.append(job)
            self.advance()
            return job

    def advance(self) -> None:
        """Clear the queues of jobs that no one wants or that cannot fit, and start what can."""
        with self.lock:
            for job in self._queues.waiting:
                refusal = self.budget.refusal(job.task, job.asker)
                if refusal or not job.audience:
                    self._end_unstarted(job, refusal)
            while next_job := self._queues.next(self.budget.spare):
                self._start(next_job)

    def tidy(self) -> None:
        """Bring workspaces and the cache back within their shares, and move the queues on."""
        with self.lock:
            self.budget.make_room()
            self._trim_cache(keep_newest=True)
            self.advance()

    def _start(self, job: Job[Any]) -> None:
        job.state = "running"
        if job.task.reserved:
            self._trim_cache(keep_newest=False)
        try:
            threading.Thread(target=self._run, args=(job,), name="job", daemon=True).start()
        except RuntimeError:  # a container may limit the number of threads
            self._end_unstarted(job, InputError("The server is too busy. Try again in a moment."))

    def _run(self, job: Job[Any]) -> None:
        state = job.execute(self.redraws.give_way)
        try:
            job.measure()  # slow, so before the lock is taken
        finally:
            self._finish(job, state)

    def _finish(self, job: Job[Any], state: State) -> None:
        with self.lock:
            wanted = job.task.public or job.audience
            try:
                self._end(job, state)
                if state == "finished" and wanted:
                    self.cache.add(job)
                self.tidy()
            finally:
                job.ended.set()

    def _end_unstarted(self, job: Job[Any], error: InputError | None) -> None:
        job.error = error
        job.measure()
        self._end(job, "failed" if error else "stopped")
        job.ended.set()

    def _end(self, job: Job[Any], state: State) -> None:
        self._queues.jobs.remove(job)
        job.end(state)
        for holdings in self.budget.everyone:
            if holdings.holds(job):
                self.budget.count(holdings)
                holdings.note_end(job)

    def _trim_cache(self, *, keep_newest: bool) -> None:
        free = self.budget.spare - self._queues.reserved
        most = min(CACHE_SHARE * self.budget.limits.room, MOST_CACHE_BYTES, free)
        self.cache.trim(most, self.budget.held, keep_newest=keep_newest)


class Redraws:
    """The pages that are being drawn, to which slow work gives way.

    Side by side, a run and a redraw keep taking the GIL from each other, and both crawl.
    """

    def __init__(self) -> None:
        self._started: list[float] = []
        self._changed = threading.Condition()
        self._thread = threading.local()

    @contextmanager
    def one(self) -> Iterator[None]:
        """Count a redraw as under way."""
        with self._changed:
            self._started.append(start := time.monotonic())
        try:
            yield
        finally:
            with self._changed:
                self._started.remove(start)
                self._changed.notify_all()

    def give_way(self) -> None:
        """Hold this thread while pages are being drawn, for a moment at most."""
        if time.monotonic() < getattr(self._thread, "free_until", 0):
            return
        with self._changed:
            if self._none_pressing():
                return
            self._changed.wait_for(self._none_pressing, LONGEST_PAUSE)
        self._thread.free_until = time.monotonic() + LEAST_WORK

    def _none_pressing(self) -> bool:
        return not self._started or time.monotonic() - self._started[-1] > PRESSING_SECONDS
