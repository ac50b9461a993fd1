"""A model's table as a heatmap, with the rows that a step touches marked."""

from collections.abc import Mapping, Sequence

import numpy as np
import plotly.graph_objects as go

from w2v_app.charts import style
from w2v_app.charts.grids import CELL_OPACITY, cell_numbers, ticks

MOST_ROWS = 14
NUMBERED_COLUMNS = 6


def rows_to_show(size: int, touched: Sequence[int]) -> list[int]:
    """The first of the touched rows, and then the table's first rows, in table order."""
    wanted = dict.fromkeys([*touched[:MOST_ROWS], *range(min(size, MOST_ROWS))])
    return sorted(list(wanted)[:MOST_ROWS])


def table_heatmap(values: np.ndarray, names: Sequence[str], marks: Mapping[int, str]) -> go.Figure:
    """(n, D) values. `marks` gives a color to the places of touched rows."""
    count, dim = values.shape
    reach = float(np.abs(values).max()) or 1.0
    cells = go.Heatmap(
        z=values,
        x0=1,
        dx=1,
        zmin=-reach,
        zmax=reach,
        colorscale=style.DIVERGING,
        showscale=dim > NUMBERED_COLUMNS,
        colorbar={"thickness": 8, "outlinewidth": 0},
        ygap=3,
        opacity=CELL_OPACITY if dim <= NUMBERED_COLUMNS else 1,
        hovertemplate="dimension %{x}: %{z:.4f}<extra></extra>",
    )
    traces = [cells]
    if dim <= NUMBERED_COLUMNS:
        numbers = cell_numbers(count, dim, size=13)
        text = [f"{value:z.3f}" for value in values.ravel()]
        traces.append(numbers | {"x": np.add(numbers["x"], 1), "text": text})
    down = ticks(names) | {"range": [count - 0.45, -0.55]}
    for place, color in marks.items():
        down["ticktext"][place] = f"<b style='color:{color}'>{down['ticktext'][place]} ▸</b>"
    outlines = [
        {"type": "rect", "x0": 0.5, "x1": dim + 0.5, "y0": place - 0.45, "y1": place + 0.45}
        | {"line": {"color": color, "width": 2}}
        for place, color in marks.items()
    ]
    across: dict[str, object] = {
        "title": "dimension",
        "dtick": 1 if dim <= 12 else None,
        "zeroline": False,
    }
    across |= {"range": [0.5 - dim / 200, dim * 1.005 + 0.5]}
    return style.figure(traces, height=100 + 26 * count, xaxis=across, yaxis=down, shapes=outlines)
