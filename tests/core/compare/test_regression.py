"""The vectors of single uses, and the statistics of one word, against plain loops."""

from itertools import combinations, permutations

import numpy as np
import pytest
from scipy import stats

import w2v_core as w2v
from w2v_core.compare.keyness import log_likelihood
from w2v_core.compare.regression import UnitMeans, smallest_p
from w2v_core.compare.uses import UseSpace
from w2v_core.explore.concordance import occurrences


def drawn(sizes, seed=0, shift=0.0, noise=1.0, trend=False):
    """Units of 1 to 9 uses. Side 1 is shifted by `shift` in one of 8 dimensions, and noisier."""
    random = np.random.default_rng(seed)
    side = np.repeat(np.arange(len(sizes)), sizes)
    weights = np.sqrt(random.integers(1, 10, len(side)))
    means = random.normal(size=(len(side), 8)) * (np.where(side == 1, noise, 1) / weights)[:, None]
    means[:, 0] += 3 + shift * (side == 1)
    return UnitMeans(means, weights, side, np.linspace(0, 1, len(side)) if trend else None)


def distance_by_loop(x, w, side):
    def product(i, j):
        pairs = [(g, h) for g, h in permutations(range(len(x)), 2) if (side[g], side[h]) == (i, j)]
        return np.average([x[g] @ x[h] for g, h in pairs], weights=[w[g] * w[h] for g, h in pairs])

    pairs = combinations(set(side), 2)
    return np.mean([product(i, i) + product(j, j) - 2 * product(i, j) for i, j in pairs])


@pytest.mark.parametrize("sizes", [(5, 7), (4, 3, 5)])
def test_the_effect_and_its_jackknife_interval(sizes):
    word, n = drawn(sizes, shift=4), sum(sizes)
    parts = word.means, word.weights, word.side
    value = distance_by_loop(*parts)
    left = np.array([distance_by_loop(*(np.delete(a, g, 0) for a in parts)) for g in range(n)])
    error = np.sqrt((n - 1) / n * ((left - left.mean()) ** 2).sum())
    low, high = stats.t.interval(0.95, n - len(sizes), value, error)
    assert word.distance() == pytest.approx((value, max(low, 0), high))


def test_the_effect_is_unbiased_and_its_interval_covers_the_truth():
    found = np.array([drawn((10, 15), seed, shift=1).distance() for seed in range(400)])
    assert found[:, 0].mean() == pytest.approx(1, abs=0.06)
    assert np.mean((found[:, 1] <= 1) & (found[:, 2] >= 1)) >= 0.93


@pytest.mark.parametrize(("sizes", "trend"), [((5, 7), False), ((4, 3, 5), False), ((6, 6), True)])
def test_the_statistic(sizes, trend):
    word = drawn(sizes, shift=1, trend=trend)
    x = word.means - np.average(word.means, 0, word.weights)
    order = np.random.default_rng(1).permutation(12)

    def by_loop(z):
        a = word.weights * (z[order] - np.average(z[order], weights=word.weights))
        terms = np.array([a[g] * a[h] * x[g] @ x[h] for g, h in permutations(range(12), 2)])
        return terms.sum() / np.sqrt(2 * terms @ terms)

    labels = [word.trend] if trend else [word.side == s for s in range(1 if len(sizes) == 2 else 3)]
    assert word.statistic(order[None]) == pytest.approx([sum(map(by_loop, labels))], rel=1e-4)


@pytest.mark.parametrize(
    ("sizes", "noise", "most"), [((12, 12), 1, 0.07), ((12, 12), 3, 0.07), ((40, 8), 3, 0.09)]
)
def test_about_one_p_in_twenty_is_below_the_bar_even_if_a_side_is_noisier(sizes, noise, most):
    random = np.random.default_rng(0)
    p = [(drawn(sizes, s, noise=noise).count_as_large(199, random) + 1) / 200 for s in range(500)]
    assert 0.03 <= np.mean(np.array(p) <= 0.05) <= most


def test_the_smallest_p_of_few_units():
    floors = [smallest_p(np.array(units)) for units in ([3, 3], [3, 4], [4, 4], [2, 2, 2])]
    assert floors == pytest.approx([2 / 20, 1 / 35, 2 / 70, 6 / 90])


def test_g2_is_scipys():
    counts, sizes = np.array([30.0, 0, 12]), np.array([1000, 3000, 2000])
    expected = sizes / sizes.sum() * counts.sum()
    g2 = stats.power_divergence(counts, expected, lambda_="log-likelihood").statistic
    assert log_likelihood(counts, sizes) == pytest.approx(g2)


@pytest.mark.parametrize(
    ("typed", "contexts"),
    [
        ("york", ["new a b c d e f", "a b", "new new"]),
        ("New York", ["a b c d e f", "new"]),
        ("h,b", ["new york a c d e f g", "c d e f g", "a york"]),
    ],
)
def test_a_use_is_the_weighted_mean_of_its_window(typed, contexts):
    corpus = w2v.read_corpus(["new york a b c d e f g h", "a york b", "york", "new new york"])
    matrix = np.random.default_rng(0).normal(size=(len(corpus.words), 4))
    vectors = w2v.Vectors(corpus.words, matrix)
    frequency = corpus.counts / corpus.n_tokens
    weight = 0.001 / (0.001 + frequency)
    table = vectors.unit() - np.average(vectors.unit(), 0, weight * frequency)
    sums = [sum(weight[i] * table[i] for i in map(corpus.index.get, c.split())) for c in contexts]
    found = UseSpace(corpus, vectors).at(*occurrences(corpus, typed)[:2])
    assert found.vectors == pytest.approx(np.array([s / np.linalg.norm(s) for s in sums]), abs=1e-5)
