"""The one way in which things of one name are told apart."""

from collections.abc import Iterable, Mapping
from itertools import chain, count
from typing import TypeVar

from w2v_core.text.tokens import clean

HEAD, TAIL = 11, 16  # characters that fit in a menu in the sidebar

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


def yours(titles: Mapping[str, str]) -> dict[str, str]:
    """A visitor's files as entries of a menu, which would cut off the end of a long title.

    That is where titles differ most often, so the middle goes instead, unless they differ there.
    """
    entries: dict[str, str] = {}
    for name, title in titles.items():
        short = f"{title[:HEAD]}…{title[-TAIL:]}" if len(title) > HEAD + 1 + TAIL else title
        entries[name] = f"Yours: {title if f'Yours: {short}' in entries.values() else short}"
    return entries


def _look(name: str) -> str:
    return " ".join(clean(name).split())
