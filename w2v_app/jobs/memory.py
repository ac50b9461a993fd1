"""How many bytes objects keep alive, with what they have in common counted once.

A measurement is a set of blocks, each a large object with its small parts. Two measurements that
reach the same array have a block in common, so a union counts it once.
"""

import gc
import sys
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from itertools import islice
from types import FunctionType, ModuleType

import numpy as np

Blocks = Mapping[int, int]  # an object's id() → its bytes; true for as long as the object lives

SAMPLE = 50  # items that stand for a long collection
LARGE = 20_000  # bytes; anything smaller is counted with whatever holds it


class Footprint:
    """The memory that some values keep alive.

    It grows when they are used, as an index or a sum is made on first need. So whoever hands them
    out sets `used`, and the sweeper measures those again.
    """

    def __init__(self, *values: object) -> None:
        self._values = values
        self.blocks = blocks_of(*values)
        self.used = True

    def measure_again(self) -> None:
        if self.used:
            self.used = False
            self.blocks = blocks_of(*self._values)


class RunningTotal:
    """The bytes that several holders keep between them, by reference counting.

    One holder's change takes no time for the blocks of the others.
    """

    def __init__(self) -> None:
        self.total = 0
        self._blocks: dict[Hashable, Blocks] = {}
        self._sizes: dict[int, int] = {}
        self._references: Counter[int] = Counter()

    def __contains__(self, address: object) -> bool:
        return address in self._sizes

    def update(self, holder: Hashable, blocks: Blocks) -> None:
        """Note all that a holder has now."""
        for address, size in blocks.items():
            self.total += size - self._sizes.get(address, 0)
            self._sizes[address] = size
            self._references[address] += 1
        for address in self._blocks.get(holder, ()):
            self._references[address] -= 1
            if not self._references[address]:
                del self._references[address]
                self.total -= self._sizes.pop(address)
        self._blocks[holder] = blocks


def blocks_of(*values: object) -> Blocks:
    """What these values keep alive: arrays exactly, long collections from a sample."""
    blocks: dict[int, int] = {}
    seen: set[int] = set()
    for value in values:
        if rest := _gather(value, blocks, seen):
            blocks[id(value)] = rest
    return blocks


def merged(several: Iterable[Blocks]) -> Blocks:
    return {address: size for blocks in several for address, size in blocks.items()}


def total(blocks: Blocks) -> int:
    return sum(blocks.values())


def _gather(value: object, blocks: dict[int, int], seen: set[int]) -> int:
    """Enter the large parts of a value in `blocks`, and return the bytes of the rest."""
    if id(value) in seen or isinstance(value, type | ModuleType):
        return 0
    seen.add(id(value))
    size, parts = sys.getsizeof(value), _parts(value)
    if isinstance(value, list | tuple | set | frozenset | dict) and len(value) > SAMPLE:
        apart: dict[int, int] = {}
        sampled = sum(_gather(part, apart, seen) for part in parts) + total(apart)
        size += sampled * len(value) // SAMPLE
    else:
        size += sum(_gather(part, blocks, seen) for part in parts)
    if size < LARGE:
        return size
    blocks[id(value)] = size
    return 0


def _parts(value: object) -> list[object]:
    if isinstance(value, np.ndarray):
        return [value.base]  # a view keeps its whole array alive
    if isinstance(value, dict):
        return [*islice(value, SAMPLE), *islice(value.values(), SAMPLE)]
    if isinstance(value, list | tuple | set | frozenset):
        return list(islice(value, SAMPLE))
    if isinstance(value, FunctionType):
        return list(value.__closure__ or ())
    return gc.get_referents(value)
