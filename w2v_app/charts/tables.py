"""A model's table as a heatmap, with the rows that a step touches marked."""

from collections.abc import Mapping, Sequence

import numpy as np
import plotly.graph_objects as go

from w2v_app.charts import grids, style

MOST_ROWS, MOST_COLUMNS = 14, 100
NUMBERED_COLUMNS = 6


def rows_to_show(size: int, touched: Sequence[int]) -> list[int]:
    """The first of the touched rows, and then the table's first rows, in table order."""
    wanted = dict.fromkeys([*touched[:MOST_ROWS], *range(min(size, MOST_ROWS))])
    return sorted(list(wanted)[:MOST_ROWS])


def table_heatmap(
    values: np.ndarray, names: Sequence[str], marks: Mapping[int, str], *, of_words: bool = True
) -> go.Figure:
    """The first columns of (n, D) values. `marks` gives a color to the places of touched rows."""
    title = "dimension" + f" (the first {MOST_COLUMNS})" * (values.shape[1] > MOST_COLUMNS)
    values = values[:, :MOST_COLUMNS]
    count, dim = values.shape
    reach, numbered = float(np.abs(values).max()) or 1.0, dim <= NUMBERED_COLUMNS
    heatmap = {
        "type": "heatmap",
        "z": values,
        "x0": 1,
        "zmin": -reach,
        "zmax": reach,
        "colorscale": style.DIVERGING,
        "showscale": not numbered,
        "colorbar": {"thickness": 8, "outlinewidth": 0},
        "ygap": 3,
        "opacity": grids.CELL_OPACITY if numbered else 1,
        "hoverinfo": "skip",
    }
    cells = grids.cells(names if of_words else [""] * count, dim, numbered=numbered)
    cells |= {
        "x": [x + 1 for x in cells["x"]],
        "text": [f"{value:z.3f}" for value in values.ravel().tolist()],
        "hovertemplate": "dimension %{x}: %{text}<extra></extra>",
    }
    traces = [heatmap, cells]
    down = grids.down(names) | {"range": [count - 0.45, -0.55]}
    for place, color in marks.items():
        down["ticktext"][place] = f"<b style='color:{color}'>{down['ticktext'][place]} ▸</b>"
    outlines = [
        {"type": "rect", "x0": 0.5, "x1": dim + 0.5, "y0": place - 0.45, "y1": place + 0.45}
        | {"line": {"color": color, "width": 2}}
        for place, color in marks.items()
    ]
    across: dict[str, object] = {
        "title": title,
        "dtick": 1 if dim <= 12 else None,
        "zeroline": False,
    }
    across |= {"range": [0.5 - dim / 200, dim * 1.005 + 0.5]}
    return style.figure(
        traces,
        height=100 + 26 * count,
        xaxis=across,
        yaxis=down,
        shapes=outlines,
        hoverdistance=150,
    )
