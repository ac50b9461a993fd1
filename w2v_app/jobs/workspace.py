"""One visitor's side of the server, through which pages add files and ask for work.

A page describes its work as a `Task`, and asks to `find` its job or to `start` one. To `keep` a job
makes it a run: it is listed in the sidebar, and outlasts its place in the shared cache.
"""

from collections.abc import Hashable, Mapping
from dataclasses import replace
from typing import Any

from w2v_app import link_format
from w2v_app.jobs.files import Item
from w2v_app.jobs.holdings import Holdings, Run
from w2v_app.jobs.queue import Job, Visitor
from w2v_app.jobs.runner import Runner
from w2v_app.jobs.task import T, Task, is_public
from w2v_app.sources.origins import whole_of
from w2v_app.sources.questions import QuestionSet
from w2v_core import Corpus, InputError
from w2v_core.io.vectors.load import Opened

MAX_ACTIVE = 3  # slow runs of one visitor, waiting or running
MAX_QUICK_WAITING = 8  # any before these were asked for by pages that are long gone


class Workspace(Holdings):
    """Each change is made under the runner's lock, and then counted in the budget."""

    def __init__(self, visitor: Visitor, runner: Runner) -> None:
        super().__init__(visitor, runner.lock)
        self.runner = runner
        self._budget = runner.budget
        self._removed_shared: set[Hashable] = set()  # the keys of public jobs; see `_remove_job`
        with self._lock:
            self._budget.everyone.add(self)

    # Files

    @property
    def corpora(self) -> Mapping[str, Corpus]:
        return self.files.of(Corpus)

    @property
    def opened(self) -> Mapping[str, Opened]:
        return self.files.of(Opened)

    @property
    def questions(self) -> Mapping[str, QuestionSet]:
        return self.files.of(QuestionSet)

    def add_corpus(self, corpus: Corpus, replacing: str = "") -> str:
        """Keep a corpus, and return its name for links. The same text gets the same name.

        The corpus named `replacing` goes, once it is sure that this one is kept.
        """
        return self._add(self.files.name_for(corpus), corpus, corpus.name, replacing)

    def add_opened(self, opened: Opened, digest: str, title: str = "") -> str:
        """Keep vectors, and return their name for links. `digest` identifies what was read."""
        return self._add(link_format.own_name(digest), opened, title or opened.name)

    def add_questions(self, questions: QuestionSet, digest: str) -> str:
        return self._add(link_format.own_name(digest), questions, questions.title)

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
            for job in self.runner.wanted_by(self.visitor):
                if not self.holds(job) and not self._has_its_sources(job):
                    self.drop(job)
            self._forget_results()
            self._budget.count(self)
            return [title for job, title in before.items() if not self.holds(job)]

    def remove_run(self, job: Job[Any]) -> list[str]:
        """Drop a run, with those that were made from it. Returns the titles of those."""
        with self._lock:
            before = self.titles
            made = [run.job for run in self.runs if job in run.inputs]
            for each in (job, *made):
                self._remove_job(each)
            self._forget_results()
            return [before[each] for each in made if each in before]

    def clear(self) -> None:
        """Drop everything."""
        with self._lock:
            for run in self.runs:
                self._remove_job(run.job)
            for name in self.files.by_name:
                self.remove(name)
            self._forget_results()

    # Asking for work

    def find(self, task: Task[T]) -> Job[T] | None:
        """A finished job for the task, or else this visitor's own attempt at it."""
        key = self._key(task)
        with self._lock:
            own = run.job if (run := self._runs.get(key)) else None
            if (own and own.state == "finished") or key in self._removed_shared:
                return own
            return self.runner.cache.get(key) or own

    def is_active_for_others(self, task: Task[Any]) -> bool:
        return self.runner.active(self._key(task)) is not None

    def refusal(self, task: Task[Any]) -> InputError | None:
        """Why the server would not run a task, if it would not."""
        with self._lock:
            shared = self.is_active_for_others(task)
            return None if shared else self._budget.refusal(task, self.visitor)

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
        """Whether another slow run would be fair to the others in the queue."""
        return sum(run.job.active for run in self.slow_runs) < MAX_ACTIVE

    def start(self, task: Task[T]) -> Job[T]:
        key = self._key(task)
        with self._lock:
            self._removed_shared.discard(key)
            job = self.runner.request(key, task, self.visitor)
            wanted = self.runner.wanted_by(self.visitor)
            waiting = [each for each in wanted if each.task.quick and each.state == "waiting"]
            for outdated in [each for each in waiting if each is not job][:-MAX_QUICK_WAITING]:
                self.drop(outdated)
            return job

    def stop(self, job: Job[Any]) -> None:
        """Stop waiting for a job. It ends unless someone else still wants it."""
        with self._lock:
            job.leave(self.visitor)
            if job.audience:
                self.notices.append("You have left this run. It goes on for others who want it.")
            if job.audience or job.state == "waiting":
                self.drop(job)

    # Keeping runs

    def earlier(self, task: Task[T]) -> Run | None:
        """The last finished run of the same work on the same data, with other settings."""
        finished = (run for run in self.runs if run.job.state == "finished")
        return next((run for run in finished if run.job.task.subject == task.subject), None)

    def keep(self, run: Run) -> None:
        """Hold on to a run, as the one last used. One that is already held keeps its link.

        Quick runs and slow ones are each kept up to the limit, so neither kind evicts the other.
        """
        job, most = run.job, self._budget.limits.runs_kept
        with self._lock:
            job.footprint.used = True
            known = self._runs.pop(job.key, None)
            if known and known.job is job:
                self._runs[job.key] = known
                return
            alike = [each for each in self._runs.values() if each.job.task.quick == job.task.quick]
            self._runs[job.key] = run
            if len(alike) >= most:
                oldest = min(alike, key=lambda each: each.job.active)  # an ended one, if any is
                self.lose(oldest, f"a workspace keeps {most} runs")
            self.on_screen.add(job.key)
            self._budget.count(self)
            self._budget.make_room()

    def drop(self, job: Job[Any]) -> None:
        with self._lock:
            self._let_go(job)
            self._budget.count(self)
            self.runner.advance()

    def discard(self, job: Job[Any]) -> None:
        """Drop a job, and leave its result out of the cache too."""
        with self._lock:
            self.drop(job)
            self.runner.cache.forget(lambda each: each is job)

    def _remove_job(self, job: Job[Any]) -> None:
        """A shared result stays in the cache, but is not found there until it is asked for."""
        self.drop(job)
        if job.task.public and not job.task.quick:
            self._removed_shared.add(job.key)

    def _forget_results(self) -> None:
        """Empty the cache of this visitor's own results, except those that their runs need."""
        needed = {job for run in self.runs for job in (run.job, *run.inputs)}
        self.runner.cache.forget(lambda job: job.key[0] == self.id and job not in needed)

    def _unlink(self, run: Run, name: str) -> None:
        """A run whose page showed a removed file stays, unless it may have been made from it."""
        if self._has_its_sources(run.job):
            link = {key: value for key, value in run.link.items() if value != name}
            inputs = tuple(filter(self._has_its_sources, run.inputs))
            self._runs[run.job.key] = replace(run, link=link, inputs=inputs)
        else:
            self.drop(run.job)

    def _has_its_sources(self, job: Job[Any]) -> bool:
        """Whether all that a job reads is public, or still among this visitor's files."""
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
