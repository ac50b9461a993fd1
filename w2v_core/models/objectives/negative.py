"""Negative sampling: tell the real word from k words drawn at random. With skip-gram, this is SGNS.

    loss = −log σ(h·u_target) − Σ over negatives n of log σ(−h·u_n)

Mikolov et al. (2013), Distributed Representations of Words and Phrases and their Compositionality.
"""

from bisect import bisect_right

import numpy as np

from w2v_core.models.objectives.base import (
    Objective,
    ObjectiveSettings,
    logistic_loss,
    logistic_terms,
    sigmoid,
)
from w2v_core.text.sampling import noise_distribution


class SampledNegatives(Objective):
    """Scores the target and k negatives, under whatever loss a subclass gives."""

    def __init__(self, settings: ObjectiveSettings, counts: np.ndarray) -> None:
        super().__init__(settings, counts)
        self.k = settings.negatives
        self.noise = noise_distribution(counts, settings.noise_exponent)
        # Inverse transform sampling: each word owns an interval of [0, 1) as long as its share.
        self.cumulative = np.cumsum(self.noise)
        self.edges = self.cumulative[:-1].data  # between intervals; read as plain floats
        self.labels = np.array([1] + [0] * self.k, dtype=np.float32)

    def scored_rows(
        self, target: int, random: np.random.Generator
    ) -> tuple[np.ndarray, np.ndarray]:
        """The target, then k negatives, drawn with the target's own interval cut out."""
        share = self.noise.item(target)
        start = self.cumulative.item(target) - share
        rows = [target]
        for _ in range(self.k):
            point = random.random() * (1 - share)
            rows.append(bisect_right(self.edges, point + share if point >= start else point))
        return np.array(rows), self.labels

    def words_at(self, uniform: np.ndarray, targets: np.ndarray) -> np.ndarray:
        """The negatives that `scored_rows` makes of random numbers in [0, 1), many at once."""
        shares = self.noise[targets]
        points = uniform * (1 - shares)
        points += shares * (points >= self.cumulative[targets] - shares)
        return self.cumulative[:-1].searchsorted(points, side="right")

    @staticmethod
    def rows_per_example(words: int, entropy: float, negatives: int) -> float:
        return 1 + negatives

    @staticmethod
    def describe(labels: np.ndarray, wrong: str) -> str:
        if len(labels) == 1:
            return "With k = 0 there is no wrong answer to push away."
        return f"Drawn at random as wrong answers, or *negatives*: {wrong}."


class NegativeSampling(SampledNegatives):
    name = "negative"
    title = "Negative sampling"
    summary = "Scores the real word and k random ones, however large the vocabulary."
    formula = r"-\ln\sigma(h\cdot u_{\text{real}})-\sum_{\text{negatives}}\ln\sigma(-h\cdot u)"
    menu_place = 1
    probability_name = "σ"
    prediction = (
        "{dot_product} is {score}. So the chance that they are a real pair is σ({score}) = **{p}**."
    )
    written_terms = staticmethod(logistic_terms)

    @staticmethod
    def probabilities(scores: np.ndarray) -> np.ndarray:
        """The chance that each pair is a real one."""
        return sigmoid(scores)

    @staticmethod
    def losses(scores: np.ndarray, labels: np.ndarray) -> np.ndarray:
        return logistic_loss(scores, labels)

    @staticmethod
    def gradient(scores: np.ndarray, labels: np.ndarray) -> np.ndarray:
        """∂loss/∂score = σ(score) − label."""
        return sigmoid(scores) - labels
