"""Arrows in the plane, drawn as traces so that they can move and stand in a legend."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from w2v_app.charts import style
from w2v_app.charts.plane import SAME_PLACE, place_labels

CLEARANCE = 12  # pixels along a line that its point's label keeps off


def strokes(paths: np.ndarray) -> dict[str, list[Any]]:
    """x and y of one line through (n, points, 2) paths, with the pen lifted between them."""
    xs, ys = np.moveaxis(paths, 2, 0).tolist()
    return {
        "x": [x for path in xs for x in (*path, None)],
        "y": [y for path in ys for y in (*path, None)],
    }


def arrows(tails: ArrayLike, tips: ArrayLike, color: str, *, width: float) -> dict[str, Any]:
    """A trace of arrows from (n, 2) tails to (n, 2) tips. One of no length gets no head."""
    paths = np.stack(np.broadcast_arrays(np.reshape(tails, (-1, 2)), np.reshape(tips, (-1, 2))), 1)
    heads = (7 + 1.7 * width) * (paths[:, 0] != paths[:, 1]).any(axis=1)
    marker: dict[str, Any] = {"symbol": "arrow", "angleref": "previous", "color": color}
    marker |= {"opacity": 1, "line": {"width": 0}}
    return strokes(paths) | {
        "type": "scatter",
        "mode": "lines+markers",
        "line": {"color": color, "width": width, "dash": "solid"},
        "marker": marker | {"size": [size for head in heads.tolist() for size in (0, head, 0)]},
        "hoverinfo": "skip",
        "showlegend": False,
    }


def framing(points: ArrayLike, *, origin: bool = True) -> tuple[dict[str, Any], float]:
    """Axes of equal scale that hold the points and their labels, and the distance spanned."""
    seen = np.reshape(points, (-1, 2))
    seen = np.vstack([seen, [[0, 0]]]) if origin else seen
    low, high = seen.min(axis=0), seen.max(axis=0)
    span = float((high - low).max()) or 1.0
    axis = {"zeroline": origin, "zerolinecolor": style.FAINT, "showgrid": False, "nticks": 6}
    axis |= {"showticklabels": origin}
    return {
        "xaxis": axis | {"range": [low[0] - 0.18 * span, high[0] + 0.18 * span]},
        "yaxis": axis | {"range": [low[1] - 0.1 * span, high[1] + 0.1 * span], "scaleanchor": "x"},
    }, span


def labels_off_lines(
    words: Sequence[str], pixels: np.ndarray, lines: np.ndarray
) -> tuple[list[str], list[str]]:
    """Like `place_labels`, but clear of the lines that leave each point in (k, n, 2) directions."""
    lengths = np.linalg.norm(lines, axis=2, keepdims=True)
    blocked = (pixels + CLEARANCE * lines / np.where(lengths > 0, lengths, 1)).reshape(-1, 2)
    blocked = blocked[(np.linalg.norm(blocked[:, None] - pixels, axis=2) > SAME_PLACE).all(axis=1)]
    labels, sides = place_labels([*words, *[""] * len(blocked)], np.vstack([pixels, blocked]))
    plain = place_labels(words, pixels)  # where room is short, a label on a line beats none
    if sum(map(bool, labels[: len(words)])) < sum(map(bool, plain[0])):
        return plain
    return labels[: len(words)], sides[: len(words)]
