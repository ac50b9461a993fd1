"""The batched trainer: the worker threads that go through an epoch."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from itertools import repeat
from typing import NamedTuple

import numpy as np

from w2v_core.models.fast.batches import make_chunk, shuffled_batches, shuffled_spans
from w2v_core.models.fast.planning import BatchedNetwork, choose_batching, room_for
from w2v_core.models.fast.step import BatchedStep, Pair, Part
from w2v_core.models.fast.turns import Hogwild, Lock, RoundRobinLock, Shards
from w2v_core.models.monitor import LossMonitor, Tally
from w2v_core.models.word2vec import Network
from w2v_core.settings import Tables
from w2v_core.text.sampling import keep_probability
from w2v_core.text.vocabulary import Stream
from w2v_core.threads import Checkpoint, one_blas_thread, run_on_threads

FRAMES = 20  # kept over a run
MEASURED_BATCHES = 50  # at least this many in an epoch, evenly spread, have their loss measured
# Once glibc has seen a block this large freed, it keeps freed memory and does not hand it back to
# the system after each batch, only to fault it in again for the next.
LARGE_BLOCK = 30 << 20
LARGE_BATCH = 512  # tokens; a run of smaller batches does without that block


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
        spans = shuffled_spans(len(stream.ids), 1, network.random_for(0))
        typical = next(self.steps(0, [(1, spans[0])], len(spans))).step
        self.shards = Shards(typical, self.batching.workers, network.settings.tied)
        self.epochs_done = 0.0
        self.frames_kept = 0
        if self.batching.blocks * self.batched.input_layer.block >= LARGE_BATCH:
            np.empty(LARGE_BLOCK, np.uint8)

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
        locks = [kind(n) for _ in range(self.shards.n)]
        tallies = [Tally() for _ in range(n)]
        workers = [
            partial(
                self.run_worker,
                worker,
                locks,
                self.steps(epoch, chunks[worker::n], len(chunks)),
                tally,
            )
            for worker, tally in enumerate(tallies)
        ]
        run_on_threads(workers, n, lambda: monitor.report(self.epochs_done, sum(tallies, Tally())))
        monitor.finish_epoch(sum(tallies, Tally()))
        self.advance_to(epoch + 1)
        monitor.report(epoch + 1)

    def steps(
        self, epoch: int, chunks: list[tuple[int, np.ndarray]], among: int
    ) -> Iterator[Planned]:
        """A worker's steps. A batch's substeps each draw their own negatives.

        All `among` chunks of the epoch have as many batches, so the workers plan at the same time.
        """
        block, room = self.batched.input_layer.block, room_for(self.batching.workers)
        n_batches = math.ceil(self.batching.batches_per_epoch / among)
        together = self.batching.batches_per_plan
        for done, (number, spans) in enumerate(chunks):
            random = self.network.random_for(epoch, number)
            chunk = make_chunk(self.stream, spans, self.keep, block, random)
            tokens = done * len(chunk.ids)  # as if every chunk were as long as this
            for batches in shuffled_batches(chunk, block, n_batches, together, random):
                times = epoch + (tokens + batches.starts[:-1]) / (len(chunks) * len(chunk.ids))
                tokens += batches.starts[-1]
                rate = self.network.settings.rate_at(float(times.mean()))
                substeps = self.batched.substeps(rate)
                for when in times.repeat(substeps).reshape(substeps, -1).tolist():
                    steps = self.batched.plan(batches, rate / substeps, room, random)
                    yield from map(Planned, steps, when, repeat(1 / substeps))

    @np.errstate(all="ignore")  # overflow is divergence, which the monitor names
    def run_worker(
        self,
        worker: int,
        locks: list[Lock],
        steps: Iterator[Planned],
        tally: Tally,
        checkpoint: Checkpoint,
    ) -> None:
        """Take a turn at the tables, compute; and again. Every few steps, plan the next few."""
        due: list[Callable[[], None]] = []  # the last update, shard by shard
        stride = max(1, int(self.batching.batches_per_epoch / MEASURED_BATCHES))
        try:
            for index, (step, epochs_done, share) in enumerate(steps):
                checkpoint()
                parts = self.shards.parts(step)
                gathered = self.take_turn(worker, locks, due, step, parts, epochs_done)
                update = step.compute(gathered, index % stride == stride // 2)
                due = [partial(update.apply, self.written, part) for part in parts]
                tally.pairs += share * step.pairs
                if update.loss is not None:
                    tally.loss += share * update.loss
                    tally.examples += share * step.examples
                del gathered, update  # so that their memory serves the next step
            for lock, add in zip(locks, due, strict=False):
                lock.wait(worker)
                add()
                lock.pass_on()
        finally:
            for lock in locks:
                lock.leave(worker)

    def take_turn(
        self,
        worker: int,
        locks: list[Lock],
        due: list[Callable[[], None]],
        step: BatchedStep,
        parts: list[Part],
        epochs_done: float,
    ) -> Pair:
        """Shard by shard, add the last batch's updates and gather the next batch's rows."""
        gathered = step.empty_rows(self.network.settings.dim)
        needs_all = worker == 0 and self.frames_by(epochs_done) > self.frames_kept
        for lock, part in zip(locks, parts, strict=True):
            lock.wait(worker)
            if due:
                due.pop(0)()
            step.gather(self.tables, gathered, part)
            if not needs_all:
                lock.pass_on()
        if worker == 0:
            self.advance_to(epochs_done)
        for lock in locks if needs_all else ():
            lock.pass_on()
        return gathered

    def advance_to(self, epochs_done: float) -> None:
        """Note how far the run is, and keep a frame if one is due."""
        self.epochs_done = epochs_done
        if self.frames_by(epochs_done) > self.frames_kept:
            self.monitor.keep_frame(epochs_done)
            self.frames_kept = self.frames_by(epochs_done)

    def frames_by(self, epochs_done: float) -> int:
        return int(epochs_done * FRAMES / self.network.settings.epochs)
