"""Embedding regression: do one word's uses differ by side, or drift along a number?

The uses in each unit g are averaged to x_g, which weighs w_g = √uses, so that a unit that repeats
the word does not speak for the rest. Everything is a sum over pairs of different units, x_g·x_h.
Leaving out each unit's product with itself removes the bias that makes any two small samples look
far apart.

Rodriguez, Spirling and Stewart (2023), Embedding Regression: Models for Context-Specific
Description and Inference. Green, Hobbs, Avila, Rodriguez, Spirling and Stewart (2025), Measuring
Distances in High Dimensional Spaces.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from w2v_core.compare.units import FEWEST_UNITS, Sample, bundles
from w2v_core.compare.uses import Uses
from w2v_core.significance import count_as_large, exact_p, smallest_p
from w2v_core.threads import IMPORTING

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
        return smallest_p(self.side, self.trend)

    @property
    def exact_p(self) -> float | None:
        """Where the units are so few that every shuffle can be tried."""
        return exact_p(self.statistic, self.side) if self.trend is None else None

    def count_as_large(self, shuffles: int, random: np.random.Generator) -> int:
        return int(count_as_large(self.statistic, len(self.side), shuffles, random))

    def statistic(self, orders: np.ndarray) -> np.ndarray:
        """How strongly the uses follow the labels, under each ordering of those: (shuffles,).

            T = Σ a_g·a_h·K_gh / √(2·Σ (a_g·a_h·K_gh)²)        K = `_products`

        Between a side and the rest, a_g = ±w_g / √(Σ w_i·w_j over the pairs in g's part), so T is
        about their distance over its standard error; several sides' T are summed. Along a trend z,
        a_g = w_g·(z_g − mean z). The divisor keeps the test fair where one side is noisier, as when
        the word has become rare. Chen and Qin (2010), A Two-Sample Test for High-Dimensional Data.
        """
        w, products = self.weights.astype(np.float32), self._products.astype(np.float32)

        def studentized(a: np.ndarray) -> np.ndarray:
            variance = 2 * np.einsum("sg,sg->s", a**2 @ products**2, a**2)
            return np.einsum("sg,sg->s", a @ products, a) / np.sqrt(variance + 1e-20)

        def scaled(part: np.ndarray) -> np.ndarray:
            return part / np.sqrt((part @ w) ** 2 - part @ w**2)[:, None]

        if self.trend is not None:
            z = self.trend.astype(np.float32)[orders]
            return studentized(w * (z - (z @ w / w.sum())[:, None]))
        total = np.zeros(len(orders))
        for side in self.sides[: 1 if len(self.sides) == 2 else None]:
            own = (self.side == side).astype(np.float32)[orders]
            total += studentized(w * (scaled(own) - scaled(1 - own)))
        return total

    def distance(self) -> Estimate:
        """The effect d: ‖μ_i − μ_j‖², without bias, as the mean over all pairs of sides.

        Its variance grows with the true effect θ: V(θ) = V₀ + slope·θ, where V₀ is the one that
        the test assumes. The interval holds each θ with (d − θ)² ≤ t²·V(θ), as Wilson's does for a
        proportion. So it leaves out 0 about when the test rejects, which d ± t·√V(d) would not.
        """
        with IMPORTING:
            from scipy.special import stdtrit

        m, k = self.membership, len(self.sides)
        totals = m.sum(axis=0)
        pairs = np.outer(totals, totals) - m.T @ m  # Σ w_g·w_h over g ≠ h, by side
        coefficients = m @ (_contrast(k) / pairs) @ m.T
        # Centering takes a little from a real distance too: as much as from sides that are 1 apart.
        kept = (coefficients * self._u_centered((self.side[:, None] == self.side) / 2)).sum()
        terms = coefficients * self._products / kept
        value, null_variance = max(terms.sum(), 0), 2 * (terms**2).sum()

        # How the units of each side vary in the direction in which it lies from the others.
        shares, means = m / totals, self.side_means
        gradient = 2 * _contrast(k) @ means  # of d, by each μ: (k, D)
        pulls = shares * (self.means @ gradient.T - (means * gradient).sum(axis=1))
        slope = (pulls**2 / (1 - shares)).sum() / max((means * gradient).sum() / 2, 1e-12)

        t = stdtrit(len(m) - k, (1 + CONFIDENCE) / 2)
        middle = value + t**2 * slope / 2
        reach = np.sqrt(middle**2 - value**2 + t**2 * null_variance)
        return Estimate(*np.maximum([value, middle - reach, middle + reach], 0).tolist())

    def own_change(self, overall: np.ndarray) -> float:
        """For ranking: about 1 − the means' cosine, once each side's `overall` (sides, D) shift is
        taken off, less a standard error (the jackknife's).

        The plain distance would put first the words that stand in one set phrase, since their
        means are the longest.
        """
        m, means = self.membership, self.means - overall[self.side]

        def sums(pairs: np.ndarray) -> np.ndarray:
            """Σ w_g·w_h·pairs_gh by side: for all units, then without each. (1 + G, k, k)."""
            rows = _off_diagonal(pairs) @ m
            own = m[:, :, None] * rows[:, None, :]
            return m.T @ rows - np.concatenate([0 * own[:1], own + own.swapaxes(1, 2)])

        products = sums(means @ means.T) / sums(np.ones((len(m), len(m))))  # μ_i·μ_j
        distances = (products * _contrast(len(self.sides))).sum(axis=(1, 2))
        lengths = 2 * np.einsum("gii->gi", products).mean(axis=1)
        values = distances / (np.maximum(lengths, 0) + NARROW)
        return float(values[0] - np.sqrt((len(m) - 1) * values[1:].var()))

    @cached_property
    def _products(self) -> np.ndarray:
        """K: the products x_g·x_h of different units, centered."""
        centered = self.means - np.average(self.means, axis=0, weights=self.weights)
        return self._u_centered(centered @ centered.T)

    def _u_centered(self, square: np.ndarray) -> np.ndarray:
        """square_gh − b_g − b_h for g ≠ h, with the b that makes each row's weighted sum 0.

        Taking off only the mean would leave a little of each unit's own noise in its products, and
        a side of a few noisy units would seem to differ. This is the U-centering of Székely and
        Rizzo (2014), Partial Distance Correlation with Methods for Dissimilarities, with weights.
        """
        w = self.weights
        b = np.linalg.solve(np.diag(w.sum() - 2 * w) + w, _off_diagonal(square) @ w)
        return _off_diagonal(square - b - b[:, None])


def _contrast(k: int) -> np.ndarray:
    """The (k, k) C for which Σ C_ij·μ_i·μ_j is the mean over pairs of ‖μ_i − μ_j‖²."""
    return 2 * (k * np.eye(k) - 1) / (k * (k - 1))


def _off_diagonal(square: np.ndarray) -> np.ndarray:
    return square - np.diag(square.diagonal())
