"""Parts of charts that have a row or a column for each word."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from w2v_app.charts import style

LONGEST_TICK = 16  # letters
CELL_OPACITY = 0.55  # pale enough for the theme's text to be read on it


def ticks(words: Sequence[str], longest: int = LONGEST_TICK) -> dict[str, Any]:
    """An axis of words at 0, 1, 2…. Numbered places keep a word such as 2020 a word."""
    places, text = list(range(len(words))), [style.label(word, longest) for word in words]
    return {"tickvals": places, "ticktext": text, "showgrid": False, "zeroline": False}


def across(words: Sequence[str], longest: int = LONGEST_TICK) -> dict[str, Any]:
    """An x axis with a column for each word."""
    return ticks(words, longest) | {"range": [-0.5, len(words) - 0.5]}


def down(words: Sequence[str], longest: int = LONGEST_TICK) -> dict[str, Any]:
    """A y axis with a row for each word, the first on top."""
    return ticks(words, longest) | {"range": [len(words) - 0.5, -0.5]}


def cells(rows: Sequence[str], columns: int, *, numbered: bool, size: int = 13) -> dict[str, Any]:
    """Unseen points to lay over a heatmap, row by row. Give them `text` and something to hover.

    A heatmap reports no clicks, and its own text ignores the theme. A point reports its row's word.
    """
    y, x = np.indices((len(rows), columns)).reshape(2, -1).tolist()
    unseen = {"marker": {"opacity": 0}}
    return {
        "type": "scatter",
        "x": x,
        "y": y,
        "customdata": [rows[row] for row in y],
        "mode": "markers+text" if numbered else "markers",
        "textfont": {"size": size},
        "marker": {"opacity": 0, "size": 10, "color": style.MUTED},
        "selected": unseen,
        "unselected": unseen,
        "showlegend": False,
    }
