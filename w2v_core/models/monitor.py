"""Watches a run: keeps its losses and frames, reports progress, and notices divergence."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from w2v_core.errors import InputError
from w2v_core.models.word2vec import Network
from w2v_core.settings import Tables
from w2v_core.threads import REPORT_SECONDS
from w2v_core.vectors import Vectors

FRAME_WORDS = 300  # the commonest words, whose vectors are kept along the way
CURVE_POINTS = 200
# Multiples of the untrained loss. A run may start badly and recover, but must not end badly.
HOPELESS_LOSS = 1000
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


class Monitor:
    def __init__(
        self,
        network: Network,
        tables: Tables,
        snapshot: Callable[[], Vectors],
        on_progress: OnProgress | None,
    ) -> None:
        self.network, self.tables, self.snapshot = network, tables, snapshot
        self.on_progress = on_progress
        self.started = time.perf_counter()
        self.reported = -math.inf
        self.losses: list[float] = []
        self.curve: list[tuple[float, float]] = []
        self.frames: dict[float, np.ndarray] = {}
        self.finished = self.plotted = Tally()  # over finished epochs; up to the curve's end
        self.keep_frame(0)

    def keep_frame(self, epochs_done: float) -> None:
        self.frames[epochs_done] = self.network.inputs.word_vectors(
            self.tables["input"], FRAME_WORDS
        )

    def frame_tables(self) -> Tables:
        return {
            "frames": np.stack(list(self.frames.values())),
            "frame_epochs": np.array(list(self.frames), dtype=np.float32),
        }

    def finish_epoch(self, tally: Tally) -> None:
        """If subsampling left an epoch no example, the loss stands where it stood."""
        before = self.losses[-1] if self.losses else self.network.objective.untrained_loss
        self.losses.append(tally.loss / tally.examples if tally.examples else before)
        self.finished += tally
        self.check(self.losses[-1], HOPELESS_LOSS)

    def report(self, epochs_done: float, under_way: Tally | None = None) -> None:
        epochs = self.network.settings.epochs
        total = self.finished + (under_way or Tally())
        examples = total.examples - self.plotted.examples
        last_point = self.curve[-1][0] if self.curve else 0
        if examples > 0 and epochs_done - last_point >= epochs / CURVE_POINTS:
            self.curve.append((epochs_done, (total.loss - self.plotted.loss) / examples))
            self.plotted = total
            self.check(self.curve[-1][1], HOPELESS_LOSS)
        now = time.perf_counter()
        if self.on_progress and (now - self.reported >= REPORT_SECONDS or epochs_done == epochs):
            self.reported = now
            progress = Progress(
                fraction=epochs_done / epochs,
                epoch=min(int(epochs_done), epochs - 1),
                seconds=now - self.started,
                curve=tuple(self.curve),
                vectors=self.snapshot,
            )
            self.on_progress(progress)

    def check_result(self) -> None:
        finite = all(np.isfinite(np.vdot(table, table)) for table in self.tables.values())
        self.check(max(self.losses[-1:], default=0) if finite else math.inf, WORST_FINAL_LOSS)

    def check(self, loss: float, allowed: float) -> None:
        if not loss <= allowed * self.network.objective.untrained_loss:
            rate = self.network.settings.learning_rate
            raise InputError(
                f"Training diverged: with a learning rate of {rate:g} the steps overshoot, and the "
                f"loss grows. Lower the learning rate; try {min(rate / 10, 0.1):g}."
            )
