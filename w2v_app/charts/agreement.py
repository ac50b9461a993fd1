"""Two sets of vectors against each other."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from w2v_app.charts import style
from w2v_app.charts.plane import words_in_plane
from w2v_core.analysis.agreement import Agreement, AlignedMap

SIDE_COLORS = style.SERIES[:2]
LONGEST_NAME = 40


def aligned_words(placed: AlignedMap, names: Sequence[str]) -> go.Figure:
    """Each word twice, joined by a line, and labeled once. `customdata` is the word."""
    both = np.vstack([placed.a, placed.b])
    frame = words_in_plane([""] * len(both), both, height=420)
    (first,) = words_in_plane(placed.words, placed.a, colors=SIDE_COLORS[0], height=340).data
    labels = [style.escape(name[:LONGEST_NAME]) for name in names]
    first.update(name=labels[0], showlegend=True)
    second = go.Scatter(
        x=placed.b[:, 0],
        y=placed.b[:, 1],
        name=labels[1],
        mode="markers",
        marker={"size": 9, "symbol": "diamond", "color": SIDE_COLORS[1]},
        customdata=first.customdata,
        hovertext=first.hovertext,
        hoverinfo="text",
    )
    ends = np.stack([placed.a, placed.b, np.full_like(placed.a, np.nan)], axis=1).reshape(-1, 2)
    lines = go.Scatter(
        x=ends[:, 0],
        y=ends[:, 1],
        mode="lines",
        line={"color": style.tint(style.MUTED, 0.5), "width": 1},
        hoverinfo="skip",
        showlegend=False,
    )
    hidden = {"visible": False}
    return go.Figure([lines, second, first], frame.layout).update_layout(
        showlegend=True, legend_traceorder="reversed", xaxis=hidden, yaxis=hidden
    )


def overlaps(agreement: Agreement, baseline: Agreement | None) -> go.Figure:
    """How many words keep none, one, … all of their neighbors."""
    agreements = {"A and B": agreement} | ({"A and another seed": baseline} if baseline else {})
    traces = [
        go.Bar(
            x=np.arange(each.n + 1),
            y=np.bincount(np.rint(each.overlap * each.n).astype(int), minlength=each.n + 1)
            / len(each.words),
            name=name,
            marker_color=style.MUTED if number else style.ACCENT,
            hovertemplate="%{y:.0%} of words",
        )
        for number, (name, each) in enumerate(agreements.items())
    ]
    return style.figure(
        traces,
        height=320,
        showlegend=len(traces) > 1,
        xaxis={"title": "Neighbors that both give", "tickformat": "d", "dtick": 1},
        yaxis={"title": "Share of words", "tickformat": ".0%"},
    )
