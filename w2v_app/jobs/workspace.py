"""What one visitor has: corpora, opened vectors, and the jobs that they started."""

import secrets
import time
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any

from w2v_app.jobs.budget import megabytes
from w2v_app.jobs.job import Job
from w2v_app.jobs.memory import Blocks, blocks_of, merged, total
from w2v_app.jobs.runner import Runner
from w2v_app.jobs.task import T, Task
from w2v_app.sources.origins import origin_of
from w2v_core.errors import InputError
from w2v_core.formats.load import Opened
from w2v_core.text.corpus import Corpus

GRACE_SECONDS = 60  # a refresh looks like leaving, so work goes on this long for no one
MAX_CORPORA = 8
MAX_OPENED = 4
MAX_ACTIVE = 3  # slow runs of one visitor, waiting or running
MAX_LOSSES = 20  # the latest are told


@dataclass(frozen=True)
class Run:
    """A job that the visitor keeps, with the page and link that show its result."""

    job: Job[Any]
    page: str
    link: Mapping[str, str] = field(default_factory=dict)


class Workspace:
    """Corpora and opened vectors are listed under the short names by which links know them."""

    def __init__(self, runner: Runner, clock: Callable[[], float] = time.monotonic) -> None:
        self.id = secrets.token_hex(8)  # tells it from an earlier one under the same key
        self.corpora: dict[str, Corpus] = {}
        self.opened: dict[str, Opened] = {}
        self.notices: list[str] = []  # to be shown once
        self.losses: list[tuple[str, str]] = []  # what went and why, shown until dismissed
        self.on_screen: set[Hashable] = set()  # the keys of the jobs that the last page showed
        self.runner = runner
        self._tabs = 0
        self._files: dict[str, Blocks] = {}
        self._runs: dict[Hashable, Run] = {}
        self._clock = clock
        self._last_seen = clock()
        self._lock = runner.lock
        with self._lock:
            runner.budget.workspaces.add(self)

    # Coming and going

    def enter(self) -> None:
        with self._lock:
            self._tabs += 1

    def leave(self) -> None:
        with self._lock:
            self._last_seen = self._clock()
            self._tabs -= 1

    @property
    def seconds_away(self) -> float:
        return 0.0 if self._tabs > 0 else self._clock() - self._last_seen

    @property
    def seconds_gone(self) -> float:
        """The time away beyond what a refresh might take."""
        return max(0.0, self.seconds_away - GRACE_SECONDS)

    @property
    def present(self) -> bool:
        return self.seconds_away < GRACE_SECONDS

    # Files

    def add_corpus(self, corpus: Corpus) -> str:
        """Keep a corpus, and return its name for links. The same text gets the same name."""
        blocks = blocks_of(corpus, origin_of(corpus))
        return self._add(self.corpora, corpus, corpus.fingerprint, blocks, MAX_CORPORA, "corpora")

    def add_opened(self, opened: Opened, digest: str) -> str:
        """Keep vectors, and return their name for links. `digest` identifies the file."""
        blocks = blocks_of(opened)
        return self._add(self.opened, opened, digest, blocks, MAX_OPENED, "vector files")

    @property
    def allowance(self) -> int:
        """How many more bytes of corpora and vector files there is room for."""
        with self._lock:
            return self.runner.budget.allowance(self)

    def remove(self, name: str) -> None:
        """Drop a corpus or opened vectors, with the runs on them."""
        with self._lock:
            corpus, opened = self.corpora.pop(name, None), self.opened.pop(name, None)
            self._files.pop(name, None)
            data = [corpus, *((opened.vectors, opened.model) if opened else ())]
            for run in self.runs:
                reads_it = any(each is source for each in data for source in run.job.task.sources)
                if reads_it or name in run.link.values():
                    self.drop(run.job)
            self._forget_results()

    def clear(self) -> None:
        """Drop everything."""
        with self._lock:
            for name in list(self._files):
                self.remove(name)
            for run in self.runs:
                self.drop(run.job)
            self._forget_results()

    # Runs

    @property
    def runs(self) -> list[Run]:
        """The visitor's runs, the one last used first."""
        with self._lock:
            return list(reversed(self._runs.values()))

    @property
    def slow_runs(self) -> list[Run]:
        return [run for run in self.runs if not run.job.task.quick]

    def find(self, task: Task[T]) -> Job[T] | None:
        """A finished job for the task, or else this visitor's own attempt at it."""
        key = self._key(task)
        with self._lock:
            own = self._runs.get(key)
            if own and own.job.state == "finished":
                return own.job
            return self.runner.results.get(key) or (own.job if own else None)

    def is_active_for_others(self, task: Task[Any]) -> bool:
        return self.runner.active(self._key(task)) is not None

    def refusal(self, task: Task[Any]) -> InputError | None:
        """Why the server would not run a task, if it would not."""
        with self._lock:
            return None if self.is_active_for_others(task) else self.runner.budget.refusal(task)

    @property
    def may_start(self) -> bool:
        """Whether another slow run would be fair to the others in line."""
        return sum(run.job.active for run in self.slow_runs) < MAX_ACTIVE

    def earlier(self, task: Task[T]) -> Run | None:
        """The last finished run of the same work on the same data, with other settings."""
        finished = (run for run in self.runs if run.job.state == "finished")
        return next((run for run in finished if run.job.task.subject == task.subject), None)

    def start(self, task: Task[T]) -> Job[T]:
        return self.runner.request(self._key(task), task, self)

    def keep(self, run: Run) -> None:
        """Hold on to a run whatever the shared cache drops. Quick and slow ones count apart."""
        with self._lock:
            kept = self._runs.pop(run.job.key, None)
            self._runs[run.job.key] = kept if kept and kept.job is run.job else run
            if kept:
                return
            most, quick = self.runner.budget.limits.runs_kept, run.job.task.quick
            alike = [each for each in self._runs.values() if each.job.task.quick == quick]
            if len(alike) > most:
                oldest = min(alike[:-1], key=lambda each: each.job.active)
                self.lose(oldest, f"a workspace keeps {most} runs")
            self.on_screen.add(run.job.key)
            self.runner.budget.make_room()

    def stop(self, job: Job[Any]) -> None:
        """Stop waiting for a job. It ends unless someone else still wants it."""
        with self._lock:
            job.leave(self)
            if job.audience:
                self.notices.append("You have left this run. It goes on for others who want it.")
            if job.audience or job.state == "waiting":
                self.drop(job)

    def drop(self, job: Job[Any]) -> None:
        with self._lock:
            job.leave(self)
            self._runs.pop(job.key, None)
            self.runner.advance()

    def discard(self, job: Job[Any]) -> None:
        """Drop a job, and leave its result out of the cache too."""
        with self._lock:
            self.drop(job)
            self.runner.results.forget(lambda each: each is job)

    def lose(self, run: Run, because: str) -> None:
        """Drop a run unasked, and say so unless it would come back by itself in a second."""
        self._runs.pop(run.job.key)
        run.job.leave(self)
        if not run.job.task.quick and (run.job.active or run.job.value is not None):
            self.tell_of_loss(run.job.task.title, because)

    def tell_of_loss(self, title: str, because: str) -> None:
        with self._lock:
            self.losses = list(dict.fromkeys([*self.losses, (title, because)]))[-MAX_LOSSES:]

    def dismiss(self, seen: list[tuple[str, str]]) -> None:
        with self._lock:
            self.losses = [loss for loss in self.losses if loss not in seen]

    # Memory

    @property
    def spare(self) -> int:
        """The bytes that the server has for runs."""
        with self._lock:
            return self.runner.budget.spare

    @property
    def file_blocks(self) -> Blocks:
        return merged(self._files.values())

    @property
    def blocks(self) -> Blocks:
        return merged([self.file_blocks, *(run.job.blocks for run in self._runs.values())])

    @property
    def spare_runs(self) -> list[Run]:
        """The runs that may go when memory is short: not those that the visitor is using."""
        ended = [run for run in self.runs if not run.job.active]
        if not self.present:
            return ended
        in_use = self.on_screen | {run.job.key for run in self.slow_runs[:1]}
        return [run for run in ended if run.job.key not in in_use]

    def _add(
        self, shelf: dict[str, T], item: T, digest: str, blocks: Blocks, most: int, kind: str
    ) -> str:
        name, remedy = f"my-{digest[:10]}", "Remove one under Your workspace in the sidebar."
        with self._lock:
            if name not in shelf and len(shelf) >= most:
                raise InputError(f"You have {most} {kind} open, which is the limit. {remedy}")
            more = total(blocks) - total(self._files.get(name, {}))
            if more > (allowance := self.allowance):
                raise InputError(
                    f"This takes {megabytes(total(blocks))} of memory, and the server has room "
                    f"for {megabytes(allowance)} more of your files. Remove some under Your "
                    "workspace in the sidebar, give a part of it, or run `w2v app` on your own "
                    "computer."
                )
            shelf[name], self._files[name] = item, blocks
            self.runner.budget.make_room()
        return name

    def _forget_results(self) -> None:
        self.runner.results.forget(lambda job: job.key[0] == self.id)

    def _key(self, task: Task[Any]) -> tuple[Hashable, ...]:
        """Work on a visitor's own data is never shared, even with someone who has the same."""
        return None if task.public else self.id, task.subject, task.settings
