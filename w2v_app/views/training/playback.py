"""Playing a run: which words are drawn, and the epoch at which it is paused (the link's "hold")."""

import math
from collections.abc import Callable
from itertools import chain, islice
from typing import NamedTuple

import streamlit as st

from w2v_app.charts.player import Animation
from w2v_app.charts.timeline import Timeline, recorded_words, vectors_at
from w2v_app.session import link
from w2v_app.widgets import animations, controls
from w2v_app.widgets.default_words import content_first
from w2v_core import Model, Vectors
from w2v_core.options import Option

HOLD = "hold"  # in links
MOST_FOLLOWED = 40


def rows_to_follow(model: Model, word: str | None = None) -> list[int]:
    """The rows to draw: all of a small vocabulary, or else `word` and common content words."""
    count, vectors = recorded_words(model), model.vectors
    if count <= MOST_FOLLOWED:
        return list(range(count))
    watched = vectors.find(word) if word else None
    first = [watched] if watched is not None and watched < count else []
    common = islice(content_first(islice(vectors.words, count), vectors.reading), MOST_FOLLOWED)
    return list(dict.fromkeys(chain(first, map(vectors.index.__getitem__, common))))[:MOST_FOLLOWED]


class Position(NamedTuple):
    """Where in a run its player stands."""

    snapshot: int  # of its timeline
    epoch: float | None  # None at its end

    @property
    def when(self) -> str:
        if self.epoch is None:
            return "at the end of the run"
        return f"after epoch {round(self.epoch, 2):g}"

    def vectors(self, model: Model) -> Vectors:
        """In mid-run, a large vocabulary has only its commonest words."""
        return model.vectors if self.epoch is None else vectors_at(model, self.epoch)


END = Position(-1, None)


def play(
    picture: Callable[..., Animation], run: Timeline, name: str, heading: tuple[str, str]
) -> Position:
    """Draw `picture(run, shown=snapshot)` at the link's epoch. A pause puts another there."""
    end = len(run.epochs) - 1

    def epoch_of(snapshot: int) -> float | None:
        return float(f"{run.epochs[snapshot]:.4g}") if snapshot < end else None

    snapshot = animations.chart(
        picture(run, shown=_from_link(run)[0]),
        name,
        heading,
        hold=lambda at: {HOLD: _to_link(epoch_of(at))},
    )
    return Position(snapshot, epoch_of(snapshot))


def epoch_box(run: Timeline, position: Position) -> None:
    """The paused epoch, to type or to step through."""
    (snapshot, epoch), last = _from_link(run), _last_epoch(run)
    if snapshot != position.snapshot:  # a link copied during Play names a frame of its own
        epoch = last if position.epoch is None else position.epoch
    tip = "The chart, the tables, the download and the link are of this epoch."
    bound = controls.bind(HOLD, epoch, _to_link(last), _to_link)
    st.number_input("Hold at epoch", 0.0, last, epoch, 1.0, "%g", width=160, help=tip, **bound)


def _from_link(run: Timeline) -> tuple[int, float]:
    """The snapshot that the link asks for, and the epoch as the link has it."""
    end, last = len(run.epochs) - 1, _last_epoch(run)
    option = Option(default=last, label="Epoch", help="", low=0, high=last)
    epoch = link.read(HOLD, option) if end else last
    return run.snapshot_at(epoch) if epoch < last else end, epoch


def _last_epoch(run: Timeline) -> float:
    return float(math.ceil(run.epochs[-1]))


def _to_link(epoch: float | None) -> str | None:
    return None if epoch is None else f"{epoch:g}"
