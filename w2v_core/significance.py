"""Permutation tests, and corrections for making many of them.

If a labeling means nothing, any shuffle of it is as likely as the real one. So the p-value is the
share of shuffles whose statistic is at least the real one's, with the real one counted among them:
Phipson and Smyth (2010), Permutation P-values Should Never Be Zero.
"""

import math
from collections.abc import Callable
from functools import cache
from itertools import combinations
from math import comb

import numpy as np

ALPHA = 0.05  # the risk of a false finding
FDR = ALPHA / 2  # the false-discovery rate of each of a comparison's two lists
AT_ONCE = 2000  # shuffles
MOST_SHUFFLES = 20_000  # for a test that stands alone
MOST_EXACT = 5000  # ways to deal units to two sides; so few are all tried
ENOUGH = 10  # shuffles that match the real statistic; more would not make p small

# Orderings (shuffles, n) of n labels → the statistic under each, (shuffles,) or (shuffles, tests).
Statistic = Callable[[np.ndarray], np.ndarray]


def count_as_large(
    statistic: Statistic, n: int, shuffles: int, random: np.random.Generator
) -> np.ndarray:
    """How many random orderings give at least the statistic of the real one, 0, 1, … n − 1."""
    bar = _bar(statistic, n)
    found = np.zeros(bar.shape, np.int64)
    for done in range(0, shuffles, AT_ONCE):
        orders = np.tile(np.arange(n), (min(AT_ONCE, shuffles - done), 1))
        found += (statistic(random.permuted(orders, axis=1, out=orders)) >= bar).sum(axis=0)
    return found


def exact_p(statistic: Statistic, side: np.ndarray) -> float | None:
    """From every way to deal n units to two sides. None if the sides or the ways are more."""
    first = int(np.count_nonzero(side == side.min()))
    if len(np.unique(side)) != 2 or comb(len(side), first) > MOST_EXACT:
        return None
    orders = np.argsort(side)[_deals(len(side), first)]
    return float((statistic(orders) >= _bar(statistic, len(side))).mean())


def sequential_p(
    count: Callable[[np.ndarray, int], np.ndarray],
    tests: int,
    first: int,
    most: Callable[[int], float],
) -> np.ndarray:
    """P-values (tests,), from as many shuffles as each needs: few, unless it is small.

    `count(which, shuffles)` is `count_as_large` for those tests. All get `first` shuffles, and the
    k that stay undecided go on to `most(k)`. Besag and Clifford (1991), Sequential Monte Carlo
    p-values.
    """
    as_large, done = np.zeros((2, tests))
    undecided, shuffles = np.arange(tests), first
    while shuffles > 0 and len(undecided):
        as_large[undecided] += count(undecided, shuffles)
        done[undecided] += shuffles
        undecided = undecided[as_large[undecided] < ENOUGH]
        shuffles = int(min(3 * done.max(), most(max(1, len(undecided))) - done.max()))
    return (as_large + 1) / (done + 1)


def permutation_p(statistic: Statistic, n: int, seed: int, first: int = AT_ONCE) -> float:
    """`sequential_p` for a single test of n labels."""
    random = np.random.default_rng(seed)

    def count(_: np.ndarray, shuffles: int) -> np.ndarray:
        return count_as_large(statistic, n, shuffles, random)

    return float(sequential_p(count, 1, first, lambda _: MOST_SHUFFLES)[0])


def smallest_p(side: np.ndarray, trend: np.ndarray | None = None) -> float:
    """The share of the orderings of n units' labels that must tie with the real one.

    Equal labels can trade places, and so can two sides of one size. A test along a `trend` sees
    no direction, so a trend that is its own mirror image can also be reversed.
    """
    values, sizes = np.unique(side if trend is None else trend, return_counts=True)
    if trend is None:
        trades = np.unique(sizes, return_counts=True)[1]
    else:
        steps = np.diff(values.repeat(sizes))
        trades = np.array([1 + np.allclose(steps, steps[::-1])])
    return math.exp(
        sum(map(math.lgamma, np.append(sizes, trades) + 1)) - math.lgamma(len(side) + 1)
    )


def shuffles_to_discover(tests: int) -> Callable[[int], float]:
    """For `sequential_p`: well past the p = FDR·k / tests that k findings would need."""
    return lambda k: 4 * tests / (FDR * k)


@cache
def _deals(n: int, first: int) -> np.ndarray:
    """An ordering for each choice of the units that get the `first` labels: (ways, n)."""
    chosen = np.array(list(combinations(range(n), first)))
    is_later = np.ones((len(chosen), n), bool)
    np.put_along_axis(is_later, chosen, False, axis=1)
    return is_later.argsort(kind="stable").argsort().astype(np.int8)


def _bar(statistic: Statistic, n: int) -> np.ndarray:
    """Just under the real statistic: a tie must not be lost to rounding."""
    real = statistic(np.arange(n)[None])[0]
    return real - 1e-4 * (1 + np.abs(real))


def holm(p: np.ndarray) -> np.ndarray:
    """P-values corrected so that the risk of any false finding is that of one test.

    The i-th smallest of m is multiplied by m − i + 1. Holm (1979), A Simple Sequentially Rejective
    Multiple Test Procedure.
    """
    order = np.argsort(p)
    rising = np.maximum.accumulate(p[order] * np.arange(len(p), 0, -1))
    return np.minimum(rising, 1)[np.argsort(order)]


def benjamini_hochberg(p: np.ndarray, tests: int | None = None) -> np.ndarray:
    """Q-values: of all the findings with q ≤ α, a share α at most is expected to be false.

    The i-th smallest p of m is multiplied by m / i. Any further `tests` are taken to have p = 1.
    Benjamini and Hochberg (1995), Controlling the False Discovery Rate.
    """
    order = np.argsort(p)
    scaled = p[order] * (tests or len(p)) / np.arange(1, len(p) + 1)
    return np.minimum(np.minimum.accumulate(scaled[::-1])[::-1], 1)[np.argsort(order)]
