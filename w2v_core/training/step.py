"""One step of word2vec, as a learner reads it. Every number that it computes is returned.

    h = mean of the input rows                 the hidden vector
    p = σ(u·h) for each scored row u           (or the softmax over all of them)
    g = (label − p) · learning rate
    u += g·h      and      each input row += Σ g·u

Every g and every move comes from the vectors as they were before the step.
"""

from dataclasses import dataclass

import numpy as np

HALF = np.array(0.5, np.float32)  # as an array, which spares numpy a conversion at every step


def sigmoid(x: np.ndarray) -> np.ndarray:
    """σ(x) = 1 / (1 + e^−x), written through tanh, which cannot overflow."""
    return HALF + HALF * np.tanh(HALF * x)


def logistic_loss(scores: np.ndarray, labels: np.ndarray | int) -> np.ndarray:
    """−log σ(score) where the label is 1, and −log σ(−score) where it is 0."""
    return np.logaddexp(0, scores * (1 - 2 * labels))


def log_softmax(scores: np.ndarray) -> np.ndarray:
    """log(e^score / Σ e^score) along the last axis."""
    shifted = scores - scores.max(axis=-1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True))


def row_losses(scores: np.ndarray, labels: np.ndarray, softmax: bool) -> np.ndarray:
    """Each scored row's part of the loss: −log of the probability that was given to its label."""
    return -labels * log_softmax(scores) if softmax else logistic_loss(scores, labels)


@dataclass(eq=False, slots=True)
class Step:
    """n input rows scored against m output rows, in D dimensions."""

    inputs: np.ndarray  # (n,) rows of the input table
    rows: np.ndarray  # (m,) rows of the output table
    labels: np.ndarray  # (m,) what each probability should have been
    learning_rate: float
    softmax: bool  # one softmax over all the rows, in place of a σ for each
    input_vectors: np.ndarray  # (n, D)
    row_vectors: np.ndarray  # (m, D)
    hidden: np.ndarray  # (D,)
    scores: np.ndarray  # (m,) dot products
    probabilities: np.ndarray  # (m,)
    g: np.ndarray  # (m,)

    @property
    def losses(self) -> np.ndarray:
        """(m,): each row's part of the loss."""
        return row_losses(self.scores, self.labels, self.softmax)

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
    input_vectors = input_table.take(inputs, axis=0)  # (n, D)
    row_vectors = output_table.take(rows, axis=0)  # (m, D): each is a u
    hidden = input_vectors[0] if len(inputs) == 1 else input_vectors.mean(axis=0)  # h
    scores = row_vectors @ hidden  # u·h
    probabilities = np.exp(log_softmax(scores)) if softmax else sigmoid(scores)
    g = (labels - probabilities) * learning_rate
    given = inputs, rows, labels, learning_rate, softmax
    return Step(*given, input_vectors, row_vectors, hidden, scores, probabilities, g)
