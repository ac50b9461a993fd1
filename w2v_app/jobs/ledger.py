"""A running total of memory, so that one holder's change costs nothing for all the others."""

from collections import Counter
from collections.abc import Hashable

from w2v_app.jobs.memory import Blocks


class Ledger:
    """What several holders have in common counts once, until the last lets go of it."""

    def __init__(self) -> None:
        self.total = 0
        self._entries: dict[Hashable, Blocks] = {}
        self._sizes: dict[int, int] = {}
        self._holders: Counter[int] = Counter()

    def __contains__(self, address: object) -> bool:
        return address in self._sizes

    def enter(self, holder: Hashable, blocks: Blocks) -> None:
        """Note all that a holder has now."""
        for address, size in blocks.items():
            self.total += size - self._sizes.get(address, 0)
            self._sizes[address] = size
            self._holders[address] += 1
        for address in self._entries.get(holder, ()):
            self._holders[address] -= 1
            if not self._holders[address]:
                del self._holders[address]
                self.total -= self._sizes.pop(address)
        self._entries[holder] = blocks
