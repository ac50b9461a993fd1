"""Words as labeled points in the plane."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from w2v_app.charts import style

SAME_PLACE = 5  # pixels
LETTER, LINE = 7.5, 17  # pixels that a label takes
OVERHANG = 32  # pixels that a label may reach past the outermost point, and fit on a phone
FEW = 12  # words, which keep their labels even if those overhang
NAMED = 4  # words spelled out in a shared label
SIDES = {
    "top center": (0, 1),
    "bottom center": (0, -1),
    "middle right": (1, 0),
    "middle left": (-1, 0),
    "top right": (1, 1),
    "top left": (-1, 1),
    "bottom right": (1, -1),
    "bottom left": (-1, -1),
}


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
    axes, span = equal_axes(seen, (0.2, 0.12), **look)
    trace = word_trace(words, points, colors=colors, span=span, pixels=0.7 * height)
    return style.figure([trace], height=height, showlegend=False, **axes, **layout)


def equal_axes(
    points: np.ndarray, margins: tuple[float, float], **look: Any
) -> tuple[dict[str, Any], float]:
    """Axes of one scale around (n, 2) points, and their span, of which `margins` are shares."""
    span = float(np.ptp(points, axis=0).max()) or 1.0
    room = span * np.array(margins)
    x, y = np.column_stack([points.min(axis=0) - room, points.max(axis=0) + room]).tolist()
    return {"xaxis": look | {"range": x}, "yaxis": look | {"range": y, "scaleanchor": "x"}}, span


def word_trace(
    words: Sequence[str],
    points: np.ndarray,
    *,
    span: float,
    pixels: float = 320,
    colors: str | Sequence[str] = style.ACCENT,
) -> go.Scatter:
    """A point for each word, with the word itself as `customdata`.

    `span` units of the plane take about `pixels` on screen.
    """
    points = np.asarray(points, dtype=float)
    labels, sides = place_labels(words, points * (pixels / span))
    return go.Scatter(
        x=points[:, 0],
        y=points[:, 1],
        mode="markers+text",
        text=labels,
        textposition=sides,
        textfont={"size": 14},
        marker={"size": 9, "color": colors if isinstance(colors, str) else list(colors)},
        **style.clickable(words),
        hovertext=[style.escape(word) for word in words],
        hoverinfo="text",
        cliponaxis=False,
        showlegend=False,
    )


def place_labels(words: Sequence[str], pixels: np.ndarray) -> tuple[list[str], list[str]]:
    """Each point's escaped label and the side that it goes on.

    Words that coincide share the first one's label. Labels turn inward at the edges, and one
    with no free side is left empty.
    """
    labels, sides = [""] * len(words), ["top center"] * len(words)
    offsets = np.array(list(SIDES.values()))
    # Boxes are rows of (center x, center y, half width, half height): the points, then the labels.
    boxes, used = np.full((2 * len(words), 4), 3.0), len(words)
    boxes[:used, :2] = pixels
    middle, reach = (pixels[:, 0].min() + pixels[:, 0].max()) / 2, np.ptp(pixels[:, 0]) / 2
    reach, few = max(reach, 100) + OVERHANG, sum(map(bool, words)) <= FEW
    waiting = np.ones(len(words), dtype=bool)
    for first in range(len(words)):
        if not waiting[first]:
            continue
        apart = np.abs(boxes[:used, :2] - pixels[first])
        here = np.hypot(*apart[: len(words)].T) <= SAME_PLACE
        together = [words[i] for i in np.flatnonzero(here & waiting).tolist()]
        waiting &= ~here
        label = ", ".join(map(style.shortened, together[:NAMED]))
        label += f" +{len(together) - NAMED}" * (len(together) > NAMED)

        half = np.array([LETTER * len(label), LINE]) / 2
        centers = pixels[first] + offsets * (half + 5)
        in_reach = np.logical_and(*(apart - boxes[:used, 2:] < 2 * half + 5).T)
        in_reach[: len(words)] &= ~here
        others = boxes[:used][in_reach]
        gaps = np.abs(centers[:, None] - others[None, :, :2]) - half - others[None, :, 2:]
        free = np.flatnonzero(~(gaps < 0).all(axis=2).any(axis=1))
        inside = free[np.abs(centers[free, 0] - middle) + half[0] <= reach]
        free = free if few and not inside.size else inside
        if free.size:
            labels[first], sides[first] = style.escape(label), list(SIDES)[free[0]]
            boxes[used], used = [*centers[free[0]], *half], used + 1
    return labels, sides
