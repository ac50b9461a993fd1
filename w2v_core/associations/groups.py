"""An association in each group or period, and a permutation test of whether they differ.

Nothing is trained again. The yardstick, a direction u, comes from all the text, so it is the same
in every group. A use x of a word (compare/uses.py) is mapped among the word vectors and scored:

    score = (x·A)·u / |m·A|        m is the word's mean use in all the groups

A word's value in a group is the mean score of its units, each weighing √uses. Over all groups that
is the cosine of its à la carte vector with u. The divisor is shared, since a group's own would pull
a group with few uses toward 0. Rodriguez, Spirling and Stewart (2023), Embedding Regression.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from w2v_core import significance
from w2v_core.associations.evidence import Evidence
from w2v_core.compare.named import p_text
from w2v_core.compare.regression import CONFIDENCE
from w2v_core.compare.units import FEWEST_UNITS, bundles
from w2v_core.display import Result, Table, fields_of, rounded
from w2v_core.errors import counted, listed
from w2v_core.text.units import effective_number
from w2v_core.threads import IMPORTING

FEWEST_USES = 5  # of a list's words in a group

Measure = Callable[[np.ndarray], np.ndarray]  # the words' values (…, groups, words) → (…, groups)


class InGroup(NamedTuple):
    """The numbers are None where the group has too little of the words to take part."""

    group: str
    value: float | None
    low: float | None
    high: float | None
    uses: int
    units: int  # that have any of the words


@dataclass(frozen=True)
class ByGroup(Result):
    """A measure in each group of documents, and whether the groups differ."""

    groups: list[InGroup]
    unit: str  # what was shuffled
    along: bool  # the test is for a steady drift along a number, whose halves are the groups
    p: float | None = None  # None if fewer than two groups take part
    smallest_p: float | None = None  # that so few units allow
    left_out: Sequence[str] = ()  # words that some group lacks

    @property
    def differs(self) -> bool:
        return self.p is not None and self.p < significance.ALPHA

    @property
    def verdict(self) -> str:
        """What follows, in plain words."""
        if self.p is None or self.smallest_p is None:
            return (
                "There is too little text to compare the groups. Two of them must each have the "
                f"same words {FEWEST_USES} times, in {FEWEST_UNITS} units (the unit is the "
                f"{self.unit}). Choose commoner words, fewer groups or a smaller unit."
            )
        how = f"({p_text(self.p)}, shuffling by {self.unit})"
        if self.differs:
            text = f"It drifts {how}." if self.along else f"The groups differ {how}."
        elif self.smallest_p >= significance.ALPHA:
            text = (
                f"There are too few units to tell: no p can be below {self.smallest_p:.2g} {how}."
            )
        else:
            text = (
                f"No {'steady drift' if self.along else 'difference between the groups'} is shown"
            )
            text += f" {how}."
        if short := [each.group for each in self.groups if each.value is None]:
            text += f" Too little to take part: {listed(short, 8, str)}."
        if self.left_out:
            text += f" Left out, as some group lacks them: {listed(self.left_out, 12, str)}."
        return text

    def __repr__(self) -> str:
        return f"ByGroup({counted(len(self.groups), 'group')}, p={rounded(self.p, '.3g')})"

    def to_columns(self) -> Table:
        """Every row has the one p, of whether the groups differ."""
        return fields_of(InGroup._fields, self.groups) | {"p": [self.p] * len(self.groups)}


@dataclass(frozen=True, eq=False)
class UnitScores:
    """The scores of W words in G units."""

    sums: np.ndarray  # (G, W): weight × mean score
    weights: np.ndarray  # (G, W)
    group: np.ndarray  # (G,) from 0 to k − 1
    trend: np.ndarray | None  # (G,)

    def bundled(self) -> "UnitScores":
        """Without the units that lack the words, and with no more than a test needs."""
        has = np.flatnonzero(self.weights.any(axis=1))
        bundle = bundles(self.group[has], None if self.trend is None else self.trend[has])
        sums, weights = np.zeros((2, bundle.max() + 1, self.sums.shape[1]))
        np.add.at(sums, bundle, self.sums[has])
        np.add.at(weights, bundle, self.weights[has])
        group = self.group[has][np.unique(bundle, return_index=True)[1]]
        if self.trend is None:
            return UnitScores(sums, weights, group, None)
        trend = np.bincount(bundle, self.trend[has]) / np.bincount(bundle)
        return UnitScores(sums, weights, group, trend)

    def estimates(self, measure: Measure) -> np.ndarray:
        """(k, 3): each group's measure and its interval, by leaving out one unit at a time.

        That is the jackknife. Its degrees of freedom count unequal units as (Σw)² / Σw².
        """
        with IMPORTING:
            from scipy.special import stdtrit

        members = self.group == np.arange(self.group.max() + 1)[:, None]  # (k, G)
        sums, weights = members @ self.sums, members @ self.weights
        value, variance, units = measure(sums / weights), np.zeros(len(members)), []
        for number, own in enumerate(members):
            without = np.tile(sums / weights, (own.sum(), 1, 1))
            rest = weights[number] - self.weights[own]  # none, if one bundle has all of a word
            left = sums[number] - self.sums[own]
            np.divide(left, rest, out=without[:, number], where=rest > 0.5)
            variance += (own.sum() - 1) * measure(without).var(axis=0)
            units.append(effective_number(self.weights[own].sum(axis=1)))
        reach = stdtrit(np.maximum(np.array(units) - 1, 1), (1 + CONFIDENCE) / 2) * variance**0.5
        return np.column_stack([value, value - reach, value + reach])

    def statistic(self, contrast: np.ndarray, orders: np.ndarray) -> np.ndarray:
        """How much θ = Σ contrast·value varies, under each ordering of the labels: (shuffles,).

        Between groups it is Welch's Σ (θ_g − mean θ)² / var θ_g; along a trend, slope² / var slope.
        Dividing by the variances keeps the test fair where one group uses the words far less.
        """
        w = self.weights
        residuals = self.sums - w * self.sums.sum(axis=0) / w.sum(axis=0)
        if self.trend is not None:
            z = self.trend[orders]  # (shuffles, G)
            center = z @ w / w.sum(axis=0)
            shares = contrast / (z**2 @ w - center**2 * w.sum(axis=0) + 1e-9)
            parts = z * (shares @ residuals.T) - (shares * center) @ residuals.T
            return parts.sum(axis=1) ** 2 / ((parts**2).sum(axis=1) + 1e-20)
        thetas, precisions = np.zeros((2, self.group.max() + 1, len(orders)))
        for number in range(len(thetas)):
            own = (self.group == number)[orders].astype(float)
            parts = own * ((contrast / np.maximum(own @ w, 1)) @ residuals.T)  # each unit's, of θ
            thetas[number], precisions[number] = parts.sum(1), 1 / ((parts**2).sum(1) + 1e-20)
        return (precisions * (thetas - np.average(thetas, 0, precisions)) ** 2).sum(axis=0)

    def p(self, contrast: np.ndarray, seed: int) -> float:
        p = significance.permutation_p(partial(self.statistic, contrast), len(self.group), seed)
        return max(p, self.smallest_p)

    @property
    def smallest_p(self) -> float:
        return significance.smallest_p(self.group, self.trend)


def by_group(
    evidence: Evidence, direction: np.ndarray, x: Sequence[str], y: Sequence[str] = ()
) -> ByGroup | None:
    """The mean value of the words x in each group; with y, its lead over theirs, as WEAT's d.

    That d is in the words' standard deviation within a group, pooled, so that groups share a scale.
    """
    sample, words = evidence.sample, np.array([*x, *y], object)
    if sample is None:
        return None
    in_x = np.arange(len(words)) < len(x)
    lists = [in_x, ~in_x] if y else [in_x]
    counts, sums = _scores(evidence, direction, words.tolist())
    members = sample.members

    takes_part, kept = _taking_part(counts, members, lists)
    along = sample.trend is not None

    def described(kept: np.ndarray, estimates: dict[int, list[float]]) -> list[InGroup]:
        uses = counts[:, kept].sum(axis=1)
        sizes = zip(sample.by_side(uses).tolist(), sample.by_side(uses > 0).tolist(), strict=True)
        return [
            InGroup._make([sample.names[number], *estimates.get(number, [None] * 3), *size])
            for number, size in enumerate(sizes)
        ]

    if takes_part.sum() < 2:
        return ByGroup(described(np.ones_like(kept), {}), sample.unit, along)
    units = takes_part[sample.side_of]
    scores = UnitScores(
        sums[units][:, kept],
        np.sqrt(counts[units][:, kept]),
        (np.cumsum(takes_part) - 1)[sample.side_of[units]],
        None if sample.trend is None else sample.trend[units],
    ).bundled()
    contrast = np.where(in_x, 1 / (in_x & kept).sum(), -1 / max(1, (~in_x & kept).sum()))[kept]

    def measure(values: np.ndarray) -> np.ndarray:
        spread = values.var(axis=-1, ddof=1).mean(axis=-1, keepdims=True) ** 0.5 if y else 1
        return values @ contrast / np.maximum(spread, 1e-12)

    found = zip(
        np.flatnonzero(takes_part).tolist(), scores.estimates(measure).tolist(), strict=True
    )
    p, left_out = scores.p(contrast, evidence.seed), words[~kept].tolist()
    return ByGroup(described(kept, dict(found)), sample.unit, along, p, scores.smallest_p, left_out)


def _taking_part(
    counts: np.ndarray, members: np.ndarray, lists: list[np.ndarray]
) -> tuple[np.ndarray, np.ndarray]:
    """Which groups are compared (groups,), and by which words (W,): those that they all have.

    A word must be in two units, to outlast the loss of one. The groups with the fewest words step
    aside until half of each list is kept.
    """
    has = members @ (counts > 0).astype(int) > 1  # (groups, W)
    shared = has.sum(axis=0) > 1

    def ample(kept: np.ndarray) -> np.ndarray:
        uses = np.column_stack([counts[:, each & kept].sum(axis=1) for each in lists])
        enough = (members @ uses >= FEWEST_USES) & (members @ np.sign(uses) >= FEWEST_UNITS)
        return enough.all(axis=1)

    takes_part = ample(shared)
    for poorest in np.argsort(has[:, shared].sum(axis=1), kind="stable"):
        kept = shared & has[takes_part].all(axis=0)
        if all(2 * kept[each].sum() >= shared[each].sum() for each in lists):
            break
        takes_part[poorest] = False
    return takes_part & ample(kept), kept


def _scores(
    evidence: Evidence, direction: np.ndarray, words: Sequence[str]
) -> tuple[np.ndarray, np.ndarray]:
    """Each unit's uses of each word, and √uses × their mean score: both (units, W)."""
    sample, space = evidence.sample, evidence.space
    assert sample
    assert space
    counts, sums = np.zeros((2, len(sample.side_of), len(words)))
    for column, word in enumerate(words):
        if word in space.corpus.index:
            uses = space.of_word(space.corpus.index[word])
            unit = sample.unit_of[uses.sentences]
            counts[:, column] = np.bincount(unit, minlength=len(counts))
            weights, mapped = counts[unit, column] ** -0.5, uses.vectors @ space.to_words
            length = np.linalg.norm(weights @ mapped) / (weights.sum() or 1)
            scores = weights * (mapped @ direction) / (length or 1)
            sums[:, column] = np.bincount(unit, scores, len(sums))
    return counts, sums
