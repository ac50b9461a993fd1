"""Labels of points that never overlap.

Only the browser knows how large a chart and its letters are, so it places them, by labels.js.
A notebook does not run that script, and there `place_roughly` does it beforehand.
"""

import html
from collections.abc import Iterable
from typing import Any

import numpy as np
import plotly.graph_objects as go

from w2v_app import internals
from w2v_app.charts import style

ALL_SHOWN = 40  # labels; of more, one that finds no room is left to the pointer
LETTER = np.array([8, 17])  # pixels, across and up
SIDES = {
    f"{row} {column}": np.array([across, up])
    for row, up in (("top", 1), ("bottom", -1), ("middle", 0))
    for column, across in (("center", 0), ("right", 1), ("left", -1))
    if across or up
}

# For any page that shows charts. A block, so that its names meet no other script's.
SCRIPT = f"{{\n{internals.script(__file__)}\n{internals.WORD_LABELS}}}\n"


def labeled(words: Iterable[str]) -> dict[str, Any]:
    """Keywords for a scatter trace whose points are named. In a crowd, earlier words win room."""
    text = [style.label(word) for word in words]
    return {"mode": "markers+text", "text": text, "meta": "words", "cliponaxis": False}


def place_roughly(figure: go.Figure, width: int = 700) -> None:
    """Put each label on the emptiest side of its point, for a chart of about this `width`."""
    traces = [each for each in figure.select_traces({"meta": "words"}) if len(each.x)]
    if not traces:
        return
    points = np.vstack([np.column_stack([each.x, each.y]) for each in traces]).astype(float)
    if figure.layout.xaxis.type == "log":
        points[:, 0] = np.log10(points[:, 0])
    spans = np.ptp(points, axis=0)
    zoom = 0.75 * np.array([width, figure.layout.height]) / np.where(spans > 0, spans, 1)
    points *= zoom.min() if figure.layout.yaxis.scaleanchor else zoom
    centers, sizes = list(points), [np.array([6, 6])] * len(points)  # the dots, then the labels
    each_point = iter(points)
    for trace in traces:
        placed: list[tuple[str, str]] = []
        for text, point in zip(trace.text, each_point, strict=False):
            size = LETTER * [len(html.unescape(text)), 1]
            places = point + np.array(list(SIDES.values())) * (size / 2 + 5)
            depths = (size + np.array(sizes)) / 2 - np.abs(places[:, None] - np.array(centers))
            covered = depths.clip(0).prod(axis=2).sum(axis=1)
            best = int(covered.argmin())
            if shown := len(points) <= ALL_SHOWN or len(placed) < 8 or not covered[best]:
                centers.append(places[best])
                sizes.append(size)
            placed.append((text if shown else "", list(SIDES)[best]))
        trace.text, trace.textposition = zip(*placed, strict=True)
