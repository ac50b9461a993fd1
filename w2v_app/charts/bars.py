"""Charts with a row for each word or name, the first on top."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from w2v_app.charts import grids, style
from w2v_core import Vectors

Values = Sequence[float] | np.ndarray
ROOM = 0.3  # for the numbers at the bars' ends, as a share of the bars' reach
LABELED = {  # horizontal bars, each with its text at its end
    "orientation": "h",
    "textposition": "outside",
    "constraintext": "none",
    "cliponaxis": False,
}


def in_rows(
    traces: Any, names: Sequence[str], row: int, xaxis: dict[str, Any], **layout: Any
) -> go.Figure:
    """Traces whose y is a place in `names`. `row` is in pixels."""
    yaxis = grids.down(names, style.LONGEST_LABEL) | {"tickfont": {"size": 14}}
    layout = {"showlegend": False} | layout
    return style.figure(traces, height=100 + row * len(names), xaxis=xaxis, yaxis=yaxis, **layout)


def word_bars(
    words: Sequence[str],
    series: Mapping[str, Values],
    title: str,
    number: str = ",",
    *,
    colors: Sequence[str | Sequence[str]] = style.SERIES,
    reach: tuple[float, float] | None = None,
) -> go.Figure:
    """A bar for each word and series, with its value in the d3 format `number`.

    A series has one color, or one for each word. `reach` fixes the values that there is room for.
    """
    traces = [
        _bars(values, color)
        | style.clickable(words)
        | {"name": name, "texttemplate": f"%{{x:{number}}}"}
        for (name, values), color in zip(series.items(), colors, strict=False)
    ]
    xaxis = _value_axis(title, reach or [each for values in series.values() for each in values])
    row, legend = 8 + 17 * len(series), len(series) > 1
    return in_rows(traces, words, row, xaxis, showlegend=legend, hovermode="y")  # the whole row


def cosine_bars(words: Sequence[str], series: Mapping[str, Values]) -> go.Figure:
    """Word bars on one scale, whatever the cosines are, so that two charts compare."""
    negative = any(cosine < 0 for cosines in series.values() for cosine in cosines)
    return word_bars(words, series, "cosine", ".2f", reach=(-negative, 1))


def neighbor_bars(vectors: Vectors, near: Mapping[str, float]) -> go.Figure:
    """Neighbors' cosines, each with how often the word was seen, if that is known."""
    figure = cosine_bars(list(near), {"cosine": list(near.values())})
    if vectors.counts is not None:
        seen = [f"{vectors.count(word):,}×" for word in near]
        figure.update_traces(text=seen, texttemplate="%{x:.2f} · %{text}")
        figure.update_xaxes(title="cosine · times seen", range=[figure.layout.xaxis.range[0], 1.6])
    return figure


def named_bars(
    names: Sequence[str],
    values: Sequence[float | None],
    labels: Sequence[str],
    title: str,
    *,
    color: str | Sequence[str] = style.ACCENT,
    row: int = 30,
    reach: float = 0,
    reports: Sequence[int] = (),
) -> go.Figure:
    """A bar for each name, with a label at its end. A value of None has only its label.

    There is room for a bar as long as `reach`. A click on a row gives its number in `reports`.
    """
    lengths = [value or 0 for value in values]
    bars = _bars(lengths, color) | {"text": [style.escape(label) for label in labels]}
    axis = _value_axis(title, [*lengths, reach])
    if not reports:
        return in_rows([bars], names, row, axis)
    return in_rows([bars | style.clickable(reports)], names, row, axis, hovermode="y")


def _bars(values: Values, color: str | Sequence[str]) -> dict[str, Any]:
    return {
        "type": "bar",
        "x": list(map(float, values)),
        "y": list(range(len(values))),
        "marker": {"color": color},
        "hoverinfo": "none",
        **LABELED,
    }


def _value_axis(title: str, values: Values) -> dict[str, Any]:
    """The bars carry their numbers, so it has no ticks."""
    low, high = float(min(0, *values)), float(max(0, *values))
    room = ROOM * ((high - low) or 1)
    bare = {"showticklabels": False, "showgrid": False, "zeroline": True}
    return bare | {"title": title, "range": [low - room * (low < 0), high + room]}


def scree_plot(values: np.ndarray, rank: int) -> go.Figure:
    """The singular values, with those kept in color. A click reports its bar's rank as x."""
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
        height=300,
        xaxis={"title": "layer", "dtick": 1 if len(values) <= 15 else None},
        yaxis_title="singular value",
    )
