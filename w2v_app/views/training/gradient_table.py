"""Every number of a step, with its gradient by the formula beside its gradient by nudging."""

from dataclasses import dataclass

import numpy as np

from w2v_core.models.step import Step, analytic_gradients, numerical_gradients

AGREEMENT = 1e-5  # of the largest gradient


@dataclass(frozen=True, eq=False)
class GradientTable:
    """Each array is (n + m, D): the n input vectors, and then the m scored ones."""

    before: np.ndarray
    analytic: np.ndarray
    numerical: np.ndarray
    after: np.ndarray

    @property
    def gap(self) -> float:
        """The largest difference between the two gradients."""
        return float(np.abs(self.analytic - self.numerical).max())

    @property
    def agrees(self) -> bool:
        """Whether that is no more than rounding explains."""
        return self.gap <= AGREEMENT * max(1.0, float(np.abs(self.analytic).max()))


def gradient_table(step: Step) -> GradientTable:
    """Each input makes the whole of the hidden vector's move, as in word2vec."""
    both = analytic_gradients(step), numerical_gradients(step)
    analytic, numerical = (np.vstack([each.inputs, each.rows]) for each in both)
    before = np.vstack([step.input_vectors, step.row_vectors])
    updates = np.vstack([*[step.input_update] * len(step.inputs), step.row_updates])
    return GradientTable(before, analytic, numerical, before + updates)
