"""Settings that state their range and help once, for the sidebar, the command line and the link."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, fields, replace
from numbers import Integral, Real
from typing import Any

from w2v_core.display import Result, Table, columns_of
from w2v_core.errors import InputError


@dataclass(frozen=True, kw_only=True)
class Option:
    """One setting. Its type is that of its default: bool, int, float, str or a tuple of words."""

    default: Any
    label: str
    help: str
    low: float | None = None
    high: float | None = None
    choices: tuple[str, ...] = ()

    def check(self, value: Any) -> Any:
        """Return the value in this setting's own type, or say what is allowed."""
        kind = type(self.default)
        if kind in (int, float):
            is_number = isinstance(value, Integral if kind is int else Real)
            fits = is_number and not isinstance(value, bool) and self.low <= value <= self.high
        elif kind is tuple:
            fits = isinstance(value, tuple | list | set | frozenset) and all(
                isinstance(word, str) for word in value
            )
            value = sorted(set(value)) if fits else value
        else:
            fits = isinstance(value, kind) and (not self.choices or value in self.choices)
        if not fits:
            raise InputError(f"{self.label} must be {self.allowed}, not {value!r}.")
        return kind(value)

    @property
    def allowed(self) -> str:
        """The allowed values, in words."""
        kind = type(self.default)
        if kind is int:
            return f"a whole number from {self.low:,} to {self.high:,}"
        if kind is float:
            return f"a number from {self.low:g} to {self.high:g}"
        if self.choices:
            return "one of " + ", ".join(self.choices)
        return {bool: "true or false", tuple: "a list of words", str: "text"}[kind]


def option(default: Any, label: str, help: str, **limits: Any) -> Any:
    """Declare a dataclass field as a setting; `limits` are `low` and `high`, or `choices`."""
    described = Option(default=default, label=label, help=help, **limits)
    return field(default=default, metadata={"option": described})


@dataclass(frozen=True, kw_only=True)
class Options(Result):
    """A group of settings, each checked when the group is made."""

    def __post_init__(self) -> None:
        for name, described in self.options().items():
            object.__setattr__(self, name, described.check(getattr(self, name)))

    @classmethod
    def options(cls) -> dict[str, Option]:
        """Every setting of the group, by name."""
        return {item.name: item.metadata["option"] for item in fields(cls)}

    def to_columns(self) -> Table:
        rows = [(name, getattr(self, name), each.help) for name, each in self.options().items()]
        return columns_of(("setting", "value", "meaning"), rows)

    def _caption(self) -> list[str]:
        return [type(self).__name__]


def with_default(parent: type[Options], name: str, default: Any) -> Any:
    """Declare a parent's setting again with another default, keeping its range and help."""
    return option(**vars(replace(parent.options()[name], default=default)))


def setting(value: Any) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, tuple):
        return f"({len(value)})" if value else "none"
    return f"{value:g}" if isinstance(value, float) else str(value)


def describe(settings: Options, names: Iterable[str]) -> str:
    """Those of the named settings that the group has: "dimensions 100, window 5"."""
    options = settings.options()
    return ", ".join(
        re.sub(r" [a-z]$", "", options[name].label.lower())  # "Negatives k" without its symbol
        + f" {setting(getattr(settings, name))}"
        for name in names
        if name in options
    )
