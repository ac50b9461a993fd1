"""The scan: every word that is common enough gets the test of regression.py.

Among thousands of tests some p-values are small by luck, so the list is cut at a false-discovery
rate. Where the sides differ throughout, nearly every word passes, and the order is what informs.
"""

from typing import NamedTuple

import numpy as np

from w2v_core import significance
from w2v_core.compare.regression import UnitMeans
from w2v_core.compare.units import Sample
from w2v_core.compare.uses import UseSpace
from w2v_core.text.stop_words import function_words
from w2v_core.threads import OnFraction

FIRST_SHUFFLES = 300
OVERALL_WORDS = 500  # that each side's overall shift is measured on


class Difference(NamedTuple):
    """One word of the scan."""

    word: str
    changed: bool  # whether q is within the false-discovery rate
    score: float  # how much of the change is this word's own: see `UnitMeans.own_change`
    effect: float  # the squared distance between the sides' mean uses
    low: float
    high: float
    p: float
    q: float
    counts: tuple[int, ...]  # on each side


def scan(
    sample: Sample,
    space: UseSpace,
    fewest_uses: int,
    random: np.random.Generator,
    report: OnFraction,
) -> list[Difference]:
    """Every word that can be tested: those that differ first, content words first, by score.

    A word's unit means are made anew at each stage, so that only one word's are in memory.
    """

    def unit_means(word: int) -> UnitMeans:
        return UnitMeans.of(space.of_word(word), sample, fewest_uses)

    common = common_words(sample, space, fewest_uses)
    shifts, seen = np.zeros((len(sample.names), space.vectors.dim)), np.zeros(len(sample.names))
    for each in map(unit_means, common[:: len(common) // OVERALL_WORDS + 1]):
        if len(each.sides) > 1:
            shifts[each.sides] += each.side_means
            seen[each.sides] += 1
    overall = shifts / np.maximum(seen, 1)[:, None]

    measured, exact = {}, []
    for number, word in enumerate(common.tolist()):
        report(0.4 * number / len(common))
        if len((each := unit_means(word)).sides) > 1 and each.smallest_p <= significance.ALPHA:
            measured[word] = each.own_change(overall), *each.distance()
            exact.append(each.exact_p or np.nan)
    words, p, done = list(measured), np.array(exact), 0
    shuffled = np.flatnonzero(np.isnan(p))

    def count(which: np.ndarray, shuffles: int) -> np.ndarray:
        nonlocal done
        found = []
        for number in shuffled[which].tolist():
            report(0.4 + 0.6 * min(0.99, (done := done + 1) / (1.2 * len(shuffled))))
            found.append(unit_means(words[number]).count_as_large(shuffles, random))
        return np.array(found)

    most = significance.shuffles_to_discover(len(words))
    p[shuffled] = significance.sequential_p(count, len(shuffled), FIRST_SHUFFLES, most)
    q = significance.benjamini_hochberg(p)
    found = [
        Difference(
            sample.corpus.words[word],
            q <= significance.FDR,
            *measured[word],
            p,
            q,
            tuple(sample.counts[:, word].tolist()),
        )
        for word, p, q in zip(words, p.tolist(), q.tolist(), strict=True)
    ]
    last = function_words(sample.corpus.reading)
    return sorted(found, key=lambda d: (not d.changed, d.word.lower() in last, -d.score))


def common_words(sample: Sample, space: UseSpace, fewest_uses: int) -> np.ndarray:
    """The ids of the words that two sides use so often. Stop words have no vector, and are out."""
    return np.flatnonzero(((sample.counts >= fewest_uses).sum(axis=0) > 1) & (space.rows >= 0))
