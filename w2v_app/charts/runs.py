"""Charts about whole runs: the loss, two runs side by side, and cost."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from w2v_app.charts import grids, style
from w2v_core.models.objectives import OBJECTIVES


def loss_curve(curve: Sequence[tuple[float, float]], epochs: int | None = None) -> dict[str, Any]:
    """(epochs done, loss) points, on an axis with room for the epochs still to come.

    This is Vega-Lite: Streamlit rebuilds a plotly chart whose data change, so a live one blinks.
    """
    across = {"domain": [0, epochs]} if epochs else {}
    return {
        "data": {"values": [{"epochs done": x, "mean loss": y} for x, y in curve]},
        "mark": {"type": "line", "color": style.ACCENT, "point": len(curve) == 1},
        "encoding": {
            "x": {"field": "epochs done", "type": "quantitative", "scale": across},
            "y": {"field": "mean loss", "type": "quantitative", "scale": {"zero": False}},
        },
    }


def over_seeds(values: Mapping[str, Sequence[float]], title: str) -> go.Figure:
    """A strip of dots for each kind of run, with a dot for each seed, from 0."""
    strips = [
        go.Scatter(
            x=list(each),
            y=place + np.linspace(-0.2, 0.2, len(each)),
            mode="markers",
            marker={"size": 9, "opacity": 0.7},
            hovertemplate="seed %{pointNumber}: %{x:.2f}<extra></extra>",
        )
        for place, each in enumerate(values.values())
    ]
    return style.figure(
        strips,
        height=220,
        showlegend=False,
        xaxis={"title": title, "range": [-1.05, 1.05], "zeroline": True},
        yaxis=grids.down(list(values)),
    )


def cost_curves(
    sizes: np.ndarray, curves: Mapping[str, np.ndarray], own: Mapping[str, float]
) -> go.Figure:
    """Rows scored for a guess by each loss, with dots for the vocabulary in use."""
    traces = []
    hover = "%{x:,} words: %{y:,.1f} rows<extra></extra>"
    for (loss, rows), color in zip(curves.items(), style.SERIES, strict=False):
        line, dot = {"color": color, "width": 3}, {"color": color, "size": 12}
        traces += [
            go.Scatter(x=sizes, y=rows, mode="lines", name=OBJECTIVES[loss].title, line=line),
            go.Scatter(x=[own["softmax"]], y=[own[loss]], marker=dot, showlegend=False),
        ]
    axis = {"type": "log", "dtick": 1}
    return style.figure(
        traces,
        height=400,
        xaxis=axis | {"title": "words in the vocabulary"},
        yaxis=axis | {"title": "rows scored for one guess"},
    ).update_traces(hovertemplate=hover)
