"""The co-occurrence matrix filling as the window slides, played by the browser."""

import numpy as np
import plotly.graph_objects as go

from w2v_app.charts import grids, style
from w2v_app.charts.player import BLANK, Trace, playable
from w2v_app.charts.word_matrix import (
    cell_labels,
    frames_around,
    heat,
    matrix_layout,
    number,
    outlines,
)
from w2v_app.views.cooccurrence.filling_steps import Filling, Window
from w2v_core.counts.cooccurrence import Cooccurrence

QUOTED = 3  # words on either side of the center
LINE = 40  # letters that fit across a phone


def filling_matrix(counts: Cooccurrence, stretch: Filling) -> go.Figure:
    """A frame for each stop of the window, with the sentence under the matrix."""
    words = [counts.words[row] for row in stretch.rows]
    size, finished = len(words), stretch.windows[-1].so_far
    numbered = bool(cell_labels(finished))
    frames = [_frame(counts, stretch.rows, window) for window in stretch.windows]

    room = 0.15 * size  # for the sentence, in rows
    band = {"x": [-0.5, size - 0.5, size - 0.5, -0.5], "mode": "none", "hoverinfo": "skip"}
    sentence = {"x": [(size - 1) / 2], "y": [size - 0.5 + 0.6 * room], "mode": "text"}
    traces = [
        heat(finished, None),
        band | {"fill": "toself", "fillcolor": style.tint(style.CENTER, 0.2)},
        outlines([], style.CONTEXT),
        grids.cells(words, size, numbered=numbered) | {"hoverinfo": "text"},
        sentence | {"textfont": {"size": 16}, "hoverinfo": "skip", "cliponaxis": False},
    ]
    layout = matrix_layout(words, words)
    layout["height"] += 40
    layout["yaxis"]["range"] = [size - 0.5 + room, -0.5]
    still = style.figure([t | f for t, f in zip(traces, frames[0], strict=True)], **layout)
    stops = [f"{stop} of {len(frames)}" for stop in range(1, len(frames) + 1)]
    return playable(still, frames, stops, shown=0, redraw=True, prefix="word ", slowest=800)


def _frame(counts: Cooccurrence, rows: np.ndarray, window: Window) -> list[Trace]:
    ids = counts.sentence_ids(window.sentence)
    row, *columns = rows.searchsorted(ids[[window.center, *window.contexts]]).tolist()
    counted = [number(count, 2) if count else BLANK for count in window.so_far.ravel().tolist()]
    return [
        {"z": window.so_far.round(3).tolist()},
        {"y": [row - 0.5, row - 0.5, row + 0.5, row + 0.5]},
        frames_around([(row, column) for column in columns]),
        {"text": counted},
        {"text": [_sentence(counts, window)]},
    ]


def _sentence(counts: Cooccurrence, window: Window) -> str:
    ids = counts.sentence_ids(window.sentence)
    side = max(QUOTED, min(counts.counting.window, QUOTED + 2))
    start = max(0, min(window.center - side, len(ids) - 2 * side - 1))
    end = start + 2 * side + 1
    colors = dict.fromkeys(window.contexts, style.CONTEXT) | {window.center: style.CENTER}
    pieces, width = ["…"] * (start > 0), 0
    for place, word in enumerate(ids[start:end], start):
        text, width = style.escape(counts.words[word][:20]), width + len(counts.words[word]) + 1
        text = f"[{text}]" if place == window.center else text
        text = (
            f'<span style="color:{colors[place]}"><b>{text}</b></span>' if place in colors else text
        )
        if width > LINE:
            text, width = "<br>" + text, len(counts.words[word])
        pieces.append(text)
    return " ".join(pieces + ["…"] * (end < len(ids)))
