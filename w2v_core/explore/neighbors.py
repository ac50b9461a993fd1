"""A word's nearest neighbors, with what it takes to judge a cosine.

That is a baseline, the cosines of random pairs, and what the cosine ignores, a vector's length.
"""

from dataclasses import dataclass
from functools import partial

import numpy as np

from w2v_core.arguments import checks_types
from w2v_core.display import Result, Rows, Table, fields_of
from w2v_core.errors import counted
from w2v_core.vectors import Vectors

SAMPLED_WORDS = 1000  # which make half a million pairs
RAREST = 1e-5  # a smaller share than this is more than the sample can measure
SHOWN = 1500  # words whose lengths are drawn
BANDS = 16  # of counts, for the lengths' trend
FEWEST_IN_BAND = 5


@dataclass(frozen=True)
class Neighbor:
    word: str
    cosine: float
    count: int | None  # None if the vectors came without counts
    rarity: float  # the share of random pairs with a cosine at least as high


@dataclass(frozen=True, eq=False)
class RandomPairs:
    """What a cosine looks like between two words picked at random."""

    cosines: np.ndarray  # rising

    def rarity(self, cosine: float) -> float:
        """The share of pairs that are at least this close."""
        floor = self.cosines.dtype.type(cosine - 1e-6)  # so that rounding never hides a pair itself
        return float(1 - self.cosines.searchsorted(floor) / max(1, len(self.cosines)))

    def quantile(self, share: float) -> float:
        return float(self.cosines[round(share * (len(self.cosines) - 1))])


def random_pairs(vectors: Vectors) -> RandomPairs:
    """Every pair among a fixed random sample of the words, or among all if they are few.

    Words are drawn as often as they occur (without counts, as 1/rank). Most of a vocabulary is
    rare words, which training leaves in one clump: drawn evenly, they would set the standard.
    """
    rows = np.flatnonzero(vectors.lengths)
    if len(rows) > SAMPLED_WORDS:
        weights = 1 / (rows + 1) if vectors.counts is None else np.maximum(vectors.counts[rows], 1)
        chances = weights / weights.sum()
        rows = np.random.default_rng(0).choice(rows, SAMPLED_WORDS, replace=False, p=chances)
    unit = vectors.unit(rows)
    return RandomPairs(np.sort((unit @ unit.T)[~np.tri(len(rows), dtype=bool)].clip(-1, 1)))


@checks_types
def neighborhood(
    vectors: Vectors,
    word: str,
    n: int = 10,
    pairs: RandomPairs | None = None,
    *,
    rare: bool = False,
) -> Rows[Neighbor]:
    """The `n` nearest to a `word` in the `vectors`: cosine, count, and how unusual that cosine is.

    That is judged by random `pairs` of words, which are drawn unless they are given. `rare` lets in
    the words that are too rare to trust.
    """
    pairs, counts = pairs or random_pairs(vectors), vectors.counts
    found = []
    for other, cosine in vectors.neighbors(word, n, rare=rare):
        count = None if counts is None else int(counts[vectors.index[other]])
        found.append(Neighbor(other, cosine, count, pairs.rarity(cosine)))
    return Rows(found, partial(fields_of, ("word", "cosine", "count", "rarity")))


@dataclass(frozen=True, eq=False)
class Lengths(Result):
    """The length of each word's vector, beside how common the word is."""

    vectors: Vectors
    measure: str  # "count", or "rank" for vectors that came without counts
    values: np.ndarray  # (V,) each word's count or rank
    rows: np.ndarray  # a sample to draw: spread evenly over the logarithm of the rank
    trend: np.ndarray  # (bands, 2) the median value and median length of bands of like words
    all_alike: bool  # the vectors were scaled to one length, so length says nothing

    def __repr__(self) -> str:
        return f"Lengths({counted(len(self.values), 'word')}, by {self.measure})"

    def to_columns(self) -> Table:
        vectors = self.vectors
        return {"word": vectors.words, self.measure: self.values, "length": vectors.lengths}


@checks_types
def lengths_by_count(vectors: Vectors) -> Lengths:
    """The lengths |v| of the `vectors` beside their counts, and the median of words as common.

    Schakel and Wilson (2015), Measuring Word Significance.
    """
    size, lengths = len(vectors), vectors.lengths
    counts = vectors.counts
    values = np.arange(1, size + 1) if counts is None else np.maximum(counts, 1)
    rows = np.arange(size)
    if size > SHOWN:
        rows = np.unique(np.geomspace(1, size, SHOWN).round().astype(int)) - 1
    bands = np.digitize(values, np.geomspace(values.min(), values.max() + 1, BANDS + 1)[1:-1])
    members = (bands == band for band in range(BANDS))
    trend = [
        (np.median(values[inside]), np.median(lengths[inside]))
        for inside in members
        if inside.sum() >= FEWEST_IN_BAND
    ]
    real = lengths[lengths > 0]
    all_alike = not len(real) or bool(np.ptp(real) < 0.01 * real.max())
    measure = "rank" if counts is None else "count"
    return Lengths(vectors, measure, values, rows, np.array(trend).reshape(-1, 2), all_alike)
