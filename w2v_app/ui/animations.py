"""Showing an animation: a copied link keeps its frame, and a button saves it for slides."""

from pathlib import Path

import plotly.graph_objects as go
import streamlit as st

from w2v_app import links, wording
from w2v_app.charts.player import Animation
from w2v_app.charts.slide import slide
from w2v_app.ui import frame, link, show, words
from w2v_app.ui.sidebar import SUMMARY
from w2v_core.model import Model
from w2v_core.options import Option, Options
from w2v_core.text.corpus import Corpus

SCRIPT = Path(__file__).with_suffix(".js").read_text("utf-8")
TOLD = (*SUMMARY, "learning_rate", "seed")


def chart(figure: go.Figure, name: str, heading: tuple[str, str], also: words.Also = None) -> None:
    """Like `words.chart`. `heading` is the saved file's, from `of_model` or `of_corpus`."""
    if not isinstance(figure, Animation):  # there was only one frame
        words.chart(figure, name, also)
        return
    if figure.reel.stops:
        usual, last = figure.reel.shown, len(figure.reel.frames) - 1
        frame.current().drawn.setdefault("animations", {})[name] = usual
        frames = Option(default=usual, label="Frame", help="", low=0, high=last)
        if (paused := link.read(links.PAUSED + name, frames)) != usual:
            figure.pause_at(paused)
    with st.container(gap=None):
        player(figure, name, also)
        show.download(
            "Download animation",
            f"{name}.html",
            lambda: slide(figure, *heading),
            mime="text/html",
            help="One HTML file that plays offline, for slides.",
        )


def player(
    figure: go.Figure, name: str, also: words.Also = None, *, autoplay: bool = False
) -> None:
    """The chart under its controls, which a keyboard reaches and a saved picture leaves out."""
    with st.container(gap=None):
        if isinstance(figure, Animation):
            reel = figure.reel
            data = {
                "name": name,
                "stops": list(reel.stops),
                "opening": figure.opening,
                "last": len(reel.frames) - 1,
                "milliseconds": reel.milliseconds,
                "redraw": reel.redraw,
                "autoplay": autoplay,
            }
            st.components.v2.component("player", js=SCRIPT, isolate_styles=False)(
                key=f"player-{name}", data=data
            )
        words.chart(figure, name, also)


def of_model(model: Model) -> tuple[str, str]:
    """A run's title, and its settings: the usual few, and any other that is not the default."""
    settings, source = model.settings, model.source
    told = wording.describe(settings, dict.fromkeys([*TOLD, *_unusual(settings)]))
    title = f"{settings.title} on {source.name}"
    return title + ", stopped early" * model.history.stopped, f"{source.tokens:,} words · {told}"


def of_corpus(what: str, corpus: Corpus, settings: Options) -> tuple[str, str]:
    """The heading for an animation that needs no model."""
    more = [name for name in _unusual(settings) if name in ("stop_words", "phrases", "by_distance")]
    told = wording.describe(settings, ["window", "min_count", *more])
    return f"{what}: {corpus.name}", f"{corpus.n_tokens:,} words · {told}"


def _unusual(settings: Options) -> list[str]:
    return [n for n, each in settings.options().items() if getattr(settings, n) != each.default]
