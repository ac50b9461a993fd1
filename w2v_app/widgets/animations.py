"""Showing an animation: a copied link keeps its frame, and a button saves it for slides."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import plotly.graph_objects as go
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from w2v_app import internals, link_format, wording
from w2v_app.charts.player import Animation, slide
from w2v_app.session import frame, link
from w2v_app.sources.recordings import is_recorded
from w2v_app.widgets import show, words
from w2v_app.widgets.sidebar import SUMMARY
from w2v_core import Corpus, Model
from w2v_core.errors import counted
from w2v_core.options import Option, Options

SCRIPT = internals.DRAW_FRAME + internals.script(__file__)
IN_HEADING = (*SUMMARY, "learning_rate", "seed")  # the settings that a saved file always names

Hold = Callable[[int], Mapping[str, Any]]


def chart(
    animation: Animation,
    name: str,
    heading: tuple[str, str] | None,
    also: words.Also = None,
    hold: Hold | None = None,
    *,
    autoplay: bool = False,
) -> int:
    """Like `words.chart`, under Play and a slider. Returns the frame on screen.

    heading  the saved file's, from `of_model` or `of_corpus`; with none there is no download
    hold     for a page that follows the chart: the link's values for the frame where it is paused
    """
    names = [name, *(f"{name}-{place + 2}" for place in range(len(animation.beside)))]
    if len(animation.frames) < 2:
        _draw([panel.still for panel in animation.panels], names, also)
        return 0
    key, last = f"player-{name}", len(animation.frames) - 1
    frame.current().animations[name] = animation.shown
    frames = Option(default=animation.shown, label="Frame", help="", low=0, high=last)
    opening = link.read(link_format.PAUSED + name, frames)

    def paused() -> None:
        if hold and (at := show.reported(key, "paused")) in range(last + 1):
            link.update(**hold(at))

    data = {
        "charts": [[n, panel.redraw] for n, panel in zip(names, animation.panels, strict=True)],
        "stops": list(animation.stops),
        "opening": opening,
        "last": last,
        "milliseconds": animation.milliseconds,
        "autoplay": autoplay and opening == animation.shown,
        "followed": hold is not None,
    }
    with st.container(gap=None):
        with st.container(horizontal=True, vertical_alignment="center", key=f"playing-{name}"):
            st.components.v2.component("player", js=SCRIPT, isolate_styles=False)(
                key=key, data=data, on_paused_change=paused
            )
            if heading:
                show.download(
                    "Download animation",
                    f"{name}.html",
                    lambda: slide(animation, *heading),
                    mime="text/html",
                    help="One HTML file that plays offline, for slides.",
                )
        _draw(
            [panel.paused_at(opening) for panel in animation.panels], names, also, animation.stops
        )
    return opening


def _draw(
    figures: Sequence[go.Figure], names: Sequence[str], also: words.Also, stops: Sequence[str] = ()
) -> None:
    places = st.columns(len(figures)) if len(figures) > 1 else [st.container()]
    for place, figure, name in zip(places, figures, names, strict=True):
        with place:
            words.chart(figure, name, also, stops)


def following(name: str, **look: Any) -> DeltaGenerator:
    """A container for what follows the paused frame. It fades during Play, when it lags behind."""
    return st.container(key=f"following-{name}", **look)


def of_model(model: Model) -> tuple[str, str]:
    """A run's title, and its settings: the usual few, and any other that is not the default."""
    settings, source = model.settings, model.source
    told = wording.describe(settings, dict.fromkeys([*IN_HEADING, *_unusual(settings)]))
    title = f"{settings.title} on {source.name}"
    return (
        title + ", stopped early" * model.history.stopped + ", recorded" * is_recorded(model),
        f"{counted(source.tokens, 'word')} · {told}",
    )


def of_corpus(what: str, corpus: Corpus, settings: Options) -> tuple[str, str]:
    """The heading for an animation that needs no model."""
    more = [name for name in _unusual(settings) if name in ("stop_words", "phrases", "by_distance")]
    told = wording.describe(settings, ["window", "min_count", *more])
    return f"{what}: {corpus.name}", f"{counted(corpus.n_tokens, 'word')} · {told}"


def _unusual(settings: Options) -> list[str]:
    return [n for n, each in settings.options().items() if getattr(settings, n) != each.default]
