"""A map of words, flat or in three dimensions."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from w2v_app.charts import style
from w2v_app.charts.plane import equal_axes, word_trace
from w2v_core.explore.word_map import WordMap

MOST_LABELS_3D = 30
LABEL_GAP_3D = (100, 30)  # pixels: across, and up
ZOOM_3D = 1.65  # the longest side, where the picture is 2 high
EYE = {"x": 1.0, "y": 1.0, "z": 1.0}
SCREEN = np.array([[-1, 1, 0] / np.sqrt(2), [-1, -1, 2] / np.sqrt(6)])  # right and up, from there


def map_chart(
    drawn: WordMap, focus: str | None = None, *, height: int = 620, pixels: float = 500
) -> go.Figure:
    """Colored by cluster, with lines from the word in focus to its true neighbors.

    The focus wins room, then the earlier words. In 3-D, labels are spaced for `pixels` across.
    """
    order = sorted(range(len(drawn.words)), key=lambda place: drawn.words[place] != focus)
    words, points = [drawn.words[place] for place in order], drawn.points[order]
    colors = [style.SERIES[cluster % len(style.SERIES)] for cluster in drawn.clusters[order]]
    span = float(np.ptp(points, axis=0).max()) or 1.0
    is_flat = points.shape[1] == 2
    if is_flat:
        dots = word_trace(words, points, colors=colors)
        dots.marker.size = 9 if len(words) <= 100 else 6
    else:
        dots = _dots_3d(words, points, colors, pixels / span)
    traces = [dots]
    if words[0] == focus:
        ends = drawn.points[drawn.nearest[order[0]]]
        path = np.vstack([part for end in ends for part in (points[0], end, end * np.nan)])
        line = {"color": style.tint(style.MUTED, 0.55), "width": 1}
        if not is_flat:  # WebGL all but loses a translucent line
            line = {"color": style.MUTED, "width": 2}
        kind = go.Scatter if is_flat else go.Scatter3d
        traces.insert(0, kind(**_xyz(path), mode="lines", line=line, hoverinfo="skip"))
        dots.update(text=[f"<b>{dots.text[0] or style.escape(focus)}</b>", *dots.text[1:]])
    layout: dict[str, Any] = {"height": height, "showlegend": False}
    if is_flat:
        axes, _ = equal_axes(points, (0.12, 0.07), visible=False)
        return style.figure(traces, dragmode="pan", **axes, **layout)
    wall = {"title": "", "showticklabels": False, "showbackground": False, "showspikes": False}
    wall |= {"showgrid": False, "zeroline": False}
    scene = {"xaxis": wall, "yaxis": wall, "zaxis": wall}
    sides = ZOOM_3D * np.maximum(np.ptp(points, axis=0) / span, 0.01)
    scene["aspectratio"] = dict(zip("xyz", sides.tolist(), strict=True))
    # No perspective, so that labels stand where `_dots_3d` reckons.
    scene["camera"] = {"eye": EYE, "projection": {"type": "orthographic"}}
    return style.figure(traces, dragmode="turntable", scene=scene, **layout)


def _dots_3d(words: list[str], points: np.ndarray, colors: list[str], zoom: float) -> go.Scatter3d:
    """Only words that stand well apart in the opening view get a label."""
    named: list[int] = []
    seen = points @ SCREEN.T * zoom
    for place, point in enumerate(seen):
        apart = (np.abs(seen[named] - point) > LABEL_GAP_3D).any(axis=1).all()
        if apart and len(named) < MOST_LABELS_3D:
            named.append(place)
    escaped = list(map(style.escape, words))
    return go.Scatter3d(
        **_xyz(points),
        mode="markers+text",
        text=[word if place in named else "" for place, word in enumerate(escaped)],
        textfont={"size": 13},
        marker={"size": 4, "color": colors},
        customdata=words,
        hovertext=escaped,
        hoverinfo="text",
    )


def _xyz(points: np.ndarray) -> dict[str, np.ndarray]:
    return dict(zip("xyz", points.T, strict=False))
