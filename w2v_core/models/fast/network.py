"""A network's parts in their batched forms, and how large a batch they can take."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from w2v_core.models.fast.batches import blocks_per_round
from w2v_core.models.fast.hierarchical import BatchedHierarchicalSoftmax
from w2v_core.models.fast.inputs import BatchedCenterWord, BatchedContextMean, BatchedSubwordMean
from w2v_core.models.fast.negative import BatchedNegativeSampling
from w2v_core.models.fast.softmax import BatchedFullSoftmax
from w2v_core.models.fast.step import BatchedInputs, BatchedObjective
from w2v_core.models.word2vec import Network, Predictive
from w2v_core.threads import usable_cores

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
REPRODUCIBLE_WORKERS = 2  # on any machine, so that the vectors do not depend on its cores
FEWEST_BATCHES = 2000  # in a run
SLOWED_SHARE = 0.5  # of the tokens may be of words so common that their rows are slowed


@dataclass(frozen=True)
class Batching:
    workers: int
    blocks: int  # in a batch
    batches_per_epoch: int


@dataclass(frozen=True, eq=False)
class BatchedNetwork:
    settings: Predictive
    inputs: BatchedInputs
    objective: BatchedObjective

    @classmethod
    def of(cls, network: Network) -> "BatchedNetwork":
        settings = network.settings
        inputs = BATCHED_INPUTS[settings.name](settings, network.inputs)
        batched = BATCHED_OBJECTIVES[settings.loss]
        return cls(
            settings, inputs, batched(settings, network.objective, inputs.examples_per_center)
        )


def choose_batching(network: BatchedNetwork, kept_counts: np.ndarray, one_thread: bool) -> Batching:
    """The batch size and the number of workers: as much as the text can take.

    `kept_counts` is how often each word is expected in an epoch, after subsampling.
    """
    settings, block = network.settings, network.inputs.block
    n_tokens = float(kept_counts.sum())
    shares = kept_counts / n_tokens
    share = shares[np.searchsorted(shares.cumsum(), SLOWED_SHARE)]
    load_per_token = settings.learning_rate * network.inputs.examples_per_center * share
    in_flight = min(
        network.objective.input_limit / load_per_token,
        n_tokens * settings.epochs / FEWEST_BATCHES,
    )
    most_workers = usable_cores() if settings.asynchronous else REPRODUCIBLE_WORKERS
    workers = 1 if one_thread else int(np.clip(in_flight // SMALLEST_SHARED_BATCH, 1, most_workers))
    tokens, per_round = (
        min(in_flight / workers, network.objective.largest_batch),
        blocks_per_round(block),
    )
    blocks = per_round * max(1, int(tokens / block / per_round))
    return Batching(workers, blocks, int(n_tokens / (blocks * block)))
