"""How large a batch is and how many lanes run: as much as the text can take."""

from dataclasses import dataclass

import numpy as np

from w2v_core.cores import usable_cores
from w2v_core.training.batches import blocks_a_round
from w2v_core.training.network import Network

SMALLEST_SHARED_BATCH = 768  # tokens; below it, threads mostly wait for Python's global lock
REPRODUCIBLE_LANES = 2  # on any machine, so that the vectors do not depend on its cores
FEWEST_BATCHES = 2000  # in a run
SLOWED_SHARE = 0.5  # of the tokens may be of words so common that their rows are slowed


@dataclass(frozen=True)
class Pace:
    lanes: int
    blocks: int  # in a batch
    batches_an_epoch: int


def choose_pace(network: Network, kept_counts: np.ndarray, one_thread: bool) -> Pace:
    """`kept_counts` is how often each word is expected in an epoch, after subsampling."""
    settings, block = network.settings, network.inputs.block
    n_tokens = float(kept_counts.sum())
    shares = kept_counts / n_tokens
    share = shares[np.searchsorted(shares.cumsum(), SLOWED_SHARE)]
    load_a_token = settings.learning_rate * network.inputs.guesses_a_center * share
    in_flight = min(
        network.objective.input_limit / load_a_token,
        n_tokens * settings.epochs / FEWEST_BATCHES,
    )
    most_lanes = usable_cores() if settings.asynchronous else REPRODUCIBLE_LANES
    lanes = 1 if one_thread else int(np.clip(in_flight // SMALLEST_SHARED_BATCH, 1, most_lanes))
    tokens, a_round = min(in_flight / lanes, network.objective.largest_batch), blocks_a_round(block)
    blocks = a_round * max(1, int(tokens / block / a_round))
    return Pace(lanes, blocks, int(n_tokens / (blocks * block)))
