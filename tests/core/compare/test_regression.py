"""The vectors of single uses, and the statistics of one word, against plain loops."""

from dataclasses import replace
from itertools import combinations, permutations

import numpy as np
import pytest
from scipy import stats

import w2v_core as w2v
from w2v_core.associations.groups import UnitScores
from w2v_core.compare.keyness import log_likelihood
from w2v_core.compare.regression import UnitMeans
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


def products_by_least_squares(word):
    """What is left of x_g·x_h once b_g + b_h is fitted to it."""
    n, x, w = len(word.side), word.means, word.weights
    g, h = np.array(list(permutations(range(n), 2))).T
    design, target, root = np.eye(n)[g] + np.eye(n)[h], (x[g] * x[h]).sum(1), (w[g] * w[h]) ** 0.5
    b = np.linalg.lstsq(design * root[:, None], target * root)[0]
    return g, h, target - design @ b


@pytest.mark.parametrize("sizes", [(5, 7), (4, 3, 5)])
def test_the_effect(sizes):
    word = replace(drawn(sizes, shift=4), weights=np.ones(12))
    value = distance_by_loop(word.means, word.weights, word.side)
    assert word.distance().value == pytest.approx(value)


def test_unequal_units_give_the_true_effect_wherever_the_origin_lies():
    word = drawn((3, 5))
    word.weights[0] = word.weights[1:].sum()
    assert replace(word, means=word.means + 9).distance() == pytest.approx(word.distance())
    assert replace(word, means=5 + np.outer(word.side, [3, 4])).distance()[0] == pytest.approx(25)


def test_few_units_get_scipys_exact_p():
    word = replace(drawn((4, 5), shift=0.5), side=np.array([2, 0, 0, 2, 2, 0, 2, 0, 2]))

    def statistic(first, _):
        return replace(word, side=np.isin(range(9), first)).statistic(np.arange(9)[None])[0]

    units = [np.flatnonzero(word.side == each) for each in (0, 2)]
    assert word.exact_p == stats.permutation_test(units, statistic, alternative="greater").pvalue
    assert drawn((8, 8)).exact_p is drawn((3, 3, 3)).exact_p is None


@pytest.mark.parametrize(
    ("sizes", "shift", "noise", "truth"),
    [((10, 15), 1, 1, 1), ((30, 8), 3, 2, 9), ((8, 8, 8), 2, 1, 8 / 3), ((10, 15), 0, 1, 0)],
)
def test_the_interval_covers_a_known_effect(sizes, shift, noise, truth):
    value, low, high = np.array([drawn(sizes, s, shift, noise).distance() for s in range(400)]).T
    assert not truth or value.mean() == pytest.approx(truth, rel=0.06)
    assert 0.93 <= np.mean((low <= truth) & (high >= truth)) <= 0.99


def test_the_interval_leaves_out_0_about_when_the_test_rejects():
    words, random = [drawn((10, 15), s, shift=0.7) for s in range(200)], np.random.default_rng(0)
    p = np.array([(word.count_as_large(399, random) + 1) / 400 for word in words])
    above = np.array([word.distance().low > 0 for word in words])
    assert above.mean() == pytest.approx(np.mean(p <= 0.05), abs=0.07)
    assert above[p <= 0.01].all()
    assert not above[p > 0.1].any()


@pytest.mark.parametrize(("sizes", "trend"), [((5, 7), False), ((4, 3, 5), False), ((6, 6), True)])
def test_the_statistic(sizes, trend):
    word = drawn(sizes, shift=1, trend=trend)
    (g, h, products), w = products_by_least_squares(word), word.weights
    order = np.random.default_rng(1).permutation(12)

    def by_loop(z):
        if trend:
            a = w * (z - np.average(z, weights=w))
        else:
            pairs = [sum(i * j for i, j in permutations(w[z == own], 2)) for own in z]
            a = np.where(z, w, -w) / np.sqrt(pairs)
        terms = a[g] * a[h] * products
        return terms.sum() / np.sqrt(2 * terms @ terms)

    labels = [word.trend] if trend else [word.side == s for s in range(1 if len(sizes) == 2 else 3)]
    expected = sum(by_loop(z[order]) for z in labels)
    assert word.statistic(order[None]) == pytest.approx([expected], rel=1e-4)


@pytest.mark.parametrize(("sizes", "noise"), [((12, 12), 1), ((12, 12), 3), ((40, 8), 3)])
def test_about_one_p_in_twenty_is_below_the_bar_even_if_a_side_is_noisier(sizes, noise):
    random = np.random.default_rng(0)
    p = [(drawn(sizes, s, noise=noise).count_as_large(199, random) + 1) / 200 for s in range(500)]
    assert 0.03 <= np.mean(np.array(p) <= 0.05) <= 0.07


@pytest.mark.parametrize(
    ("sizes", "trend"),
    [
        ((3, 3), None),
        ((3, 4), None),
        ((2, 2, 2), None),
        ((3, 3), [1, 2, 3, 4, 5, 6]),
        ((3, 3), [1, 2, 3, 4, 5, 9]),
        ((3, 3), [1, 1, 2, 3, 4, 4]),
        ((3, 3), [1, 1, 1, 2, 3, 4]),
    ],
)
def test_the_smallest_p_is_the_share_of_all_orderings_that_tie_with_the_real_one(sizes, trend):
    word = replace(drawn(sizes), trend=trend and np.array(trend, float))
    scores = UnitScores(word.means[:, :1], word.weights[:, None], word.side, word.trend)
    orders = np.array(list(permutations(range(sum(sizes)))))
    for each, values in (word, word.statistic(orders)), (scores, scores.statistic(1, orders)):
        assert each.smallest_p == pytest.approx(np.isclose(values, values[0], 1e-5, 0).mean())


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
