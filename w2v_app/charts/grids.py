"""Parts of charts that have a row or a column for each word."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from w2v_app.charts import style

LONGEST_TICK = 12  # letters
CELL_OPACITY = 0.55  # pale enough for the theme's text to be read on it


def ticks(words: Sequence[str]) -> dict[str, Any]:
    """An axis of words at 0, 1, 2…. Numbered places keep a word such as 2020 a word."""
    text = [style.escape(w if len(w) <= LONGEST_TICK else w[:LONGEST_TICK] + "…") for w in words]
    places = list(range(len(words)))
    return {"tickvals": places, "ticktext": text, "showgrid": False, "zeroline": False}


def cell_numbers(rows: int, columns: int, size: int) -> dict[str, Any]:
    """A trace for `text` on a heatmap, row by row. A heatmap's own text ignores the theme."""
    y, x = np.indices((rows, columns)).reshape(2, -1).tolist()
    look = {"mode": "text", "textfont": {"size": size}, "hoverinfo": "skip", "showlegend": False}
    return {"type": "scatter", "x": x, "y": y} | look
