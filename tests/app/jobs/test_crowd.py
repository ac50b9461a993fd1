"""Many visitors who start, stop, leave and expire at random, and what must hold whatever they do.

Threads are replaced by a list, so that a seed always gives the same story. The crowd goes on
acting in the middle of each job, where a real one would be on its own thread.
"""

import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import numpy as np
import pytest

from w2v_app.jobs.budget import MB, ServerLimits
from w2v_app.jobs.holdings import Run
from w2v_app.jobs.memory import merged, total
from w2v_app.jobs.queue import LONG_SECONDS, QUICK_AT_ONCE
from w2v_app.jobs.server import Server, new_key
from w2v_app.jobs.task import Task, publish
from w2v_app.jobs.workspace import MAX_ACTIVE
from w2v_core.errors import InputError
from w2v_core.io.documents.read import read_text

LIMITS = ServerLimits(memory_mb=450, runs_kept=4, keep_minutes=5)
BUILT_IN = publish(read_text("a b c"))


class Crowd:
    def __init__(self, seed, server, clock):
        self.random, self.server, self.clock = random.Random(seed), server, clock
        self.keys = [new_key() for _ in range(8)]
        self.tabs, self.threads, self.jobs, self.seen = [], [], [], Counter()
        self.promised = {}  # (workspace, job) for each slow run that was started and not given up

    def thread(self, target, args, **_):
        return SimpleNamespace(start=lambda: self.threads.append((target, args)))

    def act(self):
        if not self.tabs:
            return self.arrive()
        acts = {self.ask: 8, self.work: 7, self.arrive: 3, self.leave: 2, self.stop: 2}
        acts |= {self.wait: 2, self.turn_page: 2, self.remove: 0.3}
        self.random.choices(list(acts), list(acts.values()))[0]()
        return self.check()

    def arrive(self):
        self.tabs.append(self.server.enter(self.random.choice(self.keys)))

    def leave(self):
        gone = self.random.choice(self.tabs)
        for _ in range(self.tabs.count(gone)):
            self.tabs.remove(gone)
            gone.visitor.close_tab()

    def wait(self):
        self.clock.now += self.random.choice([5, 70, 200])
        self.server.sweep()

    def turn_page(self):
        self.random.choice(self.tabs).on_screen = set()

    def remove(self):
        (space := self.random.choice(self.tabs)).clear()
        self.promised = {pair: None for pair in self.promised if pair[0] is not space}

    def stop(self):
        space = self.random.choice(self.tabs)
        for run in [run for run in space.runs if run.job.active][:1]:
            space.stop(run.job)
            self.promised.pop((space, run.job), None)

    def work(self):
        if self.threads:
            target, args = self.threads.pop(self.random.randrange(len(self.threads)))
            target(*args)
            if isinstance(args[0].error, AssertionError):
                raise args[0].error

    def ask(self):
        space, number = self.random.choice(self.tabs), self.random.randrange(18)
        text, owner = BUILT_IN, None
        if self.random.random() < 0.4:  # everyone's own text is the same
            space.add_corpus(text := read_text("a b c"))
            owner = space.id

        def run(report):
            report(0.1)
            self.act()
            report(0.9)
            if number % 7 == 6:
                raise InputError("No.")
            return SimpleNamespace(owner=owner, table=np.empty(number * MB // 2, np.uint8))

        seconds, memory = (0, 60, 600)[number % 3], number * 4 * MB
        task = Task(f"Work {number}", (text,), 0, run, seconds, memory=memory)
        if (found := space.find(task)) and found.state == "finished":
            assert found.value.owner == owner
        if space.may_start and not space.refusal(task):
            space.keep(Run(job := space.start(task), "training"))
            self.jobs += [job] * (job not in self.jobs)
            self.promised |= {} if task.quick else {(space, job): None}

    def check(self):
        runner = self.server._runner
        spaces = list(self.server._workspaces.values())
        running = [job.task for job in self.jobs if job.state == "running"]
        queues = Counter("quick" if t.quick else t.seconds > LONG_SECONDS for t in running)
        assert queues.pop("quick", 0) <= QUICK_AT_ONCE
        assert set(queues.values()) <= {LIMITS.runs_at_once}
        assert sum(task.reserved for task in running) <= LIMITS.room
        assert running or not any(job.active for job in self.jobs), "a queue is jammed"
        held = [space.blocks for space in spaces]
        assert runner.budget.held.total == pytest.approx(total(merged(held)), abs=50_000)
        for space in spaces:
            assert len(space.slow_runs) <= LIMITS.runs_kept
            assert sum(run.job.active for run in space.slow_runs) <= MAX_ACTIVE
            for run in space.runs:
                assert run.job.value is None or run.job.value.owner in (None, space.id)
        for space, job in list(self.promised):
            if space not in spaces:
                self.seen["expired"] += 1
            elif job.state == "stopped":
                assert any(job.task.title in notice for notice in space.notices) or space.losses
            elif job.key not in space._runs and job.state != "failed":
                told = [title.startswith(job.task.title) for title, _ in space.losses]
                assert any(told), "a run went with no notice"
                self.seen["lost"] += 1
            elif space.holds(job):
                continue
            del self.promised[space, job]


@pytest.mark.parametrize("seed", range(3))
def test_whatever_a_crowd_does(seed, clock, monkeypatch):
    crowd = Crowd(seed, Server(LIMITS, clock), clock)
    monkeypatch.setattr("w2v_app.jobs.runner.threading.Thread", crowd.thread)
    for _ in range(600):
        crowd.act()
    assert set(crowd.seen) == {"expired", "lost"}
    assert {job.state for job in crowd.jobs} >= {"finished", "stopped", "failed"}

    while crowd.tabs or crowd.threads:
        crowd.leave() if crowd.tabs else crowd.work()
    clock.now += 60 * LIMITS.keep_minutes
    crowd.server.sweep()
    assert all(job.ended.is_set() for job in crowd.jobs)
    assert crowd.server._runner.budget.held.total == 0
    assert all(job.task.public for job in crowd.server._runner.cache._recent.values())


def test_on_real_threads_every_job_ends_and_shared_work_is_done_once(server, begin):
    starts = []

    def visit(seed):
        space, chance = server.enter(new_key()), random.Random(seed)
        for number in chance.sample(range(20), 20):
            task = Task("Work", (), number, lambda _, n=number: starts.append(n), number % 2 * 60)
            assert begin(space, task).ended.wait(10)
            server.sweep()

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(visit, range(8)))
    assert sorted(starts) == list(range(20))
