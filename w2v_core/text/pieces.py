"""Cut text at white space and number the distinct pieces, so that each is analyzed only once.

A dictionary gives the numbers. To spare Python a look-up for every piece, a cache stands in front
of it: a piece of up to 15 bytes and its length fit into two 64-bit integers, which numpy can hash
and compare for a whole chunk at once. Only the misses, a few in a hundred, reach the dictionary.
"""

from collections import defaultdict
from itertools import count

import numpy as np

_SLOT_BITS = 19
_MIXERS = np.uint64(0x9E3779B97F4A7C15), np.uint64(0xC2B2AE3D27D4EB4F)
_TOO_LONG = 16
# Row n keeps the first n of 16 bytes.
_MASKS = (255 * np.tri(_TOO_LONG + 1, 16, -1, np.uint8)).view(np.uint64)


class PieceTable:
    """Gives each distinct piece a number, in order of first appearance."""

    def __init__(self) -> None:
        self._numbers: defaultdict[bytes, int] = defaultdict(count().__next__)
        self._keys = np.zeros((1 << _SLOT_BITS, 2), np.uint64)
        self._cached = np.zeros(1 << _SLOT_BITS, np.int32)

    def __len__(self) -> int:
        return len(self._numbers)

    def cut(self, text: bytes | bytearray) -> tuple[np.ndarray, np.ndarray]:
        """The number of each piece of a text, and the byte at which it starts."""
        padded = b"".join([b" ", text, b" " * 16])
        data = np.frombuffer(padded, np.uint8)
        space = (data == ord(" ")) | (data - np.uint8(9) <= 4)  # 9 to 13: tab to carriage return
        edges = np.flatnonzero(space[:-1] != space[1:])
        starts, ends = edges[::2].copy(), edges[1::2]

        lengths = np.minimum(ends - starts, _TOO_LONG)
        sixteens = np.ndarray(len(text), "V16", padded, offset=1, strides=1)
        keys = sixteens[starts].view(np.uint64).reshape(-1, 2)
        keys &= _MASKS.take(lengths, axis=0)
        keys.view(np.uint8)[:, 15] = lengths
        mixed = keys[:, 0] * _MIXERS[0] + keys[:, 1] * _MIXERS[1]
        slots = (mixed >> np.uint64(64 - _SLOT_BITS)).view(np.int64)

        numbers = self._cached.take(slots)
        missed = np.flatnonzero((self._keys.take(slots, axis=0) != keys).view(np.uint16))
        places = map(slice, (starts[missed] + 1).tolist(), (ends[missed] + 1).tolist())
        pieces = map(padded.__getitem__, places)
        numbers[missed] = np.fromiter(map(self._numbers.__getitem__, pieces), np.int32)

        missed = missed[lengths[missed] < _TOO_LONG]
        filled, first = np.unique(slots[missed], return_index=True)
        self._keys[filled], self._cached[filled] = keys[missed[first]], numbers[missed[first]]
        return numbers, starts

    def spellings(self) -> list[str]:
        """Every distinct piece, by number."""
        return b" ".join(self._numbers).decode().split(" ") if self._numbers else []
