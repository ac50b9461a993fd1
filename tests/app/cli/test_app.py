"""What `w2v app` checks and hands over. tests/project/test_installed.py starts it for real."""

import os
import socket
import sys
from pathlib import Path
from unittest import mock

import pytest

from w2v_app import preload


@pytest.fixture(autouse=True)
def streamlit(monkeypatch):
    monkeypatch.setattr(sys, "argv", ["w2v"])
    with mock.patch("runpy.run_module") as run_module, mock.patch.dict(os.environ):
        yield run_module


def test_it_is_private(w2v, streamlit, repository):
    w2v("app")
    streamlit.assert_called_once_with("streamlit", run_name="__main__")
    _, command, script, *flags = sys.argv
    assert (command, Path(script)) == ("run", repository / "app.py")
    assert {
        "--server.address=localhost",
        "--browser.gatherUsageStats=false",
        "--server.showEmailPrompt=false",
    } <= set(flags)


def test_the_app_gets_the_corpus_and_the_vectors(w2v):
    Path("a.csv").write_text("first,second\nOne cat sat down.,Two cafés\n", "latin-1")
    Path("v.txt").write_text("2 2\nking 1 0\nqueen 0 1\n")
    text = ("--corpus", "a.csv", "--column", "second", "--encoding", "latin-1")
    w2v("app", *text, "--vectors", "v.txt")
    assert preload.corpus().words == ("cafés", "two")
    assert preload.vectors().vectors.words == ("king", "queen")
    w2v("app", "--corpus", "village")
    assert preload.corpus_name() == "village"


def test_a_path_may_hold_the_mark_that_separates_paths(w2v):
    names = [f"notes 10{os.pathsep}30.txt", "more.txt"]
    for name in names:
        Path(name).write_text("The king rules.")
    w2v("app", "--corpus", names[0], "--corpus", names[1])
    assert [path.name for path in preload.corpus_origin().files] == names


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--corpus missing.txt", "missing.txt"),
        ("--corpus empty.txt", "empty.txt"),
        ("--vectors empty.txt", "empty.txt"),
        ("--column text", "--corpus"),
        ("--port 99999", "--port"),
    ],
)
def test_a_mistake_shows_in_the_terminal(w2v, streamlit, arguments, cause):
    Path("empty.txt").touch()
    assert cause in w2v.refuses("app", *arguments.split())
    streamlit.assert_not_called()


def test_a_port_in_use(w2v):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "Choose another" in w2v.refuses("app", "--port", taken.getsockname()[1])
