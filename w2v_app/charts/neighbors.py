"""A word's neighbors against chance: among random pairs of words, and over bootstrap resamples."""

from collections.abc import Collection, Sequence

import numpy as np
import plotly.graph_objects as go

from w2v_app.charts import style
from w2v_app.charts.bars import in_rows
from w2v_core.evaluate.stability import Stability
from w2v_core.explore.neighbors import Lengths, Neighbor, RandomPairs

MOST_NAMED = 15
BARS = 0.22  # of the height, for the histogram


def among_random_pairs(
    pairs: RandomPairs, near: Sequence[Neighbor], inherited: Collection[str] = (), height: int = 470
) -> go.Figure:
    """A histogram of random pairs' cosines, and above it a dot for each neighbor, with its count.

    The dot of an `inherited` neighbor is open.
    """
    low = min(float(pairs.cosines[0]), near[-1].cosine, 0)
    counts, edges = np.histogram(pairs.cosines, 60 if len(pairs.cosines) > 500 else 20, (low, 1))
    shares, middle = counts / counts.sum(), low + 0.4 * (1 - low)
    bars = go.Bar(
        x=(edges[:-1] + edges[1:]) / 2,
        y=shares,
        name="random pairs",
        marker_color=style.tint(style.MUTED, 0.5),
        hoverinfo="skip",
    )
    rows = list(range(len(near)))
    symbols = ["circle-open" if each.word in inherited else "circle" for each in near]
    dots = go.Scatter(
        x=[each.cosine for each in near],
        y=rows,
        yaxis="y2",
        name="neighbors",
        mode="markers+text" if len(near) <= MOST_NAMED else "markers",
        text=[style.label(each.word) for each in near],
        textposition=["middle left" if each.cosine > middle else "middle right" for each in near],
        cliponaxis=False,
        textfont={"size": 15},
        marker={"size": 10, "color": style.ACCENT, "symbol": symbols},
        customdata=[each.word for each in near],
        hovertext=[f"{style.escape(each.word)} {each.cosine:.2f}" for each in near],
        hoverinfo="text",
    )
    counted: dict[str, object] = {"visible": False}
    if near[0].count is not None and len(near) <= MOST_NAMED:
        counted = {"side": "right", "title": "times seen", "zeroline": False, "automargin": True}
        counted |= {"tickvals": rows, "ticktext": [f"{each.count:,}" for each in near]}
    return style.figure(
        [bars, dots],
        height=height,
        bargap=0.05,
        legend=style.LEGEND_BELOW,
        xaxis={"title": "cosine"},
        yaxis={"visible": False, "title": "share of random pairs", "domain": [0, BARS]},
        yaxis2=counted | {"domain": [BARS, 1], "range": [len(near) - 0.3, -0.7], "anchor": "x"},
    )


def stability_chart(found: Stability) -> go.Figure:
    """Each neighbor's mean cosine and 95% interval, and at the right how many runs kept it."""
    neighbors = found.neighbors
    traces = []
    for name, mark, color, symbol in (
        ("stable", "stable", style.ACCENT, "circle"),
        ("not stable", "", style.MUTED, "circle-open"),
        ("by spelling", "spelling", style.MUTED, "x"),
        ("inherited", "inherited", style.MUTED, "square"),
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
        35,
        {"title": "cosine", "showgrid": True},
        annotations=tallies,
        showlegend=True,
        legend=style.LEGEND_BELOW,
        margin={"r": 72},
    )


def length_against_count(found: Lengths, focus: int | None, height: int = 470) -> go.Figure:
    """A dot for each sampled word, the running median, and the row in `focus` marked."""
    vectors = found.vectors

    def dots(rows: Sequence[int], **looks: object) -> go.Scatter:
        names = [vectors.words[row] for row in rows]
        return go.Scatter(
            x=found.values[rows],
            y=vectors.lengths[rows],
            customdata=names,
            text=list(map(style.escape, names)),
            hovertemplate=f"%{{text}}: {found.measure} %{{x:,}}, length %{{y:.2f}}<extra></extra>",
            showlegend=False,
            **looks,
        )

    few = len(found.rows) < 200
    marker = {"size": 8 if few else 5, "color": style.tint(style.ACCENT, 0.7 if few else 0.4)}
    traces = [dots(found.rows.tolist(), mode="markers", marker=marker)]
    if len(found.trend) > 2:
        x, y = found.trend.T
        traces.append(style.line(x, y, "median", color=style.MUTED, width=3))
    if focus is not None:
        looks = {
            "marker": {"size": 13, "color": style.SERIES[1]},
            "textfont": {"size": 15, "weight": 700},
        }
        traces.append(
            dots([focus], mode="markers+text", textposition="top center", cliponaxis=False, **looks)
        )
    title = "count" if found.measure == "count" else "rank in the file (commonest first)"
    steps = (1,) if found.values.max() > 100 * found.values.min() else (1, 2, 5)
    ticks = [step * 10**power for power in range(12) for step in steps]
    return style.figure(
        traces,
        height=height,
        xaxis={"title": title, "type": "log", "tickvals": ticks},
        yaxis={"title": "length of the vector", "rangemode": "tozero"},
    )
