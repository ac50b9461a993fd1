"""Flags made from the settings' own descriptions, so that a new setting needs no edit here.

A flag that was not given arrives as None, and the corpus then decides.
"""

from collections.abc import Mapping
from typing import Any

import click

from w2v_app.cli.command import Decorator, Flag, together
from w2v_app.recipes import flag_name
from w2v_core.errors import InputError
from w2v_core.models.train import MODELS
from w2v_core.options import Option, Options
from w2v_core.text.vocabulary import WordFilter

_MODEL_SETTINGS = dict.fromkeys(name for kind in MODELS.values() for name in kind.options())
_WHEN_BARE = {"phrases": 1}
_PLACEHOLDERS = {int: "N", float: "X", str: "TEXT"}


def setting_flag(name: str, option: Option, section: str, remark: str = "") -> Decorator:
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
            setting_flag(name, one, section)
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
    return setting_flag(name, MODELS[models[0]].options()[name], "Model", remark)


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
