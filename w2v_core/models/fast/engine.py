"""The batched trainer: the size of a batch, and the worker threads that go through an epoch."""

import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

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
from w2v_core.models.fast.step import BatchedInputs, BatchedObjective, BatchedStep, Update
from w2v_core.models.monitor import LossMonitor, Tally
from w2v_core.models.word2vec import Network, Predictive
from w2v_core.settings import Tables
from w2v_core.text.sampling import keep_probability
from w2v_core.text.vocabulary import Stream
from w2v_core.threads import Checkpoint, one_blas_thread, run_on_threads, usable_cores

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
        return BatchedStep(self.objective, self.input_layer.examples_per_center, inputs, outputs)


@dataclass(frozen=True)
class Batching:
    workers: int
    blocks: int  # in a batch
    batches_per_epoch: int


def choose_batching(network: BatchedNetwork, kept_counts: np.ndarray, one_thread: bool) -> Batching:
    """The batch size and the number of workers: as much as the text can take.

    `kept_counts` is how often each word is expected in an epoch, after subsampling.
    """
    settings, block = network.settings, network.input_layer.block
    n_tokens = float(kept_counts.sum())
    shares = kept_counts / n_tokens
    share = shares[np.searchsorted(shares.cumsum(), SLOWED_SHARE)]
    load_per_token = settings.learning_rate * network.input_layer.examples_per_center * share
    in_flight = min(
        network.objective.input_limit / load_per_token,
        n_tokens * settings.epochs / FEWEST_BATCHES,
    )
    most_workers = usable_cores() if settings.asynchronous else REPRODUCIBLE_WORKERS
    workers = 1 if one_thread else int(np.clip(in_flight // SMALLEST_SHARED_BATCH, 1, most_workers))
    tokens = min(in_flight / workers, network.objective.largest_batch)
    per_round = blocks_per_round(block)
    blocks = per_round * max(1, int(tokens / block / per_round))
    return Batching(workers, blocks, int(n_tokens / (blocks * block)))


class RoundRobinLock:
    """Workers compute at once but touch the tables in a fixed order, so every run is alike."""

    def __init__(self, n_workers: int) -> None:
        self.order = deque(range(n_workers))
        self.gates = [threading.Semaphore(worker == 0) for worker in range(n_workers)]

    @contextmanager
    def turn(self, worker: int, *, last: bool = False) -> Iterator[None]:
        """Wait for this worker's turn. Each must end with a `last` one, or the rest would wait."""
        self.gates[worker].acquire()
        try:
            yield
        finally:
            self.order.popleft()
            if not last:
                self.order.append(worker)
            if self.order:
                self.gates[self.order[0]].release()


class Hogwild:
    """Lock-free SGD, as in word2vec's own program: no worker waits.

    Now and then one overwrites another's update, but too seldom to matter, as updates are sparse.
    Niu et al. (2011), Hogwild!: A Lock-Free Approach to Parallelizing Stochastic Gradient Descent.
    """

    @contextmanager
    def turn(self, worker: int, *, last: bool = False) -> Iterator[None]:
        yield


class Engine:
    """Trains the tables in place, on as many worker threads as the text can take."""

    def __init__(
        self,
        network: Network,
        stream: Stream,
        tables: Tables,
        monitor: LossMonitor,
        one_thread: bool,
        written: Tables | None = None,  # where the updates go, if not into the tables that are read
    ) -> None:
        self.written = written or tables
        self.network, self.stream, self.tables, self.monitor = network, stream, tables, monitor
        counts = stream.vocabulary.counts
        self.keep = keep_probability(counts, network.settings.subsample).astype(np.float32)
        self.batched = BatchedNetwork.of(network)
        self.batching = choose_batching(self.batched, counts * self.keep, one_thread)
        self.epochs_done = 0.0
        self.next_frame = 1

    def train(self) -> None:
        with one_blas_thread():  # once, since setting the limit is slow
            for epoch in range(self.network.settings.epochs):
                self.train_epoch(epoch)

    def train_epoch(self, epoch: int) -> None:
        """Each worker takes every n-th chunk of the shuffled text."""
        n, monitor = self.batching.workers, self.monitor
        spans = shuffled_spans(len(self.stream.ids), n, self.network.random_for(epoch))
        chunks = list(enumerate(spans, 1))
        lock = Hogwild() if self.network.settings.asynchronous else RoundRobinLock(n)
        tallies = [Tally() for _ in range(n)]
        workers = [
            partial(self.run_worker, worker, lock, self.steps(epoch, chunks[worker::n]), tally)
            for worker, tally in enumerate(tallies)
        ]
        run_on_threads(workers, n, lambda: monitor.report(self.epochs_done, sum(tallies, Tally())))
        monitor.finish_epoch(sum(tallies, Tally()))
        self.advance_to(epoch + 1)
        monitor.report(epoch + 1)

    def steps(
        self, epoch: int, chunks: list[tuple[int, np.ndarray]]
    ) -> Iterator[tuple[float, BatchedStep]]:
        """A worker's steps, each with how many epochs are done when it is taken."""
        block = self.batched.input_layer.block
        for done, (number, spans) in enumerate(chunks):
            random = self.network.random_for(epoch, number)
            chunk = make_chunk(self.stream, spans, self.keep, block, random)
            batches = shuffled_batches(chunk, block, self.batching.blocks, random)
            for index, batch in enumerate(batches):
                within = index * self.batching.blocks * block / len(chunk.ids)
                yield epoch + (done + within) / len(chunks), self.batched.plan(batch, random)

    def run_worker(
        self,
        worker: int,
        lock: RoundRobinLock | Hogwild,
        steps: Iterator[tuple[float, BatchedStep]],
        tally: Tally,
        checkpoint: Checkpoint,
    ) -> None:
        """In its turn, a worker adds its last batch's updates and gathers the next batch's rows."""
        update: Update | None = None
        stride = max(1, self.batching.batches_per_epoch // MEASURED_BATCHES)
        room = 1 / self.batching.workers
        try:
            for index, (epochs_done, step) in enumerate(steps):
                checkpoint()
                with lock.turn(worker), np.errstate(all="ignore"):
                    if update:
                        update.apply(self.written)
                        update = None
                    if worker == 0:
                        self.advance_to(epochs_done)
                    gathered = step.gather(self.tables)
                rate = self.network.settings.rate_at(epochs_done)
                with np.errstate(all="ignore"):  # overflow is divergence, which the monitor names
                    update = step.compute(gathered, rate, room, index % stride == stride // 2)
                del gathered
                tally.pairs += step.inputs.pairs
                if update.loss is not None:
                    tally.loss += update.loss
                    tally.examples += float(step.inputs.examples.totals.sum())
        finally:
            with lock.turn(worker, last=True), np.errstate(all="ignore"):
                if update:
                    update.apply(self.written)

    def advance_to(self, epochs_done: float) -> None:
        """Note how far the run is, and keep a frame if one is due."""
        self.epochs_done = epochs_done
        frame = int(epochs_done * FRAMES / self.network.settings.epochs)
        if frame >= self.next_frame:
            self.monitor.keep_frame(epochs_done)
            self.next_frame = frame + 1
