"""The co-occurrence matrix filling up as the window slides, one center at a time."""

from typing import NamedTuple

import numpy as np
import streamlit as st

from w2v_app.charts import grids, style
from w2v_app.charts.player import BLANK, Animation, Trace, playable
from w2v_app.code import Listed, Listing, Script
from w2v_app.views.cooccurrence import heatmap
from w2v_app.views.cooccurrence.counts import WeightedCounts
from w2v_app.widgets import animations, controls, stage, views
from w2v_app.widgets.views import View
from w2v_core.counts.cooccurrence import Cooccurrence
from w2v_core.errors import counted
from w2v_core.text.windows import sentence_pairs

ALL_CENTERS = 40  # a text of so many tokens is animated whole
SOME_CENTERS = 16  # of a longer one
QUOTED = 3  # words on either side of the center
SENTENCE_PIXELS = 40
LINE = 40  # letters that fit across a phone


class Shown(NamedTuple):
    weighted: WeightedCounts
    first_sentence: int  # from 0


def draw(weighted: WeightedCounts) -> Shown:
    counts, counting = weighted.counts, weighted.counts.counting
    if len(counts.ids) <= ALL_CENTERS:
        first, stretch = 1, running_counts(counts, most=ALL_CENTERS)
    else:
        last = int(np.flatnonzero(np.diff(counts.sentence_starts))[-1]) + 1
        with stage.controls():
            first = controls.number("sentence", "Start at sentence", 1, last, 1)
            stretch = running_counts(counts, first - 1, SOME_CENTERS)
            st.caption(
                f"Of {len(counts.ids):,} stops, this shows {len(stretch.windows)}, from sentence "
                f"{stretch.windows[0].sentence + 1:,} on, and counts those alone."
            )
    finished = stretch.windows[-1].so_far
    stage.finding(
        f"In {counted(len(stretch.windows), 'stop')}, the window fills "
        f"**{np.count_nonzero(finished):,} of {counted(finished.size, 'cell')}**. Press Play."
    )
    with stage.picture():
        heading = animations.of_corpus("Counting the neighbors", weighted.corpus, counting)
        animations.chart(animated_matrix(counts, stretch), "filling", heading)
    stage.controls().markdown(
        f"The window stops at each word. Each :green[**context**] word within "
        f"{counting.window} of the :blue[**center**] adds "
        f"{'1/distance' if counting.by_distance else '1'} to its column in the center's row.\n\n"
        "Every pair is met from both sides, so the finished matrix is symmetric."
    )
    views.next_button("the finished matrix", "matrix")
    return Shown(weighted, first - 1)


class Window(NamedTuple):
    """One stop of the sliding window."""

    sentence: int
    center: int  # a position in the sentence
    contexts: list[int]  # positions
    so_far: np.ndarray  # (rows, rows): the counts after this stop


class RunningCounts(NamedTuple):
    """The matrix of a stretch of text, growing one center at a time."""

    rows: np.ndarray  # the words of that stretch, in the order of the matrix
    windows: list[Window]


def running_counts(counts: Cooccurrence, first_sentence: int = 0, most: int = 30) -> RunningCounts:
    """The co-occurrence counts after each of at most `most` centers, from a sentence on."""
    starts, reach = counts.sentence_starts, counts.counting.window
    begin = int(starts[first_sentence])
    end = min(begin + most, len(counts.ids))
    last = int(starts.searchsorted(end - 1, side="right")) - 1
    rows = np.unique(counts.ids[begin : min(end + reach, starts[last + 1])])
    so_far, windows = np.zeros((len(rows), len(rows))), []
    for position in range(begin, end):
        sentence = int(starts.searchsorted(position, side="right")) - 1
        cells = rows.searchsorted(counts.sentence_ids(sentence)[: most + reach])
        center = position - int(starts[sentence])
        pairs = sentence_pairs(len(cells), reach)
        own = pairs.center == center
        weights = counts.counting.distance_weights[pairs.distance[own] - 1]
        np.add.at(so_far[cells[center]], cells[pairs.context[own]], weights)
        windows.append(Window(sentence, center, pairs.context[own].tolist(), so_far.copy()))
    return RunningCounts(rows, windows)


