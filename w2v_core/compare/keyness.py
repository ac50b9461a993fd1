"""Keyness: the words that one side has and another all but lacks.

The statistic is the log-likelihood ratio G² = 2·Σ observed·ln(observed / expected), over the sides:
Dunning (1993), Accurate Methods for the Statistics of Surprise and Coincidence. Its textbook
p-value takes every token for independent, so a word in one document would pass. Whole units are
shuffled as well: Lijffijt et al. (2016), Significance Testing of Word Frequencies in Corpora.
"""

from functools import partial
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from w2v_core import significance
from w2v_core.compare.units import Sample
from w2v_core.threads import IMPORTING

FEWEST_USES = 10  # in all
RATIO = 10  # between the rates of the sides that use it most and least
FIRST_SHUFFLES = 500
WORDS_AT_ONCE = 500
FEWEST_BUNDLES, MOST_BUNDLES = 30, 400  # a side, where units are bundled


class Keyword(NamedTuple):
    word: str
    side: int  # that uses it most, for its size
    counts: tuple[int, ...]  # on each side
    g2: float
    q: float


def keywords(
    sample: Sample, allowed: np.ndarray, sides: np.ndarray, random: np.random.Generator
) -> list[Keyword]:
    """Of the `allowed` words (a mask), those that pass among these sides, the strongest first."""
    with IMPORTING:
        from scipy.special import chdtrc

    counts, totals = sample.unit_counts, sample.counts
    candidates = allowed & (totals[sides].sum(axis=0) >= FEWEST_USES)
    rates = totals[sides] / sample.by_side(sample.sizes)[sides, None]
    words = np.flatnonzero(candidates & (rates.max(axis=0) >= RATIO * rates.min(axis=0)))

    joining, side = _equal_bundles(sample.side_of, sides)
    table, sizes = (joining @ counts[:, words]).toarray(), joining @ sample.sizes
    members = (side == sides[:, None]).astype(float)

    def g2(orders: np.ndarray, which: np.ndarray) -> np.ndarray:
        dealt = members.take(orders, axis=1)  # (sides, shuffles, units)
        return log_likelihood(dealt @ table[:, which], (dealt @ sizes)[..., None])

    def count(which: np.ndarray, shuffles: int) -> np.ndarray:
        parts = np.array_split(which, -(-len(which) // WORDS_AT_ONCE))
        found = [
            significance.count_as_large(partial(g2, which=part), len(sizes), shuffles, random)
            for part in parts
        ]
        return np.concatenate(found)

    tests = int(candidates.sum())
    most = significance.shuffles_to_discover(tests)
    p = significance.sequential_p(count, len(words), FIRST_SHUFFLES, most)
    (real,) = g2(np.arange(len(sizes))[None], np.arange(len(words)))
    q = significance.benjamini_hochberg(np.maximum(p, chdtrc(len(sides) - 1, real)), tests)
    found = [
        Keyword(
            sample.corpus.words[word],
            int(sides[rates[:, word].argmax()]),
            tuple(totals[:, word].tolist()),
            *numbers,
        )
        for word, *numbers in zip(words.tolist(), real.tolist(), q.tolist(), strict=True)
    ]
    return sorted((each for each in found if each.q <= significance.FDR), key=lambda k: -k.g2)


def log_likelihood(counts: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """G² of counts (sides, …) in texts of these sizes."""
    with IMPORTING:
        from scipy.special import xlogy

    expected = counts.sum(axis=0) * sizes / sizes.sum(axis=0)
    return 2 * xlogy(counts, counts / np.where(expected > 0, expected, 1)).sum(axis=0)


def _equal_bundles(side_of: np.ndarray, sides: np.ndarray) -> tuple[csr_array, np.ndarray]:
    """Which units each bundle joins, (bundles, units), and each bundle's side.

    G² is not standardized, so bundles can trade sides only if they are of one size. A side that
    would have too many is represented by an even sample of them.
    """
    units = [np.flatnonzero(side_of == each) for each in sides]
    fewest, most = min(map(len, units)), max(map(len, units))
    size = max(1, min(-(-most // MOST_BUNDLES), fewest // FEWEST_BUNDLES))
    rows = [each[: len(each) // size * size].reshape(-1, size) for each in units]
    rows = [each[:: -(-len(each) // MOST_BUNDLES)] for each in rows]
    joined = np.concatenate(rows)
    pointers = np.arange(len(joined) + 1) * size
    joining = csr_array(
        (np.ones(joined.size), joined.ravel(), pointers), (len(joined), len(side_of))
    )
    return joining, np.repeat(sides, list(map(len, rows)))
