"""The pictures of associations. Every value is a distance from 0, toward one end or the other."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from w2v_app.charts import style
from w2v_app.charts.bars import in_rows, word_bars
from w2v_app.charts.plane import word_trace
from w2v_core.associations.groups import ByGroup
from w2v_core.associations.places import Placement
from w2v_core.associations.weat import Association
from w2v_core.explore.axes import Axis

BAND = {  # the range of the middle 90% of common words
    "type": "rect",
    "fillcolor": style.tint(style.MUTED, 0.12),
    "line": {"width": 0},
    "layer": "below",
}


def along_axis(found: Placement, focus: str) -> go.Figure:
    """A bar for each word, or a dot with its interval, from the first pole down to the second."""
    ranked = sorted(found.words, key=lambda each: each.place)
    words, places = [each.word for each in ranked], [each.place for each in ranked]
    colors = [style.SERIES[1] if word == focus else style.ACCENT for word in words]
    (low, high), title = found.axis.usual, axis_title(found.axis)
    if found.evidence.runs:
        rows = [(each.place, each.low, each.high) for each in ranked]
        dots = _dots(rows, colors) | style.clickable(words)
        figure = in_rows([dots], words, 25, _scale(title), hovermode="y")
    else:
        reach = min(*places, low), max(*places, high)
        figure = word_bars(words, {"place": places}, title, ".2f", colors=[colors], reach=reach)
    figure.layout.shapes = [BAND | {"x0": low, "x1": high, "yref": "paper", "y0": 0, "y1": 1}]
    return figure


def between_axes(across: Axis, up: Axis, placed: list[str], focus: str) -> go.Figure:
    """A scatter of the words' places on both axes."""
    points = np.column_stack([across.place(placed), up.place(placed)])
    reach = 1.25 * float(np.abs(points).max()) or 1.0
    colors = [style.SERIES[1] if word == focus else style.ACCENT for word in placed]
    scale = {"range": [-reach, reach], "showgrid": False, "zeroline": True}
    scale |= {"zerolinecolor": style.FAINT}
    (x0, x1), (y0, y1) = across.usual, up.usual
    return style.figure(
        [word_trace(placed, points, colors=colors)],
        height=580,
        xaxis=scale | {"title": axis_title(across)},
        yaxis=scale | {"title": axis_title(up)},
        shapes=[BAND | {"x0": x0, "x1": x1, "y0": y0, "y1": y1}],
    )


def axis_title(axis: Axis) -> str:
    first, second = map(style.escape, axis.pairs[0])
    return f"← {first}  ·  {second} →"


def two_lists(found: Association) -> go.Figure:
    """Each word of x and y by its association. The further the colors part, the larger d is."""
    ranked = sorted((w for w in found.words if w.list in "xy"), key=lambda w: -w.association)
    words, values = [w.word for w in ranked], [w.association for w in ranked]
    colors = dict(zip("xy", (style.SERIES[0], style.SERIES[2]), strict=True))
    series, bars = {"association": values}, [colors[w.list] for w in ranked]
    figure = word_bars(words, series, lists_title(found), ".2f", colors=[bars])
    figure.update_traces(showlegend=False).update_layout(showlegend=True, legend_itemclick=False)
    for name, color in colors.items():
        marker = {"color": color, "symbol": "square", "size": 12}
        figure.add_scatter(x=[None], y=[None], mode="markers", name=f"list {name}", marker=marker)
    return figure


def lists_title(found: Association) -> str:
    a, b = (style.escape(next(w.word for w in found.words if w.list == name)) for name in "ab")
    return f"← nearer to b ({b}…)  ·  nearer to a ({a}…) →"


def by_groups(series: Mapping[str, ByGroup], title: str) -> go.Figure:
    """A row for each group, with a dot and an interval for each series."""
    traces = []
    for number, (name, grouped) in enumerate(series.items()):
        rows = [(each.value, each.low, each.high) for each in grouped.groups]
        shift = 0.7 * ((number + 0.5) / len(series) - 0.5)
        traces.append(_dots(rows, style.SERIES[number], shift) | {"name": style.escape(name)})
    names = [each.group for each in grouped.groups]
    row = (30 if len(names) <= 8 else 12) + 12 * len(series)
    legend = {"showlegend": len(series) > 1, "legend": style.LEGEND_BELOW}
    return in_rows(traces, names, row, _scale(title), **legend)


def _dots(
    rows: Sequence[Sequence[float | None]], color: str | list[str], shift: float = 0
) -> dict[str, Any]:
    """From rows of value, low and high. What is None is not drawn."""
    value, low, high = np.array(rows, float).T
    reach = {"array": (high - value).tolist(), "arrayminus": (value - low).tolist()}
    line = color if isinstance(color, str) else style.MUTED
    return {
        "type": "scatter",
        "mode": "markers",
        "x": [row[0] for row in rows],
        "y": [number + shift for number in range(len(rows))],
        "marker": {"color": color, "size": 10},
        "error_x": reach | {"color": line, "width": 0},
        "hovertemplate": "%{x:.2f}<extra></extra>",
    }


def _scale(title: str) -> dict[str, Any]:
    zero = {"zeroline": True, "zerolinecolor": style.MUTED, "rangemode": "tozero"}
    return zero | {"title": title, "showgrid": False}
