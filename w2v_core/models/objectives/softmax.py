"""The full softmax: score every word, and make the real one the likeliest.

    loss = −log( e^(h·u_target) / Σ over all words w of e^(h·u_w) )

It is exact, and the other objectives are ways around its cost. It is equation 2 of
Mikolov et al. (2013), Distributed Representations of Words and Phrases and their Compositionality.
"""

import numpy as np

from w2v_core.errors import InputError
from w2v_core.models.objectives.base import Objective, ObjectiveSettings


def log_softmax(scores: np.ndarray) -> np.ndarray:
    """log(e^score / Σ e^score) along the last axis."""
    shifted = scores - scores.max(axis=-1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True))


class FullSoftmax(Objective):
    name = "softmax"
    title = "Full softmax"
    most_words = 20_000
    summary = f"Scores every word. It is exact, but refused here above {most_words:,} words."
    formula = r"-\ln\dfrac{e^{h\cdot u_{\text{real}}}}{\sum_{\text{all words}}e^{h\cdot u}}"
    menu_place = 3
    roles = ("other word", "real word")
    short_roles = ("other", "real word")
    headings = ("All other words", "Real word")
    prediction = (
        "{dot_product} is {score}. Its share of e^score among all words is a probability of "
        "**{p}**."
    )

    def __init__(self, settings: ObjectiveSettings, counts: np.ndarray) -> None:
        if len(counts) > self.most_words:
            raise InputError(
                f"The full softmax scores every word at every step, so it takes at most "
                f"{self.most_words:,} words, and this vocabulary has {len(counts):,}. Raise the "
                f"minimum count, or choose the negative or hierarchical loss."
            )
        super().__init__(settings, counts)
        self.rows = np.arange(self.n_rows)

    def scored_rows(
        self, target: int, random: np.random.Generator
    ) -> tuple[np.ndarray, np.ndarray]:
        """All V rows, with a one-hot vector for labels: 1 at the target."""
        return self.rows, (self.rows == target).astype(np.float32)

    @staticmethod
    def probabilities(scores: np.ndarray) -> np.ndarray:
        """The chance of each word. Together they make 1."""
        return np.exp(log_softmax(scores))

    @staticmethod
    def losses(scores: np.ndarray, labels: np.ndarray) -> np.ndarray:
        return -labels * log_softmax(scores)

    @staticmethod
    def gradient(scores: np.ndarray, labels: np.ndarray) -> np.ndarray:
        """∂loss/∂score = softmax(scores) − labels."""
        return np.exp(log_softmax(scores)) - labels

    @staticmethod
    def rows_per_example(words: int, entropy: float, negatives: int) -> float:
        return words

    @staticmethod
    def describe(labels: np.ndarray, wrong: str) -> str:
        return f"All {len(labels):,} words compete."

    @classmethod
    def written_terms(cls, scores: np.ndarray, labels: np.ndarray) -> list[str]:
        return [rf"-\ln {cls.probabilities(scores)[labels.argmax()]:.3g}"]
