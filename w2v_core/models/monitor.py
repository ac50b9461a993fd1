"""Watches a run: keeps its losses and frames, reports progress, and notices divergence."""

import math
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from w2v_core.errors import InputError
from w2v_core.model import History, Model, Source, vectors_of
from w2v_core.models.word2vec import Network
from w2v_core.settings import Settings, Tables
from w2v_core.text.vocabulary import Stream
from w2v_core.threads import REPORT_SECONDS
from w2v_core.vectors import Vectors

FRAME_WORDS = 300  # the commonest words, whose vectors are kept along the way
CURVE_POINTS = 200
# Multiples of the untrained loss. A run may start badly and recover, but must not end badly.
DIVERGED_LOSS = 1000
WORST_FINAL_LOSS = 2


@dataclass(frozen=True, kw_only=True)
class Progress:
    """What a progress callback is told. It may raise `Stop` to end the run."""

    fraction: float  # of the whole run, 0 to 1
    epoch: int  # the one under way, from 0
    seconds: float
    curve: tuple[tuple[float, float], ...]  # (epochs done, mean loss since the point before)
    vectors: Callable[[], Vectors]  # a copy of the vectors as they are when it is called


OnProgress = Callable[[Progress], object]


class Monitor(ABC):
    """The record of a run under way, of any model."""

    def __init__(
        self, stream: Stream, settings: Settings, source: Source, on_progress: OnProgress | None
    ) -> None:
        self.vocabulary, self.settings, self.source = stream.vocabulary, settings, source
        self.on_progress = on_progress
        self.started, self.sent = time.perf_counter(), -math.inf
        self.pairs = 0.0
        self.losses: list[float] = []  # the mean of each finished epoch
        self.curve: list[tuple[float, float]] = []
        self.frames: dict[float, np.ndarray] = {}  # epochs done → (FRAME_WORDS, D)

    @abstractmethod
    def snapshot(self) -> Vectors:
        """A copy of the vectors as they are now."""

    def send(self, fraction: float, epoch: int) -> None:
        """Call `on_progress`, at most every REPORT_SECONDS, and at the end."""
        now = time.perf_counter()
        if self.on_progress and (now - self.sent >= REPORT_SECONDS or fraction == 1):
            self.sent = now
            progress = Progress(
                fraction=fraction,
                epoch=epoch,
                seconds=now - self.started,
                curve=tuple(self.curve),
                vectors=self.snapshot,
            )
            self.on_progress(progress)

    def model_of(self, tables: Tables, trainer: str, stopped: bool) -> Model:
        """These tables, with the frames and the history of the run so far."""
        if self.frames:
            tables = tables | {
                "frames": np.stack(list(self.frames.values())),
                "frame_epochs": np.array(list(self.frames), dtype=np.float32),
            }
        history = History(
            trainer=trainer,
            loss=tuple(self.losses),
            pairs=round(self.pairs),
            seconds=time.perf_counter() - self.started,
            stopped=stopped,
        )
        return Model(self.settings, self.vocabulary, tables, history, self.source)


@dataclass
class Tally:
    """Running totals, in Python's 64-bit floats: a float32 total would stop growing."""

    loss: float = 0.0
    examples: float = 0.0  # those whose loss was measured
    pairs: float = 0.0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.loss + other.loss, self.examples + other.examples, self.pairs + other.pairs
        )


class LossMonitor(Monitor):
    """word2vec's monitor: it draws the loss curve within epochs too, and notices divergence."""

    def __init__(
        self,
        stream: Stream,
        network: Network,
        tables: Tables,
        source: Source,
        on_progress: OnProgress | None,
    ) -> None:
        super().__init__(stream, network.settings, source, on_progress)
        self.network, self.tables = network, tables
        self.untrained_loss = network.objective.untrained_loss
        self.finished = self.plotted = Tally()  # over finished epochs; up to the curve's end
        self.keep_frame(0)

    def snapshot(self) -> Vectors:
        with np.errstate(all="ignore"):
            matrix = self.network.input_layer.word_vectors(
                self.tables["input"], len(self.vocabulary)
            )
        np.nan_to_num(matrix, copy=False, posinf=0, neginf=0)
        return vectors_of(matrix, self.vocabulary, self.settings, self.source)

    def keep_frame(self, epochs_done: float) -> None:
        table = self.tables["input"]
        self.frames[epochs_done] = self.network.input_layer.word_vectors(table, FRAME_WORDS)

    def finish_epoch(self, tally: Tally) -> None:
        """If subsampling left an epoch no example, the loss stands where it stood."""
        before = self.losses[-1] if self.losses else self.untrained_loss
        self.losses.append(tally.loss / tally.examples if tally.examples else before)
        self.finished += tally
        self.pairs += tally.pairs
        self.check(self.losses[-1], DIVERGED_LOSS)

    def report(self, epochs_done: float, under_way: Tally | None = None) -> None:
        """Extend the loss curve if a point is due, and send the progress."""
        epochs = self.network.settings.epochs
        total = self.finished + (under_way or Tally())
        examples = total.examples - self.plotted.examples
        last_point = self.curve[-1][0] if self.curve else 0
        if examples > 0 and epochs_done - last_point >= epochs / CURVE_POINTS:
            self.curve.append((epochs_done, (total.loss - self.plotted.loss) / examples))
            self.plotted = total
            self.check(self.curve[-1][1], DIVERGED_LOSS)
        self.send(epochs_done / epochs, min(int(epochs_done), epochs - 1))

    def check_result(self) -> None:
        """At the end: the tables must be finite, and the loss not much worse than untrained."""
        finite = all(np.isfinite(np.vdot(table, table)) for table in self.tables.values())
        self.check(max(self.losses[-1:], default=0) if finite else math.inf, WORST_FINAL_LOSS)

    def check_learned(self) -> None:
        if not self.pairs:
            raise InputError(
                "Subsampling left no two words side by side, so nothing was learned. Raise the "
                "subsampling t, or set it to 0."
            )

    def check(self, loss: float, allowed: float) -> None:
        if not loss <= allowed * self.untrained_loss:
            rate = self.network.settings.learning_rate
            raise InputError(
                f"Training diverged: with a learning rate of {rate:g} the steps overshoot, and the "
                f"loss grows. Lower the learning rate; try {min(rate / 10, 0.1):g}."
            )
