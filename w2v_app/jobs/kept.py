"""The runs that one visitor holds on to, and the list of those that were taken away."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any

from w2v_app.jobs.job import Job
from w2v_app.jobs.memory import Blocks, Weight, merged

MAX_LOSSES = 20  # the latest are told

Loss = tuple[str, str]  # what went, and why


@dataclass(frozen=True)
class Run:
    """A job that the visitor keeps, with the page and link that show its result.

    `inputs` are the jobs whose results the page needed first. Made afresh, those would be other
    objects, and the page would no longer find this job by them.
    """

    job: Job[Any]
    page: str
    link: Mapping[str, str] = field(default_factory=dict)
    inputs: tuple[Job[Any], ...] = ()


class Kept:
    def __init__(self, most: int) -> None:
        self.most = most  # slow runs; as many quick ones are kept apart from them
        self.losses: list[Loss] = []  # shown until dismissed
        self._runs: dict[Hashable, Run] = {}

    @property
    def runs(self) -> list[Run]:
        """The one last used comes first."""
        return list(reversed(self._runs.values()))

    @property
    def weights(self) -> list[Weight]:
        return [job.weight for run in self._runs.values() for job in (run.job, *run.inputs)]

    @property
    def blocks(self) -> Blocks:
        return merged(weight.blocks for weight in self.weights)

    def job(self, key: Hashable) -> Job[Any] | None:
        return run.job if (run := self._runs.get(key)) else None

    def holds(self, job: Job[Any]) -> bool:
        return any(run.job is job for run in self._runs.values())

    def add(self, run: Run) -> bool:
        """Make this the run last used, and say whether it is new. A known one keeps its link."""
        before = self._runs.pop(run.job.key, None)
        known = before if before and before.job is run.job else None
        self._runs[run.job.key] = known or run
        return known is None

    def amend(self, run: Run) -> None:
        self._runs[run.job.key] = run

    def remove(self, job: Job[Any]) -> None:
        if self.job(job.key) is job:
            del self._runs[job.key]

    def one_too_many(self, quick: bool) -> Run | None:
        """The longest unused of the quick or the slow runs, if they are past their number."""
        alike = [run for run in self._runs.values() if run.job.task.quick == quick]
        return min(alike[:-1], key=lambda run: run.job.active) if len(alike) > self.most else None

    def tell_of_loss(self, title: str, because: str) -> None:
        self.losses = list(dict.fromkeys([*self.losses, (title, because)]))[-MAX_LOSSES:]
