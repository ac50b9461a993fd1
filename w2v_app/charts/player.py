"""Figures that the browser plays by itself, with Play, Pause and a slider."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import plotly.graph_objects as go

from w2v_app.charts import style

SECONDS = 7  # for a whole run
SLOWEST_FRAME = 350  # milliseconds
CONTROLS = 100  # pixels under the axes

Trace = dict[str, Any]


class Reel(NamedTuple):
    """What an animation plays."""

    frames: Sequence[Sequence[Trace]]  # each lists changes to the figure's first traces
    labels: Sequence[str]  # of the slider's stops; none if there is no slider
    prefix: str
    shown: int
    milliseconds: float


class Animation(go.Figure):
    """A figure whose frames stay plain dictionaries: checking hundreds of them takes a second."""

    _reel: Reel
    _plain_sliders: Sequence[dict[str, Any]] = ()
    _paused: int | None = None

    @property
    def reel(self) -> Reel:
        return self._reel

    def pause_at(self, frame: int) -> None:
        """Open at this frame, as if the slider had been dragged there."""
        self._paused = frame

    def to_dict(self) -> dict[str, Any]:
        whole = super().to_dict()
        whole["layout"]["sliders"] = list(self._plain_sliders)
        if (at := self._paused) is not None:
            whole["layout"]["sliders"] = [each | {"active": at} for each in self._plain_sliders]
            for trace, changes in zip(whole["data"], self._reel.frames[at], strict=False):
                trace.update(changes)
        frames = [{"name": str(i), "data": list(each)} for i, each in enumerate(self._reel.frames)]
        return whole | {"frames": frames}


def playable(
    still: go.Figure,
    frames: Sequence[Sequence[Trace]],
    labels: Sequence[str],
    *,
    shown: int,
    width: float = 1.0,
    redraw: bool = False,
    prefix: str = "epoch ",
    slowest: int = SLOWEST_FRAME,
) -> go.Figure:
    """Give frames to `still`, which shows frame `shown`. Each lists changes to its first traces.

    The controls take `width` of the figure's. Only scatter traces move without `redraw`.
    """
    if len(frames) < 2:
        return still

    def playing(milliseconds: float) -> dict[str, Any]:
        frame = {"duration": milliseconds, "redraw": redraw}
        return {"frame": frame, "transition": {"duration": 0}, "mode": "immediate"}

    each_frame = min(slowest, 1000 * SECONDS // len(frames))
    pace = playing(each_frame) | {"fromcurrent": True}
    buttons = [
        {"label": "▶ Play", "method": "animate", "args": [None, pace]},
        {"label": "Pause", "method": "animate", "args": [[None], playing(0)]},
    ]
    below = {"x": 0, "y": 0, "xanchor": "left", "yanchor": "top"}
    menu = below | {"type": "buttons", "direction": "right", "showactive": False}
    # A button under the pointer turns white in either theme, so its text cannot follow the theme.
    menu |= {"bgcolor": "#E4E1FA", "borderwidth": 0, "font": {"color": "#3D3499", "size": 14}}
    made = still
    made.__class__ = Animation  # a copy would have every property checked again
    made.layout.updatemenus = [menu | {"buttons": buttons, "pad": {"t": 28}}]
    made.layout.margin.b = CONTROLS
    made._reel = Reel(frames, labels, prefix, shown % len(frames), each_frame)
    steps = [
        {"label": label, "method": "animate", "args": [[str(i)], playing(0)]}
        for i, label in enumerate(labels)
    ]
    font = {"color": style.MUTED, "size": 15}
    slider = below | {
        "steps": steps,
        "active": shown % len(frames),
        "len": width,
        "pad": {"t": 36},
        "currentvalue": {"prefix": prefix, "xanchor": "right", "font": font},
        "font": {"color": "rgba(0, 0, 0, 0)", "size": 1},
        "ticklen": 0,
        "minorticklen": 0,
        "tickwidth": 0,
        "bgcolor": style.ACCENT,
        "activebgcolor": style.ACCENT,
        "borderwidth": 0,
        "transition": {"duration": 0},
    }
    made._plain_sliders = [slider]
    return made


def short(values: np.ndarray, scale: float = 1.0) -> list[Any]:
    """Numbers rounded to about a thousandth of `scale`, which keeps the frames small."""
    return np.round(values, 3 - int(np.floor(np.log10(scale or 1)))).tolist()
