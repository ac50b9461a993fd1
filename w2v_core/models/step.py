"""One step of word2vec under any objective, and its gradient check. It keeps every number.

    h = mean of the input rows                 the hidden vector
    score = u·h for each scored row u
    g = −learning rate · ∂loss/∂score          for a cross-entropy, rate · (label − probability)
    u += g·h      and      each input row += Σ g·u

Every g and every update comes from the vectors as they were before the step. The derivation is in
Rong (2014), word2vec Parameter Learning Explained.
"""

from dataclasses import dataclass

import numpy as np

from w2v_core.models.objectives.base import Objective

CHECK_EPSILON = 1e-6  # ε of the finite differences


@dataclass(eq=False, slots=True)
class Step:
    """n input rows scored against m output rows, in D dimensions."""

    objective: type[Objective]
    inputs: np.ndarray  # (n,) rows of the input table
    rows: np.ndarray  # (m,) rows of the output table
    labels: np.ndarray  # (m,) 1 for a right answer, 0 for a wrong one
    learning_rate: float
    input_vectors: np.ndarray  # (n, D)
    row_vectors: np.ndarray  # (m, D)
    hidden: np.ndarray  # (D,)
    scores: np.ndarray  # (m,) dot products
    g: np.ndarray  # (m,)

    @property
    def probabilities(self) -> np.ndarray | None:
        """(m,), if the objective reads its scores as probabilities."""
        return self.objective.probabilities(self.scores)

    @property
    def losses(self) -> np.ndarray:
        """(m,): each row's part of the loss."""
        return self.objective.losses(self.scores, self.labels)

    @property
    def loss(self) -> float:
        return float(sum(self.losses.tolist()))

    @property
    def row_updates(self) -> np.ndarray:
        """(m, D): g·h, for each output row."""
        return self.g[:, None] * self.hidden

    @property
    def input_update(self) -> np.ndarray:
        """(D,): Σ g·u. Each of n input rows gets all of it (n × its gradient), as in word2vec."""
        return self.g.dot(self.row_vectors)

    def apply(self, input_table: np.ndarray, output_table: np.ndarray) -> None:
        """Add the updates. A row may occur twice, which `add.at` allows for."""
        np.add.at(output_table, self.rows, self.row_updates)
        if len(self.inputs) == 1:  # as in skip-gram; `add.at` is slower
            input_table[self.inputs.item()] += self.input_update
        else:
            np.add.at(input_table, self.inputs, self.input_update)


def compute_step(
    objective: type[Objective],
    input_table: np.ndarray,
    output_table: np.ndarray,
    inputs: np.ndarray,
    rows: np.ndarray,
    labels: np.ndarray,
    learning_rate: float,
) -> Step:
    """Work out one step without taking it. With one table, pass that table twice."""
    input_vectors = input_table.take(inputs, axis=0)  # (n, D)
    row_vectors = output_table.take(rows, axis=0)  # (m, D): each is a u
    n = len(inputs)
    hidden = input_vectors[0] if n == 1 else input_vectors.sum(axis=0) / n  # h, their mean
    scores = row_vectors.dot(hidden)  # u·h
    g = -learning_rate * objective.gradient(scores, labels)
    given = objective, inputs, rows, labels, learning_rate
    return Step(*given, input_vectors, row_vectors, hidden, scores, g)


def step_on(
    objective: type[Objective],
    input_vectors: np.ndarray,
    row_vectors: np.ndarray,
    labels: np.ndarray,
    learning_rate: float = 1.0,
) -> Step:
    """The step for vectors given outright, as in a homework problem: (n, D), (m, D) and (m,)."""
    inputs, rows = np.arange(len(input_vectors)), np.arange(len(row_vectors))
    return compute_step(objective, input_vectors, row_vectors, inputs, rows, labels, learning_rate)


def analytic_gradients(step: Step) -> np.ndarray:
    """∂loss/∂vector for the inputs and then the scored rows: (n + m, D).

    By the chain rule, with e = ∂loss/∂score: ∂loss/∂input = Σ e·u / n, and ∂loss/∂u = e·h.
    """
    e, n = step.objective.gradient(step.scores, step.labels), len(step.inputs)
    return np.vstack([np.tile(e @ step.row_vectors / n, (n, 1)), np.outer(e, step.hidden)])


def numerical_gradients(step: Step) -> np.ndarray:
    """The same by central differences: (loss(x + ε) − loss(x − ε)) / 2ε for each number x."""
    vectors = np.vstack([step.input_vectors, step.row_vectors], dtype=float)
    inputs, rows = np.split(vectors, [len(step.inputs)])  # views, which change with `vectors`
    differences = np.zeros_like(vectors)
    for place, value in np.ndenumerate(vectors.copy()):
        for sign in (1, -1):
            vectors[place] = value + sign * CHECK_EPSILON
            differences[place] += sign * step_on(step.objective, inputs, rows, step.labels).loss
        vectors[place] = value
    return differences / (2 * CHECK_EPSILON)
