"""Snapshots of some words' vectors through a run: the data behind the figures in epochs.py."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

import numpy as np

from w2v_core import Model, Vectors
from w2v_core.linalg import Plane, fit_plane

MOST_SNAPSHOTS = 101
TREND_EPOCHS = 10


@dataclass(frozen=True, eq=False)
class Timeline:
    """n words at F snapshots. The last snapshot is the model as it ended."""

    words: tuple[str, ...]
    epochs: np.ndarray  # (F,) how many were done at each snapshot
    vectors: np.ndarray  # (F, n, D)
    loss: tuple[float, ...]  # the mean of each finished epoch
    centered: bool = False  # whether `points` are measured from the words' mean, and not from zero

    @cached_property
    def plane(self) -> Plane:
        """One plane for the whole run, fitted to its end, so that only the words move."""
        return fit_plane(self._placed[-1], center=False)

    @cached_property
    def points(self) -> np.ndarray:
        """(F, n, 2)."""
        return self.plane.apply(self._placed)

    @cached_property
    def lengths(self) -> np.ndarray:
        """(F, n)."""
        return np.linalg.norm(self.vectors, axis=2)

    @cached_property
    def cosines(self) -> np.ndarray:
        """(F, n, n), in all D dimensions."""
        unit = self.vectors / np.where(self.lengths > 0, self.lengths, 1)[:, :, None]
        return np.clip(unit @ unit.transpose(0, 2, 1), -1, 1)

    @property
    def loss_is_noisy(self) -> bool:
        """Whether the loss rises in so many epochs that only its trend can be read."""
        return len(self.loss) > TREND_EPOCHS and bool((np.diff(self.loss) > 0).mean() > 0.3)

    @property
    def smoothed_loss(self) -> list[float]:
        """A trailing moving average, over `TREND_EPOCHS`."""
        ends = range(1, len(self.loss) + 1)
        return [fmean(self.loss[max(0, end - TREND_EPOCHS) : end]) for end in ends]

    def seriation(self, n: int) -> list[int]:
        """A greedy order of the first `n` words: each is followed by the most similar one left."""
        order, left = [0], list(range(1, min(n, len(self.words))))
        while left:
            order.append(left.pop(int(self.cosines[-1, order[-1], left].argmax())))
        return order

    def closest_pair(self) -> tuple[str, str, float]:
        """The two words with the highest cosine at the end."""
        first, second = self._pairs
        cosines = self.cosines[-1, first, second]
        best = cosines.argmax()
        return self.words[first[best]], self.words[second[best]], float(cosines[best])

    def mean_cosine(self, snapshot: int = -1) -> float:
        """Over all pairs of the words. 1 means that all point the same way."""
        return float(self.cosines[snapshot][self._pairs].mean())

    def snapshot_at(self, epoch: float) -> int:
        """The snapshot nearest to a number of epochs done."""
        return int(np.abs(self.epochs - epoch).argmin())

    @cached_property
    def _pairs(self) -> tuple[np.ndarray, ...]:
        return np.triu_indices(len(self.words), 1)

    @property
    def _placed(self) -> np.ndarray:
        return self.vectors - self.centered * self.vectors.mean(axis=1, keepdims=True)


def recorded_words(model: Model) -> int:
    """How many of the commonest words the run took snapshots of."""
    frames = model.tables.get("frames")
    return len(model.vectors) if frames is None else frames.shape[1]


def vectors_at(model: Model, epoch: float) -> Vectors:
    """The vectors in mid-run, at the snapshot nearest to `epoch`: only the commonest words'."""
    frame = model.tables["frames"][np.abs(model.tables["frame_epochs"] - epoch).argmin()]
    then = model.vectors.first(len(frame))
    return Vectors(then.words, frame, reading=model.source.reading, start=then.start)


def timeline(model: Model, rows: Sequence[int] | None = None, *, center: bool = False) -> Timeline:
    """Snapshots of some rows' vectors through a run; by default, of all that it recorded.

    A model that kept no frames has one snapshot. `center` takes out the drift that the words share;
    as in `fit_plane`, vectors of 1 or 2 dimensions stay where they are.
    """
    chosen = np.arange(recorded_words(model)) if rows is None else np.asarray(rows)
    end, loss = model.vectors.matrix[chosen], model.history.loss
    vectors, epochs = end[None], np.array([len(loss)])
    if "frames" in model.tables:
        count = len(model.tables["frames"])
        kept = np.linspace(0, count - 1, min(count, MOST_SNAPSHOTS)).round().astype(int)
        vectors = model.tables["frames"][kept[:, None], chosen]
        epochs = model.tables["frame_epochs"][kept]
        vectors[-1] = end  # a stopped run has gone a little past its last frame
    words = tuple(model.vectors.words[row] for row in chosen)
    centered = center and model.vectors.dim > 2
    return Timeline(words, epochs.astype(float), vectors.astype(float), loss, centered)
