"""The order in which jobs get their turn.

There are three lines, so that a redraw never waits for a training run, nor a run of seconds for
one of hours. Each is first come, first served, and all draw on the same memory.
"""

from collections import Counter
from typing import Any, NamedTuple

from w2v_app.jobs.job import Job
from w2v_app.jobs.task import Task

QUICK_AT_ONCE = 4
QUICK_A_VISITOR = 2  # of those, so that dragging a slider holds up no one else
LONG_SECONDS = 300


class Place(NamedTuple):
    number: int  # 1 is next
    seconds: float  # until its turn, roughly


class Lines:
    """The jobs that are waiting or running, in the order in which they were asked for."""

    def __init__(self, runs_at_once: int) -> None:
        self.jobs: list[Job[Any]] = []
        self._at_once = {"quick": QUICK_AT_ONCE, "short": runs_at_once, "long": runs_at_once}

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
        """The first waiting job that has a free place and fits in `spare` bytes.

        Slow jobs never pass one that is short of memory, or it might wait forever.
        """
        busy = Counter(_line(job.task) for job in self.running)
        askers = Counter(job.asker for job in self.running if job.task.quick)
        held_up = False
        for job in self.waiting:
            line = _line(job.task)
            if busy[line] >= self._at_once[line] or (held_up and line != "quick"):
                continue
            if line == "quick" and askers[job.asker] >= QUICK_A_VISITOR:
                continue
            if job.task.reserved <= max(0, spare - self.reserved):
                return job
            held_up = True
        return None

    def place(self, job: Job[Any]) -> Place | None:
        if job not in (waiting := self.waiting):
            return None
        line = _line(job.task)
        before = waiting[: waiting.index(job)]
        ahead = [each for each in before if _line(each.task) == line and each.audience]
        running = [each for each in self.running if _line(each.task) == line] or self.running
        seconds = sum(each.seconds_left for each in (*running, *ahead))
        return Place(len(ahead) + 1, seconds / self._at_once[line])


def _line(task: Task[Any]) -> str:
    return "quick" if task.quick else "short" if task.seconds <= LONG_SECONDS else "long"
