"""The batched step: gather rows, multiply, add. It is a weighted sum of one-pair steps, all worked
out at the same tables.

That sum is where batches go wrong. A common word gets hundreds of updates from one old vector, none
knowing of the others, and overshoots. So each row has a limit on how far a batch may take it, and
where even one token would pass that, the batch is taken in several smaller steps. Those limits
take no account of the vectors' lengths, so as a last guard each update is clipped.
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

Shard = tuple[np.ndarray, np.ndarray]  # a range of rows (start, stop) in each of the two tables
EVERY_ROW: Shard = (np.array([0, 2**31]), np.array([0, 2**31]))
Gathered = tuple[np.ndarray, np.ndarray]  # (r, D) vectors from each table

HIGHEST_DEFAULT_RATE = 0.05  # the overshoot of a higher one is the user's choice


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
    paired: int  # B of `Examples`: the block, or 1 if each token has its own target
    examples_per_center: float  # at most, on average
    lone_load: float  # what one token brings to its row, on average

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

    def safe_rate(self, inputs: BatchedInputs) -> float:
        """The highest learning rate at which a single token's examples are within the limits."""
        return min(
            self.input_limit / inputs.lone_load, self.output_limit / inputs.examples_per_center
        )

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
    is never slowed, or every row would be. `safe_rate` keeps that within the limit.
    """
    allowed = max(limit / rate, lone_load)
    return (rate * allowed / np.maximum(loads, allowed)).astype(np.float32)


def clipped(updates: np.ndarray, rate: float) -> np.ndarray:
    """Gradient clipping, in place: at a default rate, no row of (r, D) updates is longer than 1.

    An update is a sum of the other table's rows, so overshoot feeds on itself and grows
    exponentially. Clipped, it cannot. A healthy run's updates are hardly ever so long.
    Pascanu, Mikolov and Bengio (2013), On the Difficulty of Training Recurrent Neural Networks.
    """
    longest, squares = max(1, rate / HIGHEST_DEFAULT_RATE), np.vecdot(updates, updates)
    if squares.max(initial=0) > longest**2:
        long = np.flatnonzero(squares > longest**2)
        updates[long] *= longest / np.sqrt(squares[long, None])
    return updates


@dataclass(frozen=True, eq=False)
class Update:
    """A batch's updates, worked out but not yet made."""

    input_ids: np.ndarray
    input_updates: np.ndarray
    output_ids: np.ndarray
    output_updates: np.ndarray
    loss: float | None  # summed over the batch, if it was measured

    def apply(self, tables: Tables, shard: Shard = EVERY_ROW) -> None:
        changes = (self.input_ids, self.input_updates), (self.output_ids, self.output_updates)
        for table, rows, (ids, updates) in zip(both_tables(tables), shard, changes, strict=True):
            some = slice(*ids.searchsorted(rows))
            add_to_rows(table, ids[some], updates[some])


@dataclass(frozen=True, eq=False)
class BatchedStep:
    """Planning and `compute` need no table, so only `gather` and `Update.apply` hold a lock."""

    input_layer: BatchedInputs
    objective: BatchedObjective
    inputs: InputPlan
    outputs: OutputPlan

    def gather(
        self, tables: Tables, shard: Shard = EVERY_ROW, into: Gathered | None = None
    ) -> Gathered:
        """Copy the shard's part of the rows that the batch uses."""
        used, dim = (self.inputs.rows.ids, self.outputs.rows.ids), tables["input"].shape[1]
        into = into or (np.empty((len(used[0]), dim), "f4"), np.empty((len(used[1]), dim), "f4"))
        for table, rows, ids, vectors in zip(both_tables(tables), shard, used, into, strict=True):
            some = slice(*ids.searchsorted(rows))
            table.take(ids[some], axis=0, out=vectors[some], mode="clip")  # which needs no buffer
        return into

    def compute(self, gathered: Gathered, rate: float, room: float, measure: bool) -> Update:
        """`room` is this batch's share of the rows' limits: a half, if two are in flight."""
        input_vectors, output_vectors = gathered
        layer, objective = self.input_layer, self.objective
        input_rates = row_rates(
            rate, self.inputs.loads, layer.lone_load, room * objective.input_limit
        )
        output_rates = row_rates(
            rate, self.outputs.loads, layer.examples_per_center, room * objective.output_limit
        )

        hidden = self.inputs.hidden(input_vectors)
        gradient = self.outputs.gradient(hidden, output_vectors, output_rates)
        return Update(
            input_ids=self.inputs.rows.ids,
            input_updates=clipped(self.inputs.updates(gradient.gradients, input_rates), rate),
            output_ids=self.outputs.rows.ids,
            output_updates=clipped(gradient.updates, rate),
            loss=gradient.loss() if measure else None,
        )
