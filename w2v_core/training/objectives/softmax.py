"""The full softmax: score every word, and make the real one the likeliest.

loss = −log( e^(h·u_target) / Σ over all words w of e^(h·u_w) )
"""

import math

import numpy as np

from w2v_core.errors import InputError
from w2v_core.training.parts import Gradient, Guesses, OutputPlan
from w2v_core.training.rows import Rows
from w2v_core.training.step import log_softmax

MOST_WORDS = 20_000
CELLS_AT_ONCE = 500_000  # scores held at a time


class FullSoftmax:
    softmax = True
    input_limit = 2.0
    output_limit = 1.0
    largest_batch = 1024  # so that Stop is heard soon, even with many words

    def __init__(self, counts: np.ndarray) -> None:
        if len(counts) > MOST_WORDS:
            raise InputError(
                f"The full softmax scores every word at every step, so it takes at most "
                f"{MOST_WORDS:,} words, and this vocabulary has {len(counts):,}. Raise the minimum "
                f"count, or choose the negative or hierarchical loss."
            )
        self.n_rows = len(counts)
        self.untrained_loss = math.log(self.n_rows)
        self.rows = Rows(np.arange(self.n_rows), self.n_rows)

    def scored_rows(
        self, target: int, random: np.random.Generator
    ) -> tuple[np.ndarray, np.ndarray]:
        """All V rows, with a one-hot vector for labels: 1 at the target."""
        return self.rows.ids, (self.rows.ids == target).astype(np.float32)

    def plan(self, guesses: Guesses, random: np.random.Generator) -> OutputPlan:
        """A hidden vector's probabilities are computed once, and serve all its guesses."""
        n_blocks, block = guesses.targets.shape
        at_once = max(1, CELLS_AT_ONCE // (block * self.n_rows))

        def gradient(hidden: np.ndarray, vectors: np.ndarray, rates: np.ndarray) -> Gradient:
            errors, moves, loss = np.empty_like(hidden), np.zeros_like(vectors), 0.0
            for first in range(0, n_blocks, at_once):
                weights = guesses.weights[first : first + at_once].reshape(-1, block)
                targets = guesses.targets[first : first + at_once].repeat(block, axis=0)
                some = slice(first * block, first * block + len(weights))
                cells = (np.arange(len(weights))[:, None], targets)
                log_probabilities = log_softmax(hidden[some] @ vectors.T)
                loss -= float((weights * log_probabilities[cells]).sum())
                g = -guesses.totals[some, None] * np.exp(log_probabilities)
                np.add.at(g, cells, weights)
                errors[some] = g @ vectors
                moves += g.T @ hidden[some]
            return Gradient(errors, rates[:, None] * moves, lambda: loss)

        loads = np.bincount(guesses.targets.ravel(), guesses.totals, self.n_rows)
        return OutputPlan(self.rows, loads, gradient)
