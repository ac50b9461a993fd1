"""Which job starts next."""

import pytest

from w2v_app.jobs.budget import MB
from w2v_app.jobs.queue import GRACE_SECONDS, QUICK_AT_ONCE
from w2v_app.jobs.server import new_key
from w2v_app.jobs.task import Task
from w2v_app.jobs.workspace import MAX_ACTIVE


@pytest.fixture
def ask(server, new_work, begin):
    """A new visitor asks for new work: (workspace, job, work)."""

    def arrive(seconds=60, memory=0):
        space, work = server.enter(new_key()), new_work()
        return space, begin(space, Task("Work", (), new_key(), work, seconds, memory=memory)), work

    return arrive


def test_runs_take_turns_in_order_and_know_their_place(ask, ended):
    spaces, jobs, works = zip(*(ask() for _ in range(3)), strict=True)
    place = spaces[0].runner.place
    assert [job.state for job in jobs] == ["running", "waiting", "waiting"]
    assert [place(job) and place(job).number for job in jobs] == [None, 1, 2]
    assert place(jobs[2]).seconds >= 60
    works[0].may_end.set()
    ended(jobs[0])
    assert [job.state for job in jobs] == ["finished", "running", "waiting"]
    assert place(jobs[2]).number == 1


def test_a_class_on_one_link_takes_one_place_and_keeps_it_when_its_first_student_leaves(
    server, ask, task, work, begin, ended
):
    _, first, first_work = ask()
    students = [server.enter(new_key()) for _ in range(30)]
    (job,) = {begin(student, task) for student in students}
    assert server.enter(new_key()).runner.place(ask()[1]).number == 2
    students[0].stop(job)
    assert (job.state, job.audience) == ("waiting", 29)
    first_work.may_end.set()
    work.may_end.set()
    assert (ended(job).value, work.starts) == ("whole", 1)
    assert first.state == "finished"


def test_a_run_that_is_stopped_or_abandoned_in_the_queue_never_starts(server, ask, clock, ended):
    _, _, running = ask()
    (stopper, stopped, one), (leaver, left, other), (_, last, _) = ask(), ask(), ask()
    stopper.stop(stopped)
    assert not stopper.runs
    leaver.visitor.close_tab()
    clock.now += GRACE_SECONDS
    assert leaver.runner.place(last).number == 1
    running.may_end.set()
    assert (ended(stopped).state, ended(left).state) == ("stopped", "stopped")
    assert one.starts == other.starts == 0


def test_a_run_of_hours_holds_up_neither_a_run_of_seconds_nor_a_redraw(ask):
    assert [ask(seconds)[1].state for seconds in (7200, 60, 0, 7200, 60)] == [
        *["running"] * 3,
        *["waiting"] * 2,
    ]


def test_only_a_few_quick_jobs_run_at_once(ask):
    states = [ask(0)[1].state for _ in range(QUICK_AT_ONCE + 1)]
    assert states == ["running"] * QUICK_AT_ONCE + ["waiting"]


def test_runs_in_different_queues_wait_for_memory_and_are_not_passed(ask, ended):
    (_, first, work), (_, large, _) = ask(60, 60 * MB), ask(7200, 80 * MB)
    _, small, _ = ask(60, 30 * MB)
    assert (large.state, ask(0)[1].state) == ("waiting", "running")
    work.may_end.set()
    ended(first)
    assert (large.state, small.state) == ("running", "waiting")


def test_one_visitor_cannot_fill_the_queue(server, new_work, begin):
    space = server.enter(new_key())
    for number in range(MAX_ACTIVE):
        assert space.may_start
        begin(space, Task("Work", (), number, new_work(), 60))
    assert not space.may_start
