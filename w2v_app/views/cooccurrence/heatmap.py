"""A matrix whose rows are words, as a heatmap with clickable cells."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from w2v_app.charts import grids, style

NUMBERED_UP_TO = 12  # columns, for numbers of several digits; twice as many for single digits
# Never opaque, so that the theme's text can be read on the fullest cell.
POSITIVE = (style.tint(style.ACCENT, 0.06), style.tint(style.ACCENT, 0.75))
NEGATIVE = style.tint(style.DIVERGING[0][1], 0.75)


def word_matrix(
    values: np.ndarray,
    rows: Sequence[str],
    columns: Sequence[str],
    name: str,
    *,
    top: float | None = None,
    marked: tuple[int, int] | None = None,
    zeros: bool = False,
    digits: int = 2,
) -> go.Figure:
    """`top` is the value of the fullest color. A cell reports y (row), x and its row's word."""
    values = np.asarray(values, dtype=float)
    labels = cell_labels(values, zeros=zeros, digits=digits)
    down, across = ([style.escape(word) for word in words] for words in (rows, columns))
    size = 13 if max(map(len, labels or [""])) < 3 else 11
    cells = grids.cells(rows, len(columns), numbered=bool(labels), size=size) | {
        "text": labels,
        "hovertext": [
            f"{down[i]}, {across[j]}<br>{name} {trimmed(value, 4)}"
            for i, row in enumerate(values.tolist())
            for j, value in enumerate(row)
        ],
        "hoverinfo": "text",
    }
    traces = [heat_trace(values, top, with_scale=not labels), cells]
    if marked:
        traces.append(outlines([marked]))
    return style.figure(traces, **matrix_layout(rows, columns))


def heat_trace(
    values: np.ndarray, top: float | None, *, with_scale: bool = False
) -> dict[str, Any]:
    """The colored cells. 0 is all but clear, and what is below 0 has a color of its own."""
    top = top or float(np.abs(values).max()) or 1.0
    signed = values.min() < -1e-9
    return {
        "type": "heatmap",
        "z": values,
        "zmin": -top if signed else 0,
        "zmax": top,
        "colorscale": [NEGATIVE, *POSITIVE] if signed else POSITIVE,
        "showscale": with_scale,
        "colorbar": {"thickness": 10, "len": 0.6, "outlinewidth": 0},
        "xgap": 1,
        "ygap": 1,
        "hoverinfo": "skip",
    }


def outlines(cells: Sequence[tuple[int, int]]) -> dict[str, Any]:
    """An outline around each (row, column)."""
    return style.line(**outline_points(cells), color=style.CONTEXT, width=2.5)


def outline_points(cells: Sequence[tuple[int, int]]) -> dict[str, Any]:
    """The x and y of a line that goes round each (row, column), and breaks between them."""
    low, high = -0.47, 0.47
    return {
        "x": [at for _, j in cells for at in (j + low, j + high, j + high, j + low, j + low, None)],
        "y": [at for i, _ in cells for at in (i + low, i + low, i + high, i + high, i + low, None)],
    }


def cell_labels(values: np.ndarray, *, zeros: bool = False, digits: int = 2) -> list[str] | None:
    """Each cell's value, row by row, or None where they would not fit."""
    if values.shape[1] > 2 * NUMBERED_UP_TO:
        return None
    labels = [trimmed(value, digits) for value in values.ravel().tolist()]
    if values.shape[1] > NUMBERED_UP_TO and max(map(len, labels)) > 1:
        return None
    return [label if zeros or label != "0" else "" for label in labels]


def trimmed(value: float, digits: int) -> str:
    """At most so many decimals, with no trailing zeros: 3, 0.5, −1,024.25."""
    return f"{round(value, digits) + 0.0:,.{digits}f}".rstrip("0").rstrip(".").replace("-", "−")


def matrix_layout(rows: Sequence[str], columns: Sequence[str]) -> dict[str, Any]:
    """Keywords for `style.figure`: the first row on top, and the columns named above it."""

    def look(words: Sequence[str]) -> dict[str, Any]:
        return {"tickfont": {"size": 13 if len(words) <= 24 else 10}, "fixedrange": True}

    longest = min(max(map(len, columns)), grids.LONGEST_TICK + 1)
    slant = 0 if longest <= 2 and len(columns) <= NUMBERED_UP_TO else -90
    above = 40 + 7 * max(longest, 5)  # pixels for the columns' names and the chart's buttons
    return {
        "margin": {"t": above},
        "height": above + max(min(34 * len(rows), 400), 14 * len(rows)),
        "showlegend": False,
        "hoverdistance": 60,
        "xaxis": grids.across(columns) | look(columns) | {"side": "top", "tickangle": slant},
        "yaxis": grids.down(rows) | look(rows),
    }
