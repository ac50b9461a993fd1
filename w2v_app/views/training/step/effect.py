"""What one step does: its update, split into pull and push, and the scores that it leaves."""

from dataclasses import dataclass

import numpy as np

from w2v_core.models.step import Step, compute_step


@dataclass(frozen=True, eq=False)
class Effect:
    before: Step
    after: Step  # the same rows, scored again after the update

    @property
    def pull(self) -> np.ndarray:
        """(D,): Σ g·u over the rows with label 1, which draws the input rows toward them."""
        return self._update_from(label=1)

    @property
    def push(self) -> np.ndarray:
        """(D,): Σ g·u over the rows with label 0. Pull and push add up to the input update."""
        return self._update_from(label=0)

    def _update_from(self, label: int) -> np.ndarray:
        step = self.before
        return (step.g[:, None] * step.row_vectors)[step.labels == label].sum(axis=0)

    def strongest(self, n: int) -> np.ndarray:
        """The places, in order, of the `n` scored rows with the largest |g|."""
        return np.sort(np.argsort(-np.abs(self.before.g), kind="stable")[:n])


def effect_of(step: Step, *, tied: bool = False) -> Effect:
    """Take the step on a small table that holds a copy of only the rows that it touches."""
    apart = 0 if tied else step.inputs.max() + 1
    uses = np.concatenate([step.inputs, step.rows + apart])
    _, firsts, places = np.unique(uses, return_index=True, return_inverse=True)
    table = np.concatenate([step.input_vectors, step.row_vectors])[firsts]
    inputs, rows = np.split(places, [len(step.inputs)])

    def predict() -> Step:
        rate = step.learning_rate
        return compute_step(step.objective, table, table, inputs, rows, step.labels, rate)

    predict().apply(table, table)
    return Effect(step, predict())
