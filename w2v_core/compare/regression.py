"""Embedding regression: do one word's uses differ by side, or drift along a number?

The uses in each unit g are averaged to x_g, which weighs w_g = √uses, so that a unit that repeats
the word does not speak for the rest. Everything is a sum over pairs of different units, x_g·x_h.
Leaving out each unit's product with itself removes the bias that makes any two small samples look
far apart.

Rodriguez, Spirling and Stewart (2023), Embedding Regression: Models for Context-Specific
Description and Inference. Green, Hobbs, Avila, Rodriguez, Spirling and Stewart (2025), Measuring
Distances in High Dimensional Spaces.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from math import factorial
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.special import gammaln, stdtrit

from w2v_core.compare.units import FEWEST_UNITS, Sample, bundles
from w2v_core.compare.uses import Uses
from w2v_core.significance import count_as_large

CONFIDENCE = 0.95
NARROW = 0.1  # added to the means' squared lengths, or a mean near 0 would swing for nothing


class Estimate(NamedTuple):
    """A value, and its 95% interval."""

    value: float
    low: float
    high: float


@dataclass(frozen=True, eq=False)
class UnitMeans:
    """One word's mean use in each of the G units that have it."""

    means: np.ndarray  # (G, D)
    weights: np.ndarray  # (G,)
    side: np.ndarray  # (G,)
    trend: np.ndarray | None  # (G,)

    @classmethod
    def of(cls, uses: Uses, sample: Sample, fewest_uses: int) -> "UnitMeans":
        """Only the sides that have the word often enough, and in enough units, take part."""
        of_use = sample.unit_of[uses.sentences]
        units, unit, n = np.unique(of_use, return_inverse=True, return_counts=True)
        side, trend = sample.side_of[units], None if sample.trend is None else sample.trend[units]
        is_ample = (np.bincount(side, n) >= fewest_uses) & (np.bincount(side) >= FEWEST_UNITS)
        bundle = bundles(side, trend)
        weights = np.bincount(bundle, np.sqrt(n))
        shares = (1 / np.sqrt(n) / weights[bundle]).astype(np.float32)[unit]
        shape = len(weights), len(unit)
        means = csr_array((shares, (bundle[unit], np.arange(len(unit)))), shape) @ uses.vectors
        if trend is not None:
            trend = np.bincount(bundle, np.sqrt(n) * trend) / weights
        side = side[np.unique(bundle, return_index=True)[1]]
        return cls(means, weights, side, trend).on(np.flatnonzero(is_ample))

    def on(self, sides: np.ndarray | list[int]) -> "UnitMeans":
        kept = np.isin(self.side, sides)
        trend = None if self.trend is None else self.trend[kept]
        return UnitMeans(self.means[kept], self.weights[kept], self.side[kept], trend)

    @cached_property
    def sides(self) -> np.ndarray:
        """The k sides that take part. A test needs two."""
        return np.unique(self.side)

    @cached_property
    def membership(self) -> np.ndarray:
        """(G, k): a unit's weight in the column of its side, and 0 in the others."""
        return (self.side[:, None] == self.sides) * self.weights[:, None]

    @property
    def side_means(self) -> np.ndarray:
        """μ, (k, D)."""
        return self.membership.T @ self.means / self.membership.sum(axis=0)[:, None]

    @property
    def smallest_p(self) -> float:
        if self.trend is not None:
            return 2 / factorial(len(self.side))
        return smallest_p(np.bincount(self.side)[self.sides])

    def count_as_large(self, shuffles: int, random: np.random.Generator) -> int:
        return int(count_as_large(self.statistic, len(self.side), shuffles, random))

    def statistic(self, orders: np.ndarray) -> np.ndarray:
        """How strongly the uses follow the labels z, under each ordering of those: (shuffles,).

        With a_g = w_g·(z_g − mean z), and K_gh = x_g·x_h after centering,

            T = Σ a_g·a_h·K_gh / √(2·Σ (a_g·a_h·K_gh)²)        over g ≠ h

        z is the trend, or 1 on one side and 0 elsewhere, summed over the sides. The divisor keeps
        the test fair where one side is noisier, as when the word has become rare. Chen and Qin
        (2010), A Two-Sample Test for High-Dimensional Data.
        """
        w, products = self.weights.astype(np.float32), self._centered_products
        members = self.membership.T[: 1 if len(self.sides) == 2 else None] > 0
        total = np.zeros(len(orders))
        for labels in members if self.trend is None else [self.trend]:
            z = labels.astype(np.float32)[orders]
            a = w * (z - (z @ w / w.sum())[:, None])
            variance = 2 * np.einsum("sg,sg->s", a**2 @ products**2, a**2)
            total += np.einsum("sg,sg->s", a @ products, a) / np.sqrt(variance + 1e-20)
        return total

    def distance(self) -> Estimate:
        """The effect: ‖μ_i − μ_j‖², without bias, as the mean over all pairs of sides."""
        value, error = self._jackknife(_squared_distance)
        reach = stdtrit(len(self.side) - len(self.sides), (1 + CONFIDENCE) / 2) * error
        return Estimate(*np.maximum([value, value - reach, value + reach], 0).tolist())

    def own_change(self, overall: np.ndarray) -> float:
        """For ranking: about 1 − the means' cosine, once each side's `overall` (sides, D) shift is
        taken off, less a standard error.

        The plain distance would put first the words that stand in one set phrase, since their
        means are the longest.
        """

        def relative(products: np.ndarray) -> np.ndarray:
            lengths = 2 * np.einsum("...ii->...i", products).mean(axis=-1)
            return _squared_distance(products) / (np.maximum(lengths, 0) + NARROW)

        value, error = replace(self, means=self.means - overall[self.side])._jackknife(relative)
        return value - error

    @cached_property
    def _centered_products(self) -> np.ndarray:
        centered = self.means - np.average(self.means, axis=0, weights=self.weights)
        return _off_diagonal(centered @ centered.T).astype(np.float32)

    def _jackknife(self, measure: Callable[[np.ndarray], np.ndarray]) -> tuple[float, float]:
        """A measure of the (k, k) products μ_i·μ_j, and its standard error.

        That is from the G values that it takes with one unit left out: √((G − 1) · their variance).
        """
        m, means = self.membership, self.means.astype(float)

        def sums(pairs: np.ndarray) -> np.ndarray:
            """Σ w_g·w_h·pairs_gh by side: for all units, then without each. (1 + G, k, k)."""
            rows = _off_diagonal(pairs) @ m
            own = m[:, :, None] * rows[:, None, :]
            return m.T @ rows - np.concatenate([0 * own[:1], own + own.swapaxes(1, 2)])

        values = measure(sums(means @ means.T) / sums(np.ones((len(m), len(m)))))
        return float(values[0]), float(np.sqrt((len(m) - 1) * values[1:].var()))


def smallest_p(units: np.ndarray) -> float:
    """For sides of so many units: few have few shuffles, and the real one is always among them."""
    mirrors = np.unique(units, return_counts=True)[1]  # sides of one size can trade places
    logs = gammaln(np.append(units, mirrors) + 1).sum() - gammaln(units.sum() + 1)
    return float(np.exp(logs))


def _squared_distance(products: np.ndarray) -> np.ndarray:
    """From μ_i·μ_j (…, k, k), the mean over pairs of μ_i·μ_i + μ_j·μ_j − 2·μ_i·μ_j."""
    k = products.shape[-1]
    return 2 * (k * np.einsum("...ii", products) - products.sum(axis=(-2, -1))) / (k * (k - 1))


def _off_diagonal(square: np.ndarray) -> np.ndarray:
    return square - np.diag(square.diagonal())
