"""The null distribution: how far a word moves by chance, and so how surprising its real move is.

A few random splits say little about one word, so information is pooled across words:

1. The log distance is regressed on a word's counts and spread on the two sides. Rare and bursty
   words are noisier, so a word that merely became rare is expected to move further.
2. A word's own mean residual is added to that fit.
3. Its variance is shrunk toward that of words like it, which gives a moderated t statistic:
   Smyth (2004), Linear Models and Empirical Bayes Methods for Assessing Differential Expression.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import digamma, ndtr, ndtri, polygamma, stdtr, stdtrit

FLOOR = 0.3  # added before the logarithm, so that 0.01 against 0.05 is no great ratio
LEAST_DEVIATION = 0.08  # of that logarithm: a word that sat still in a few splits may yet jump
MOST_PRIOR_FREEDOM = 50.0  # however alike the words' variances look
RIDGE = 1e-3


@dataclass(frozen=True, eq=False)
class Measurements:
    """What was measured of W words in S splits."""

    distance: np.ndarray  # (S, W); NaN where a part lacked the word
    counts: np.ndarray  # (S, 2, W)
    spread: np.ndarray  # (S, 2, W)

    def take(self, splits: np.ndarray | list[int], words: np.ndarray | slice) -> "Measurements":
        return Measurements(*(array[splits][..., words] for array in vars(self).values()))


@dataclass(frozen=True, eq=False)
class Noise:
    """For each word, log(distance + FLOOR) by chance is center + scale · Student's t."""

    center: np.ndarray
    scale: np.ndarray
    freedom: np.ndarray

    def score(self, distance: np.ndarray) -> np.ndarray:
        """The normal deviate z that is as unlikely as this distance."""
        t = (np.log(distance + FLOOR) - self.center) / self.scale
        return -np.sign(t) * ndtri(np.maximum(stdtr(self.freedom, -np.abs(t)), 1e-300))

    def distance(self, score: float) -> np.ndarray:
        """The distance at which each word would get this score."""
        t = -stdtrit(self.freedom, ndtr(-score))
        return np.clip(np.exp(np.minimum(self.center + t * self.scale, 1)) - FLOOR, 0, 2)


def without_leaks(distance: np.ndarray, tilt: np.ndarray) -> np.ndarray:
    """The distances (S, W), less what the real change (split 0) adds to the random splits.

    Whole documents are shuffled, so one part may get more of a word's old uses, and the other of
    its new. If those shares differ by `tilt`, the vector turns by about 2·tilt radians, and 2·tilt²
    of the change shows as if it were noise. A word that has not changed loses next to nothing.
    """
    known = np.ma.masked_invalid(distance[1:])
    change = np.maximum(distance[0] - np.ma.median(known, axis=0), 0)
    less = np.maximum(known - np.minimum(2 * tilt[1:] ** 2, 1) * change, known.min(axis=0))
    return np.vstack([distance[0], less.filled(np.nan)])


def expected_noise(control: Measurements, real: Measurements) -> Noise:
    """The noise to expect in one split. Each word needs two or more distances in the control."""
    logs = np.log(control.distance + FLOOR)  # (S, W)
    seen = np.isfinite(logs)
    features, (real_features,) = _features(control), _features(real)
    weights = _ridge_fit(features[seen], logs[seen])
    residuals = logs - features @ weights
    n = seen.sum(axis=0)
    own = np.maximum(np.nanvar(residuals, axis=0, ddof=1), 1e-6)  # to have a logarithm

    usual = (features * seen[..., None]).sum(axis=0) / n[:, None]
    prior, prior_freedom = _variance_prior(own, n - 1, usual[:, :3], real_features[:, :3])
    freedom = prior_freedom + n - 1
    variance = np.maximum((prior_freedom * prior + (n - 1) * own) / freedom, LEAST_DEVIATION**2)
    return Noise(
        real_features @ weights + np.nanmean(residuals, axis=0),
        np.sqrt(variance * (1 + 1 / n)),
        freedom,
    )


def _features(measured: Measurements) -> np.ndarray:
    """What a word's noise depends on: (S, W, features). Sampling error goes as 1/a + 1/b."""
    counts = np.maximum(measured.counts, 1)
    rarity = np.log((1 / counts).sum(axis=1))
    burstiness = np.log((1 / np.maximum(measured.spread, 1)).sum(axis=1))
    shares = counts / counts.sum(axis=2, keepdims=True)
    imbalance = np.abs(np.log(shares[:, 0] / shares[:, 1]))
    return np.stack([np.ones_like(rarity), rarity, burstiness, rarity**2, imbalance], axis=-1)


def _ridge_fit(features: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Ridge regression. The slight penalty keeps a feature that hardly varies in check."""
    penalty = RIDGE * len(values) * np.diag(np.arange(features.shape[1]) > 0)
    return np.linalg.solve(features.T @ features + penalty, features.T @ values)


def _variance_prior(
    variances: np.ndarray, freedom: np.ndarray, features: np.ndarray, real_features: np.ndarray
) -> tuple[np.ndarray, float]:
    """The variance of words with such features, and how many observations it is worth.

    By the method of moments: a log variance on f degrees of freedom is biased by
    ψ(f/2) − log(f/2) and scatters by ψ′(f/2). Scatter beyond that is real difference among words.
    """

    def bias(f: np.ndarray) -> np.ndarray:
        return digamma(f / 2) - np.log(f / 2)

    logs = np.log(variances) - bias(freedom)
    weights = _ridge_fit(features, logs)
    scatter = ((logs - features @ weights) ** 2).sum() / max(1, len(logs) - features.shape[1])
    excess = scatter - polygamma(1, freedom / 2).mean()
    candidates = np.geomspace(1, MOST_PRIOR_FREEDOM, 200)
    worth = candidates[np.abs(polygamma(1, candidates / 2) - excess).argmin()]
    fitted = np.maximum(features @ weights, real_features @ weights)
    return np.exp(fitted + bias(worth)), float(worth)
