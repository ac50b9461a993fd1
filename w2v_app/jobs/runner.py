"""The one owner of slow work in a process: it joins equal requests, and runs each in its turn."""

import threading
from collections.abc import Hashable
from typing import Any

from w2v_app.jobs.budget import Budget
from w2v_app.jobs.job import Job, State, Waiter
from w2v_app.jobs.limits import Limits
from w2v_app.jobs.line import Lines, Place
from w2v_app.jobs.memory import total
from w2v_app.jobs.results import Results
from w2v_app.jobs.task import T, Task


class Runner:
    def __init__(self, limits: Limits) -> None:
        self.lock = threading.RLock()  # for all of this, and for every workspace
        self.budget = Budget(limits)
        self.results = Results()
        self._lines = Lines(limits.runs_at_once)

    def active(self, key: Hashable) -> Job[Any] | None:
        """The waiting or running job with this key that someone still wants."""
        with self.lock:
            return next((job for job in self._lines.jobs if job.key == key and job.audience), None)

    def place(self, job: Job[Any]) -> Place | None:
        with self.lock:
            return self._lines.place(job)

    @property
    def watchers(self) -> int:
        """How many progress bars are being drawn, at most."""
        with self.lock:
            return sum(job.audience for job in self._lines.jobs if not job.task.quick)

    def request(self, key: tuple[Hashable, ...], task: Task[T], waiter: Waiter) -> Job[T]:
        """The finished job with this key, or else the active one, or else a new one."""
        with self.lock:
            if job := self.results.get(key):
                return job
            if (job := self.active(key)) and job.join(waiter):
                return job
            job = Job(key, task)
            job.join(waiter)
            self._lines.jobs.append(job)
            self.advance()
            return job

    def advance(self) -> None:
        """Clear the lines of jobs that no one wants or that cannot fit, and start what can."""
        with self.lock:
            for job in self._lines.waiting:
                job.error = self.budget.refusal(job.task)
                if job.error or not job.audience:
                    self._end(job, "failed" if job.error else "stopped")
                    job.ended.set()
            while self._lines.waiting and (turn := self._lines.next(self.budget.spare)):
                turn.state = "running"
                if turn.task.reserved:
                    self._trim_results(spare_newest=False)
                threading.Thread(target=self._run, args=(turn,), name="job", daemon=True).start()

    def _run(self, job: Job[Any]) -> None:
        state = job.execute()
        try:
            with self.lock:
                wanted = job.task.public or job.audience
                self._end(job, state)
                if state == "finished" and wanted:
                    self.results.add(job)
                self.budget.make_room()
                self._trim_results(spare_newest=True)
                self.advance()
        finally:
            job.ended.set()

    def _end(self, job: Job[Any], state: State) -> None:
        self._lines.jobs.remove(job)
        job.end(state)

    def _trim_results(self, *, spare_newest: bool) -> None:
        limits, held = self.budget.limits, self.budget.held
        free = limits.room - total(held) - self._lines.reserved
        self.results.trim(min(limits.cache_bytes, free), held, spare_newest=spare_newest)
