"""`compare_periods`: words followed through time, with the same control as for two sides."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from w2v_core.compare.change import Comparison, Move, Side, compare_all, spelling
from w2v_core.compare.measure import Control, Pair
from w2v_core.compare.sides import Sides, periods
from w2v_core.settings import Settings
from w2v_core.text.corpus import Corpus
from w2v_core.vectors import Ranking


class Stage(NamedTuple):
    """A word in one period."""

    period: str
    uses: int
    per_million: float
    neighbors: Ranking  # empty where the word is too rare to have a vector
    is_start: bool  # the first period in which it can be tested
    move: Move | None  # from that period; None there, and where it cannot be tested


@dataclass(frozen=True, eq=False)
class Periods:
    sides: list[Side]
    comparisons: dict[Pair, Comparison]  # by the periods' numbers, the earlier first

    @property
    def widest(self) -> Comparison:
        """The comparison of the periods furthest apart."""
        return self.comparisons[max(self.comparisons, key=lambda pair: pair[1] - pair[0])]

    def follow(self, word: str, n: int = 10) -> list[Stage]:
        """A typed word in every period."""
        word = spelling(self.sides, word)
        tested = {p: c.by_word[word] for p, c in self.comparisons.items() if word in c.by_word}
        start = min(tested)[0] if tested else -1
        return [
            Stage(
                side.name,
                side.count(word),
                1e6 * side.count(word) / side.corpus.n_tokens,
                side.neighbors(word, n),
                number == start,
                tested.get((start, number)),
            )
            for number, side in enumerate(self.sides)
        ]


def compare_periods(
    corpus: Corpus | Sides,
    column: str = "year",
    n: int = 4,
    settings: Settings | None = None,
    control: Control | None = None,
    on_progress: Callable[[float], object] = lambda fraction: None,
) -> Periods:
    """Train on each of `n` periods of a column, or on each of some ready `Sides`."""
    sides = corpus if isinstance(corpus, Sides) else periods(corpus, column, n)
    return Periods(*compare_all(sides, settings, control, on_progress))
