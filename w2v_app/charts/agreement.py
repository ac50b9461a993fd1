"""Two sets of vectors against each other."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from w2v_app.charts import style
from w2v_app.charts.arrows import framing, strokes
from w2v_app.charts.plane import word_trace
from w2v_core.compare.agreement import Agreement, AlignedMap

SIDE_COLORS = style.SERIES[:2]
LONGEST_NAME = 40


def aligned_words(placed: AlignedMap, names: Sequence[str], pixels: float = 400) -> go.Figure:
    """Each word twice, joined by a line, and labeled once, in a picture so many `pixels` across."""
    both = np.vstack([placed.a, placed.b])
    axes, span = framing(both, origin=False)
    first = word_trace(placed.words, placed.a, colors=SIDE_COLORS[0], span=span, pixels=pixels)
    labels = [style.label(name, LONGEST_NAME) for name in names]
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
    line = {"color": style.tint(style.MUTED, 0.5), "width": 1}
    ends = np.stack([placed.a, placed.b], axis=1)
    lines = {
        **strokes(ends),
        "mode": "lines",
        "line": line,
        "hoverinfo": "skip",
        "showlegend": False,
    }
    return style.figure(
        [lines, second, first],
        height=int(1.2 * pixels) + 50,
        legend={"traceorder": "reversed"},
        xaxis=axes["xaxis"] | {"visible": False},
        yaxis=axes["yaxis"] | {"visible": False},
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