def animated_matrix(counts: Cooccurrence, stretch: RunningCounts) -> Animation:
    """A frame for each stop of the window, with the sentence under the matrix."""
    words = [counts.words[row] for row in stretch.rows]
    size, finished = len(words), stretch.windows[-1].so_far
    grid = heatmap.grid(words, words, stage.WIDTH, stage.PLAYED_HEIGHT - SENTENCE_PIXELS)
    every = np.array([window.so_far for window in stretch.windows])
    digits, type_size = heatmap.fitting_numbers(every, grid)
    frames = [_frame(counts, stretch.rows, window, digits) for window in stretch.windows]

    room = 0.15 * size  # for the sentence, in rows
    band = {"x": [-0.5, size - 0.5, size - 0.5, -0.5], "mode": "none", "hoverinfo": "skip"}
    sentence = {"x": [(size - 1) / 2], "y": [size - 0.5 + 0.6 * room], "mode": "text"}
    traces = [
        heatmap.heat_trace(finished, None),
        band | {"fill": "toself", "fillcolor": style.tint(style.CENTER, 0.2)},
        heatmap.outlines([]),
        grids.cells(words, size, numbered=bool(type_size), size=type_size or 1)
        | {"hoverinfo": "text"},
        sentence | {"textfont": {"size": 16}, "hoverinfo": "skip", "cliponaxis": False},
    ]
    layout = heatmap.matrix_layout(words, words, grid)
    layout["height"] += SENTENCE_PIXELS
    layout["yaxis"]["range"] = [size - 0.5 + room, -0.5]
    still = style.figure([t | f for t, f in zip(traces, frames[0], strict=True)], **layout)
    stops = [f"{stop} of {len(frames)}" for stop in range(1, len(frames) + 1)]
    return playable(still, frames, stops, shown=0, redraw=True, prefix="word ", slowest=800)


def _frame(counts: Cooccurrence, rows: np.ndarray, window: Window, digits: int) -> list[Trace]:
    ids = counts.sentence_ids(window.sentence)
    row, *columns = rows.searchsorted(ids[[window.center, *window.contexts]]).tolist()
    cells = window.so_far.ravel().tolist()
    return [
        {"z": window.so_far.round(3).tolist()},
        {"y": [row - 0.5, row - 0.5, row + 0.5, row + 0.5]},
        heatmap.outline_points([(row, column) for column in columns]),
        {"text": [heatmap.trimmed(count, digits) if count else BLANK for count in cells]},
        {"text": [_sentence(counts, window)]},
    ]


def _sentence(counts: Cooccurrence, window: Window) -> str:
    """The words around the center, with it and its contexts in color, as plotly's HTML."""
    ids = counts.sentence_ids(window.sentence)
    side = max(QUOTED, min(counts.counting.window, QUOTED + 2))
    start = max(0, min(window.center - side, len(ids) - 2 * side - 1))
    end = start + 2 * side + 1
    colors = dict.fromkeys(window.contexts, style.CONTEXT) | {window.center: style.CENTER}
    pieces, width = ["…"] * (start > 0), 0
    for place, word in enumerate(ids[start:end], start):
        text, width = style.escape(counts.words[word][:20]), width + len(counts.words[word]) + 1
        text = f"[{text}]" if place == window.center else text
        if place in colors:
            text = f'<span style="color:{colors[place]}"><b>{text}</b></span>'
        if width > LINE:
            text, width = "<br>" + text, len(counts.words[word])
        pieces.append(text)
    return " ".join(pieces + ["…"] * (end < len(ids)))


def listing(shown: Shown) -> Listing:
    lead_in = "Slide the window one word at a time, adding to the center's row."
    return [Listed(running_counts, lead_in)]


def script(script: Script, shown: Shown) -> None:
    shown.weighted.write_counts(script)
    script.add(
        """
        stretch = running_counts(counts, first_sentence=$first, most=5)
        for stop in stretch.windows:
            words = [counts.words[row] for row in counts.sentence_ids(stop.sentence)]
            print("center:", words[stop.center], "contexts:", *(words[at] for at in stop.contexts))
        """,
        running_counts,
        first=shown.first_sentence,
    )


VIEW = View("fill", "Counting", draw, listing, script, place=2, main=True)
