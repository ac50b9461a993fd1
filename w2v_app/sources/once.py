"""Loading a thing once, however many visitors ask for it in the same moment."""

import threading
from collections.abc import Callable, Hashable
from functools import cache, wraps
from typing import TypeVar

T = TypeVar("T")


def once(load: Callable[..., T]) -> Callable[..., T]:
    """`functools.cache`, under which thirty threads that miss together would load thirty times."""
    cached = cache(load)
    locks: dict[tuple[Hashable, ...], threading.Lock] = {}

    @wraps(load)
    def loaded(*arguments: Hashable) -> T:
        with locks.setdefault(arguments, threading.Lock()):
            return cached(*arguments)

    return loaded
