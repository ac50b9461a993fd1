"""Words moving into place as a run goes on: alone, or beside the loss, lengths and cosines."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from w2v_app.charts import grids, style
from w2v_app.charts.arrows import framing, strokes
from w2v_app.charts.labels import labeled
from w2v_app.charts.player import Animation, Trace, playable, short, together
from w2v_app.charts.timeline import Timeline

FEW_WORDS = 12  # get a spoke from the origin, and numbers in the cosine matrix
MATRIX_WORDS = 16
LONGEST_TICK = 12  # letters
EARLY_BENDS = 5  # a trail keeps these first snapshots, when words move most
LATER_BENDS = 12  # and at most so many more


def moving_words(
    run: Timeline, *, shown: int = -1, height: int = 410, titles: Sequence[str] = ()
) -> Animation:
    """The words in the plane with their trails, opening at snapshot `shown`.

    `titles` has one for each snapshot, so that a number in it can move too.
    """
    styles, frames, axes = _plane(run)
    if titles:
        title = {"x": [0], "y": [0], "xaxis": "x2", "yaxis": "y2", "textposition": "top right"}
        look = {"mode": "text", "textfont": {"size": 15}, "hoverinfo": "skip", "cliponaxis": False}
        styles.append(title | look)
        frames = [[*frame, {"text": [text]}] for frame, text in zip(frames, titles, strict=True)]
        unseen = {"visible": False, "range": [0, 1]}
        axes |= {"xaxis2": unseen, "yaxis2": unseen | {"domain": [0.99, 1], "anchor": "x2"}}
    still = style.figure(_traces(styles, frames[shown]), height=height, showlegend=False, **axes)
    return playable(still, frames, _labels(run), shown=shown)


def dashboard(run: Timeline, *, shown: int = -1, height: int = 490) -> Animation:
    """The moving words, and beside them the loss, cosines and lengths."""
    return together(moving_words(run, shown=shown, height=height), _gauges(run, shown, height))


def _gauges(run: Timeline, shown: int, height: int) -> Animation:
    order = run.seriation(MATRIX_WORDS)
    words = [run.words[row] for row in order]
    cosines = run.cosines[:, order][:, :, order]
    lengths = run.lengths[:, order]
    longest = float(lengths.max()) or 1.0
    styles = [*_matrix(words), _bars(words)]
    frames = [
        [*_cells(matrix), {"type": "bar", "x": bars}]
        for matrix, bars in zip(cosines, short(lengths, longest), strict=True)
    ]

    top = 0.62 if run.loss else 1.0
    across, down = _word_axes(words)
    axes = {
        "xaxis": across | {"domain": [0, 0.76]},
        "yaxis": down | {"domain": [0, top]},
        "xaxis3": {"domain": [0.8, 1], "anchor": "y", "range": [0, longest], "nticks": 3},
    }
    titles = [_title("Cosine of each pair", 0, top), _title("Length", 0.8, top)]
    fixed = []
    if run.loss:
        on = {"type": "scatter", "xaxis": "x2", "yaxis": "y2"}
        dot = {
            "mode": "markers+text",
            "hoverinfo": "skip",
            "marker": {"size": 10, "color": style.ACCENT},
        }
        styles.append(on | dot | {"textposition": "top center", "cliponaxis": False})
        for frame, done in zip(frames, run.epochs.astype(int).tolist(), strict=True):
            loss = list(run.loss[:done][-1:])
            text = [f"{each:.3g}" for each in loss]
            frame.append({"x": [done] * len(loss), "y": loss, "text": text})
        line = on | {
            "x0": 1,
            "mode": "lines",
            "hovertemplate": "epoch %{x}: loss %{y:.3f}<extra></extra>",
        }
        fixed.append(line | {"name": "mean", "y": run.loss, "line": {"color": style.ACCENT}})
        if run.loss_is_noisy:
            fixed[0]["line"] = {"color": style.tint(style.ACCENT, 0.35), "width": 1}
            fixed.append(
                line | {"name": "smoothed", "y": run.smoothed_loss, "line": {"color": style.ACCENT}}
            )
        low, high = min(run.loss), max(run.loss)
        room = 0.2 * (high - low or high or 1)
        epochs = {"range": [0, 1.05 * len(run.loss)], "nticks": min(6, len(run.loss) + 1)}
        losses = {"range": [low - room / 2, high + 3 * room], "nticks": 4}  # room for its number
        axes["xaxis2"] = epochs | {"anchor": "y2"}
        axes["yaxis2"] = losses | {"domain": [0.77, 1], "anchor": "x2"}
        titles.append(_title("Mean loss, epoch by epoch", 0, 1))
    traces = _traces(styles, frames[shown]) + fixed
    still = style.figure(traces, height=height, showlegend=False, annotations=titles, **axes)
    return playable(still, frames, _labels(run), shown=shown, redraw=True)


def cosine_matrix(run: Timeline, snapshot: int = -1) -> go.Figure:
    """The cosines of the first words, in their given order so that two runs compare."""
    words = run.words[:MATRIX_WORDS]
    cells = run.cosines[snapshot, : len(words), : len(words)]
    across, down = _word_axes(words)
    traces = _traces(_matrix(words), _cells(cells))
    return style.figure(traces, height=340, xaxis=across, yaxis=down)


def _plane(run: Timeline) -> tuple[list[Trace], list[list[Trace]], dict[str, Any]]:
    """The styles of the trails, spokes and words; their data in each frame; and their axes."""
    axes, span = framing(run.points, origin=not run.centered)
    points = np.array(short(run.points, span))
    few = len(run.words) <= FEW_WORDS
    spoked = few and not run.centered

    line = {"type": "scatter", "mode": "lines", "hoverinfo": "skip"}
    styles: list[Trace] = [
        line | {"line": {"color": style.tint(style.ACCENT, 0.4 if few else 0.22), "width": 1.2}},
        line | {"line": {"color": style.MUTED, "width": 1, "dash": "dot"}},
        {
            "type": "scatter",
            **labeled(run.words),
            "marker": {"size": 11 if few else 7, "color": style.ACCENT},
            "textfont": {"size": 15 if few else 13},
            **style.clickable(run.words),
            "hovertext": [style.escape(word) for word in run.words],
            "hoverinfo": "text",
        },
    ]
    snapshots = np.arange(len(points))
    bends = snapshots[
        (snapshots < EARLY_BENDS) | (snapshots % (1 + len(points) // LATER_BENDS) == 0)
    ]
    frames = []
    for at, now in enumerate(points):
        spokes = np.stack([np.zeros_like(now), now], axis=1)[: spoked * len(now)]
        x, y = now.T.tolist()
        trails = points[[*bends[bends < at], at]].swapaxes(0, 1)
        frames.append([strokes(trails), strokes(spokes), {"x": x, "y": y}])
    return styles, frames, axes


def _traces(styles: list[Trace], frame: list[Trace]) -> list[Trace]:
    return [each | data for each, data in zip(styles, frame, strict=True)]


def _labels(run: Timeline) -> list[str]:
    return [f"{round(epoch, 2):g}" for epoch in run.epochs]


def _matrix(words: Sequence[str]) -> list[Trace]:
    heatmap = {
        "type": "heatmap",
        "name": "cosine",
        "zmin": -1,
        "zmax": 1,
        "colorscale": style.DIVERGING,
        "showscale": False,
        "xgap": 1,
        "ygap": 1,
        "opacity": grids.CELL_OPACITY,
        "hoverinfo": "skip",
    }
    hover = {
        "hovertext": [style.escape(f"{a}, {b}") for a in words for b in words],
        "hovertemplate": "%{hovertext}: %{text}<extra></extra>",
    }
    numbered = len(words) <= FEW_WORDS
    return [heatmap, grids.cells(words, len(words), numbered=numbered, size=11) | hover]


def _cells(cosines: np.ndarray) -> list[Trace]:
    digits = 1 if len(cosines) <= FEW_WORDS else 2  # in the cells, or only under the pointer
    text = [f"{cosine:z.{digits}f}" for cosine in cosines.ravel().tolist()]
    return [{"type": "heatmap", "z": cosines.round(2).tolist()}, {"text": text}]


def _bars(words: Sequence[str]) -> Trace:
    return {
        "type": "bar",
        "orientation": "h",
        "y": list(range(len(words))),
        "xaxis": "x3",
        "marker": {"color": style.MUTED},
        **style.clickable(words),
        "hovertext": [style.escape(word) for word in words],
        "hovertemplate": "%{hovertext}: length %{x}<extra></extra>",
    }


def _word_axes(words: Sequence[str]) -> tuple[dict[str, Any], dict[str, Any]]:
    return grids.across(words, LONGEST_TICK) | {"tickangle": -50}, grids.down(words, LONGEST_TICK)


def _title(text: str, x: float, y: float) -> dict[str, Any]:
    place = {"x": x, "y": y, "xref": "paper", "yref": "paper"}
    return place | {"text": text, "xanchor": "left", "yanchor": "bottom", "showarrow": False}
