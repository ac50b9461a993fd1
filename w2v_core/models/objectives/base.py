"""The interface of a training objective. Each file in objectives/ implements it once."""

from abc import ABC, abstractmethod
from typing import ClassVar, Protocol

import numpy as np

HALF = np.array(0.5, np.float32)  # as an array, which spares numpy a conversion at every step


class ObjectiveSettings(Protocol):
    """What an objective may read of a model's settings."""

    @property
    def negatives(self) -> int: ...
    @property
    def noise_exponent(self) -> float: ...
    @property
    def subsample(self) -> float: ...


class Objective(ABC):
    """Picks m rows u of the output table for an example, and says how wrong their scores u·h are.

    The functions of scores work along the last axis, so that several examples can be stacked.
    """

    name: ClassVar[str]  # in settings, flags and links
    title: ClassVar[str]
    summary: ClassVar[str]  # one sentence on what it scores
    formula: ClassVar[str]  # the loss, in LaTeX
    menu_place: ClassVar[int] = 100
    rows_are_words: ClassVar[bool] = True
    why_two_tables: ClassVar[str] = "This loss needs two tables, since its rows are not words."
    most_words: ClassVar[float] = np.inf

    # How one step is put into words. A pair is for label 0 and for label 1.
    roles: ClassVar[tuple[str, str]] = ("negative", "real word")  # of a row
    short_roles: ClassVar[tuple[str, str]] = ("negative", "real word")  # where rows are numbered
    headings: ClassVar[tuple[str, str]] = ("Negatives", "Real word")  # of all such rows
    directions: ClassVar[tuple[str, str]] = ("each wrong answer", "{target}")  # of h's update
    row_name: ClassVar[str] = "row"  # where rows are not words
    probability_name: ClassVar[str] = "probability"
    prediction: ClassVar[str] = "{dot_product} is {score}, which gives a probability of **{p}**."

    def __init__(self, settings: ObjectiveSettings, counts: np.ndarray) -> None:
        """`counts` is (V,): how often the text has each word, in falling order."""
        self.n_rows = len(counts)  # of the output table

    @abstractmethod
    def scored_rows(
        self, target: int, random: np.random.Generator
    ) -> tuple[np.ndarray, np.ndarray]:
        """(m,) rows and their (m,) labels, for an example whose right answer is `target`."""

    @staticmethod
    @abstractmethod
    def losses(scores: np.ndarray, labels: np.ndarray) -> np.ndarray:
        """(m,): each row's part of the loss."""

    @staticmethod
    @abstractmethod
    def gradient(scores: np.ndarray, labels: np.ndarray) -> np.ndarray:
        """(m,): ∂loss/∂score."""

    @staticmethod
    @abstractmethod
    def rows_per_example(words: int, entropy: float, negatives: int) -> float:
        """Its cost: about what m is, for so many words, whose counts have this entropy in bits."""

    @staticmethod
    def probabilities(scores: np.ndarray) -> np.ndarray | None:
        """(m,), where the loss is a cross-entropy and its gradient is probability − label."""
        return None

    @property
    def untrained_loss(self) -> float:
        """The loss of an example while every score is 0, against which divergence is judged."""
        _, labels = self.scored_rows(0, np.random.default_rng(0))
        return float(self.losses(np.zeros(len(labels)), labels).sum())

    @staticmethod
    def describe(labels: np.ndarray, wrong: str) -> str:
        """A sentence on the rows that one example scores. `wrong` lists those with label 0."""
        return f"The wrong answers are {wrong}."

    @classmethod
    def written_terms(cls, scores: np.ndarray, labels: np.ndarray) -> list[str]:
        """The formula's terms with one example's numbers in them, in LaTeX."""
        return [f"{loss:+.3f}" for loss in cls.losses(scores, labels)]


def sigmoid(x: np.ndarray) -> np.ndarray:
    """σ(x) = 1 / (1 + e^−x), written through tanh, which cannot overflow."""
    return HALF + HALF * np.tanh(HALF * x)


def logistic_loss(scores: np.ndarray, labels: np.ndarray | int) -> np.ndarray:
    """Binary cross-entropy: −log σ(score) where the label is 1, and else −log σ(−score)."""
    return np.logaddexp(0, scores * (1 - 2 * labels))


def logistic_terms(scores: np.ndarray, labels: np.ndarray) -> list[str]:
    """The same, written out in LaTeX."""
    return [rf"-\ln\sigma({score:z.3f})" for score in np.where(labels == 1, scores, -scores)]
