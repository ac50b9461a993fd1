"""What every command shares: how its arguments are told from flags, and its help by section."""

import re
from collections.abc import Callable
from typing import Any

import click

Decorator = Callable[[Any], Any]

json_flag = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")


class Flag(click.Option):
    """A flag that the help lists under a heading of its own."""

    def __init__(self, *names: Any, section: str, **details: Any) -> None:
        super().__init__(*names, **details)
        self.section = section


class Command(click.Command):
    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        sections: dict[str, list[tuple[str, str]]] = {"Options": []}
        for flag in self.get_params(ctx):
            if isinstance(flag, click.Option) and (record := flag.get_help_record(ctx)):
                sections.setdefault(getattr(flag, "section", "Options"), []).append(record)
        for title, records in sections.items():
            with formatter.section(title):
                formatter.write_dl(records)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """A bare switch for a number, as in `--phrases notes.txt`, leaves the next word alone."""
        bare = {
            flag.opts[0]: flag.flag_value
            for flag in self.params
            if isinstance(flag, Flag) and type(flag.flag_value) is int
        }
        args = [
            f"{word}={bare[word]}"
            if word in bare and not re.fullmatch(r"-?[\d.]*\d", after)
            else word
            for word, after in zip(args, [*args[1:], ""], strict=False)
        ]
        return super().parse_args(ctx, args)


class WordsCommand(Command):
    """A command that takes words, which may start with a minus: `-man + woman`, `-ing`."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        flags = [flag for flag in self.get_params(ctx) if isinstance(flag, click.Option)]
        has_value = {name: not flag.is_flag for flag in flags for name in flag.opts}
        options: list[str] = []
        words: list[str] = []
        rest = iter(args)
        for word in rest:
            if word == "--":
                words += rest
            elif has_value.get(word):
                options += [word, next(rest, "")]
            elif word in has_value or re.fullmatch(r"--[a-z][\w-]*(=.*)?|-n\d+", word):
                options.append(word)
            else:
                words.append(word)
        return super().parse_args(ctx, [*options, "--", *words])


def together(*decorators: Decorator) -> Decorator:
    """Several flags as one decorator, in the order given."""

    def decorate(command: Any) -> Any:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate
