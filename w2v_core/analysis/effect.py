"""What one step does: its pull and its push, and the same guess made again afterward."""

from dataclasses import dataclass

import numpy as np

from w2v_core.training.step import Step, compute_step


@dataclass(frozen=True, eq=False)
class Effect:
    before: Step
    after: Step  # the same rows, scored again once they have moved

    @property
    def pull(self) -> np.ndarray:
        """(D,): the input rows' move toward the rows that should have scored 1."""
        return self.before.input_moves[self.before.labels == 1].sum(axis=0)

    @property
    def push(self) -> np.ndarray:
        """(D,): their move away from the others. Pull and push add up to the whole move."""
        return self.before.input_moves[self.before.labels == 0].sum(axis=0)

    @property
    def probability(self) -> float:
        """e^−loss: the chance that the model gave to getting every label right."""
        return float(np.exp(-self.before.loss))

    def strongest(self, n: int) -> np.ndarray:
        """The places, in order, of the `n` scored rows with the largest |g|."""
        return np.sort(np.argsort(-np.abs(self.before.g), kind="stable")[:n])


def effect_of(step: Step, *, tied: bool = False, softmax: bool = False) -> Effect:
    """Take the step on a small table that holds a copy of only the rows that it touches."""
    apart = 0 if tied else step.inputs.max() + 1
    uses = np.concatenate([step.inputs, step.rows + apart])
    _, firsts, places = np.unique(uses, return_index=True, return_inverse=True)
    table = np.concatenate([step.input_vectors, step.row_vectors])[firsts]
    inputs, rows = np.split(places, [len(step.inputs)])

    def guess() -> Step:
        rate = step.learning_rate
        return compute_step(table, table, inputs, rows, step.labels, rate, softmax=softmax)

    guess().apply(table, table)
    return Effect(step, guess())
