"""Each neighbor's cosine over runs on resampled text."""

import plotly.graph_objects as go

from w2v_app.charts import style
from w2v_app.charts.bars import in_rows
from w2v_core.evaluate.stability import Stability


def stability_chart(found: Stability) -> go.Figure:
    """A row a neighbor: its mean and interval, and at the right how many runs kept it."""
    neighbors = found.neighbors
    traces = []
    for name, mark, color, symbol in (
        ("stable", "stable", style.ACCENT, "circle"),
        ("not stable", "", style.MUTED, "circle-open"),
        ("by spelling", "spelling", style.MUTED, "x"),
    ):
        rows = [
            (row, each.word, each.mean, each.low, each.high)
            for row, each in enumerate(neighbors)
            if each.mark == mark and each.mean is not None
        ]
        if not rows:
            continue
        places, words, means, lows, highs = zip(*rows, strict=True)
        traces.append(
            go.Scatter(
                x=means,
                y=places,
                name=name,
                mode="markers",
                marker={"size": 11, "color": color, "symbol": symbol},
                error_x={
                    "array": [high - mean for mean, high in zip(means, highs, strict=True)],
                    "arrayminus": [mean - low for mean, low in zip(means, lows, strict=True)],
                    "color": color,
                    "width": 0,
                },
                customdata=words,
                hovertemplate="mean %{x:.3f}<extra></extra>",
            )
        )
    traces.append(
        go.Scatter(
            x=[each.cosine for each in neighbors],
            y=list(range(len(neighbors))),
            name="whole text",
            mode="markers",
            marker={"size": 8, "symbol": "diamond", "color": style.SERIES[1]},
            customdata=[each.word for each in neighbors],
            hovertemplate="whole text %{x:.3f}<extra></extra>",
        )
    )
    tallies = []
    for row, each in enumerate(neighbors):
        kept = f"{round(each.share * found.runs)} of {found.runs}"
        place = {"x": 1, "y": row, "xref": "paper", "xanchor": "left", "showarrow": False}
        tallies.append(place | {"text": f"<b>{kept}</b>" if each.stable else kept})
    return in_rows(
        traces,
        [each.word for each in neighbors],
        32,
        {"title": "cosine", "showgrid": True},
        annotations=tallies,
        showlegend=True,
        margin={"r": 72},
    )
