"""The one owner of slow work in a process: it starts jobs, joins equal requests, keeps results."""

import threading
from collections import OrderedDict
from collections.abc import Hashable
from typing import Any

from w2v_app.jobs.job import Job, Waiter
from w2v_app.jobs.memory import size_of
from w2v_app.jobs.task import T, Task

MAX_RESULTS = 256
MAX_BYTES = 300_000_000


class Runner:
    """Finished jobs are kept until the least recently used must make room."""

    def __init__(self, max_results: int = MAX_RESULTS, max_bytes: int = MAX_BYTES) -> None:
        self._max_results = max_results
        self._max_bytes = max_bytes
        self._running: dict[Hashable, Job[Any]] = {}
        self._finished: OrderedDict[Hashable, tuple[Job[Any], int]] = OrderedDict()
        self._lock = threading.RLock()

    def finished(self, key: Hashable) -> Job[Any] | None:
        with self._lock:
            if key not in self._finished:
                return None
            self._finished.move_to_end(key)
            return self._finished[key][0]

    def running(self, key: Hashable) -> Job[Any] | None:
        return self._running.get(key)

    def request(self, key: Hashable, task: Task[T], waiter: Waiter) -> Job[T]:
        """The finished job with this key, or else the running one, or else a new one."""
        with self._lock:
            if job := self.finished(key):
                return job
            if (job := self.running(key)) and job.join(waiter):
                return job
            job = self._running[key] = Job(key, task)
            job.join(waiter)
        threading.Thread(target=self._run, args=(job,), name=task.label, daemon=True).start()
        return job

    def forget(self, owner: Hashable) -> None:
        """Drop the results whose keys begin with this owner."""
        with self._lock:
            for key in [key for key in self._finished if isinstance(key, tuple)]:
                if key[0] == owner:
                    del self._finished[key]

    def _run(self, job: Job[Any]) -> None:
        try:
            job.execute()
            size = size_of(job.value)
            with self._lock:
                if job.state == "finished":
                    self._finished[job.key] = job, size
                    self._make_room()
                if self._running.get(job.key) is job:
                    del self._running[job.key]
        finally:
            job.ended.set()

    def _make_room(self) -> None:
        """The newest result always stays, so that whoever asked for it can be served."""
        held = sum(size for _, size in self._finished.values())
        while len(self._finished) > 1 and (
            held > self._max_bytes or len(self._finished) > self._max_results
        ):
            _, (_, size) = self._finished.popitem(last=False)
            held -= size
