"""How large a batch is and how many lanes run: as much as the text can take."""

import os
from dataclasses import dataclass

import numpy as np

from w2v_core.training.batched_step import STIFFEST
from w2v_core.training.batches import blocks_a_round
from w2v_core.training.network import Network

LARGEST_BATCH = int(os.environ.get("N", 2048))  # tokens
SMALLEST_SHARED_BATCH = 1024  # below it, threads mostly wait for Python's global lock
REPRODUCIBLE_LANES = 2  # on any machine, so that the vectors do not depend on its cores
FEWEST_BATCHES = 32  # in an epoch
SLOWED_SHARE = float(
    os.environ.get("SS", 0.5)
)  # of the tokens may be of words so common that their rows are slowed


@dataclass(frozen=True)
class Pace:
    lanes: int
    blocks: int  # in a batch
    batches_an_epoch: int


def choose_pace(network: Network, kept_counts: np.ndarray) -> Pace:
    """`kept_counts` is how often each word is expected in an epoch, after subsampling."""
    settings, objective, block = network.settings, network.objective, network.inputs.block
    n_tokens = float(kept_counts.sum())
    shares = kept_counts / n_tokens
    share = shares[np.searchsorted(shares.cumsum(), SLOWED_SHARE)]
    load_a_token = network.inputs.guesses_a_center * objective.scores_a_guess * objective.slope
    in_flight = min(
        STIFFEST / (settings.learning_rate * load_a_token * share), n_tokens / FEWEST_BATCHES
    )
    most_lanes = (os.cpu_count() or 1) if settings.asynchronous else REPRODUCIBLE_LANES
    most_lanes = int(os.environ.get("L", most_lanes))
    lanes = int(np.clip(in_flight // SMALLEST_SHARED_BATCH, 1, most_lanes))
    tokens = min(in_flight / lanes, LARGEST_BATCH)
    blocks = blocks_a_round(block) * max(1, int(tokens / block / blocks_a_round(block)))
    return Pace(lanes, blocks, int(n_tokens / (blocks * block)))
