"""Finished jobs, kept so that the same work is done once."""

from collections import OrderedDict
from collections.abc import Callable, Container, Hashable
from typing import Any
from weakref import WeakValueDictionary

from w2v_app.jobs.job import Job
from w2v_app.jobs.memory import Weight

MOST_RESULTS = 256


class Results:
    """The recently used are held here. Any other is found for as long as a workspace holds it."""

    def __init__(self) -> None:
        self._recent: OrderedDict[Hashable, Job[Any]] = OrderedDict()
        self._alive: WeakValueDictionary[Hashable, Job[Any]] = WeakValueDictionary()

    def get(self, key: Hashable) -> Job[Any] | None:
        if job := self._alive.get(key):
            self.add(job)
        return job

    def add(self, job: Job[Any]) -> None:
        self._alive[job.key] = self._recent[job.key] = job
        self._recent.move_to_end(job.key)
        job.weight.used = True

    def forget(self, unwanted: Callable[[Job[Any]], bool]) -> None:
        for job in list(filter(unwanted, self._alive.values())):
            del self._alive[job.key]
            self._recent.pop(job.key, None)

    def trim(self, most_bytes: float, held: Container[int], *, spare_newest: bool) -> None:
        """Let go of the least recently used, until they take little more than what is `held`.

        Past the limit on their number the quick ones go first, so that a class playing with the
        toy does not push out the run that its instructor prepared.
        """
        by_worth = sorted(self._recent.values(), key=lambda job: not job.task.quick)
        newest = next(reversed(self._recent.values()), None) if spare_newest else None
        for job in by_worth[:-MOST_RESULTS]:
            if job is not newest:
                del self._recent[job.key]
        size, counted = 0, set[int]()
        for job in reversed(list(self._recent.values())):
            blocks = job.weight.blocks
            more = sum(n for at, n in blocks.items() if at not in held and at not in counted)
            if more and size + more > most_bytes and job is not newest:
                del self._recent[job.key]
            else:
                size += more
                counted.update(blocks)

    @property
    def weights(self) -> list[Weight]:
        return [job.weight for job in self._recent.values()]
