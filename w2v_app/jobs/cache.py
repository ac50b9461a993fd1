"""Finished jobs, kept so that the same work is done once.

It is no `cachetools.LRUCache`, which needs a fixed size for each entry: these entries share arrays
with each other and with workspaces, and grow when they are used.
"""

from collections import OrderedDict
from collections.abc import Callable, Container, Hashable
from typing import Any
from weakref import WeakValueDictionary

from w2v_app.jobs.memory import Footprint
from w2v_app.jobs.queue import Job

MOST_RESULTS = 256


class ResultCache:
    """Least recently used goes first. An evicted job is still found while a workspace holds it."""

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
        job.footprint.used = True

    def forget(self, unwanted: Callable[[Job[Any]], bool]) -> None:
        for job in list(filter(unwanted, self._alive.values())):
            del self._alive[job.key]
            self._recent.pop(job.key, None)

    def trim(self, most_bytes: float, held: Container[int], *, keep_newest: bool) -> None:
        """Evict jobs until they take at most `most_bytes` beyond the blocks that are `held`.

        Past the limit on their number the quick ones go first, so that a class playing with the
        toy does not push out the run that its instructor prepared.
        """
        quick_first = sorted(self._recent.values(), key=lambda job: not job.task.quick)
        newest = next(reversed(self._recent.values()), None) if keep_newest else None
        for job in quick_first[:-MOST_RESULTS]:
            if job is not newest:
                del self._recent[job.key]
        size, counted = 0, set[int]()
        for job in reversed(list(self._recent.values())):
            blocks = job.footprint.blocks
            more = sum(n for at, n in blocks.items() if at not in held and at not in counted)
            if more and size + more > most_bytes and job is not newest:
                del self._recent[job.key]
            else:
                size += more
                counted.update(blocks)

    @property
    def footprints(self) -> list[Footprint]:
        return [job.footprint for job in self._recent.values()]
