"""One visitor's side of the server: their files and runs, and all that a page may ask for them.

The parts below hold no lock of their own. Every change to them is made here, under the runner's,
and then entered in the budget.
"""

import secrets
import time
from collections.abc import Callable, Hashable, Mapping
from dataclasses import replace
from typing import Any

from w2v_app import links
from w2v_app.jobs.files import CORPORA, OPENED, QUESTIONS, Files, Item
from w2v_app.jobs.job import Job
from w2v_app.jobs.kept import Kept, Loss, Run
from w2v_app.jobs.presence import Presence
from w2v_app.jobs.runner import Runner
from w2v_app.jobs.task import T, Task, is_public
from w2v_app.jobs.titles import titles
from w2v_app.sources.origins import whole_of
from w2v_app.sources.questions import QuestionSet
from w2v_core.errors import InputError
from w2v_core.io.vectors.load import Opened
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
        self._turned_down: set[Hashable] = set()  # the keys of the shared runs that were removed
        self.runner = runner
        self._lock, self._budget = runner.lock, runner.budget
        with self._lock:
            self._budget.workspaces.add(self)

    # Files

    @property
    def corpora(self) -> Mapping[str, Corpus]:
        return self.files.of(CORPORA)

    @property
    def opened(self) -> Mapping[str, Opened]:
        return self.files.of(OPENED)

    @property
    def questions(self) -> Mapping[str, QuestionSet]:
        return self.files.of(QUESTIONS)

    def add_corpus(self, corpus: Corpus, replacing: str = "") -> str:
        """Keep a corpus, and return its name for links. The same text gets the same name.

        The corpus named `replacing` goes, once it is sure that this one is kept.
        """
        return self._add(self.files.name_for(corpus), corpus, corpus.name, replacing)

    def add_opened(self, opened: Opened, digest: str, title: str = "") -> str:
        """Keep vectors, and return their name for links. `digest` identifies what was read."""
        return self._add(links.own_name(digest), opened, title or opened.name)

    def add_questions(self, questions: QuestionSet, digest: str) -> str:
        return self._add(links.own_name(digest), questions, questions.title)

    def remove(self, name: str) -> list[str]:
        """Drop a file, with the work on it. Returns the titles of the slow runs that went."""
        with self._lock:
            if name not in self.files.by_name:  # another tab was quicker
                return []
            before, parts = self.titles, self.files.by_name[name].parts
            self.files.remove(name)
            for run in self.runs:
                if _reads(run.job, parts):
                    self.drop(run.job)
                elif name in run.link.values() or any(_reads(job, parts) for job in run.inputs):
                    self._unlink(run, name)
            for job in self.runner.wanted_by(self.presence):
                if not self.kept.holds(job) and not self._reads_only_what_is_here(job):
                    self.drop(job)
            self._forget_results()
            self._budget.count(self)
            return [title for job, title in before.items() if not self.kept.holds(job)]

    def remove_run(self, job: Job[Any]) -> list[str]:
        """Drop a run, with those that were made from it. Returns the titles of those."""
        with self._lock:
            before = self.titles
            made = [run.job for run in self.runs if job in run.inputs]
            for each in (job, *made):
                self._turn_down(each)
            self._forget_results()
            return [before[each] for each in made if each in before]

    def clear(self) -> None:
        """Drop everything."""
        with self._lock:
            for run in self.runs:
                self._turn_down(run.job)
            for name in self.files.by_name:
                self.remove(name)
            self._forget_results()

    # Asking for work

    def find(self, task: Task[T]) -> Job[T] | None:
        """A finished job for the task, or else this visitor's own attempt at it."""
        key = self._key(task)
        with self._lock:
            own = self.kept.job(key)
            if (own and own.state == "finished") or key in self._turned_down:
                return own
            return self.runner.results.get(key) or own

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
            self._turned_down.discard(key)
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
    def titles(self) -> dict[Job[Any], str]:
        """What each slow run is called, the oldest first."""
        return titles(run.job for run in self.slow_runs)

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
        if not run.job.task.quick and (run.job.active or run.job.value is not None):
            self.tell_of_loss(self.titles[run.job], because)
        self._let_go(run.job)

    def tell_of_loss(self, title: str, because: str) -> None:
        with self._lock:
            self.kept.tell_of_loss(title, because)

    def dismiss(self, seen: list[Loss]) -> None:
        with self._lock:
            self.kept.losses = [loss for loss in self.losses if loss not in seen]

    def _add(self, name: str, item: Item, title: str, replacing: str = "") -> str:
        """What is already here stays as it is, and so do the runs on it."""
        with self._lock:
            replacing = replacing if replacing in self.files.by_name else ""
            if name != replacing and (known := self.files.by_name.get(name)):
                self.remove(replacing)
                if known.title != title:
                    self.notices.append(f"You already have {title}, as {known.title}.")
                return name
            file = self.files.admit(item, title, self._budget.allowance(self), replacing)
            self.remove(replacing)
            self.files.add(name, file)
            if file.title != title:
                self.notices.append(f"The name {title} is taken, so this one is {file.title}.")
            self._budget.count(self)
            self._budget.make_room()
            return name

    def _turn_down(self, job: Job[Any]) -> None:
        """A shared result stays in the cache, but is not found there until it is asked for."""
        self.drop(job)
        if job.task.public and not job.task.quick:
            self._turned_down.add(job.key)

    def _forget_results(self) -> None:
        """Empty the cache of this visitor's own results, except those that their runs need."""
        needed = {job for run in self.runs for job in (run.job, *run.inputs)}
        self.runner.results.forget(lambda job: job.key[0] == self.id and job not in needed)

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
            self.drop(run.job)

    def _reads_only_what_is_here(self, job: Job[Any]) -> bool:
        own = {id(part) for file in self.files.by_name.values() for part in file.parts}
        return all(id(source) in own or is_public(source) for source in _wholes(job))

    def _key(self, task: Task[Any]) -> tuple[Hashable, ...]:
        """Work on a visitor's own data is never shared, even with someone who has the same."""
        return None if task.public else self.id, task.subject, task.settings


def _wholes(job: Job[Any]) -> list[object]:
    """A job's sources, with the whole corpus in place of a filtered one."""
    return [whole_of(each)[0] if isinstance(each, Corpus) else each for each in job.task.sources]


def _reads(job: Job[Any], parts: list[object]) -> bool:
    return any(source is part for source in _wholes(job) for part in parts)
