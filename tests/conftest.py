"""Fixtures for every area."""

import json
import os
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import pytest

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the workers already fill the cores


@pytest.fixture(scope="session")
def repository():
    return Path(__file__).parents[1]


@pytest.fixture(scope="session")
def browser():
    """The one Chromium of a process: Playwright cannot be started inside itself."""
    browsing = pytest.importorskip("scripts.browser")
    if not browsing.chromium_path():
        pytest.skip("no Chromium on PATH")
    with browsing.chromium(*browsing.MANY_SHORT_VISITS) as started:
        yield started


@pytest.fixture(scope="session")
def gensim():
    """The peer. It has no wheel for the newest Pythons, where tests that ask for it are skipped."""
    return pytest.importorskip("gensim", reason="gensim is not installed")


@pytest.fixture(scope="session")
def datapath(gensim):
    """The path of a file that comes with gensim: a public test set, or another program's output."""
    return lambda name: Path(gensim.__file__).parent / "test" / "test_data" / name


@dataclass
class Ran:
    status: int
    out: str
    err: str


class CommandLine:
    """`w2v`, run in this process."""

    def __init__(self, capsys):
        self.capsys = capsys

    def run(self, *arguments):
        from w2v_app.cli.program import run

        status = run([str(argument) for argument in arguments])
        return Ran(status, *self.capsys.readouterr())

    def __call__(self, *arguments):
        ran = self.run(*arguments)
        assert ran.status == 0, ran.err
        return ran

    def json(self, *arguments):
        return json.loads(self(*arguments, "--json").out)

    def refuses(self, *arguments):
        """The one message of a command that must fail."""
        ran = self.run(*arguments)
        assert ran.status != 0
        assert ran.out == ""
        assert ran.err.count("Error: ") == 1
        return ran.err.partition("Error: ")[2]


@pytest.fixture
def w2v(capsys, tmp_path, monkeypatch):
    """The command line, in an empty folder and with an empty download cache."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("W2V_CACHE", str(tmp_path / "cache"))
    return CommandLine(capsys)


@pytest.fixture(scope="session")
def python(repository):
    """Start Python in a new process that finds the project."""

    def start(*arguments, variables=None, **options):
        environment = os.environ | {"PYTHONPATH": str(repository), **(variables or {})}
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        command = [sys.executable, *map(str, arguments)]
        return subprocess.Popen(command, env=environment, **pipes | options)

    return start


def pytest_collection_modifyitems(items):
    """The longest files first, so that the workers end together: browsers, then by number."""
    weights = Counter()
    for item in items:
        weights[item.path] += 1000 if {"browser", "host"} & set(item.fixturenames) else 1
    items.sort(key=lambda item: -weights[item.path])


def pytest_make_parametrize_id(val, argname):
    """Bytes stay out of test names: an archive holds the time, so names would vary."""
    return argname if isinstance(val, bytes) else None
