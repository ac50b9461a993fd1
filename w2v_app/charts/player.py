"""Figures with frames, which the browser plays by itself. Their controls are the page's."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import plotly.graph_objects as go

SECONDS = 7  # for a whole run
SLOWEST_FRAME = 350  # milliseconds
BLANK = " "  # for no label: plotly shows one that was "" a frame too late

Trace = dict[str, Any]


class Reel(NamedTuple):
    """What an animation plays."""

    frames: Sequence[Sequence[Trace]]  # each lists changes to the figure's first traces
    stops: Sequence[str]  # the frames' names on the slider; none if there is no slider
    shown: int
    milliseconds: float
    redraw: bool


class Animation(go.Figure):
    """A figure whose frames stay plain dictionaries: checking hundreds of them takes a second."""

    _reel: Reel
    _paused: int | None = None

    @property
    def reel(self) -> Reel:
        return self._reel

    @property
    def opening(self) -> int:
        """The frame that is on screen at first."""
        return self._reel.shown if self._paused is None else self._paused

    def pause_at(self, frame: int) -> None:
        """Open at this frame, as if the slider had been dragged there."""
        self._paused = frame

    def to_dict(self) -> dict[str, Any]:
        whole = super().to_dict()
        if (at := self._paused) is not None:
            for trace, changes in zip(whole["data"], self._reel.frames[at], strict=False):
                trace.update(changes)
        # A frame's number is part of its data, so that it always tells which one is drawn.
        whole["data"][0]["meta"] = self.opening
        frames = [
            {"name": str(at), "data": [first | {"meta": at}, *others]}
            for at, (first, *others) in enumerate(self._reel.frames)
        ]
        return whole | {"frames": frames}


def playable(
    still: go.Figure,
    frames: Sequence[Sequence[Trace]],
    labels: Sequence[str],
    *,
    shown: int,
    redraw: bool = False,
    prefix: str = "epoch ",
    slowest: int = SLOWEST_FRAME,
) -> go.Figure:
    """Give frames to `still`, which shows frame `shown`. Each lists changes to its first traces.

    Only scatter traces move without `redraw`.
    """
    if len(frames) < 2:
        return still
    each_frame = min(slowest, 1000 * SECONDS // len(frames))
    stops = [prefix + label for label in labels]
    made = still
    made.__class__ = Animation  # a copy would have every property checked again
    made._reel = Reel(frames, stops, shown % len(frames), each_frame, redraw)
    return made


def short(values: np.ndarray, scale: float = 1.0) -> list[Any]:
    """Numbers rounded to about a thousandth of `scale`, which keeps the frames small."""
    return np.round(values, 3 - int(np.floor(np.log10(scale or 1)))).tolist()


TEMPLATE = Path(__file__).with_name("slide.html")


def slide(figure: Animation, title: str, details: str) -> bytes:
    """The page holds plotly itself, the frames, and Play and a slider."""
    from jinja2 import Environment, StrictUndefined
    from markupsafe import Markup
    from plotly.io.json import to_json_plotly
    from plotly.offline import get_plotlyjs

    whole, reel = figure.to_dict(), figure.reel
    # The template has Streamlit's stand-in colors.
    layout = {name: value for name, value in whole["layout"].items() if name != "template"}
    layout["margin"] = {"l": 24, "r": 24, "t": 32, "b": 24}
    stops, frames = reel.stops, reel.frames
    playing = {
        "data": whole["data"],
        "layout": layout,
        "frames": frames,
        "stops": stops or [f"step {step + 1} of {len(frames)}" for step in range(len(frames))],
        "milliseconds": reel.milliseconds,
    }
    template = Environment(autoescape=True, undefined=StrictUndefined).from_string(
        TEMPLATE.read_text("utf-8")
    )
    page = template.render(
        title=title,
        details=details,
        playing=Markup(to_json_plotly(playing)),  # plotly escapes its data for a script
        plotly=Markup(get_plotlyjs()),
    )
    return page.encode(errors="replace")
