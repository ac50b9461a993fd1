"""The one owner of slow work in a process: it joins equal requests, and runs each in its turn."""

import threading
from collections.abc import Hashable
from typing import Any

from w2v_app.jobs.budget import Budget
from w2v_app.jobs.job import Job, State
from w2v_app.jobs.limits import Limits
from w2v_app.jobs.line import Lines, Place
from w2v_app.jobs.presence import Presence
from w2v_app.jobs.redraws import Redraws
from w2v_app.jobs.results import Results
from w2v_app.jobs.task import T, Task
from w2v_core.errors import InputError


class Runner:
    def __init__(self, limits: Limits) -> None:
        self.lock = threading.RLock()  # for all of this, and for every workspace
        self.budget = Budget(limits)
        self.results = Results()
        self.redraws = Redraws()
        self._lines = Lines(limits.runs_at_once)

    def active(self, key: Hashable) -> Job[Any] | None:
        """The waiting or running job with this key that someone still wants."""
        with self.lock:
            return next((job for job in self._lines.jobs if job.key == key and job.audience), None)

    def wanted_by(self, waiter: Presence) -> list[Job[Any]]:
        """The waiting and running jobs of one visitor, the oldest first."""
        with self.lock:
            return [job for job in self._lines.jobs if job.is_wanted_by(waiter)]

    def place(self, job: Job[Any]) -> Place | None:
        with self.lock:
            return self._lines.place(job)

    @property
    def watchers(self) -> int:
        """How many progress bars are being drawn, at most."""
        with self.lock:
            return sum(job.audience for job in self._lines.jobs if not job.task.quick)

    def request(self, key: tuple[Hashable, ...], task: Task[T], waiter: Presence) -> Job[T]:
        """The finished job with this key, or else the active one, or else a new one."""
        with self.lock:
            if job := self.results.get(key):
                return job
            if (job := self.active(key)) and job.join(waiter):
                return job
            job = Job(key, task, waiter)
            self._lines.jobs.append(job)
            self.advance()
            return job

    def advance(self) -> None:
        """Clear the lines of jobs that no one wants or that cannot fit, and start what can."""
        with self.lock:
            for job in self._lines.waiting:
                refusal = self.budget.refusal(job.task, job.asker)
                if refusal or not job.audience:
                    self._end_unstarted(job, refusal)
            while turn := self._lines.next(self.budget.spare):
                self._start(turn)

    def tidy(self) -> None:
        """Bring workspaces and the cache back within their shares, and move the lines on."""
        with self.lock:
            self.budget.make_room()
            self._trim_results(spare_newest=True)
            self.advance()

    def _start(self, job: Job[Any]) -> None:
        job.state = "running"
        if job.task.reserved:
            self._trim_results(spare_newest=False)
        try:
            threading.Thread(target=self._run, args=(job,), name="job", daemon=True).start()
        except RuntimeError:  # a container may limit the number of threads
            self._end_unstarted(job, InputError("The server is too busy. Try again in a moment."))

    def _run(self, job: Job[Any]) -> None:
        state = job.execute(self.redraws)
        try:
            job.weigh()
        finally:
            self._finish(job, state)

    def _finish(self, job: Job[Any], state: State) -> None:
        with self.lock:
            wanted = job.task.public or job.audience
            try:
                self._end(job, state)
                if state == "finished" and wanted:
                    self.results.add(job)
                self.tidy()
            finally:
                job.ended.set()

    def _end_unstarted(self, job: Job[Any], error: InputError | None) -> None:
        job.error = error
        job.weigh()
        self._end(job, "failed" if error else "stopped")
        job.ended.set()

    def _end(self, job: Job[Any], state: State) -> None:
        self._lines.jobs.remove(job)
        job.end(state)
        for space in self.budget.workspaces:
            if space.kept.holds(job):
                space.note_end(job)

    def _trim_results(self, *, spare_newest: bool) -> None:
        most = min(self.budget.limits.cache_bytes, self.budget.spare - self._lines.reserved)
        self.results.trim(most, self.budget.held, spare_newest=spare_newest)
