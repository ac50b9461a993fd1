"""How much memory a result holds."""

import sys
from collections.abc import Collection, Mapping
from itertools import islice

import numpy as np

SAMPLE = 50


def size_of(value: object) -> int:
    """Approximate bytes: arrays exactly, long collections from a sample of their items."""
    return _size_of(value, seen=set())


def _size_of(value: object, seen: set[int]) -> int:
    if id(value) in seen:
        return 0
    seen.add(id(value))
    if isinstance(value, np.ndarray):
        return value.nbytes
    if isinstance(value, Mapping):
        items: Collection[object] = value.values()
    elif isinstance(value, list | tuple | set | frozenset):
        items = value
    elif hasattr(value, "__dict__") and not callable(value):
        items = list(vars(value).values())
    else:
        return sys.getsizeof(value)
    sampled = sum(_size_of(item, seen) for item in list(islice(items, SAMPLE)))
    return sys.getsizeof(items) + sampled * max(len(items), SAMPLE) // SAMPLE
