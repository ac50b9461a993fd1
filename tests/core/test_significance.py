"""Permutation p-values and corrections, against scipy and plain loops."""

import numpy as np
import pytest
from scipy import stats

from w2v_core import significance


def test_shuffles_give_scipys_exact_p_ties_included():
    values = np.array([5, 7, 7, 9, 1, 2, 7, 3.0])
    exact = stats.permutation_test(
        (values[:4], values[4:]), lambda a, b: a.sum(), alternative="greater"
    ).pvalue
    as_large = significance.count_as_large(
        lambda orders: values[orders][:, :4].sum(axis=1), 8, 20_001, np.random.default_rng(0)
    )
    assert as_large / 20_001 == pytest.approx(exact, abs=0.006)


def test_only_small_p_values_get_many_shuffles():
    random, truth = np.random.default_rng(0), np.array([0.5, 0.01, 0])
    spent = np.zeros(3)

    def count(which, shuffles):
        spent[which] += shuffles
        return random.binomial(shuffles, truth[which])

    p = significance.sequential_p(count, 3, 100, lambda undecided: 50_000)
    assert spent[0] == 100 < spent[1] < spent[2] == 50_000
    assert p == pytest.approx([0.5, 0.01, 1 / 50_001], rel=0.5)


def test_corrections():
    p = np.random.default_rng(0).random(30) ** 4
    assert significance.benjamini_hochberg(p) == pytest.approx(stats.false_discovery_control(p))
    padded = stats.false_discovery_control(np.append(p, np.ones(20)))
    assert significance.benjamini_hochberg(p, 50) == pytest.approx(padded[:30])
    ranked = sorted(p)
    holm = [min(1, max((30 - i) * q for i, q in enumerate(ranked) if q <= each)) for each in p]
    assert significance.holm(p) == pytest.approx(holm)
