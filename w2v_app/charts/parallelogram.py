"""A sum of words, drawn."""

import numpy as np
import plotly.graph_objects as go

from w2v_app.charts import plane, style
from w2v_app.views.analogies.parallelogram import Drawing

INPUT, ANSWER, OTHER = style.ACCENT, style.SERIES[1], style.MUTED
HEIGHT = 440
PIXELS = 310  # that the drawing takes of it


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
        head = {"symbol": "arrow", "angleref": "previous", "size": [0, 16], "standoff": 5}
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
    traces.append(_words(drawing, span))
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


def _words(drawing: Drawing, span: float) -> go.Scatter:
    """The words' points, their labels kept off the lines wherever there is room for that."""
    words, n = drawing.words, len(drawing.words)
    colors = [
        ANSWER if word == drawing.answer else INPUT if at < drawing.n_inputs else OTHER
        for at, word in enumerate(words)
    ]
    trace = plane.word_trace(words, drawing.points, span=span, pixels=PIXELS, colors=colors)
    lines = list(drawing.arrows)
    if drawing.is_parallelogram:
        lines += list(zip(*drawing.arrows, strict=True))
    # Labels avoid points, so the lines are given as rows of nameless points.
    points = drawing.points * PIXELS / span
    dots = np.vstack([np.linspace(*line, 24) for line in lines[:8]]) * PIXELS / span
    dots = dots[np.linalg.norm(dots[:, None] - points, axis=2).min(axis=1) > plane.SAME_PLACE]
    labels, sides = plane.place_labels([*words, *[""] * len(dots)], np.vstack([points, dots]))
    return trace.update(textposition=sides[:n]) if tuple(labels[:n]) == trace.text else trace


def _line(points: object, name: str = "", **line: object) -> go.Scatter:
    x, y = np.asarray(points, dtype=float).T
    return go.Scatter(
        x=x, y=y, mode="lines", line=line, name=name, showlegend=bool(name), hoverinfo="skip"
    )
