"""Animations: a figure and its frames, which the browser plays with no help from the server.

widgets/animations.py puts one on a page, and `slide` saves one as an HTML file.
"""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import plotly.graph_objects as go
from plotly.io.json import to_json_plotly

from w2v_app.charts import labels

SECONDS = 7  # for a whole run
SLOWEST_FRAME = 350  # milliseconds
BLANK = " "  # for no label: plotly shows one that was "" a frame too late

Trace = dict[str, Any]


class Animation(NamedTuple):
    """The frames are plain dictionaries: plotly takes a second to check hundreds of its own."""

    still: go.Figure
    frames: Sequence[Sequence[Trace]]  # each lists changes to the figure's first traces
    stops: Sequence[str]  # the frames' names on the slider; none if there is no slider
    shown: int  # the frame that `still` was drawn at
    milliseconds: float  # of one frame
    redraw: bool
    beside: Sequence["Animation"] = ()  # which its player drives too; see `together`

    @property
    def panels(self) -> list["Animation"]:
        return [self, *self.beside]

    def paused_at(self, frame: int) -> go.Figure:
        """Make `still` ready for widgets/animations.js, and return it.

        The layout's `meta` carries the frames, and the first trace's tells which one is drawn.
        """
        if frame != self.shown:
            for trace, changes in zip(self.still.data, self.frames[frame], strict=False):
                trace.update(changes, overwrite=True)
        self.still.data[0].meta = frame
        # As text, which is quick to copy.
        self.still.layout.meta = json.dumps(self.frames, separators=(",", ":"), allow_nan=False)
        return self.still


def playable(
    still: go.Figure,
    frames: Sequence[Sequence[Trace]],
    names: Sequence[str],
    *,
    shown: int,
    redraw: bool = False,
    prefix: str = "epoch ",
    slowest: int = SLOWEST_FRAME,
) -> Animation:
    """Give frames to `still`, which shows frame `shown`. Only scatters move without `redraw`."""
    count, stops = max(1, len(frames)), [prefix + name for name in names]
    milliseconds = min(slowest, 1000 * SECONDS // count)
    return Animation(still, frames, stops, shown % count, milliseconds, redraw)


def together(first: Animation, *others: Animation) -> Animation:
    """Animations with the same stops, side by side under one player. A phone stacks them."""
    return first._replace(beside=others)


def short(values: np.ndarray, scale: float = 1.0) -> list[Any]:
    """Numbers rounded to about a thousandth of `scale`, which keeps the frames small."""
    return np.round(values, 3 - int(np.floor(np.log10(scale or 1)))).tolist()


def slide(animation: Animation, title: str, details: str) -> bytes:
    """One HTML file that plays offline: plotly itself, the frames, Play and a slider."""
    from jinja2 import Environment, StrictUndefined
    from markupsafe import Markup
    from plotly.offline import get_plotlyjs

    stops, count = animation.stops, len(animation.frames)
    playing = {
        "panels": [_saved(panel) for panel in animation.panels],
        "stops": stops or [f"step {step + 1} of {count}" for step in range(count)],
        "milliseconds": animation.milliseconds,
    }
    template = Environment(autoescape=True, undefined=StrictUndefined).from_string(
        Path(__file__).with_name("slide.html").read_text("utf-8")
    )
    page = template.render(
        title=title,
        details=details,
        panels=len(animation.panels),
        playing=Markup(to_json_plotly(playing)),  # plotly escapes its data for a script
        plotly=Markup(get_plotlyjs()),
        labels=Markup(labels.SCRIPT),
    )
    return page.encode(errors="replace")


def _saved(panel: Animation) -> dict[str, Any]:
    whole = panel.still.to_dict()
    left_out = ("template", "meta")  # Streamlit's stand-in colors, and a copy of the frames
    layout = {name: value for name, value in whole["layout"].items() if name not in left_out}
    return {"data": whole["data"], "layout": layout, "frames": panel.frames}
