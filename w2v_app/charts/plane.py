"""Words as labeled points in the plane."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from w2v_app.charts import style
from w2v_app.charts.labels import labeled


def words_in_plane(
    words: Sequence[str],
    points: np.ndarray,
    *,
    colors: str | Sequence[str] = style.ACCENT,
    origin: bool = False,
    height: int = 440,
    **layout: Any,
) -> go.Figure:
    """(n, 2) points on equal scales, with the `origin` in view if asked. Earlier words win room."""
    seen = np.vstack([points, [[0, 0]]]) if origin else points
    look = {"zeroline": origin, "zerolinecolor": style.FAINT, "showgrid": False}
    axes, _ = equal_axes(seen, (0.2, 0.12), **look)
    trace = word_trace(words, points, colors=colors)
    return style.figure([trace], height=height, showlegend=False, **axes, **layout)


def equal_axes(
    points: np.ndarray, margins: tuple[float, float], **look: Any
) -> tuple[dict[str, Any], float]:
    """Axes of one scale around (n, 2) points, and their span, of which `margins` are shares."""
    span = float(np.ptp(points, axis=0).max()) or 1.0
    room = span * np.array(margins)
    x, y = np.column_stack([points.min(axis=0) - room, points.max(axis=0) + room]).tolist()
    return {
        "xaxis": look | _at_least(*x),
        "yaxis": look | _at_least(*y) | {"scaleanchor": "x"},
    }, span


def _at_least(low: float, high: float) -> dict[str, Any]:
    """Plotly widens a plain range to fit the chart's shape, and again from that at each resize."""
    ends = {"minallowed": low, "maxallowed": high}
    return {"range": [low, high], "autorange": True, "autorangeoptions": ends}


def word_trace(
    words: Sequence[str], points: np.ndarray, *, colors: str | Sequence[str] = style.ACCENT
) -> go.Scatter:
    """A labeled point for each word, with the word itself as `customdata`."""
    points = np.asarray(points, dtype=float)
    return go.Scatter(
        x=points[:, 0],
        y=points[:, 1],
        **labeled(words),
        textfont={"size": 14},
        marker={"size": 9, "color": colors if isinstance(colors, str) else list(colors)},
        **style.clickable(words),
        hovertext=[style.escape(word) for word in words],
        hoverinfo="text",
        showlegend=False,
    )
