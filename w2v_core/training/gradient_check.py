"""A step's gradient found twice: by its formula, and by nudging each number."""

from dataclasses import dataclass

import numpy as np

from w2v_core.training.step import Step, compute_step

NUDGE = 1e-6


@dataclass(frozen=True, eq=False)
class Gradients:
    """∂loss/∂vector for each place in a step."""

    inputs: np.ndarray  # (n, D)
    rows: np.ndarray  # (m, D)


def step_on(
    input_vectors: np.ndarray,
    row_vectors: np.ndarray,
    labels: np.ndarray,
    learning_rate: float = 1.0,
    *,
    softmax: bool = False,
) -> Step:
    """The step for vectors given outright, as in a homework problem: (n, D), (m, D) and (m,)."""
    inputs, rows = np.arange(len(input_vectors)), np.arange(len(row_vectors))
    return compute_step(
        input_vectors, row_vectors, inputs, rows, labels, learning_rate, softmax=softmax
    )


def analytic_gradients(step: Step) -> Gradients:
    """∂loss/∂u = (p − label)·h, and ∂loss/∂input = Σ (p − label)·u / n."""
    errors = step.probabilities - step.labels
    n = len(step.inputs)
    return Gradients(
        inputs=np.tile(errors @ step.row_vectors / n, (n, 1)),
        rows=np.outer(errors, step.hidden),
    )


def numerical_gradients(step: Step) -> Gradients:
    """(loss(x + ε) − loss(x − ε)) / 2ε for each number x, in float64."""
    inputs, rows = step.input_vectors.astype(float), step.row_vectors.astype(float)

    def slopes(vectors: np.ndarray) -> np.ndarray:
        found = np.zeros_like(vectors)
        for place, value in np.ndenumerate(vectors.copy()):
            for sign in (1, -1):
                vectors[place] = value + sign * NUDGE
                found[place] += sign * step_on(inputs, rows, step.labels, softmax=step.softmax).loss
            vectors[place] = value
        return found / (2 * NUDGE)

    return Gradients(inputs=slopes(inputs), rows=slopes(rows))
