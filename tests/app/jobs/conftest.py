"""Work that goes on until the test lets it end, and a clock that the test turns."""

import threading

import pytest

from w2v_app.jobs.budget import ServerLimits
from w2v_app.jobs.holdings import Run
from w2v_app.jobs.server import Server
from w2v_app.jobs.task import Task, publish
from w2v_core.errors import Stop
from w2v_core.io.documents.read import read_text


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
def server(clock):
    """A server with 100 MB for runs, 40 MB of it for workspaces and 15 MB for the cache."""
    return Server(ServerLimits(memory_mb=450), clock)


@pytest.fixture
def new_work():
    made = []
    yield lambda: made.append(Work()) or made[-1]
    for each in made:
        each.may_end.set()


@pytest.fixture
def work(new_work):
    return new_work()


@pytest.fixture
def task(work):
    return Task("Work", (publish(read_text("a b c")),), "settings", work, seconds=60)


@pytest.fixture
def begin():
    def press_the_button(space, task):
        job = space.start(task)
        space.keep(Run(job, "training"))
        return job

    return press_the_button


@pytest.fixture
def ended():
    def wait_for(job):
        assert job.ended.wait(10)
        return job

    return wait_for
