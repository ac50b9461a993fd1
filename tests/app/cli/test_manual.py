"""docs/command-line.md stays true."""

import re

import click
import pytest

from w2v_app.cli.program import w2v as program
from w2v_app.recipes import ESCAPED


@pytest.fixture(scope="module")
def manual(repository):
    return (repository / "docs" / "command-line.md").read_text("utf-8")


def test_its_flags_exist(manual):
    options = [flag for command in program.commands.values() for flag in command.params]
    real = {name for flag in options for name in flag.opts + flag.secondary_opts}
    assert set(re.findall(r"--[a-z][a-z-]+", manual)) - real == {"--help", ESCAPED}


@pytest.mark.parametrize("name", program.list_commands(click.Context(program)))
def test_every_command_is_in_it_and_has_help(w2v, manual, name):
    assert f"`w2v {name}" in manual
    assert w2v(name, "--help").out.startswith(f"Usage: w2v {name}")
