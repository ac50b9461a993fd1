"""A network in its batched form: its steps' plans, and how large a batch the text can take."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import repeat

import numpy as np

from w2v_core.models.fast.batches import Batches, blocks_per_round
from w2v_core.models.fast.hierarchical import BatchedHierarchicalSoftmax
from w2v_core.models.fast.inputs import BatchedCenterWord, BatchedContextMean
from w2v_core.models.fast.negative import BatchedNegativeSampling
from w2v_core.models.fast.softmax import BatchedFullSoftmax
from w2v_core.models.fast.step import (
    HIGHEST_DEFAULT_RATE,
    BatchedInputs,
    BatchedObjective,
    BatchedStep,
    row_rates,
)
from w2v_core.models.fast.subwords import BatchedSubwordMean
from w2v_core.models.word2vec import Network, Predictive

BATCHED_INPUTS: dict[str, Callable[..., BatchedInputs]] = {
    "skipgram": BatchedCenterWord,
    "cbow": BatchedContextMean,
    "fasttext": BatchedSubwordMean,
}
# An objective that is not here is trained pair by pair, however large the text.
BATCHED_OBJECTIVES: dict[str, Callable[..., BatchedObjective]] = {
    "negative": BatchedNegativeSampling,
    "hierarchical": BatchedHierarchicalSoftmax,
    "softmax": BatchedFullSoftmax,
}

SMALLEST_SHARED_BATCH = 768  # tokens; below it, threads mostly wait for Python's global lock
BATCHES_PER_PLAN = 16  # at window 5 or less; a plan's memory grows with the window
FEWEST_BATCHES = 2000  # in a run
SLOWED_SHARE = 0.5  # of the tokens may be of words so common that their rows are slowed


@dataclass(frozen=True, eq=False)
class BatchedNetwork:
    """A `Network`'s two parts in their batched forms."""

    settings: Predictive
    input_layer: BatchedInputs
    objective: BatchedObjective

    @classmethod
    def of(cls, network: Network) -> "BatchedNetwork":
        settings = network.settings
        inputs = BATCHED_INPUTS[settings.name](settings, network.input_layer)
        objective = BATCHED_OBJECTIVES[settings.loss](settings, network.objective, inputs)
        return cls(settings, inputs, objective)

    def plan(
        self, batches: Batches, rate: float, room: float, random: np.random.Generator
    ) -> Iterator[BatchedStep]:
        """Which rows each batch uses, and how. No table is read yet.

        `room` is a batch's share of the rows' limits: a half, if two are in flight.
        """
        layer, objective = self.input_layer, self.objective
        rates = partial(row_rates, rate, layer.lone_load, room * objective.input_limit)
        examples, inputs = layer.plan(batches, rates, random)
        rates = partial(row_rates, rate, layer.examples_per_center, room * objective.output_limit)
        outputs = objective.plan(examples, rates, random)
        totals, pairs = (
            np.add.reduceat(each, examples.starts[:-1], dtype=float).tolist()
            for each in (examples.totals, examples.pairs)
        )
        return map(BatchedStep, inputs, outputs, repeat(rate), totals, pairs)

    def substeps(self, rate: float) -> int:
        """In how many steps, each with its share of the rate, a batch is taken.

        word2vec takes a token's examples one by one, each seeing the effect of the last. Summed,
        those of a wide window with many negatives overshoot, however small the batch.
        """
        safe = self.objective.safe_rate(self.input_layer)
        return math.ceil(min(rate, HIGHEST_DEFAULT_RATE) / safe)


@dataclass(frozen=True)
class Batching:
    workers: int
    blocks: int  # in a batch
    batches_per_epoch: float
    batches_per_plan: int


def room_for(workers: int) -> float:
    """A batch's share of the rows' limits among n workers: 1, 1/2, and then a little under 1/n.

    Its update comes n − 1 steps late, and gradient descent with that delay is stable while
    rate × curvature < 2·sin(π / (4n − 2)).
    Levin and May (1976), A Note on Difference-Delay Equations.
    """
    return round(math.sin(math.pi / (4 * workers - 2)), 6)


def choose_batching(network: BatchedNetwork, kept_counts: np.ndarray) -> Batching:
    """The batch size and the number of workers: as much as the text can take.

    `kept_counts` is how often each word is expected in an epoch, after subsampling.
    """
    settings, block = network.settings, network.input_layer.block
    n_tokens = float(kept_counts.sum())
    shares = kept_counts / n_tokens
    share = shares[np.searchsorted(shares.cumsum(), SLOWED_SHARE)]
    rate = settings.learning_rate / network.substeps(settings.learning_rate)
    load_per_token = rate * network.input_layer.examples_per_center * share
    in_flight = min(
        network.objective.input_limit / load_per_token,
        network.input_layer.most_in_flight,
        n_tokens * settings.epochs / FEWEST_BATCHES,
    )
    workers = int(np.clip(in_flight // SMALLEST_SHARED_BATCH, 1, settings.threads))
    tokens = min(in_flight / workers, network.objective.largest_batch)
    per_round = blocks_per_round(block)
    blocks = per_round * max(1, int(tokens / block / per_round))
    per_plan = math.ceil(BATCHES_PER_PLAN * min(1, 5 / settings.window))
    return Batching(workers, blocks, n_tokens / (blocks * block), per_plan)
