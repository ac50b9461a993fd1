"""Neighbors among random pairs, words along axes, and length against count."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from w2v_app.charts import style
from w2v_app.charts.bars import word_bars
from w2v_app.charts.plane import word_trace
from w2v_core.explore.axes import Axis
from w2v_core.explore.lengths import Lengths
from w2v_core.explore.neighbors import Near, RandomPairs
from w2v_core.vectors import Vectors

MOST_NAMED = 15
BAND = {
    "type": "rect",
    "fillcolor": style.tint(style.MUTED, 0.12),
    "line": {"width": 0},
    "layer": "below",
}


def among_random_pairs(pairs: RandomPairs, near: Sequence[Near]) -> go.Figure:
    """A histogram of random pairs' cosines, and above it a dot for each neighbor."""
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
    dots = go.Scatter(
        x=[each.cosine for each in near],
        y=shares.max() * np.linspace(2.7, 1.15, len(near)),  # clear of the bars
        name="neighbors",
        mode="markers+text" if len(near) <= MOST_NAMED else "markers",
        text=[style.label(each.word) for each in near],
        textposition=["middle left" if each.cosine > middle else "middle right" for each in near],
        cliponaxis=False,
        marker={"size": 9, "color": style.ACCENT},
        customdata=[each.word for each in near],
        hovertext=[f"{style.escape(each.word)} {each.cosine:.2f}" for each in near],
        hoverinfo="text",
    )
    height = 370 + 20 * max(0, min(len(near), MOST_NAMED) - 10)
    return style.figure(
        [bars, dots],
        height=height,
        bargap=0.05,
        xaxis={"title": "cosine"},
        yaxis={"visible": False},
    )


def along_axis(axis: Axis, words: Sequence[str], focus: str) -> go.Figure:
    """A bar a word, from the first end down to the second."""
    places, ranked = zip(*sorted(zip(axis.place(words).tolist(), words, strict=True)), strict=True)
    colors = [style.SERIES[1] if word == focus else style.ACCENT for word in ranked]
    low, high = axis.usual
    figure = word_bars(
        ranked,
        {"place": places},
        _ends(axis),
        ".2f",
        colors=[colors],
        reach=(min(*places, low), max(*places, high)),
    )
    figure.layout.shapes = [BAND | {"x0": low, "x1": high, "yref": "paper", "y0": 0, "y1": 1}]
    return figure


def between_axes(
    across: Axis, up: Axis, words: Sequence[str], focus: str, pixels: float = 460
) -> go.Figure:
    points = np.column_stack([across.place(words), up.place(words)])
    reach = 1.25 * float(np.abs(points).max()) or 1.0
    colors = [style.SERIES[1] if word == focus else style.ACCENT for word in words]
    scale = {"range": [-reach, reach], "showgrid": False, "zeroline": True}
    scale |= {"zerolinecolor": style.FAINT}
    (x0, x1), (y0, y1) = across.usual, up.usual
    return style.figure(
        [word_trace(words, points, span=2 * reach, pixels=pixels, colors=colors)],
        height=580,
        xaxis=scale | {"title": _ends(across)},
        yaxis=scale | {"title": _ends(up)},
        shapes=[BAND | {"x0": x0, "x1": x1, "y0": y0, "y1": y1}],
    )


def length_against_count(vectors: Vectors, found: Lengths, focus: int | None) -> go.Figure:
    def dots(rows: Sequence[int], **looks: object) -> go.Scatter:
        words = [vectors.words[row] for row in rows]
        return go.Scatter(
            x=found.values[rows],
            y=vectors.lengths[rows],
            customdata=words,
            text=list(map(style.escape, words)),
            hovertemplate=f"%{{text}}: {found.measure} %{{x:,}}, length %{{y:.2f}}<extra></extra>",
            showlegend=False,
            **looks,
        )

    few = len(found.rows) < 200
    marker = {"size": 8 if few else 5, "color": style.tint(style.ACCENT, 0.7 if few else 0.4)}
    traces = [dots(found.rows.tolist(), mode="markers", marker=marker)]
    if len(found.trend) > 2:
        x, y = found.trend.T
        line = {"color": style.MUTED, "width": 3}
        traces.append(
            go.Scatter(x=x, y=y, name="median", mode="lines", line=line, hoverinfo="skip")
        )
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
        height=480,
        xaxis={"title": title, "type": "log", "tickvals": ticks},
        yaxis={"title": "length of the vector", "rangemode": "tozero"},
    )


def _ends(axis: Axis) -> str:
    first, second = map(style.escape, axis.pairs[0])
    return f"← {first}  ·  {second} →"
