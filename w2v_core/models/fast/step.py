"""The batched step: gather rows, multiply, add. It is a weighted sum of one-pair steps, all worked
out at the same tables.

That sum is where batches go wrong. A common word gets hundreds of updates from one old vector, none
knowing of the others, and overshoots. So each row has a limit on how far a batch may take it, and
where even one token would pass that, the batch is taken in several smaller steps. Those limits
take no account of the vectors' lengths, so as a last guard each update is clipped.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from w2v_core.models.fast.batches import Batches
from w2v_core.models.fast.rows import Linear, add_to_rows
from w2v_core.models.word2vec import both_tables
from w2v_core.settings import Tables

Pair = tuple[np.ndarray, np.ndarray]  # something of the input table's, and of the output table's
Part = tuple[slice, slice]  # some of a step's input rows, and some of its output rows
Rates = Callable[[np.ndarray], np.ndarray]  # rows' loads → their learning rates

HIGHEST_DEFAULT_RATE = 0.05  # the overshoot of a higher one is the user's choice


@dataclass(frozen=True, eq=False)
class Examples:
    """M batches' N = n·B hidden vectors, in n blocks of B, and the words that each must predict."""

    targets: np.ndarray  # (n, B) words
    weights: np.ndarray  # (n, B, B) how much vector i's prediction of word j counts; symmetric
    totals: np.ndarray  # (N,) the sums of the weights' rows, and so of their columns
    pairs: np.ndarray  # (N,) how many (center, context) pairs each vector stands for
    starts: np.ndarray  # (M + 1,) the vector at which each batch begins

    def batches(self, unit: int) -> list[slice]:
        """Where each batch lies, counted in units of so many vectors."""
        return [slice(*ends) for ends in pairwise((self.starts // unit).tolist())]

    def split(self) -> Iterator["Examples"]:
        for blocks, some in zip(self.batches(self.targets.shape[1]), self.batches(1), strict=True):
            starts = np.array([0, some.stop - some.start])
            yield Examples(
                self.targets[blocks],
                self.weights[blocks],
                self.totals[some],
                self.pairs[some],
                starts,
            )


class InputPlan(NamedTuple):
    """How one batch's hidden vectors come from r rows of the input table."""

    ids: np.ndarray  # (r,)
    hidden: Linear  # (r, D) vectors → (N, D)
    updates: Linear  # (N, D) gradients → (r, D), the rows' rates applied


class BatchGradient(NamedTuple):
    gradients: np.ndarray  # (N, D) of the log likelihood, so −∂loss/∂hidden
    updates: np.ndarray  # (r, D) for the output rows, their rates applied
    loss: Callable[[], float]  # the batch's summed loss; logarithms are slow, so only on request


class OutputPlan(NamedTuple):
    """How one batch's hidden vectors are scored against r rows of the output table."""

    ids: np.ndarray  # (r,)
    gradient: Callable[[np.ndarray, np.ndarray], BatchGradient]  # of (N, D) hidden, (r, D) vectors


class BatchedInputs(ABC):
    """The batched form of an `InputLayer`."""

    block: int  # consecutive tokens that a batch keeps together
    paired: int  # B of `Examples`: the block, or 1 if each token has its own target
    examples_per_center: float  # at most, on average
    lone_load: float  # what one token brings to its row, on average
    # A row that meets too few different negatives gets pushes so noisy that they cost accuracy.
    negatives_factor: float  # a group needs this many times the k of one example
    largest_group: int  # hidden vectors that may share them
    most_in_flight = np.inf  # tokens, over all the workers' batches

    @abstractmethod
    def plan(
        self, batches: Batches, rates: Rates, random: np.random.Generator
    ) -> tuple[Examples, Iterator[InputPlan]]:
        """A row's load is the weight of the examples that it takes part in."""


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
    def plan(
        self, examples: Examples, rates: Rates, random: np.random.Generator
    ) -> Iterable[OutputPlan]:
        """A row's load is the weight of the scores that it takes part in."""

    @abstractmethod
    def work(self, shape: RunShape) -> dict[str, float]:
        """How much it does of each kind of work that cost.py has a rate for."""

    def extra_bytes(self, words: int) -> float:
        """What a full batch takes beyond the rows that it gathers."""
        return 0


def row_rates(rate: float, lone_load: float, limit: float, loads: np.ndarray) -> np.ndarray:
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
    if len(long := (squares > longest**2).nonzero()[0]):
        updates[long] *= longest / np.sqrt(squares[long, None])
    return updates


class Update(NamedTuple):
    """A batch's updates, worked out but not yet made."""

    ids: Pair
    updates: Pair
    loss: float | None  # summed over the batch, if it was measured

    def apply(self, tables: Tables, part: Part) -> None:
        for table, ids, updates, some in zip(
            both_tables(tables), self.ids, self.updates, part, strict=True
        ):
            if len(ids := ids[some]):
                add_to_rows(table, ids, updates[some])


@dataclass(frozen=True, eq=False)
class BatchedStep:
    """Planning and `compute` need no table, so only `gather` and `Update.apply` hold a lock."""

    inputs: InputPlan
    outputs: OutputPlan
    rate: float
    examples: float  # their summed weight
    pairs: float  # how many (center, context) pairs the batch stands for

    @property
    def ids(self) -> Pair:
        return self.inputs.ids, self.outputs.ids

    def empty_rows(self, dim: int) -> Pair:
        inputs, outputs = (np.empty((len(ids), dim), np.float32) for ids in self.ids)
        return inputs, outputs

    def gather(self, tables: Tables, into: Pair, part: Part) -> None:
        """Copy that part of the rows which the batch uses."""
        for table, ids, vectors, some in zip(
            both_tables(tables), self.ids, into, part, strict=True
        ):
            if len(ids := ids[some]):
                table.take(ids, axis=0, out=vectors[some], mode="clip")  # which needs no buffer

    def compute(self, gathered: Pair, measure: bool) -> Update:
        input_vectors, output_vectors = gathered
        hidden = self.inputs.hidden(input_vectors)
        gradients, output_updates, loss = self.outputs.gradient(hidden, output_vectors)
        del hidden  # so that its memory, which is in the cache, serves again
        output_updates = clipped(output_updates, self.rate)
        input_updates = clipped(self.inputs.updates(gradients), self.rate)
        return Update(self.ids, (input_updates, output_updates), loss() if measure else None)
