"""What every command shares: how its arguments are told from flags, and its help by section."""

import copy
import re
from collections.abc import Callable
from typing import Any

import click

from w2v_core.errors import quoted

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
        self._refuse_repeats(ctx, args)
        return super().parse_args(ctx, args)

    def _refuse_repeats(self, ctx: click.Context, args: list[str]) -> None:
        """Of a flag that takes one value and is given two, click would keep the last in silence."""
        single = [one for one in self.params if isinstance(one, click.Option) and not one.multiple]
        gathering: dict[click.Parameter, click.Parameter] = {one: copy.copy(one) for one in single}
        for flag in gathering.values():
            flag.multiple = True
        probe = click.Command(self.name, params=[gathering.get(one, one) for one in self.params])
        given, _, _ = probe.make_parser(ctx).parse_args(list(args))
        for flag in single:
            first, *others = dict.fromkeys(given.get(flag.name or "") or [None])
            if others and flag.secondary_opts:
                ctx.fail(f"{flag.opts[0]} and {flag.secondary_opts[0]} are opposites. Keep one.")
            if others:
                ctx.fail(
                    f"{flag.opts[-1]} takes one value, and was given both {quoted(str(first))} "
                    f"and {quoted(str(others[0]))}. Keep one."
                )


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
