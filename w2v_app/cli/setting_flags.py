"""Flags made from the settings' own descriptions, so that a new setting needs no edit here.

A flag that was not given arrives as None, and the corpus then decides.
"""

from collections.abc import Mapping
from typing import Any

import click

from w2v_app.cli.command import Decorator, Flag, together
from w2v_app.cli.reproduce import flag_name
from w2v_core.errors import InputError
from w2v_core.options import Option, Options
from w2v_core.text.vocabulary import WordFilter
from w2v_core.training.catalog import MODELS

_WHEN_BARE = {"phrases": 1}


class Checked(click.ParamType):
    """A flag's text as the value of its setting."""

    def __init__(self, option: Option) -> None:
        self.option = option
        self.name = "|".join(option.choices) or ("n" if type(option.default) is int else "x")

    def get_metavar(self, param: click.Parameter, ctx: click.Context) -> str:
        return self.name if self.option.choices else self.name.upper()

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            return self.option.check(type(self.option.default)(value))
        except ValueError:
            name = param.opts[0] if param else self.option.label
            raise InputError(f"{name} must be {self.option.allowed}, not {value}.") from None


def setting_flag(name: str, option: Option, section: str, remark: str = "") -> Decorator:
    names, details = flag_name(name), dict[str, Any](help=f"{option.help}{remark}")
    if isinstance(option.default, bool):
        names, details["default"] = f"{names}/{flag_name('no_' + name)}", None
    else:
        details["type"] = Checked(option)
    if name in _WHEN_BARE:
        details.update(is_flag=False, flag_value=_WHEN_BARE[name], metavar="[N]")
        details["help"] += f" Alone, it means {_WHEN_BARE[name]}."
    return click.option(names, name, cls=Flag, section=section, **details)


def group_flags(group: type[Options], section: str) -> Decorator:
    """A flag for each setting of a group, except its lists of words."""
    options = group.options().items()
    return together(
        *(
            setting_flag(name, one, section)
            for name, one in options
            if type(one.default) is not tuple
        )
    )


def given(flags: Mapping[str, Any], *groups: type[Options]) -> dict[str, Any]:
    """The settings of these groups that the user gave."""
    names = [name for group in groups for name in group.options()]
    return {name: flags[name] for name in names if flags.get(name) is not None}


def model_settings(flags: Mapping[str, Any]) -> dict[str, Any]:
    """The model's name and the settings that the user gave. Another model's flag is refused."""
    model, settings = flags.get("model", "skipgram"), given(flags, *MODELS.values())
    for name, value in settings.items():
        if model not in _models_with(name):
            flag = flag_name(f"no_{name}" if value is False else name)
            raise InputError(
                f"{MODELS[model].title} has no {flag}. Leave it out, or choose "
                f"--model {' or '.join(_models_with(name))}."
            )
    return {"model": model, **settings}


def _models_with(name: str) -> list[str]:
    return [model for model, kind in MODELS.items() if name in kind.options()]


def _model_flag(name: str) -> Decorator:
    models = _models_with(name)
    remark = f" For {', '.join(models)}." if len(models) < len(MODELS) else ""
    return setting_flag(name, MODELS[models[0]].options()[name], "Model", remark)


_MODEL_SETTINGS = dict.fromkeys(name for kind in MODELS.values() for name in kind.options())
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
