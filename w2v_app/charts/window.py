"""The window sliding down a sentence, with a line for each pair that it makes."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from w2v_app.charts import style
from w2v_app.charts.player import playable
from w2v_app.views.corpus.passage import Passage

STEP_MILLISECONDS = 700
LONGEST_LABEL = 18
EDGE = 1.25  # room for the words on each side of the lines, which run from 0 to 1


def sliding_window(words: Sequence[str], part: Passage, center: int) -> go.Figure:
    """Centers on the left and contexts on the right. There is a frame for each center.

    A point reports its word, and its place in `words` as y.
    """
    left, right = list(part.centers), list(range(len(words)))
    fixed = [
        _column(0, left, words, "middle left"),
        _column(1, right, words, "middle right"),
    ]
    moving = _stop(part, center)
    made = style.figure(
        moving + fixed,
        height=50 + 24 * max(len(words), 5),
        showlegend=False,
        xaxis={
            "range": [-EDGE, 1 + EDGE],
            "side": "top",
            "tickvals": [-0.3, 1.3],
            "ticktext": ["<b>center</b>", "<b>context</b>"],
            "showgrid": False,
            "zeroline": False,
            "fixedrange": True,
        },
        yaxis={"range": [len(words) - 0.4, -0.6], "visible": False, "fixedrange": True},
    )
    frames, shown = [_stop(part, at) for at in part.centers], part.centers.index(center)
    # No labels, so no slider: the page has one for the whole sentence.
    return playable(made, frames, [], shown=shown, redraw=True, slowest=STEP_MILLISECONDS)


def _stop(part: Passage, center: int) -> list[dict[str, Any]]:
    """What moves: the center's box, the window's, the earlier pairs and the new ones."""
    now = part.pairs.center == center
    contexts = part.pairs.context[now]
    return [
        _boxes(-EDGE + 0.05, 0.06, [(center, center)], style.CENTER),
        _boxes(0.94, 0.95 + EDGE, _sides(contexts, center), style.CONTEXT),
        _lines(part, part.pairs.center < center, style.tint(style.MUTED, 0.45), 1),
        _lines(part, now, style.CONTEXT, 2.5),
    ]


def _sides(contexts: np.ndarray, center: int) -> list[tuple[int, int]]:
    sides = (contexts[contexts < center], contexts[contexts > center])
    return [(int(side[0]), int(side[-1])) for side in sides if len(side)]


def _boxes(left: float, right: float, rows: list[tuple[int, int]], color: str) -> dict[str, Any]:
    return {
        "type": "scatter",
        "x": [left, right, right, left, left, None] * len(rows),
        "y": [y for a, b in rows for y in (a - 0.45, a - 0.45, b + 0.45, b + 0.45, a - 0.45, None)],
        "mode": "lines",
        "fill": "toself",
        "fillcolor": style.tint(color, 0.2),
        "line": {"color": color, "width": 1},
        "hoverinfo": "skip",
    }


def _lines(part: Passage, chosen: np.ndarray, color: str, width: float) -> dict[str, Any]:
    ends = np.column_stack([part.pairs.center[chosen], part.pairs.context[chosen]]).tolist()
    return {
        "type": "scatter",
        "x": [0, 1, None] * len(ends),
        "y": [y for pair in ends for y in (*pair, None)],
        "mode": "lines",
        "line": {"color": color, "width": width},
        "hoverinfo": "skip",
    }


def _column(x: int, rows: list[int], words: Sequence[str], side: str) -> dict[str, Any]:
    marker = {"color": style.MUTED, "size": 8}
    return {
        "type": "scatter",
        "x": [x] * len(rows),
        "y": rows,
        "text": [f" {style.label(words[row], LONGEST_LABEL)} " for row in rows],
        **style.clickable(words[row] for row in rows),
        "mode": "markers+text",
        "textposition": side,
        "textfont": {"size": 14},
        "marker": marker,
        "hovertemplate": "Put the center here<extra></extra>",
    }
