"""Jobs and workspaces, with work that goes on until the test lets it end."""

import threading

import numpy as np
import pytest

from w2v_app.jobs import workspace as limits
from w2v_app.jobs.memory import size_of
from w2v_app.jobs.runner import Runner
from w2v_app.jobs.task import Task, publish
from w2v_app.jobs.visitors import KEEP_SECONDS, Visitors, is_key, new_key
from w2v_app.jobs.workspace import GRACE_SECONDS, Run, Workspace
from w2v_core.errors import InputError, Stop
from w2v_core.text.reading import read_text


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


class Work:
    """Like training, it answers Stop by returning what it has."""

    def __init__(self):
        self.starts, self.may_end = 0, threading.Event()

    def __call__(self, report):
        self.starts += 1
        try:
            while not self.may_end.wait(0.002):
                report(0.5)
        except Stop:
            return "half"
        return "whole"


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def visitors(clock):
    return Visitors(clock)


@pytest.fixture
def work():
    made = Work()
    yield made
    made.may_end.set()


@pytest.fixture
def task(work):
    return Task("Work", (publish(read_text("a b c")),), "settings", work, seconds=60)


def begin(space, task):
    job = space.start(task)
    space.keep(Run(job, "training"))
    return job


def ended(job):
    assert job.ended.wait(10)
    return job


def test_equal_requests_share_one_run_and_its_result(visitors, task, work):
    ann, bob, late = (visitors.enter(new_key()) for _ in range(3))
    job = begin(ann, task)
    assert bob.find(task) is None
    assert bob.is_running_for_others(task)
    assert begin(bob, task) is job
    work.may_end.set()
    assert ended(job).value == "whole"
    assert late.find(task) is job
    assert work.starts == 1


def test_one_visitors_stop_does_not_end_the_run_for_another(visitors, task, work):
    ann, bob = visitors.enter(new_key()), visitors.enter(new_key())
    job = begin(ann, task)
    begin(bob, task)
    ann.stop(job)
    assert ann.find(task) is None
    assert "goes on for others" in ann.notices[0]
    assert not job.ended.wait(0.05)
    work.may_end.set()
    assert ended(job).state == "finished"


def test_a_stopped_run_is_labeled_private_and_gives_way_to_a_finished_one(visitors, task, work):
    ann, bob = visitors.enter(new_key()), visitors.enter(new_key())
    job = begin(ann, task)
    ann.stop(job)
    assert (ended(job).state, job.value) == ("stopped", "half")
    assert ann.find(task) is job
    assert bob.find(task) is None
    work.may_end.set()
    ended(begin(bob, task))
    assert ann.find(task).value == "whole"


def test_work_survives_a_refresh_but_ends_when_no_one_returns(visitors, task, clock):
    key = new_key()
    space = visitors.enter(key)
    job = begin(space, task)
    space.leave()
    clock.now += GRACE_SECONDS - 1
    assert not job.ended.wait(0.05)
    assert visitors.enter(key).find(task) is job
    space.leave()
    clock.now += GRACE_SECONDS
    assert ended(job).state == "stopped"


def test_work_on_a_visitors_own_text_is_not_shared_even_if_the_text_is_the_same(visitors):
    ann, bob = visitors.enter(new_key()), visitors.enter(new_key())
    hers, his = (Task("Work", (read_text("a b c"),), 1, lambda _: "result") for _ in range(2))
    ended(ann.start(hers))
    assert ann.find(his).value == "result"
    assert bob.find(his) is None


def test_a_failure_is_handed_over_and_not_cached(visitors):
    def fail(_):
        raise InputError("Too few words.")

    space, task = visitors.enter(new_key()), Task("Work", (), 1, fail)
    assert str(ended(space.start(task)).error) == "Too few words."
    assert space.find(task) is None


def test_a_workspace_is_dropped_an_hour_after_its_last_tab(visitors, clock):
    key = new_key()
    space = visitors.enter(key)
    name = space.add_corpus(read_text("a b c"))
    clock.now += 2 * KEEP_SECONDS
    visitors.sweep()
    assert name in space.corpora
    space.leave()
    clock.now += KEEP_SECONDS
    visitors.sweep()
    assert not visitors.enter(key).corpora


def test_the_cache_drops_the_least_recently_used_but_a_workspace_keeps_its_own():
    space = Workspace(Runner(max_bytes=2_500_000))
    tasks = [Task("Work", (), n, lambda _: np.zeros(10**6, np.uint8)) for n in range(4)]
    ended(begin(space, tasks[0]))
    for each in tasks[1:]:
        ended(space.start(each))
    assert [space.find(each) is not None for each in tasks] == [True, False, True, True]


def test_quick_runs_never_push_out_a_slow_one_and_a_slow_one_goes_with_notice(visitors):
    space = visitors.enter(new_key())
    slow = ended(begin(space, Task("Slow", (), 0, lambda _: 0, seconds=60)))
    for number in range(2 * limits.MAX_RUNS):
        ended(begin(space, Task("Quick", (), number, lambda _: 0)))
    assert slow in [run.job for run in space.runs]
    assert not space.notices
    for number in range(limits.MAX_RUNS):
        ended(begin(space, Task("Later", (), number, lambda _: 0, seconds=60)))
    assert len(space.runs) == 2 * limits.MAX_RUNS
    assert ["Slow" in notice for notice in space.notices] == [True]


def test_a_quick_run_never_pushes_out_a_slow_one_from_a_full_workspace(visitors):
    space = visitors.enter(new_key())
    for number in range(limits.MAX_RUNS):
        ended(begin(space, Task("Slow", (), number, lambda _: 0, seconds=60)))
    ended(begin(space, Task("Quick", (), 0, lambda _: 0)))
    assert sum(not run.job.task.quick for run in space.runs) == limits.MAX_RUNS


def test_one_corpus_too_many_is_refused_and_nothing_is_lost(visitors):
    space = visitors.enter(new_key())
    names = [space.add_corpus(read_text("a " * (n + 2))) for n in range(limits.MAX_CORPORA)]
    with pytest.raises(InputError, match="Remove one"):
        space.add_corpus(read_text("one more"))
    assert list(space.corpora) == names
    assert space.add_corpus(read_text("a a")) == names[0]


def test_only_a_whole_key_is_a_key():
    assert is_key(new_key())
    assert not any(map(is_key, ["", "abc", new_key()[1:], new_key() + "\n", None, ["a"]]))


def test_size_counts_an_array_once_wherever_it_is():
    array = np.zeros(10**6, np.uint8)
    assert size_of({"a": [array, array], "b": (np.copy(array),)}) == pytest.approx(2e6, rel=0.01)
