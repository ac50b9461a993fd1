"""How commands parse their flags, and the flags that are made from the settings' declarations.

A new setting needs no edit here. A flag that was not given arrives as None, and the corpus then
decides its value.
"""

import copy
import re
from collections.abc import Callable, Mapping
from typing import Any

import click

from w2v_app.recipes import flag_name
from w2v_core import InputError, WordFilter
from w2v_core.errors import quoted
from w2v_core.models.train import MODELS
from w2v_core.options import Option, Options
from w2v_core.vectors import TRUSTED_COUNT

Decorator = Callable[[Any], Any]

rare_flag = click.option(
    "--rare", is_flag=True, help=f"Let words seen under {TRUSTED_COUNT} times be neighbors too."
)
json_flag = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
force_flag = click.option(
    "--force", is_flag=True, help="Replace a file that is not an earlier result in this format."
)

_MODEL_SETTINGS = dict.fromkeys(name for kind in MODELS.values() for name in kind.options())
_WHEN_BARE = {"phrases": 1}  # flags that may be given with no value
_PLACEHOLDERS = {int: "N", float: "X", str: "TEXT"}


class Flag(click.Option):
    """A flag that the help lists under a heading of its own."""

    def __init__(self, *names: Any, section: str, **details: Any) -> None:
        super().__init__(*names, **details)
        self.section = section


class Command(click.Command):
    """A command whose help is in sections, and whose parsing is stricter than click's."""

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


def _setting_flag(name: str, option: Option, section: str, remark: str = "") -> Decorator:
    names, details = flag_name(name), dict[str, Any](help=f"{option.help}{remark}")
    if isinstance(option.default, bool):
        names, details["default"] = f"{names}/{flag_name('no_' + name)}", None
    else:
        details["metavar"] = "|".join(option.choices) or _PLACEHOLDERS[type(option.default)]
    if name in _WHEN_BARE:
        details.update(is_flag=False, flag_value=_WHEN_BARE[name], metavar="[N]")
        details["help"] += f" Alone, it means {_WHEN_BARE[name]}."
    return click.option(names, name, cls=Flag, section=section, **details)


def group_flags(group: type[Options], section: str) -> Decorator:
    """A flag for each setting of a group, except its lists of words."""
    options = group.options().items()
    return together(
        *(
            _setting_flag(name, one, section)
            for name, one in options
            if type(one.default) is not tuple
        )
    )


def given(flags: Mapping[str, Any], group: type[Options]) -> dict[str, Any]:
    """The settings of a group that the user gave, each checked and in its own type."""
    settings = {}
    for name, option in group.options().items():
        if (typed := flags.get(name)) is not None:
            try:
                settings[name] = option.check(type(option.default)(typed))
            except ValueError:
                raise InputError(
                    f"{flag_name(name)} must be {option.allowed}, not {typed or 'empty'}."
                ) from None
    return settings


def model_settings(flags: Mapping[str, Any]) -> dict[str, Any]:
    """The model's name and the settings that the user gave. Another model's flag is refused."""
    model = flags.get("model", "skipgram")
    for name in _MODEL_SETTINGS:
        if flags.get(name) is not None and model not in _models_with(name):
            flag = flag_name(f"no_{name}" if flags[name] is False else name)
            raise InputError(
                f"{MODELS[model].title} has no {flag}. Leave it out, or choose "
                f"--model {' or '.join(_models_with(name))}."
            )
    return {"model": model, **given(flags, MODELS[model])}


def _models_with(name: str) -> list[str]:
    return [model for model, kind in MODELS.items() if name in kind.options()]


def _model_flag(name: str) -> Decorator:
    models = _models_with(name)
    remark = f" For {', '.join(models)}." if len(models) < len(MODELS) else ""
    return _setting_flag(name, MODELS[models[0]].options()[name], "Model", remark)


model_flags = together(
    click.option(
        "--model",
        cls=Flag,
        section="Model",
        type=click.Choice(list(MODELS), case_sensitive=False),
        metavar="|".join(MODELS),
        default="skipgram",
        help="What to train; by default skipgram.",
    ),
    *(_model_flag(name) for name in _MODEL_SETTINGS if name not in WordFilter.options()),
)
