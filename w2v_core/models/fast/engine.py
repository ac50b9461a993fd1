"""The batched trainer: the size of a batch, and the worker threads that go through an epoch."""

import math
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from w2v_core.models.fast.batches import (
    Batch,
    blocks_per_round,
    make_chunk,
    shuffled_batches,
    shuffled_spans,
)
from w2v_core.models.fast.hierarchical import BatchedHierarchicalSoftmax
from w2v_core.models.fast.inputs import BatchedCenterWord, BatchedContextMean, BatchedSubwordMean
from w2v_core.models.fast.negative import BatchedNegativeSampling
from w2v_core.models.fast.softmax import BatchedFullSoftmax
from w2v_core.models.fast.step import (
    EVERY_ROW,
    HIGHEST_DEFAULT_RATE,
    BatchedInputs,
    BatchedObjective,
    BatchedStep,
    Gathered,
    Update,
)
from w2v_core.models.fast.turns import Hogwild, Lock, RoundRobinLock, shards_like
from w2v_core.models.monitor import LossMonitor, Tally
from w2v_core.models.word2vec import Network, Predictive
from w2v_core.settings import Tables
from w2v_core.text.sampling import keep_probability
from w2v_core.text.vocabulary import Stream
from w2v_core.threads import Checkpoint, one_blas_thread, run_on_threads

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
WORKERS_PER_SHARD = 2
FEWEST_BATCHES = 2000  # in a run
SLOWED_SHARE = 0.5  # of the tokens may be of words so common that their rows are slowed
FRAMES = 20  # kept over a run
MEASURED_BATCHES = 50  # at least this many in an epoch, evenly spread, have their loss measured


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
        batched = BATCHED_OBJECTIVES[settings.loss]
        objective = batched(settings, network.objective, inputs.examples_per_center)
        return cls(settings, inputs, objective)

    def plan(self, batch: Batch, random: np.random.Generator) -> BatchedStep:
        """Which rows a batch uses, and how. No table is read yet."""
        inputs = self.input_layer.plan(batch, random)
        outputs = self.objective.plan(inputs.examples, random)
        return BatchedStep(self.input_layer, self.objective, inputs, outputs)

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
    batches_per_epoch: int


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
        n_tokens * settings.epochs / FEWEST_BATCHES,
    )
    workers = int(np.clip(in_flight // SMALLEST_SHARED_BATCH, 1, settings.threads))
    tokens = min(in_flight * room_for(workers), network.objective.largest_batch)
    per_round = blocks_per_round(block)
    blocks = per_round * max(1, int(tokens / block / per_round))
    return Batching(workers, blocks, int(n_tokens / (blocks * block)))


class Planned(NamedTuple):
    step: BatchedStep
    epochs_done: float  # when it is taken
    share: float  # of its batch's learning rate


class Engine:
    """Trains the tables in place, on as many worker threads as the text can take."""

    def __init__(
        self,
        network: Network,
        stream: Stream,
        tables: Tables,
        monitor: LossMonitor,
        written: Tables | None = None,  # where the updates go, if not into the tables that are read
    ) -> None:
        self.written = written or tables
        self.network, self.stream, self.tables, self.monitor = network, stream, tables, monitor
        counts = stream.vocabulary.counts
        self.keep = keep_probability(counts, network.settings.subsample).astype(np.float32)
        self.batched = BatchedNetwork.of(network)
        self.batching = choose_batching(self.batched, counts * self.keep)
        self.shards = [EVERY_ROW]
        if (n := -(-self.batching.workers // WORKERS_PER_SHARD)) > 1:
            spans = shuffled_spans(len(stream.ids), 1, network.random_for(0))
            typical = next(self.steps(0, [(1, spans[0])])).step
            self.shards = shards_like(typical, n, network.settings.tied)
        self.epochs_done = 0.0
        self.frames_kept = 0

    def train(self) -> None:
        with one_blas_thread():  # once, since setting the limit is slow
            for epoch in range(self.network.settings.epochs):
                self.train_epoch(epoch)

    def train_epoch(self, epoch: int) -> None:
        """Each worker takes every n-th chunk of the shuffled text."""
        n, monitor = self.batching.workers, self.monitor
        spans = shuffled_spans(len(self.stream.ids), n, self.network.random_for(epoch))
        chunks = list(enumerate(spans, 1))
        kind = Hogwild if self.network.settings.asynchronous else RoundRobinLock
        locks = [kind(n) for _ in self.shards]
        tallies = [Tally() for _ in range(n)]
        workers = [
            partial(self.run_worker, worker, locks, self.steps(epoch, chunks[worker::n]), tally)
            for worker, tally in enumerate(tallies)
        ]
        run_on_threads(workers, n, lambda: monitor.report(self.epochs_done, sum(tallies, Tally())))
        monitor.finish_epoch(sum(tallies, Tally()))
        self.advance_to(epoch + 1)
        monitor.report(epoch + 1)

    def steps(self, epoch: int, chunks: list[tuple[int, np.ndarray]]) -> Iterator[Planned]:
        """A worker's steps. A batch's substeps each draw their own negatives."""
        block = self.batched.input_layer.block
        for done, (number, spans) in enumerate(chunks):
            random = self.network.random_for(epoch, number)
            chunk = make_chunk(self.stream, spans, self.keep, block, random)
            batches = shuffled_batches(chunk, block, self.batching.blocks, random)
            for index, batch in enumerate(batches):
                within = index * self.batching.blocks * block / len(chunk.ids)
                epochs_done = epoch + (done + within) / len(chunks)
                substeps = self.batched.substeps(self.network.settings.rate_at(epochs_done))
                for _ in range(substeps):
                    yield Planned(self.batched.plan(batch, random), epochs_done, 1 / substeps)

    @np.errstate(all="ignore")  # overflow is divergence, which the monitor names
    def run_worker(
        self,
        worker: int,
        locks: list[Lock],
        steps: Iterator[Planned],
        tally: Tally,
        checkpoint: Checkpoint,
    ) -> None:
        """Plan a step, take a turn at the tables, compute; and again."""
        update: Update | None = None
        stride = max(1, self.batching.batches_per_epoch // MEASURED_BATCHES)
        room = room_for(self.batching.workers)
        try:
            for index, (step, epochs_done, share) in enumerate(steps):
                checkpoint()
                gathered = self.take_turn(worker, locks, update, step, epochs_done)
                update = None  # so that its memory serves the next
                rate = share * self.network.settings.rate_at(epochs_done)
                update = step.compute(gathered, rate, room, index % stride == stride // 2)
                del gathered
                tally.pairs += share * step.inputs.pairs
                if update.loss is not None:
                    tally.loss += share * update.loss
                    tally.examples += share * float(step.inputs.examples.totals.sum())
            for shard, lock in zip(self.shards, locks, strict=True):
                with lock.turn(worker):
                    if update:
                        update.apply(self.written, shard)
        finally:
            for lock in locks:
                lock.leave(worker)

    def take_turn(
        self,
        worker: int,
        locks: list[Lock],
        update: Update | None,
        step: BatchedStep,
        epochs_done: float,
    ) -> Gathered:
        """Shard by shard, add the last batch's updates and gather the next batch's rows."""
        gathered = None
        needs_all = worker == 0 and self.frames_by(epochs_done) > self.frames_kept
        with ExitStack() as held:
            for shard, lock in zip(self.shards, locks, strict=True):
                if not needs_all:
                    held.close()
                held.enter_context(lock.turn(worker))
                if update:
                    update.apply(self.written, shard)
                gathered = step.gather(self.tables, shard, gathered)
            if worker == 0:
                self.advance_to(epochs_done)
        assert gathered
        return gathered

    def advance_to(self, epochs_done: float) -> None:
        """Note how far the run is, and keep a frame if one is due."""
        self.epochs_done = epochs_done
        if self.frames_by(epochs_done) > self.frames_kept:
            self.monitor.keep_frame(epochs_done)
            self.frames_kept = self.frames_by(epochs_done)

    def frames_by(self, epochs_done: float) -> int:
        return int(epochs_done * FRAMES / self.network.settings.epochs)
