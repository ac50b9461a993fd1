"""What the parts of a word2vec model promise each other.

A model is a way to make a hidden vector (`Inputs`) and something to score it against (`Objective`).
Each part has a one-pair form and a batched form, side by side.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from w2v_core.training.batches import Batch
from w2v_core.training.rows import Rows
from w2v_core.training.settings import Tables


@dataclass(frozen=True, eq=False)
class Guesses:
    """N = n·B hidden vectors, in n blocks of B, and the words that each must guess."""

    targets: np.ndarray  # (n, B) words
    weights: np.ndarray  # (n, B, B) how much vector i's guess of word j counts; symmetric
    totals: np.ndarray  # (N,) the sums of the weights' rows, and so of their columns


@dataclass(frozen=True, eq=False)
class InputPlan:
    """How one batch's hidden vectors come from r rows of the input table."""

    rows: Rows
    loads: np.ndarray  # (r,) the weight of the guesses that each row takes part in
    guesses: Guesses
    pairs: float  # how many (center, context) pairs the batch stands for
    hidden: Callable[[np.ndarray], np.ndarray]  # (r, D) vectors → (N, D)
    moves: Callable[[np.ndarray, np.ndarray], np.ndarray]  # (N, D) errors, (r,) rates → (r, D)


@dataclass(frozen=True, eq=False)
class Gradient:
    errors: np.ndarray  # (N, D) −∂loss/∂hidden
    moves: np.ndarray  # (r, D) for the output rows, their rates applied
    loss: Callable[[], float]  # the batch's summed loss; logarithms are slow, so only on request


@dataclass(frozen=True, eq=False)
class OutputPlan:
    """How one batch's hidden vectors are scored against r rows of the output table."""

    rows: Rows
    loads: np.ndarray  # (r,) the weight of the scores that each row takes part in
    # (N, D) hidden vectors, (r, D) vectors, (r,) rates →
    gradient: Callable[[np.ndarray, np.ndarray, np.ndarray], Gradient]


class Inputs(Protocol):
    n_rows: int
    block: int  # consecutive tokens that a batch keeps together
    guesses_a_center: float  # at most, on average

    def guesses(self, center: int, contexts: list[int]) -> Iterator[tuple[np.ndarray, int]]:
        """The one-pair steps for a window: which input rows are averaged to guess which word."""

    def plan(self, batch: Batch, random: np.random.Generator) -> InputPlan: ...

    def word_vectors(self, table: np.ndarray, n_words: int) -> np.ndarray:
        """The commonest words' vectors, as a new array, from the input table."""

    def derived_tables(self, table: np.ndarray) -> Tables:
        """What a model must keep, beside its trained tables, to give its word vectors."""


class Objective(Protocol):
    n_rows: int
    softmax: bool
    untrained_loss: float  # of a guess, while every score is 0
    # The most that learning rate × load may be for a row, over all the batches in flight at once.
    # Found by trial, well short of where training overshoots: see benchmarks/robustness.py.
    input_limit: float
    output_limit: float
    largest_batch: int  # tokens; beyond it, nothing is gained

    def scored_rows(
        self, target: int, random: np.random.Generator
    ) -> tuple[np.ndarray, np.ndarray]:
        """The output rows of a one-pair step, and their labels."""

    def plan(self, guesses: Guesses, random: np.random.Generator) -> OutputPlan: ...
