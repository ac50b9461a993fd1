"""One visitor's side of the server: their files and runs, and all that a page may ask for them.

The parts below hold no lock of their own. Every change to them is made here, under the runner's,
and then entered in the budget.
"""

import secrets
import time
from collections.abc import Callable, Hashable, Mapping
from dataclasses import replace
from typing import Any

from w2v_app.jobs.files import File, Files, Shelf, weight_of
from w2v_app.jobs.job import Job
from w2v_app.jobs.kept import Kept, Loss, Run
from w2v_app.jobs.presence import Presence
from w2v_app.jobs.runner import Runner
from w2v_app.jobs.task import T, Task, is_public
from w2v_app.sources.questions import QuestionSet
from w2v_core.errors import InputError
from w2v_core.formats.load import Opened
from w2v_core.text.corpus import Corpus

MAX_ACTIVE = 3  # slow runs of one visitor, waiting or running
MAX_QUICK_WAITING = 8  # any before these were asked for by pages that are long gone


class Workspace:
    def __init__(self, runner: Runner, clock: Callable[[], float] = time.monotonic) -> None:
        self.id = secrets.token_hex(8)  # tells it from an earlier one under the same key
        self.presence = Presence(clock)
        self.files = Files()
        self.kept = Kept(runner.budget.limits.runs_kept)
        self.notices: list[str] = []  # to be shown once
        self.on_screen: set[Hashable] = set()  # the keys of the jobs that the last page showed
        self.runner = runner
        self._lock, self._budget = runner.lock, runner.budget
        with self._lock:
            self._budget.workspaces.add(self)

    # Files

    @property
    def corpora(self) -> Mapping[str, Corpus]:
        return self.files.corpora.items

    @property
    def opened(self) -> Mapping[str, Opened]:
        return self.files.opened.items

    @property
    def questions(self) -> QuestionSet | None:
        return next(iter(self.files.questions.items.values()), None)

    def add_corpus(self, corpus: Corpus) -> str:
        """Keep a corpus, and return its name for links. The same text gets the same name."""
        return self._add(self.files.corpora, corpus, corpus.fingerprint)

    def add_opened(self, opened: Opened, digest: str) -> str:
        """Keep vectors, and return their name for links. `digest` identifies the file."""
        return self._add(self.files.opened, opened, digest)

    def set_questions(self, questions: QuestionSet | None) -> None:
        """Keep one file of analogy questions, in place of any other."""
        if questions is not None:
            self._add(self.files.questions, questions, "questions")
        for name in self.files.questions.items if questions is None else ():
            self.remove(name)

    def remove(self, name: str) -> None:
        """Drop a file, with the work on it."""
        with self._lock:
            removed = set(map(id, self.files.data(name)))
            self.files.remove(name)
            for run in self.runs:
                if not removed.isdisjoint(map(id, run.job.task.sources)):
                    self.drop(run.job)
                elif name in run.link.values():
                    self._unlink(run, name)
            for job in self.runner.wanted_by(self.presence):
                if not self.kept.holds(job) and not self._reads_only_what_is_here(job):
                    self.drop(job)
            self.runner.results.forget(lambda job: job.key[0] == self.id)
            self._budget.count(self)

    def clear(self) -> None:
        """Drop everything."""
        with self._lock:
            for run in self.runs:
                self.drop(run.job)
            for name in self.files.names:
                self.remove(name)
            self.runner.results.forget(lambda job: job.key[0] == self.id)

    # Asking for work

    def find(self, task: Task[T]) -> Job[T] | None:
        """A finished job for the task, or else this visitor's own attempt at it."""
        key = self._key(task)
        with self._lock:
            own = self.kept.job(key)
            return own if own and own.state == "finished" else self.runner.results.get(key) or own

    def is_active_for_others(self, task: Task[Any]) -> bool:
        return self.runner.active(self._key(task)) is not None

    def refusal(self, task: Task[Any]) -> InputError | None:
        """Why the server would not run a task, if it would not."""
        with self._lock:
            shared = self.is_active_for_others(task)
            return None if shared else self._budget.refusal(task, self.presence)

    @property
    def spare(self) -> int:
        """The bytes that the server has for runs."""
        with self._lock:
            return self._budget.spare

    @property
    def allowance(self) -> int:
        """How many more bytes of files this visitor may keep."""
        with self._lock:
            return self._budget.allowance(self)

    @property
    def may_start(self) -> bool:
        """Whether another slow run would be fair to the others in line."""
        return sum(run.job.active for run in self.slow_runs) < MAX_ACTIVE

    def start(self, task: Task[T]) -> Job[T]:
        key = self._key(task)
        with self._lock:
            job = self.runner.request(key, task, self.presence)
            wanted = self.runner.wanted_by(self.presence)
            waiting = [each for each in wanted if each.task.quick and each.state == "waiting"]
            for outdated in [each for each in waiting if each is not job][:-MAX_QUICK_WAITING]:
                self.drop(outdated)
            return job

    def stop(self, job: Job[Any]) -> None:
        """Stop waiting for a job. It ends unless someone else still wants it."""
        with self._lock:
            job.leave(self.presence)
            if job.audience:
                self.notices.append("You have left this run. It goes on for others who want it.")
            if job.audience or job.state == "waiting":
                self.drop(job)

    # Keeping runs

    @property
    def runs(self) -> list[Run]:
        """The visitor's runs, the one last used first."""
        with self._lock:
            return self.kept.runs

    @property
    def slow_runs(self) -> list[Run]:
        return [run for run in self.runs if not run.job.task.quick]

    @property
    def in_use(self) -> set[Hashable]:
        """The keys of the runs that stay however short memory is."""
        if not self.presence.present:
            return set()
        return self.on_screen | {run.job.key for run in self.slow_runs[:1]}

    def earlier(self, task: Task[T]) -> Run | None:
        """The last finished run of the same work on the same data, with other settings."""
        finished = (run for run in self.runs if run.job.state == "finished")
        return next((run for run in finished if run.job.task.subject == task.subject), None)

    def keep(self, run: Run) -> None:
        """Hold on to a run whatever the shared cache drops."""
        with self._lock:
            run.job.weight.used = True
            if not self.kept.add(run):
                return
            if oldest := self.kept.one_too_many(run.job.task.quick):
                self.lose(oldest, f"a workspace keeps {self.kept.most} runs")
            self.on_screen.add(run.job.key)
            self._budget.count(self)
            self._budget.make_room()

    def note_end(self, job: Job[Any]) -> None:
        """Take in that one of the kept jobs has ended."""
        self._budget.count(self)
        if job.state == "stopped" and not job.task.quick and not self.presence.present:
            self.notices.append(f"A run was stopped, since you were away: {job.task.title}.")

    def drop(self, job: Job[Any]) -> None:
        with self._lock:
            self._let_go(job)
            self.runner.advance()

    def discard(self, job: Job[Any]) -> None:
        """Drop a job, and leave its result out of the cache too."""
        with self._lock:
            self.drop(job)
            self.runner.results.forget(lambda each: each is job)

    # Losses

    @property
    def losses(self) -> list[Loss]:
        return self.kept.losses

    def lose(self, run: Run, because: str) -> None:
        """Drop a run unasked, and say so unless it would come back by itself in a second."""
        self._let_go(run.job)
        if not run.job.task.quick and (run.job.active or run.job.value is not None):
            self.tell_of_loss(run.job.task.title, because)

    def tell_of_loss(self, title: str, because: str) -> None:
        with self._lock:
            self.kept.tell_of_loss(title, because)

    def dismiss(self, seen: list[Loss]) -> None:
        with self._lock:
            self.kept.losses = [loss for loss in self.losses if loss not in seen]

    def _add(self, shelf: Shelf[File], item: File, digest: str) -> str:
        weight = weight_of(item)
        with self._lock:
            name = shelf.add(item, digest, weight, self._budget.allowance(self))
            self._budget.count(self)
            self._budget.make_room()
        return name

    def _let_go(self, job: Job[Any]) -> None:
        job.leave(self.presence)
        self.kept.remove(job)
        self._budget.count(self)

    def _unlink(self, run: Run, name: str) -> None:
        """A run whose page showed a removed file stays, unless it may have been made from it."""
        if self._reads_only_what_is_here(run.job):
            link = {key: value for key, value in run.link.items() if value != name}
            inputs = tuple(filter(self._reads_only_what_is_here, run.inputs))
            self.kept.amend(replace(run, link=link, inputs=inputs))
        else:
            self.lose(run, "you removed a file that was part of the work")

    def _reads_only_what_is_here(self, job: Job[Any]) -> bool:
        own = {id(part) for name in self.files.names for part in self.files.data(name)}
        return all(id(source) in own or is_public(source) for source in job.task.sources)

    def _key(self, task: Task[Any]) -> tuple[Hashable, ...]:
        """Work on a visitor's own data is never shared, even with someone who has the same."""
        return None if task.public else self.id, task.subject, task.settings
