"""Cut text at white space and number the distinct pieces, so that each is analyzed only once."""

from collections import defaultdict
from itertools import count

import numpy as np


class PieceTable:
    """Gives each distinct piece a number."""

    def __init__(self) -> None:
        self._numbers: defaultdict[bytes, int] = defaultdict(count().__next__)

    def cut(self, text: bytes) -> tuple[np.ndarray, np.ndarray]:
        """The number of each piece of a text, and the byte at which it starts."""
        data = np.frombuffer(b" " + text, np.uint8)
        space = (data == 32) | ((data >= 9) & (data <= 13))
        starts = np.flatnonzero(space[:-1] & ~space[1:])
        return np.fromiter(map(self._numbers.__getitem__, text.split()), np.int32), starts

    def spellings(self) -> list[str]:
        """Every distinct piece, by number."""
        return [piece.decode(errors="replace") for piece in self._numbers]
