"""The epoch at which a run's animation is held. The link keeps it, and the page follows it."""

import math
from collections.abc import Callable
from itertools import chain, islice
from typing import NamedTuple

import plotly.graph_objects as go
import streamlit as st

from w2v_app.charts.timeline import Timeline, followed_words, vectors_at
from w2v_app.session import link
from w2v_app.widgets import animations, controls
from w2v_app.widgets.default_words import content_first
from w2v_core.model import Model
from w2v_core.options import Option
from w2v_core.vectors import Vectors

NAME = "hold"
MOST_FOLLOWED = 40


class Held(NamedTuple):
    """What is on screen of a run."""

    moment: int  # of its timeline
    epoch: float | None  # None at its end

    @property
    def when(self) -> str:
        if self.epoch is None:
            return "at the end of the run"
        return f"after epoch {round(self.epoch, 2):g}"

    def vectors(self, model: Model) -> Vectors:
        """In mid-run, a large vocabulary has only its commonest words."""
        return model.vectors if self.epoch is None else vectors_at(model, self.epoch)


END = Held(-1, None)


def rows_to_follow(model: Model, word: str | None = None) -> list[int]:
    """All of a small vocabulary. Else `word`, and common words that carry meaning."""
    count, vectors = followed_words(model), model.vectors
    if count <= MOST_FOLLOWED:
        return list(range(count))
    watched = vectors.find(word) if word else None
    first = [watched] if watched is not None and watched < count else []
    common = islice(content_first(islice(vectors.words, count)), MOST_FOLLOWED)
    return list(dict.fromkeys(chain(first, map(vectors.index.__getitem__, common))))[:MOST_FOLLOWED]


def play(picture: Callable[..., go.Figure], run: Timeline, model: Model, name: str) -> Held:
    """Draw `picture(run, shown=moment)` at the held epoch. Pausing it holds another."""
    end = len(run.epochs) - 1

    def epoch_of(moment: int) -> float | None:
        return float(f"{run.epochs[moment]:.4g}") if moment < end else None

    moment = animations.chart(
        picture(run, shown=_linked(run)[0]),
        name,
        animations.of_model(model),
        hold=lambda at: {NAME: _written(epoch_of(at))},
    )
    return Held(moment, epoch_of(moment))


def draw_box(run: Timeline, held: Held) -> None:
    """The held epoch, to type or to step through."""
    (moment, epoch), last = _linked(run), _last(run)
    if moment != held.moment:  # a link copied during Play names a frame of its own
        epoch = last if held.epoch is None else held.epoch
    tip = "The chart, the tables, the download and the link are of this epoch."
    bound = controls.bind(NAME, epoch, _written(last), _written)
    st.number_input("Hold at epoch", 0.0, last, epoch, 1.0, "%g", width=160, help=tip, **bound)


def _linked(run: Timeline) -> tuple[int, float]:
    """The moment that the link asks for, and the epoch as the link has it."""
    end, last = len(run.epochs) - 1, _last(run)
    option = Option(default=last, label="Epoch", help="", low=0, high=last)
    epoch = link.read(NAME, option) if end else last
    return run.moment_at(epoch) if epoch < last else end, epoch


def _last(run: Timeline) -> float:
    return float(math.ceil(run.epochs[-1]))


def _written(epoch: float | None) -> str | None:
    return None if epoch is None else f"{epoch:g}"
