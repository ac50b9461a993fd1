"""Singular values as bars, with those that a rank keeps in color."""

import numpy as np
import plotly.graph_objects as go

from w2v_app.charts import style


def singular_values(values: np.ndarray, rank: int) -> go.Figure:
    """A click reports the bar's place, from 1, as x."""
    places = np.arange(1, len(values) + 1)
    bars = go.Bar(
        x=places,
        y=values,
        marker_color=[style.ACCENT if k <= rank else style.tint(style.MUTED, 0.4) for k in places],
        unselected={"marker": {"opacity": 1}},
        hovertemplate="singular value %{x}: %{y:.5f}<extra></extra>",
    )
    return style.figure(
        [bars],
        height=260,
        xaxis={"title": "layer", "dtick": 1 if len(values) <= 15 else None},
        yaxis_title="singular value",
    )
