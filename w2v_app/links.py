"""How settings are written in a link, and which of them follow the visitor between pages."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from w2v_core.options import Option
from w2v_core.training.catalog import MODELS

MODEL_SETTINGS = frozenset(
    {"model", *(name for kind in MODELS.values() for name in kind.options())}
)
CARRIED = MODEL_SETTINGS | {"corpus", "where", "vectors", "first", "word"}
MAX_TEXT = 500  # characters in a typed word, sum or filter

_TRUTH = {"1": True, "true": True, "on": True, "0": False, "false": False, "off": False}


def encode(value: Any) -> str:
    if isinstance(value, bool):
        return str(int(value))
    if isinstance(value, tuple | list):
        return " ".join(value)
    return str(value)


def decode(text: str, option: Option) -> Any:
    """The value that a link's text stands for. InputError says what is allowed instead."""
    kind = type(option.default)
    value: Any = text
    if kind is bool:
        value = _TRUTH.get(text.lower(), text)
    elif kind is tuple:
        value = text.split()
    elif kind is str:
        value = text[:MAX_TEXT]
    else:
        with suppress(ValueError):  # the check below then words the refusal
            value = kind(text)
    return option.check(value)


def changed(link: Mapping[str, str], changes: Mapping[str, Any]) -> dict[str, str]:
    """A link with some values set, and those given as None removed.

    Another corpus starts afresh: all that the link said about the old one is left behind.
    """
    if "corpus" in changes and changes["corpus"] != link.get("corpus"):
        link = {name: link[name] for name in ("view",) if name in link}
    return {name: encode(value) for name, value in {**link, **changes}.items() if value is not None}
