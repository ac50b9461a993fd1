"""One step of word2vec, as a learner reads it. Every number that it computes is returned.

    h = mean of the input rows                 the hidden vector
    p = σ(u·h) for each scored row u           (or the softmax over all of them)
    g = (label − p) · learning rate
    u += g·h      and      each input row += Σ g·u

Every g and every move comes from the vectors as they were before the step.
"""

from dataclasses import dataclass

import numpy as np


def sigmoid(x: np.ndarray) -> np.ndarray:
    """σ(x) = 1 / (1 + e^−x), written through tanh, which cannot overflow."""
    return 0.5 + 0.5 * np.tanh(0.5 * x)


def logistic_loss(scores: np.ndarray, labels: np.ndarray | int) -> np.ndarray:
    """−log σ(score) where the label is 1, and −log σ(−score) where it is 0."""
    return np.logaddexp(0, scores * (1 - 2 * labels))


def log_softmax(scores: np.ndarray) -> np.ndarray:
    """log(e^score / Σ e^score) along the last axis."""
    shifted = scores - scores.max(axis=-1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True))


@dataclass(eq=False, slots=True)
class Step:
    """n input rows scored against m output rows, in D dimensions."""

    inputs: np.ndarray  # (n,) rows of the input table
    rows: np.ndarray  # (m,) rows of the output table
    labels: np.ndarray  # (m,) what each probability should have been
    learning_rate: float
    input_vectors: np.ndarray  # (n, D)
    row_vectors: np.ndarray  # (m, D)
    hidden: np.ndarray  # (D,)
    scores: np.ndarray  # (m,) dot products
    probabilities: np.ndarray  # (m,)
    g: np.ndarray  # (m,)
    losses: np.ndarray  # (m,) each row's part of the loss

    @property
    def loss(self) -> float:
        return float(sum(self.losses.tolist()))

    @property
    def row_moves(self) -> np.ndarray:
        """(m, D): g·h, the move of each output row."""
        return self.g[:, None] * self.hidden

    @property
    def input_moves(self) -> np.ndarray:
        """(m, D): g·u, each output row's pull or push on the input rows."""
        return self.g[:, None] * self.row_vectors

    @property
    def input_move(self) -> np.ndarray:
        """(D,): Σ g·u. Each of n input rows gets all of it (n × its gradient), as in word2vec."""
        return self.g @ self.row_vectors

    def apply(self, input_table: np.ndarray, output_table: np.ndarray) -> None:
        """Make the moves. A row may occur twice, so they are added with `add.at`."""
        np.add.at(output_table, self.rows, self.row_moves)
        np.add.at(input_table, self.inputs, self.input_move)


def compute_step(
    input_table: np.ndarray,
    output_table: np.ndarray,
    inputs: np.ndarray,
    rows: np.ndarray,
    labels: np.ndarray,
    learning_rate: float,
    *,
    softmax: bool = False,
) -> Step:
    """Work out one step without taking it. With one table, pass that table twice."""
    input_vectors, row_vectors = input_table.take(inputs, axis=0), output_table.take(rows, axis=0)
    hidden = input_vectors[0] if len(inputs) == 1 else input_vectors.mean(axis=0)
    scores = row_vectors @ hidden
    if softmax:
        log_probabilities = log_softmax(scores)
        probabilities, losses = np.exp(log_probabilities), -labels * log_probabilities
    else:
        probabilities, losses = sigmoid(scores), logistic_loss(scores, labels)
    return Step(
        inputs=inputs,
        rows=rows,
        labels=labels,
        learning_rate=learning_rate,
        input_vectors=input_vectors,
        row_vectors=row_vectors,
        hidden=hidden,
        scores=scores,
        probabilities=probabilities,
        g=(labels - probabilities) * learning_rate,
        losses=losses,
    )
