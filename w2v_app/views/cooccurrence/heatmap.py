"""A matrix whose rows are words, as a heatmap with clickable cells that hold their numbers."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import plotly.graph_objects as go

from w2v_app.charts import grids, style
from w2v_app.widgets import show, stage

# In pixels.
LARGEST_TYPE, SMALLEST_TYPE = 14, 8  # of the numbers in cells
LOWEST_ROW, HIGHEST_ROW = 12, 44
LETTER = 6.5  # of a row's or a column's name
BUTTONS = 44  # the chart's, above the columns' names
PHONE = 358
# Never opaque, so that the theme's text can be read on the fullest cell.
POSITIVE = (style.tint(style.ACCENT, 0.06), style.tint(style.ACCENT, 0.75))
NEGATIVE = style.tint(style.DIVERGING[0][1], 0.75)


class Grid(NamedTuple):
    """A matrix's measures in pixels."""

    row: int
    column: float
    above: int  # for the columns' names
    level: bool  # whether those fit without being turned


def grid(rows: Sequence[str], columns: Sequence[str], width: int, height: int) -> Grid:
    """Fit a matrix into this room. It is taller only if its rows could not be read otherwise."""
    down, across = (
        LETTER * min(max(map(len, words)), grids.LONGEST_TICK + 1) for words in (rows, columns)
    )
    column = (show.picture_pixels(width, PHONE) - 24 - down) / len(columns)
    level = across <= column
    above = BUTTONS + round(14 if level else across)
    row = min((height - 8 - above) / len(rows), 1.4 * column, HIGHEST_ROW)
    return Grid(max(int(row), LOWEST_ROW), column, above, level)


def word_matrix(
    values: np.ndarray,
    rows: Sequence[str],
    columns: Sequence[str],
    name: str,
    *,
    top: float | None = None,
    marked: tuple[int, int] | None = None,
    zeros: bool = False,
    width: int = stage.WIDTH,
    height: int = stage.HEIGHT,
) -> go.Figure:
    """`top` is the value of the fullest color. A cell reports y (row), x and its row's word.

    `width` and `height` are the room that it has, in pixels.
    """
    values = np.asarray(values, dtype=float)
    room = grid(rows, columns, width, height)
    digits, size = fitting_numbers(values, room)
    labels = cell_labels(values, digits, zeros=zeros) if size else None
    down, across = ([style.escape(word) for word in words] for words in (rows, columns))
    cells = grids.cells(rows, len(columns), numbered=bool(labels), size=size or 1) | {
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
    return style.figure(traces, **matrix_layout(rows, columns, room))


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


def fitting_numbers(values: np.ndarray, room: Grid) -> tuple[int, int]:
    """The decimals and the size of type at which every cell holds its number. Size 0: none does."""
    tallest = min(LARGEST_TYPE, room.row - 2)
    for digits, least in ((2, min(11, tallest)), (1, SMALLEST_TYPE)):
        labels = {trimmed(value, digits) for value in np.unique(values).tolist()}
        ems = max(sum(0.25 if sign in ".," else 0.5 for sign in label) for label in labels)
        if (size := int(min(tallest, 0.87 * room.column / ems))) >= least:
            return digits, size
    return 2, 0


def cell_labels(values: np.ndarray, digits: int, *, zeros: bool = False) -> list[str]:
    """Each cell's value, row by row."""
    labels = [trimmed(value, digits) for value in values.ravel().tolist()]
    return [label if zeros or label != "0" else "" for label in labels]


def trimmed(value: float, digits: int) -> str:
    """At most so many decimals, with no trailing zeros: 3, 0.5, −1,024.25."""
    return f"{round(value, digits) + 0.0:,.{digits}f}".rstrip("0").rstrip(".").replace("-", "−")


def matrix_layout(rows: Sequence[str], columns: Sequence[str], room: Grid) -> dict[str, Any]:
    """Keywords for `style.figure`: the first row on top, and the columns named above it."""
    size = max(SMALLEST_TYPE, min(13, room.row - 2, int(room.column)))
    look = {"tickfont": {"size": size}, "fixedrange": True}
    above = {"side": "top", "tickangle": 0 if room.level else -90}
    return {
        "margin": {"t": room.above},
        "height": room.above + room.row * len(rows) + 8,
        "showlegend": False,
        "hoverdistance": 60,
        "xaxis": grids.across(columns) | look | above,
        "yaxis": grids.down(rows) | look,
    }
