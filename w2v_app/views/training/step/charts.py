"""A step's figures: its updates as arrows, the softmax as bars, and the tables as heatmaps."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import plotly.graph_objects as go

from w2v_app.charts import grids, style
from w2v_app.charts.arrows import arrows, framing, strokes
from w2v_app.charts.plane import word_trace
from w2v_app.views.training.step.effect import Effect
from w2v_app.widgets import stage
from w2v_core.linalg import Plane, fit_plane

MOST_ARROWS = 8  # of scored rows
NAMED_BARS = 30
LINEAR_BARS = 500
MOST_ROWS, MOST_COLUMNS = 14, 100
NUMBERED_COLUMNS = 6


@dataclass(frozen=True)
class RowLabels:
    """What a step's rows are called, and the colors of their roles."""

    inputs: Sequence[str]
    rows: Sequence[str]
    input_color: str = style.CENTER
    positive_color: str = style.CONTEXT  # of rows with label 1
    rows_are_words: bool = True  # and not, say, a tree's branches


def step_plane(effect: Effect) -> Plane:
    """The plane through zero that best shows the vectors drawn."""
    step = effect.before
    drawn = step.row_vectors[effect.strongest(MOST_ARROWS)]
    return fit_plane(np.vstack([step.input_vectors, drawn]), center=False)


def magnification(effect: Effect, plane: Plane) -> int:
    """1, 2, 5, 10, 20…: enough for the longest update to be seen beside the longest vector."""
    step, shown = effect.before, effect.strongest(MOST_ARROWS)
    vectors = plane.apply(np.vstack([step.input_vectors, step.row_vectors[shown]]))
    updates = plane.apply(np.vstack([effect.pull, effect.push, step.row_updates[shown]]))
    vector, update = (np.linalg.norm(each, axis=1).max() for each in (vectors, updates))
    factors = [digit * 10**power for power in range(9) for digit in (1, 2, 5)]
    return next((factor for factor in factors if factor * update >= 0.2 * vector), 1)


def step_arrows(effect: Effect, labels: RowLabels, plane: Plane, zoom: int = 1) -> go.Figure:
    """Each vector as a dot on a spoke, and its update as an arrow `zoom` times as long.

    The hidden vector's pull and push are drawn head to tail, since they add up.
    """
    step, shown = effect.before, effect.strongest(MOST_ARROWS)
    inputs, hidden = plane.apply(step.input_vectors), plane.apply(step.hidden)
    rows, positive = plane.apply(step.row_vectors[shown]), step.labels[shown] == 1
    moved = rows + zoom * plane.apply(step.row_updates[shown])
    pulled = hidden + zoom * plane.apply(effect.pull)
    pushed = pulled + zoom * plane.apply(effect.push)

    names = [*labels.inputs, *(labels.rows[place] for place in shown)]
    words = [*labels.inputs, *(labels.rows[place] * labels.rows_are_words for place in shown)]
    colors = [labels.input_color] * len(inputs)
    colors += [labels.positive_color if is_positive else style.NEGATIVE for is_positive in positive]
    points = np.vstack([inputs, rows])
    traces = [_spokes([0, 0], rows[positive], labels.positive_color)]
    traces.append(_spokes([0, 0], rows[~positive], style.NEGATIVE))
    if len(inputs) > 1:
        names, words, colors = ["their mean h", *names], ["", *words], [style.ACCENT, *colors]
        points = np.vstack([hidden, points])
        traces.append(_spokes(hidden, inputs, labels.input_color, "dot"))
    traces.append(_spokes([0, 0], hidden[None], colors[0]))

    for name, color, tails, tips in (
        ("pull", labels.positive_color, [hidden, *rows[positive]], [pulled, *moved[positive]]),
        ("push", style.NEGATIVE, [pulled, *rows[~positive]], [pushed, *moved[~positive]]),
    ):
        if not np.array_equal(tails, tips):
            key = {"x": [None], "y": [None], "mode": "lines", "name": name}
            traces += [arrows(tails, tips, color, width=3.5)]
            traces += [key | {"line": {"color": color, "width": 4}}]
    ring = {"symbol": "circle-open", "size": 13, "color": colors[0], "line": {"width": 2}}
    traces.append(
        {"x": pushed[:1], "y": pushed[1:], "mode": "markers", "marker": ring, "hoverinfo": "skip"}
        | {"name": f"{style.escape(names[0][:20])}, after both"}
        | ({"meta": "decoration"} if zoom > 1 else {})  # the vector does not get that far
    )

    axes, _ = framing(np.vstack([points, moved, pulled, pushed]))
    traces.append(_dots(names, words, points, colors))
    return style.figure(traces, height=stage.HEIGHT, legend={"itemclick": False}, **axes)


