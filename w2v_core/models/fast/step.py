"""The batched step: gather rows, multiply, add. It is a weighted sum of one-pair steps, all worked
out at the same tables.

That sum is where batches go wrong. A common word gets hundreds of updates from one old vector, none
knowing of the others, and overshoots. So each row has a limit on how far a batch may take it.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from w2v_core.models.fast.batches import Batch
from w2v_core.models.fast.rows import Rows, add_to_rows
from w2v_core.models.word2vec import both_tables
from w2v_core.settings import Tables


@dataclass(frozen=True, eq=False)
class Examples:
    """N = n·B hidden vectors, in n blocks of B, and the words that each must predict."""

    targets: np.ndarray  # (n, B) words
    weights: np.ndarray  # (n, B, B) how much vector i's prediction of word j counts; symmetric
    totals: np.ndarray  # (N,) the sums of the weights' rows, and so of their columns


@dataclass(frozen=True, eq=False)
class InputPlan:
    """How one batch's hidden vectors come from r rows of the input table."""

    rows: Rows
    loads: np.ndarray  # (r,) the weight of the examples that each row takes part in
    examples: Examples
    pairs: float  # how many (center, context) pairs the batch stands for
    hidden: Callable[[np.ndarray], np.ndarray]  # (r, D) vectors → (N, D)
    updates: Callable[[np.ndarray, np.ndarray], np.ndarray]  # (N, D) gradients, (r,) rates → (r, D)


@dataclass(frozen=True, eq=False)
class BatchGradient:
    gradients: np.ndarray  # (N, D) of the log likelihood, so −∂loss/∂hidden
    updates: np.ndarray  # (r, D) for the output rows, their rates applied
    loss: Callable[[], float]  # the batch's summed loss; logarithms are slow, so only on request


@dataclass(frozen=True, eq=False)
class OutputPlan:
    """How one batch's hidden vectors are scored against r rows of the output table."""

    rows: Rows
    loads: np.ndarray  # (r,) the weight of the scores that each row takes part in
    # (N, D) hidden vectors, (r, D) vectors, (r,) rates → the gradient
    gradient: Callable[[np.ndarray, np.ndarray, np.ndarray], BatchGradient]


class BatchedInputs(ABC):
    """The batched form of an `InputLayer`."""

    block: int  # consecutive tokens that a batch keeps together
    examples_per_center: float  # at most, on average

    @abstractmethod
    def plan(self, batch: Batch, random: np.random.Generator) -> InputPlan: ...


class RunShape(NamedTuple):
    """The sizes of a run that its cost depends on."""

    batches: float
    tokens: float  # over all the batches
    batch: int  # tokens in one
    targets: int  # words that one hidden vector is scored against: a block's, or one
    words: int
    dim: int


class BatchedObjective(ABC):
    """The batched form of an `Objective`."""

    # The most that learning rate × load may be for a row, over all the batches in flight at once.
    # Found by trial, well short of where training overshoots: see benchmarks/robustness.py.
    input_limit: float
    output_limit: float
    largest_batch: int  # tokens; beyond it, nothing is gained

    @abstractmethod
    def plan(self, examples: Examples, random: np.random.Generator) -> OutputPlan: ...

    @abstractmethod
    def work(self, shape: RunShape) -> dict[str, float]:
        """How much it does of each kind of work that cost.py has a rate for."""

    def extra_bytes(self, words: int) -> float:
        """What a full batch takes beyond the rows that it gathers."""
        return 0


def row_rates(rate: float, loads: np.ndarray, lone_load: float, limit: float) -> np.ndarray:
    """The learning rate of each row: `rate`, or less where rate × load would pass the limit.

    Slowing a row changes how fast it settles, not where. A load that one token alone would bring
    is never slowed: that is word2vec's own step, and its size is the user's choice.
    """
    allowed = max(limit / rate, lone_load)
    return (rate * allowed / np.maximum(loads, allowed)).astype(np.float32)


@dataclass(frozen=True, eq=False)
class Update:
    """A batch's updates, worked out but not yet made."""

    input_ids: np.ndarray
    input_updates: np.ndarray
    output_ids: np.ndarray
    output_updates: np.ndarray
    loss: float | None  # summed over the batch, if it was measured

    def apply(self, tables: Tables) -> None:
        input_table, output_table = both_tables(tables)
        add_to_rows(input_table, self.input_ids, self.input_updates)
        add_to_rows(output_table, self.output_ids, self.output_updates)


@dataclass(frozen=True, eq=False)
class BatchedStep:
    """Planning and `compute` need no table, so only `gather` and `Update.apply` hold the lock."""

    objective: BatchedObjective
    examples_per_center: float
    inputs: InputPlan
    outputs: OutputPlan

    def gather(self, tables: Tables) -> tuple[np.ndarray, np.ndarray]:
        input_table, output_table = both_tables(tables)
        return (
            input_table.take(self.inputs.rows.ids, axis=0),
            output_table.take(self.outputs.rows.ids, axis=0),
        )

    def compute(
        self, gathered: tuple[np.ndarray, np.ndarray], rate: float, room: float, measure: bool
    ) -> Update:
        """`room` is this batch's share of the rows' limits: a half, if two are in flight."""
        input_vectors, output_vectors = gathered
        objective, lone_load = self.objective, self.examples_per_center
        input_rates = row_rates(rate, self.inputs.loads, lone_load, room * objective.input_limit)
        output_rates = row_rates(rate, self.outputs.loads, lone_load, room * objective.output_limit)

        hidden = self.inputs.hidden(input_vectors)
        gradient = self.outputs.gradient(hidden, output_vectors, output_rates)
        return Update(
            input_ids=self.inputs.rows.ids,
            input_updates=self.inputs.updates(gradient.gradients, input_rates),
            output_ids=self.outputs.rows.ids,
            output_updates=gradient.updates,
            loss=gradient.loss() if measure else None,
        )
