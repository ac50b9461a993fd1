"""The project installed outside its checkout, from a wheel and from a git URL."""

import json
import os
import shutil
import subprocess
import sys
import tomllib
from contextlib import contextmanager

import psutil
import pytest

from scripts.check_app import free_port, serving, status

SOURCES = ("w2v_core", "w2v_app", "pages", ".streamlit")
PIP = ("-m", "pip", "install", "--no-deps", "--no-index", "--no-build-isolation", "--no-compile")


def call(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def files(folder):
    found = (path for path in folder.rglob("*") if "__pycache__" not in path.parts)
    return {path.relative_to(folder).as_posix() for path in found if path.is_file()}


class Installed:
    """The project in a folder of its own, ahead of this environment's libraries."""

    def __init__(self, requirement, folder):
        self.target, self.home = folder / "site-packages", folder / "home"
        self.home.mkdir()
        call(sys.executable, *PIP, "--target", self.target, requirement)
        self.w2v = shutil.which("w2v", path=self.target / "bin")
        self.variables = os.environ | {"PYTHONPATH": str(self.target)}

    def run(self, *arguments):
        return call(self.w2v, *arguments, cwd=self.home, env=self.variables)

    @contextmanager
    def app(self, *arguments, **variables):
        port = free_port()
        command = [self.w2v, "app", "--port", str(port), "--no-browser", *arguments]
        with serving(command, port, cwd=self.home, env=self.variables | variables) as process:
            yield port, process


@pytest.fixture(scope="module")
def checkout(repository, tmp_path_factory):
    copy = tmp_path_factory.mktemp("checkout")
    for name in SOURCES:
        shutil.copytree(
            repository / name, copy / name, ignore=shutil.ignore_patterns("__pycache__")
        )
    for path in repository.iterdir():
        if path.is_file() and path.name != ".git":
            shutil.copy(path, copy)
    return copy


@pytest.fixture(scope="module")
def from_wheel(checkout, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    call(sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", folder, checkout)
    return Installed(next(folder.glob("word_vector_lab-*.whl")), folder)


def test_the_wheel_holds_everything_under_two_names(from_wheel, checkout):
    target = from_wheel.target
    names = {path.name for path in target.iterdir() if path.suffix != ".dist-info"}
    assert names == {"bin", "w2v_app", "w2v_core"}
    site = {f"site/{name}/{file}" for name in SOURCES[2:] for file in files(checkout / name)}
    assert files(target / "w2v_app") == files(checkout / "w2v_app") | site | {"site/app.py"}
    assert files(target / "w2v_core") == files(checkout / "w2v_core")


def test_the_app_from_a_wheel_has_its_pages_its_theme_and_what_it_was_given(
    from_wheel, checkout, browser
):
    browsing = pytest.importorskip("scripts.browser")
    (from_wheel.home / "notes.csv").write_text(
        "first,second\nOne cat sat down.,Two dogs ran off.\n"
    )
    from_wheel.run("train", "toy", "-o", "mine.w2v")
    given = ("--corpus", "notes.csv", "--column", "second", "--vectors", "mine.w2v")
    theme = tomllib.loads((checkout / ".streamlit/config.toml").read_text("utf-8"))["theme"]
    ink = tuple(bytes.fromhex(theme["light"]["textColor"][1:]))

    visitor = browsing.new_visitor(browser, color_scheme="light")
    with visitor, from_wheel.app(*given) as (port, _):
        page = visitor.new_page()
        page.goto(f"http://127.0.0.1:{port}/corpus?view=tokens")
        browsing.wait_until_drawn(page)
        assert page.locator(".st-key-navigation a").count() == 1 + len(files(checkout / "pages"))
        color = page.get_by_test_id("stApp").evaluate("app => getComputedStyle(app).color")
        assert color == f"rgb{ink}"
        assert "dogs" in page.get_by_test_id("stMain").inner_text()


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_from_a_git_url(checkout, tmp_path):
    clone = shutil.copytree(checkout, tmp_path / "repository")
    git = ("git", "-C", clone, "-c", "user.name=Test", "-c", "user.email=test@example.invalid")
    outside = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    for command in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Everything"]):
        call(*git, *command, env=outside)
    installed = Installed(f"git+{clone.as_uri()}", tmp_path)

    assert json.loads(installed.run("train", "toy", "-o", "toy.w2v", "--json"))["words"] == 8
    with installed.app(STREAMLIT_SERVER_SCRIPT_HEALTH_CHECK_ENABLED="true") as (port, process):
        assert status(port, "/_stcore/script-health-check") == 200
        family = [psutil.Process(process.pid), *psutil.Process(process.pid).children(True)]
        sockets = [one for member in family for one in member.net_connections()]
        listening = {one.laddr.ip for one in sockets if one.status == psutil.CONN_LISTEN}
        assert "127.0.0.1" in listening
        assert listening <= {"127.0.0.1", "::1"}
