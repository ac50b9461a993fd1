"""The one way in which things of one name are told apart."""

from collections.abc import Iterable, Mapping
from itertools import chain, count
from typing import TypeVar

from w2v_core.text.tokens import clean

Key = TypeVar("Key")


def distinct(name: str, taken: Iterable[str]) -> str:
    """The first of `a.txt`, `a.txt (2)`, `a.txt (3)` and so on that looks like none of `taken`."""
    looks = set(map(_look, taken))
    tries = chain([name], (f"{name} ({number})" for number in count(2)))
    return next(each for each in tries if _look(each) not in looks)


def told_apart(titles: Mapping[Key, str]) -> dict[Key, str]:
    """The same titles, with a number after each that repeats an earlier one."""
    apart: dict[Key, str] = {}
    for key, title in titles.items():
        apart[key] = distinct(title, apart.values())
    return apart


def _look(name: str) -> str:
    return " ".join(clean(name).split())
