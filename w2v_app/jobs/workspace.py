"""What one visitor has: corpora, opened vectors, and the jobs that they started."""

import secrets
import threading
import time
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any

from w2v_app.jobs.job import Job
from w2v_app.jobs.runner import Runner
from w2v_app.jobs.task import T, Task
from w2v_core.errors import InputError
from w2v_core.formats.load import Opened
from w2v_core.model import Model
from w2v_core.text.corpus import Corpus

GRACE_SECONDS = 60  # a refresh looks like leaving, so work goes on this long for no one
MAX_CORPORA = 8
MAX_OPENED = 4
MAX_RUNS = 12


@dataclass(frozen=True)
class Run:
    """A job that the visitor keeps, with the page and link that show its result."""

    job: Job[Any]
    page: str
    link: Mapping[str, str] = field(default_factory=dict)


class Workspace:
    """Corpora and opened vectors are listed under the short names by which links know them."""

    def __init__(self, runner: Runner, clock: Callable[[], float] = time.monotonic) -> None:
        self.corpora: dict[str, Corpus] = {}
        self.opened: dict[str, Opened] = {}
        self.notices: list[str] = []  # to be shown once
        self.tabs = 0
        self._runs: dict[Hashable, Run] = {}
        self._runner = runner
        self._owner = secrets.token_hex(8)
        self._clock = clock
        self._last_seen = clock()
        self._lock = threading.RLock()

    def enter(self) -> None:
        with self._lock:
            self.tabs += 1

    def leave(self) -> None:
        with self._lock:
            self.tabs -= 1
            self._last_seen = self._clock()

    @property
    def seconds_away(self) -> float:
        return 0.0 if self.tabs > 0 else self._clock() - self._last_seen

    @property
    def present(self) -> bool:
        return self.seconds_away < GRACE_SECONDS

    def add_corpus(self, corpus: Corpus) -> str:
        """Keep a corpus, and return its name for links. The same text gets the same name."""
        name = f"my-{corpus.fingerprint[:10]}"
        if name not in self.corpora and len(self.corpora) >= MAX_CORPORA:
            raise InputError(
                f"You have {MAX_CORPORA} corpora of your own open, which is the limit. "
                "Remove one under Your workspace in the sidebar."
            )
        self.corpora[name] = corpus
        return name

    def add_opened(self, opened: Opened, digest: str) -> str:
        """Keep vectors, and return their name for links. `digest` identifies the file."""
        name = f"my-{digest[:10]}"
        if name not in self.opened and len(self.opened) >= MAX_OPENED:
            raise InputError(
                f"You have {MAX_OPENED} vector files open, which is the limit. "
                "Remove one under Your workspace in the sidebar."
            )
        self.opened[name] = opened
        return name

    def remove(self, name: str) -> None:
        """Drop a corpus or opened vectors, with the runs on them."""
        corpus, opened = self.corpora.pop(name, None), self.opened.pop(name, None)
        for run in self.runs:
            on_vectors = opened and any(each is opened.vectors for each in run.job.task.sources)
            if on_vectors or (corpus is not None and run.link.get("corpus") == name):
                self._drop(run.job)
        self._runner.forget(self._owner)

    def clear(self) -> None:
        """Drop everything."""
        self.corpora.clear()
        self.opened.clear()
        for run in self.runs:
            self._drop(run.job)
        self._runner.forget(self._owner)

    @property
    def runs(self) -> list[Run]:
        """The visitor's runs, the one last used first."""
        with self._lock:
            return list(reversed(self._runs.values()))

    @property
    def models(self) -> list[Run]:
        """The finished runs whose value is a Model."""
        finished = (run for run in self.runs if run.job.state == "finished")
        return [run for run in finished if isinstance(run.job.value, Model)]

    def find(self, task: Task[T]) -> Job[T] | None:
        """A finished job for the task, or else this visitor's own attempt at it."""
        key = self._key(task)
        own = self._runs.get(key)
        if own and own.job.state == "finished":
            return own.job
        return self._runner.finished(key) or (own.job if own else None)

    def is_running_for_others(self, task: Task[Any]) -> bool:
        return self._runner.running(self._key(task)) is not None

    def earlier(self, task: Task[T]) -> Run | None:
        """The last finished run of the same work on the same data, with other settings."""
        finished = (run for run in self.runs if run.job.state == "finished")
        return next((run for run in finished if run.job.task.subject == task.subject), None)

    def start(self, task: Task[T]) -> Job[T]:
        return self._runner.request(self._key(task), task, self)

    def keep(self, run: Run) -> None:
        """Hold on to a run whatever the shared cache drops. Quick and slow ones count apart."""
        with self._lock:
            kept = self._runs.pop(run.job.key, run)
            self._runs[run.job.key] = kept if kept.job is run.job else run
            quick = run.job.task.quick
            alike = [each.job for each in self._runs.values() if each.job.task.quick == quick]
            if len(alike) <= MAX_RUNS:
                return
            oldest = min(alike[:-1], key=lambda job: job.state == "running")
            self._drop(oldest)
            if not quick:
                self.notices.append(
                    f"A workspace keeps {MAX_RUNS} runs, so the one unused for longest "
                    f"({oldest.task.label}) was dropped. Its link runs it again."
                )

    def stop(self, job: Job[Any]) -> None:
        """Stop waiting for a job. It ends unless someone else still wants it."""
        if job.leave(self):
            self._drop(job)
            self.notices.append("You have left this run. It goes on for others who asked for it.")

    def _drop(self, job: Job[Any]) -> None:
        job.leave(self)
        with self._lock:
            self._runs.pop(job.key, None)

    def _key(self, task: Task[Any]) -> Hashable:
        """Work on a visitor's own data is never shared, even with someone who has the same."""
        return None if task.public else self._owner, task.subject, task.settings
