"""Training the models that learn by guessing: which trainer runs, and what is kept."""

import time

import numpy as np

from w2v_core.errors import InputError, Stop
from w2v_core.model import History, Model, Source, vectors_of
from w2v_core.text.vocabulary import Stream
from w2v_core.training.engine import Engine
from w2v_core.training.monitor import Monitor
from w2v_core.training.network import build_network
from w2v_core.training.pairs import train_by_pairs
from w2v_core.training.progress import OnProgress
from w2v_core.training.settings import Predictive
from w2v_core.vectors import Vectors

MOST_PAIR_WORK = 50_000  # tokens × epochs × window
MOST_REPLAY_NUMBERS = 5_000_000  # tokens × epochs × dimensions


def trains_by_pairs(n_tokens: int, settings: Predictive) -> bool:
    """The rule that picks the trainer: a run this small is quick pair by pair, and replayable."""
    read = n_tokens * settings.epochs
    return read * settings.window <= MOST_PAIR_WORK and read * settings.dim <= MOST_REPLAY_NUMBERS


def train_word2vec(
    stream: Stream,
    settings: Predictive,
    source: Source,
    on_progress: OnProgress | None,
    one_thread: bool,
) -> Model:
    """Train pair by pair if the run is small, and otherwise in batches."""
    vocabulary = stream.vocabulary
    network = build_network(settings, vocabulary)
    tables = network.first_tables()
    by_pairs = trains_by_pairs(source.tokens, settings)

    def snapshot() -> Vectors:
        with np.errstate(all="ignore"):
            matrix = network.inputs.word_vectors(tables["input"], len(vocabulary.words))
        np.nan_to_num(matrix, copy=False, posinf=0, neginf=0)
        return vectors_of(matrix, vocabulary, settings, source)

    monitor = Monitor(network, tables, snapshot, on_progress)
    stopped = False
    try:
        with np.errstate(all="ignore"):  # overflow is divergence, which the monitor names
            if by_pairs:
                train_by_pairs(network, stream, tables, monitor)
            else:
                Engine(network, stream, tables, monitor, one_thread).train()
    except Stop:
        stopped = True
    monitor.check_result()
    if not stopped and not monitor.finished.pairs:
        raise InputError(
            "Subsampling left no two words side by side, so nothing was learned. Raise the "
            "subsampling t, or set it to 0."
        )
    history = History(
        trainer="pairs" if by_pairs else "batched",
        loss=tuple(monitor.losses),
        pairs=round(monitor.finished.pairs),
        seconds=time.perf_counter() - monitor.started,
        stopped=stopped,
    )
    kept = network.completed(tables) | monitor.frame_tables()
    return Model(settings, vocabulary, kept, history, source)
