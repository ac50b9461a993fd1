"""Two arrows, and the σ curve with scores marked on it."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from w2v_app.charts import style
from w2v_app.charts.arrows import arrows, framing
from w2v_core.analysis.geometry import TwoArrows, arrow
from w2v_core.models.objective import sigmoid

HEIGHT = 360


def two_arrows(pair: TwoArrows, reach: float) -> go.Figure:
    """Both arrows and the angle between them, on axes that stay put up to a length of `reach`."""
    start, end = (np.degrees(np.arctan2(y, x)) for x, y in (pair.a, pair.b))
    turn = (end - start + 180) % 360 - 180
    wedge = np.array([[0, 0], *(arrow(start + part * turn, 0.5) for part in np.linspace(0, 1))])
    traces = [
        {"x": wedge[:, 0], "y": wedge[:, 1], "fill": "toself", "fillcolor": style.FAINT}
        | {"mode": "none", "hoverinfo": "skip"},
        arrows([0, 0], pair.a, style.CENTER, width=4),
        arrows([0, 0], pair.b, style.CONTEXT, width=4),
    ]
    tips = np.array([pair.a, pair.b])
    places = [*(tips + 0.25 * tips / np.linalg.norm(tips, axis=1)[:, None])]
    x, y = np.array([*places, arrow(start + turn / 2, 0.85)]).T
    font = {"size": [18, 18, 14], "color": [style.CENTER, style.CONTEXT, style.MUTED]}
    text = ["<b>a</b>", "<b>b</b>", f"{pair.degrees:.0f}°"]
    traces.append({"x": x, "y": y, "text": text, "textfont": font, "mode": "text"})
    axes, _ = framing([[-reach, -reach], [reach, reach]])
    for axis in axes.values():
        axis |= {"range": [-reach - 0.4, reach + 0.4], "dtick": 1}
    return style.figure(traces, height=HEIGHT, showlegend=False, hovermode=False, **axes)


def sigmoid_curve(scores: Sequence[float], colors: Sequence[str]) -> go.Figure:
    """σ, with a dot on it for each score and lines down to both axes."""
    reach = max(6.0, 1.1 * float(np.abs(scores).max()))
    x = np.linspace(-reach, reach, 121)
    traces = [{"x": x, "y": sigmoid(x), "mode": "lines", "line": {"color": style.MUTED}}]
    for score, chance, color in zip(scores, sigmoid(np.array(scores)), colors, strict=True):
        traces.append(
            {
                "x": [score, score, -reach],
                "y": [0, chance, chance],
                "mode": "lines+markers+text",
                "line": {"color": color, "dash": "dot", "width": 1.5},
                "marker": {"size": [0, 14, 0], "opacity": 1},
                "text": ["", f"{chance:.2f}", ""],
                "textposition": "top left",
                "textfont": {"size": 15},
            }
        )
    return style.figure(
        traces,
        height=HEIGHT,
        showlegend=False,
        hovermode=False,
        xaxis={"title": "dot product", "range": [-reach, reach]},
        yaxis={"title": "σ", "range": [0, 1.1], "tickvals": [0, 0.5, 1]},
    )
