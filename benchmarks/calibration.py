"""Do Compare's p-values, false-discovery rate and intervals mean what they say?

    python -m benchmarks.calibration [--deals 600] [--draws 1000]

A rate of 2.5% takes hundreds of deals to measure. The vectors and the uses do not depend on the
sides, so they are made once, from sotu since 2002 in blocks. Then real units are drawn at random,
and one side's are moved by a known distance, or spread further about their mean.
"""

import argparse
from dataclasses import replace

import numpy as np

import w2v_core as w2v
from benchmarks.planting import dealt, in_blocks
from w2v_app import named_corpus
from w2v_core import significance
from w2v_core.compare.regression import UnitMeans
from w2v_core.compare.scan import FIRST_SHUFFLES
from w2v_core.compare.units import Sample
from w2v_core.compare.uses import Uses

FIRST_SEED = 1000  # past those of benchmarks.compare
USES = w2v.Control().test_count
HOPELESS = 3  # a statistic that comes nowhere near the list, and is spared its shuffles
CASES = (((4, 4), 1), ((15, 15), 1), ((30, 30), 1), ((10, 10, 10), 1), ((40, 8), 3), ((40, 4), 3))
EFFECTS = (0, 0.03, 0.1, 0.4)


def lists_a_word(sample: Sample, uses: dict[int, Uses], random: np.random.Generator) -> bool:
    """The scan's tests and its cut, without its effects."""
    is_common = sample.counts.min(axis=0) >= USES
    words = [UnitMeans.of(each, sample, USES) for word, each in uses.items() if is_common[word]]
    words = [each for each in words if len(each.sides) > 1]
    top = [each for each in words if each.statistic(np.arange(len(each.side))[None])[0] > HOPELESS]

    def count(which: np.ndarray, shuffles: int) -> np.ndarray:
        return np.array([top[number].count_as_large(shuffles, random) for number in which])

    most = significance.shuffles_to_discover(len(words))
    p = significance.sequential_p(count, len(top), FIRST_SHUFFLES, most)
    return bool((significance.benjamini_hochberg(p, len(words)) <= significance.FDR).any())


def planted(
    word: UnitMeans,
    sizes: tuple[int, ...],
    noise: float,
    effect: float,
    random: np.random.Generator,
) -> UnitMeans:
    """Some of a word's units. The second side lies toward one use, and away from another."""
    side, (one, other, *order) = (
        np.repeat(range(len(sizes)), sizes),
        random.permutation(len(word.side)),
    )
    units, center = order[: len(side)], np.average(word.means, 0, word.weights)
    step = word.means[one] - word.means[other] + 1e-9
    step *= np.sqrt(effect * len(sizes) / 2) / np.linalg.norm(step)  # 2 / k of the pairs have it
    is_second = (side == 1)[:, None]
    means = center + (word.means[units] - center) * np.where(is_second, noise, 1) + step * is_second
    return UnitMeans(means, word.weights[units], side, None)


def intervals(words: list[UnitMeans], draws: int, random: np.random.Generator) -> None:
    print(f"| Units | Noise | p < 0.05 | Holds {EFFECTS} | Has 0, of those with p < 0.01 |")
    for sizes, noise in CASES:
        rows = []
        for effect in np.repeat(EFFECTS, draws):
            word = planted(words[random.integers(len(words))], sizes, noise, effect, random)
            p = word.exact_p or (word.count_as_large(399, random) + 1) / 400
            rows.append([p, *word.distance()[1:]])
        p, low, high = np.reshape(rows, (len(EFFECTS), draws, 3)).transpose(2, 0, 1)
        truth = np.array(EFFECTS)[:, None]
        held = ", ".join(f"{each:.0%}" for each in ((low <= truth) & (truth <= high)).mean(axis=1))
        odd = f"{np.count_nonzero(low[p < 0.01] == 0)} of {np.count_nonzero(p < 0.01):,}"
        print(f"| {sizes} | {noise} | {np.mean(p[0] < 0.05):.1%} | {held} | {odd} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--deals", type=int, default=600)
    parser.add_argument("--draws", type=int, default=1000, help="for each case and effect")
    given, random = parser.parse_args(), np.random.default_rng(FIRST_SEED)
    found = w2v.compare(dealt(in_blocks(named_corpus("sotu").where("year>=2002")), 0))
    corpus = found.sample.corpus
    uses = {w: found.space.of_word(w) for w in np.flatnonzero(corpus.counts >= 2 * USES).tolist()}
    document = np.repeat(np.arange(corpus.n_documents), np.diff(corpus.document_starts))
    whole = replace(found.sample, unit_of=document, side_of=np.zeros(corpus.n_documents, int))

    words = (UnitMeans.of(each, whole, USES) for each in uses.values())
    intervals([each for each in words if len(each.side) > 62], given.draws, random)
    deals = (dealt(corpus, FIRST_SEED + n).side_of_documents for n in range(given.deals))
    alarms = sum(lists_a_word(replace(whole, side_of=side), uses, random) for side in deals)
    print(f"The scan listed a word in {alarms} of {given.deals} deals.")


if __name__ == "__main__":
    main()