def _spokes(hub: object, tips: np.ndarray, color: str, dash: str = "solid") -> dict[str, object]:
    paths = np.stack(np.broadcast_arrays(np.array(hub, dtype=float), tips), axis=1)
    return style.line(**strokes(paths), color=style.tint(color, 0.5), width=1.3, dash=dash)


def _dots(names: list[str], words: list[str], points: np.ndarray, colors: list[str]) -> go.Scatter:
    """A word that plays two parts in one place, as a negative drawn twice does, is named once."""
    places = [(name, *point) for name, point in zip(names, points, strict=True)]
    kept = [at for at, place in enumerate(places) if places.index(place) == at]
    named, points = [names[at] for at in kept], points[kept]
    dots = word_trace(named, points, colors=[colors[at] for at in kept])
    dots.update(textfont_size=16, marker_size=11)
    return dots.update(customdata=[words[at] for at in kept])


def softmax_bars(effect: Effect, labels: RowLabels) -> go.Figure:
    """Every word's probability, commonest word first, with the real word marked."""
    probabilities, real = effect.before.probabilities, int(effect.before.labels.argmax())
    assert probabilities is not None
    named = len(probabilities) <= NAMED_BARS
    words = [style.escape(word) for word in labels.rows]
    hover = {"hovertext": words, "hovertemplate": "%{hovertext}: %{y:.3g}<extra></extra>"}
    hover |= style.clickable(labels.rows)
    if named:
        colors = [style.NEGATIVE] * len(probabilities)
        colors[real] = labels.positive_color
        bars = go.Bar(y=probabilities, marker_color=colors, texttemplate="%{y:.2f}", **hover)
        across = grids.ticks(labels.rows)
    else:  # thousands of bars would be thinner than a pixel, and vanish
        outline = {"shape": "hvh", "color": style.NEGATIVE, "width": 1}
        bars = go.Scatter(
            x0=1,
            y=probabilities,
            mode="lines+markers",
            marker={"size": 1, "color": style.NEGATIVE},
            fill="tozeroy",
            line=outline,
            **hover,
        )
        across = {"title": f"all {len(probabilities):,} words, commonest first"}
        across |= {"type": "log" if len(probabilities) > LINEAR_BARS else "linear"}
    mark = go.Scatter(
        x=[real + (not named)],
        y=[probabilities[real]],
        mode="text" if named else "markers+text",
        text=["real" if named else style.escape(labels.rows[real])],
        textposition="top center",
        textfont={"color": labels.positive_color, "size": 14},
        marker={"color": labels.positive_color, "size": 11},
        hoverinfo="skip",
        cliponaxis=False,
    )
    upward = {"title": "probability", "range": [0, 1.15 * float(probabilities.max())]}
    return style.figure([bars, mark], height=280, showlegend=False, xaxis=across, yaxis=upward)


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
    down = grids.down(names) | {"range": [count - 0.45, -0.55]}
    for place, color in marks.items():
        down["ticktext"][place] = f"<b style='color:{color}'>{down['ticktext'][place]} ▸</b>"
    outlines = [
        {"type": "rect", "x0": 0.5, "x1": dim + 0.5, "y0": place - 0.45, "y1": place + 0.45}
        | {"line": {"color": color, "width": 2}}
        for place, color in marks.items()
    ]
    across = {"title": title, "dtick": 1 if dim <= 12 else None, "zeroline": False}
    across |= {"range": [0.5 - dim / 200, dim * 1.005 + 0.5]}
    return style.figure(
        [heatmap, cells],
        height=100 + 26 * count,
        xaxis=across,
        yaxis=down,
        shapes=outlines,
        hoverdistance=150,
    )
