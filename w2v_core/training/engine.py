"""The batched trainer: lanes, each a thread, work through an epoch's pieces of text."""

import threading
from collections.abc import Iterator
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait

import numpy as np

from w2v_core.cores import one_blas_thread
from w2v_core.text.sampling import keep_probability
from w2v_core.text.vocabulary import Stream
from w2v_core.training.batched_step import BatchedStep, Update
from w2v_core.training.batches import make_piece, shuffled_batches, shuffled_spans
from w2v_core.training.monitor import REPORT_SECONDS, Monitor, Tally
from w2v_core.training.network import Network
from w2v_core.training.pace import choose_pace
from w2v_core.training.settings import Tables
from w2v_core.training.turns import NoTurns, Turns

FRAMES = 20  # kept over a run
MEASURED_BATCHES = 50  # at least this many in an epoch, evenly spread, have their loss measured


class Engine:
    def __init__(
        self, network: Network, stream: Stream, tables: Tables, monitor: Monitor, one_thread: bool
    ) -> None:
        self.network, self.stream, self.tables, self.monitor = network, stream, tables, monitor
        counts = stream.vocabulary.counts
        self.keep = keep_probability(counts, network.settings.subsample).astype(np.float32)
        self.pace = choose_pace(network, counts * self.keep, one_thread)
        self.halted = threading.Event()
        self.reporting = threading.Lock()  # the lanes stand still for as long as a report takes
        self.epochs_done = 0.0
        self.next_frame = 1

    def train(self) -> None:
        """The lanes work; this thread reports, so that Ctrl-C and `Stop` are heard at once."""
        # The products are small: the lanes use the cores better than BLAS's own threads would.
        with one_blas_thread(), ThreadPoolExecutor(self.pace.lanes, "lane") as pool:
            try:
                for epoch in range(self.network.settings.epochs):
                    self.train_epoch(pool, epoch)
            finally:
                self.halted.set()

    def train_epoch(self, pool: ThreadPoolExecutor, epoch: int) -> None:
        n_lanes, settings = self.pace.lanes, self.network.settings
        spans = shuffled_spans(len(self.stream.ids), n_lanes, self.network.random_for(epoch))
        pieces = list(enumerate(spans, 1))
        turns = NoTurns() if settings.asynchronous else Turns(n_lanes)
        tallies = [Tally() for _ in range(n_lanes)]
        lanes = [
            pool.submit(self.run_lane, lane, turns, self.steps(epoch, pieces[lane::n_lanes]), tally)
            for lane, tally in enumerate(tallies)
        ]
        while True:
            finished, running = wait(lanes, REPORT_SECONDS, FIRST_EXCEPTION)
            for lane in finished:
                lane.result()
            if not running:
                break
            with self.reporting:
                self.monitor.report(self.epochs_done, sum(tallies, Tally()))
        self.monitor.finish_epoch(sum(tallies, Tally()))
        self.reach(epoch + 1)
        self.monitor.report(epoch + 1)

    def steps(
        self, epoch: int, pieces: list[tuple[int, np.ndarray]]
    ) -> Iterator[tuple[float, BatchedStep]]:
        """A lane's steps, each with how many epochs are done when it is taken."""
        block = self.network.inputs.block
        for done, (number, spans) in enumerate(pieces):
            random = self.network.random_for(epoch, number)
            piece = make_piece(self.stream, spans, self.keep, block, random)
            for index, batch in enumerate(shuffled_batches(piece, block, self.pace.blocks, random)):
                within = index * self.pace.blocks * block / len(piece.ids)
                step = BatchedStep.plan(self.network, batch, random)
                yield epoch + (done + within) / len(pieces), step

    def run_lane(
        self,
        lane: int,
        turns: Turns | NoTurns,
        steps: Iterator[tuple[float, BatchedStep]],
        tally: Tally,
    ) -> None:
        """In its turn, a lane adds its last batch's moves and gathers the next batch's rows."""
        update: Update | None = None
        stride = max(1, self.pace.batches_an_epoch // MEASURED_BATCHES)
        try:
            for index, (epochs_done, step) in enumerate(steps):
                with self.reporting:
                    if self.halted.is_set():
                        break
                with turns.take(lane), np.errstate(all="ignore"):
                    if update:
                        update.apply(self.tables)
                        update = None
                    if lane == 0:
                        self.reach(epochs_done)
                    gathered = step.gather(self.tables)
                rate = self.network.settings.rate_at(epochs_done)
                with np.errstate(all="ignore"):  # overflow is divergence, which the monitor names
                    update = step.compute(
                        gathered, rate, 1 / self.pace.lanes, index % stride == stride // 2
                    )
                del gathered
                tally.pairs += step.inputs.pairs
                if update.loss is not None:
                    tally.loss += update.loss
                    tally.guesses += float(step.inputs.guesses.totals.sum())
        finally:
            with turns.take(lane, last=True), np.errstate(all="ignore"):
                if update:
                    update.apply(self.tables)

    def reach(self, epochs_done: float) -> None:
        self.epochs_done = epochs_done
        frame = int(epochs_done * FRAMES / self.network.settings.epochs)
        if frame >= self.next_frame:
            self.monitor.keep_frame(epochs_done)
            self.next_frame = frame + 1
