"""A sum of words, drawn."""

import numpy as np
import plotly.graph_objects as go

from w2v_app.charts import plane, style
from w2v_core.analysis.parallelogram import Drawing

INPUT, ANSWER, OTHER = style.ACCENT, style.SERIES[1], style.MUTED
HEIGHT = 440


def parallelogram(drawing: Drawing) -> go.Figure:
    """The inputs, the arrows, the place where the sum ends, and the words found near it."""
    flat, target = not drawing.plane.projected, drawing.target
    seen = [drawing.points, *map(np.array, drawing.arrows)]
    corners = np.vstack([*seen, [[-1, -1], [1, 1]]] if flat else seen)
    low, high = corners.min(axis=0), corners.max(axis=0)
    span = float((high - low).max()) or 1.0

    traces = []
    if flat:  # Cosines are angles here, so the answer is the word nearest to the sum's direction.
        turn = np.linspace(0, 2 * np.pi, 73)
        reach = target * max(1, 1 / np.linalg.norm(target))
        traces += [
            _line(np.column_stack([np.cos(turn), np.sin(turn)]), color=style.FAINT, width=1),
            _line([(0, 0), reach], "direction of the sum", color=ANSWER, width=1.5, dash="dash"),
        ]
    if drawing.is_parallelogram:
        (minus, plus), (start, _) = drawing.arrows
        sides = _line([minus, plus, target, start, minus], color=OTHER, width=1, dash="dot")
        traces.append(sides.update(fill="toself", fillcolor=style.tint(INPUT, 0.07)))
    name = "the same step, twice" if drawing.is_parallelogram else "each word in turn"
    for at, arrow in enumerate(drawing.arrows):
        head = {"symbol": "arrow", "angleref": "previous", "size": [0, 14], "standoff": 5}
        trace = _line(arrow, name if at == 0 else "", color=INPUT, width=2.5)
        traces.append(trace.update(mode="lines+markers", marker=head | {"opacity": 1}))
    traces.append(
        go.Scatter(
            x=[target[0]],
            y=[target[1]],
            name="where the sum ends",
            mode="markers",
            marker={"symbol": "circle-open", "size": 18, "color": ANSWER, "line": {"width": 2}},
            hoverinfo="name",
            hoverlabel={"namelength": -1},
        )
    )
    colors = [INPUT] * drawing.n_inputs + [ANSWER] + [OTHER] * len(drawing.words)
    traces.append(
        plane.word_trace(
            drawing.words, drawing.points, span=span, colors=colors[: len(drawing.words)]
        )
    )
    return style.figure(
        traces,
        height=HEIGHT,
        xaxis={"visible": False, "range": [low[0] - 0.16 * span, high[0] + 0.16 * span]},
        yaxis={
            "visible": False,
            "range": [low[1] - 0.1 * span, high[1] + 0.1 * span],
            "scaleanchor": "x",
        },
        legend={"y": 0, "yanchor": "top", "itemclick": False, "itemdoubleclick": False},
    )


def _line(points: object, name: str = "", **line: object) -> go.Scatter:
    x, y = np.asarray(points, dtype=float).T
    return go.Scatter(
        x=x, y=y, mode="lines", line=line, name=name, showlegend=bool(name), hoverinfo="skip"
    )
