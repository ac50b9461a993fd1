"""Arrows in the plane, drawn as traces so that they can move and stand in a legend."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from w2v_app.charts import style
from w2v_app.charts.plane import equal_axes


def strokes(paths: np.ndarray) -> dict[str, Any]:
    """x and y of one line through (n, points, 2) paths, with the pen lifted between them."""
    xs, ys = paths.transpose(2, 0, 1).tolist()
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
    marker |= {"size": [size for head in heads.tolist() for size in (0, head, 0)]}
    shafts = style.line(**strokes(paths), color=color, width=width, dash="solid")
    return shafts | {"mode": "lines+markers", "marker": marker}


def framing(points: ArrayLike, *, origin: bool = True) -> tuple[dict[str, Any], float]:
    """Axes of equal scale that hold the points and their labels, and the distance spanned."""
    seen = np.reshape(points, (-1, 2))
    seen = np.vstack([seen, [[0, 0]]]) if origin else seen
    look = {"zeroline": origin, "zerolinecolor": style.FAINT, "showgrid": False, "nticks": 6}
    return equal_axes(seen, (0.18, 0.1), showticklabels=origin, **look)
