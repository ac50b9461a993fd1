"""What one visitor keeps on the server, files and runs, and what each run is called in a list."""

import secrets
import threading
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from textwrap import shorten
from typing import Any

from w2v_app import wording
from w2v_app.jobs.files import Files
from w2v_app.jobs.memory import Blocks, Footprint, merged
from w2v_app.jobs.queue import Job, Visitor
from w2v_app.jobs.task import Task
from w2v_core import Model, Vectors
from w2v_core.options import Options

MAX_LOSSES = 20  # the latest are told
MOST_DIFFERENCES = 4  # in a run's title
LONGEST_DIFFERENCE = 60  # characters

Loss = tuple[str, str]  # what went, and why
Described = dict[Hashable, str]  # where a setting stands in a task → that setting in words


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


class Holdings:
    """The part of a workspace that the memory budget counts, and from which it may take runs.

    Whoever changes it holds `lock`, and then has the budget count it again. The runs are no
    `cachetools.LRUCache`, as which one goes also depends on its kind and on whether it has ended.
    """

    def __init__(self, visitor: Visitor, lock: threading.RLock) -> None:
        self.id = secrets.token_hex(8)  # tells it from an earlier one of the same browser
        self.visitor = visitor
        self.files = Files()
        self.on_screen: set[Hashable] = set()  # the keys of the jobs that the last page showed
        self.notices: list[str] = []  # to be shown once
        self.losses: list[Loss] = []  # shown until dismissed
        self._runs: dict[Hashable, Run] = {}  # by the job's key, the least recently used first
        self._lock = lock

    @property
    def runs(self) -> list[Run]:
        """The one last used comes first."""
        with self._lock:
            return list(reversed(self._runs.values()))

    @property
    def slow_runs(self) -> list[Run]:
        return [run for run in self.runs if not run.job.task.quick]

    @property
    def titles(self) -> dict[Job[Any], str]:
        """What each slow run is called, the oldest first."""
        return _titles(sorted((run.job for run in self.slow_runs), key=lambda job: job.number))

    @property
    def in_use(self) -> set[Hashable]:
        """The keys of the runs that stay however short memory is."""
        if not self.visitor.present:
            return set()
        return self.on_screen | {run.job.key for run in self.slow_runs[:1]}

    @property
    def footprints(self) -> list[Footprint]:
        jobs = (job for run in self._runs.values() for job in (run.job, *run.inputs))
        return [*self.files.footprints, *(job.footprint for job in jobs)]

    @property
    def blocks(self) -> Blocks:
        return merged(footprint.blocks for footprint in self.footprints)

    def holds(self, job: Job[Any]) -> bool:
        return any(run.job is job for run in self._runs.values())

    def note_end(self, job: Job[Any]) -> None:
        """Tell the visitor if one of their runs has ended only because they were away."""
        if job.state == "stopped" and not job.task.quick and not self.visitor.present:
            self.notices.append(f"A run was stopped, since you were away: {job.task.title}.")

    def lose(self, run: Run, because: str) -> None:
        """Drop a run unasked, and say so unless it would come back by itself in a second."""
        if not run.job.task.quick and (run.job.active or run.job.value is not None):
            self.tell_of_loss(self.titles[run.job], because)
        self._let_go(run.job)

    def tell_of_loss(self, title: str, because: str) -> None:
        with self._lock:
            self.losses = list(dict.fromkeys([*self.losses, (title, because)]))[-MAX_LOSSES:]

    def dismiss(self, seen: list[Loss]) -> None:
        with self._lock:
            self.losses = [loss for loss in self.losses if loss not in seen]

    def _let_go(self, job: Job[Any]) -> None:
        job.leave(self.visitor)
        if self.holds(job):
            del self._runs[job.key]


def _titles(jobs: list[Job[Any]]) -> dict[Job[Any], str]:
    """No two alike: where the tasks' titles are the same, the settings that differ follow."""
    described = {job: dict(_describe((job.task.settings, job.task.sources))) for job in jobs}
    alike: dict[str, list[Described]] = {}
    for job in jobs:
        alike.setdefault(job.task.title, []).append(described[job])
    titles = {job: _title(job.task, described[job], alike[job.task.title]) for job in jobs}
    return wording.told_apart(titles)


def _title(task: Task[Any], own: Described, alike: list[Described]) -> str:
    differing = [text for key, text in own.items() if any(text != o.get(key) for o in alike)]
    first = list(dict.fromkeys(filter(None, differing)))[:MOST_DIFFERENCES]
    listed = ", ".join(shorten(each, LONGEST_DIFFERENCE, placeholder="…") for each in first)
    return f"{task.title} · {listed}" if listed else task.title


def _describe(value: object, at: tuple[Hashable, ...] = ()) -> Iterator[tuple[Hashable, str]]:
    """Each setting inside a value, and inside any model there: its path, and its words."""
    match value:
        case Model():
            yield from _describe(value.settings, at)
        case Vectors():
            yield from _describe(value.word_filter, at)
        case Options():
            yield at, getattr(value, "title", "")
            yield from (((*at, name), wording.describe(value, [name])) for name in value.options())
        case (str(flag), str() | int() | float() as given):  # as `w2v` would take it
            yield (*at, flag), f"{flag.replace('_', ' ')} {wording.setting(given)}" * (given != "")
        case tuple():
            for place, part in enumerate(value):
                yield from _describe(part, (*at, place))
        case str() | int() | float():
            yield at, wording.setting(value)
