"""A word between its two senses: every point is placed by its cosines with the two cues."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from w2v_app.charts import style
from w2v_app.charts.plane import word_trace
from w2v_app.views.real.sense_vectors import Senses, between_cues
from w2v_core.vectors import Vectors

SIDE_COLORS = style.SERIES[1:3]
HEIGHT = 480


def senses_chart(
    vectors: Vectors, found: Senses, moved: Sequence[np.ndarray], pixels: float = 340
) -> go.Figure:
    """`moved` holds the word's vector in each of two sentences, drawn as a step away from it."""
    words, colors = [found.word, *found.cues], [style.ACCENT, *SIDE_COLORS]
    for side, color in zip(found.sides, SIDE_COLORS, strict=True):
        words, colors = words + side, colors + [color] * len(side)
    points = between_cues(vectors, found.cues, [vectors.direction(word) for word in words])
    dots = word_trace(words, points, colors=colors, span=float(np.ptp(points)) or 1, pixels=pixels)
    dots.marker.size = [18] + [9] * (len(words) - 1)
    steps = [
        go.Scatter(
            x=[points[0, 0], end[0]],
            y=[points[0, 1], end[1]],
            name=f"in sentence {number}",
            line={"color": color, "dash": "dot"},
            marker={"symbol": "arrow", "angleref": "previous", "size": [0, 14]},
            hoverinfo="skip",
        )
        for number, end, color in zip(
            (1, 2), between_cues(vectors, found.cues, moved), SIDE_COLORS, strict=True
        )
    ]
    across, up = (
        {
            "title": style.escape(f"cosine with {cue}"),
            "range": [low - 0.25, 1.15],
            "showgrid": False,
        }
        for cue, low in zip(found.cues, points.min(axis=0), strict=True)
    )
    return style.figure([*steps, dots], height=HEIGHT, xaxis=across, yaxis=up)
