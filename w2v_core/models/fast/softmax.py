"""The full softmax in batches."""

from functools import partial

import numpy as np

from w2v_core.models.fast.step import (
    BatchedInputs,
    BatchedObjective,
    BatchGradient,
    Examples,
    OutputPlan,
    Rates,
    RunShape,
)
from w2v_core.models.objectives.softmax import FullSoftmax, log_softmax
from w2v_core.models.word2vec import Predictive

CELLS_AT_ONCE = 500_000  # scores held at a time


class BatchedFullSoftmax(BatchedObjective):
    input_limit = 2.0
    output_limit = 1.0
    largest_batch = 1024  # so that Stop is heard soon, even with many words

    def __init__(self, settings: Predictive, plain: FullSoftmax, _: BatchedInputs) -> None:
        self.rows = plain.rows

    def plan(
        self, examples: Examples, rates: Rates, random: np.random.Generator
    ) -> list[OutputPlan]:
        """A hidden vector's probabilities are computed once, and serve all its examples."""
        block, n_rows = examples.targets.shape[1], len(self.rows)
        at_once = max(1, CELLS_AT_ONCE // (block * n_rows))

        def gradient(batch: Examples, hidden: np.ndarray, vectors: np.ndarray) -> BatchGradient:
            gradients, updates, loss = np.empty_like(hidden), np.zeros_like(vectors), 0.0
            for first in range(0, len(batch.targets), at_once):
                weights = batch.weights[first : first + at_once].reshape(-1, block)
                targets = batch.targets[first : first + at_once].repeat(block, axis=0)
                some = slice(first * block, first * block + len(weights))
                cells = (np.arange(len(weights))[:, None], targets)
                log_probabilities = log_softmax(hidden[some] @ vectors.T)
                loss -= float((weights * log_probabilities[cells]).sum())
                g = -batch.totals[some, None] * np.exp(log_probabilities)
                np.add.at(g, cells, weights)
                gradients[some] = g @ vectors
                updates += g.T @ hidden[some]
            updates *= rates(np.bincount(batch.targets.ravel(), batch.totals, n_rows))[:, None]
            return BatchGradient(gradients, updates, lambda: loss)

        return [OutputPlan(self.rows, partial(gradient, batch)) for batch in examples.split()]

    def work(self, shape: RunShape) -> dict[str, float]:
        scores = shape.tokens * shape.words
        passes = shape.batches + scores / CELLS_AT_ONCE  # over the whole output table
        return {
            "softmax target": shape.tokens * shape.targets,
            "softmax score": scores,
            "softmax number": scores * shape.dim,
            "softmax table number": passes * shape.words * shape.dim,
        }

    def extra_bytes(self, words: int) -> float:
        return 4000 * words
