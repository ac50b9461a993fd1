"""What one step does: its pull and its push, and the same prediction made again afterward."""

from dataclasses import dataclass

import numpy as np

from w2v_core.models.objectives.softmax import FullSoftmax
from w2v_core.models.replay import Replay
from w2v_core.models.step import Step, compute_step
from w2v_core.models.word2vec import both_tables

CANDIDATES = 16


@dataclass(frozen=True, eq=False)
class Effect:
    before: Step
    after: Step  # the same rows, scored again once they have moved

    @property
    def pull(self) -> np.ndarray:
        """(D,): the input rows' move toward the rows that should have scored 1."""
        return self._update_from(label=1)

    @property
    def push(self) -> np.ndarray:
        """(D,): their move away from the others. Pull and push add up to the whole move."""
        return self._update_from(label=0)

    def _update_from(self, label: int) -> np.ndarray:
        step = self.before
        return (step.g[:, None] * step.row_vectors)[step.labels == label].sum(axis=0)

    @property
    def probability(self) -> float:
        """e^−loss: the chance that the model gave to getting every label right."""
        return float(np.exp(-self.before.loss))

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


def clearest_step(replay: Replay) -> int:
    """Which of an exact run's first steps to show first. In a projection, simply the first."""
    start = replay.moment(0, 0) if replay.exact and replay.examples(0) else None
    if start is None or len(start.step.hidden) > 2 or start.step.objective is FullSoftmax:
        return 0
    clarities = []
    for example in replay.examples(0)[:CANDIDATES]:
        step = example.step(replay.network, start.tables)
        step.apply(*both_tables(start.tables))
        clarities.append(round(_clarity(step), 3))
    return int(np.argmax(clarities))


def _clarity(step: Step) -> float:
    """How plainly a picture shows a step: 0 if two of its vectors lie on one line through zero.

    It is the least area that any two of them span, over the longest one's length squared.
    """
    vectors = np.concatenate([step.input_vectors, step.row_vectors]).astype(float)
    products = vectors @ vectors.T
    squares = products.diagonal()
    areas = (np.outer(squares, squares) - products**2)[np.triu_indices(len(vectors), 1)]
    return float(np.sqrt(max(areas.min(), 0)) / (squares.max() or 1))
