"""The charts of Compare and its reports.

In order: the scan, named words, a word over periods, and two sets of vectors.
"""

import textwrap
from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from w2v_app.charts import style
from w2v_app.charts.arrows import framing, strokes
from w2v_app.charts.labels import labeled
from w2v_app.charts.plane import word_trace
from w2v_core.compare.agreement import Agreement, AlignedMap
from w2v_core.compare.change import Comparison
from w2v_core.compare.named import Stage, WordTest, p_text
from w2v_core.explore.concordance import Line

LABELED = 14  # changed words
MOST_POINTS = 4_000  # from the top of the list
INK, PAPER = "#262730", "#FFFFFF"  # of the word in focus, in either theme
SIDE_COLORS = style.SERIES[:2]
SIDE_SHAPES = ("circle", "diamond", "square", "triangle-up", "cross", "x", "star", "hexagon")
LEANING, FEW_PERIODS = 3, 5  # words under a period, if there are no more periods than this
LONGEST_NAME = 40  # of a side, in a legend
QUOTED, LINE = 110, 50  # letters on hover: on each side of the word, and in a line
EFFECT = "Effect (0 is the same use)"


def effects_by_count(comparison: Comparison, word: str = "", height: int = 420) -> go.Figure:
    """Every scanned word's effect against its count. The top of the list, and `word`, are named."""
    words = [
        each for n, each in enumerate(comparison.words) if n < MOST_POINTS or each.word == word
    ]
    counts = np.array([sum(each.counts) for each in words])
    effects = np.array([each.effect for each in words])
    changed = np.array([each.changed for each in words], bool)
    ends, top = np.log10(counts if words else [10]), effects.max(initial=0.01)
    traces = [
        go.Scatter(
            x=counts[chosen],
            y=effects[chosen],
            name=name,
            mode="markers",
            marker=marker,
            hovertext=[
                f"{style.escape(words[i].word)}: {effects[i]:.3f}" for i in np.flatnonzero(chosen)
            ],
            hoverinfo="text",
            **style.clickable(words[i].word for i in np.flatnonzero(chosen)),
        )
        for name, chosen, marker in (
            ("not shown to differ", ~changed, {"size": 5, "color": style.tint(style.MUTED, 0.5)}),
            ("differs", changed, {"size": 7, "color": style.tint(style.ACCENT, 0.7)}),
        )
        if chosen.any()
    ]
    across = (ends - ends.min()) / max(np.ptp(ends), 0.1)
    focus = next((i for i, each in enumerate(words) if each.word == word), None)
    tags = [] if focus is None else [_tag(word, ends[focus], effects[focus], across[focus])]
    if named := [i for i in np.flatnonzero(changed)[:LABELED].tolist() if i != focus]:
        traces.append(
            go.Scatter(
                x=counts[named],
                y=effects[named],
                **labeled(words[i].word for i in named),
                marker={"size": 8, "symbol": "circle-open", "color": style.ACCENT},
                hoverinfo="skip",
                showlegend=False,
            )
        )
    if focus is not None:
        dot = {"size": 11, "color": PAPER, "line": {"color": INK, "width": 2}}
        x, y = [counts[focus]], [effects[focus]]
        traces.append(go.Scatter(x=x, y=y, marker=dot, hoverinfo="skip", showlegend=False))
    return style.figure(
        traces,
        height=height,
        showlegend=True,
        legend=style.LEGEND_BELOW,
        annotations=tags,
        xaxis=style.log_axis("Uses", ends.min() - 0.2, ends.max() + 0.2),
        yaxis={"title": EFFECT, "range": [-0.03 * top, 1.1 * top], "zeroline": False},
    )


def _tag(word: str, x: float, y: float, across: float) -> dict[str, object]:
    """A label with a ground of its own, to be read over any dots. Near an edge it turns inward."""
    side = int(across > 0.25) + int(across > 0.75)
    return {
        "text": f"<b>{style.label(word)}</b>",
        "x": x,
        "y": y,
        "xanchor": ("left", "center", "right")[side],
        "yanchor": "bottom",
        "yshift": 8,
        "showarrow": False,
        "font": {"color": INK, "size": 13},
        "bgcolor": PAPER,
        "bordercolor": INK,
        "borderpad": 2,
    }


def named_effects(tests: Sequence[WordTest]) -> go.Figure:
    """A row for each word that could be tested: its effect and interval, and a typical word's."""
    tested = [test for test in tests if test.p is not None]
    rows = np.arange(len(tested))
    value, low, high = np.array([(t.effect, t.low, t.high) for t in tested], float).reshape(-1, 3).T
    typical = go.Scatter(
        x=[test.typical for test in tested],
        y=rows,
        name="a typical word as common",
        mode="markers",
        marker={"size": 20, "symbol": "line-ns", "line": {"color": style.MUTED, "width": 3}},
        hovertemplate="typical: %{x:.3f}<extra></extra>",
        cliponaxis=False,
    )
    differs = np.array([test.differs for test in tested], bool)
    hovers = [
        f"{_with_interval(*numbers)}, {p_text(test.p or 0)}"
        for test, *numbers in zip(tested, value, low, high, strict=True)
    ]
    traces = [
        go.Scatter(
            x=value[chosen],
            y=rows[chosen],
            error_x=_error_bars(value[chosen], low[chosen], high[chosen]),
            name=name,
            mode="markers",
            marker={"size": 12, "symbol": symbol, "color": style.ACCENT},
            hovertext=[hovers[row] for row in rows[chosen]],
            hoverinfo="text",
            cliponaxis=False,
            **style.clickable(tested[row].word for row in rows[chosen]),
        )
        for name, chosen, symbol in (
            ("differs", differs, "circle"),
            ("not shown to differ", ~differs, "circle-open"),
        )
        if chosen.any()
    ]
    top = max([0.001, *high, *(test.typical or 0 for test in tested)])
    return style.figure(
        [*traces, typical],
        height=140 + 40 * len(tested),
        showlegend=True,
        legend=style.LEGEND_BELOW,
        xaxis={"title": f"{EFFECT}, 95% interval", "range": [-0.03 * top, 1.05 * top]},
        yaxis={
            "tickvals": rows,
            "ticktext": [style.label(test.word) for test in tested],
            "range": [len(tested) - 0.5, -0.5],
            "zeroline": False,
            "showgrid": False,
        },
    )


def _error_bars(value: np.ndarray, low: np.ndarray, high: np.ndarray) -> dict[str, object]:
    return {"array": high - value, "arrayminus": value - low, "color": style.ACCENT, "width": 4}


def _with_interval(value: float, low: float, high: float) -> str:
    return f"{value:.3f} ({low:.3f} to {high:.3f})"


def use_map(test: WordTest, chosen: int | None = None, height: int = 420) -> go.Figure:
    """A dot for each use. Its customdata is its index in `test.map`, as `chosen` is."""
    points, sides, lines, _ = test.map
    size = 9 if len(points) < 200 else 7 if len(points) < 700 else 5
    traces = []
    for side in np.unique(sides).tolist():
        own = np.flatnonzero(sides == side)
        color, shape = style.SERIES[side % len(style.SERIES)], SIDE_SHAPES[side % len(SIDE_SHAPES)]
        traces.append(
            go.Scatter(
                x=points[own, 0],
                y=points[own, 1],
                name=style.label(test.stages[side].period, LONGEST_NAME),
                mode="markers",
                marker={"size": size, "symbol": shape, "color": style.tint(color, 0.7)},
                customdata=own.tolist(),
                unselected={"marker": {"opacity": 1}},
                hovertext=[_quoted(lines[i]) for i in own],
                hoverinfo="text",
            )
        )
    if chosen is not None and 0 <= chosen < len(points):
        ring = {"size": 18, "symbol": "circle-open", "color": style.MUTED, "line": {"width": 2}}
        x, y = points[chosen]
        traces.append(go.Scatter(x=[x], y=[y], marker=ring, hoverinfo="skip", showlegend=False))
    return style.figure(
        traces,
        height=height,
        showlegend=True,
        legend=style.LEGEND_BELOW | {"itemsizing": "constant"},
        hoverlabel={"align": "left"},
        xaxis={"visible": False},
        yaxis={"visible": False},
        margin={"t": 8, "r": 40},  # clear of the camera
    )


def _quoted(line: Line) -> str:
    """A sentence for hover text, which plotly does not wrap. The word is in bold."""
    before = "…" * (len(line.before) > QUOTED) + line.before[-QUOTED:]
    parts = (before, line.match, style.shortened(line.after, QUOTED))
    marked = "{}\x02{}\x03{}".format(*(part.translate({2: None, 3: None}) for part in parts))
    text = "<br>".join(map(style.escape, textwrap.wrap(marked, LINE)))
    source = style.label(line.document, LINE)
    return f"{text.translate({2: '<b>', 3: '</b>'})}<br><i>{source}</i>"


def word_over_periods(stages: Sequence[Stage], height: int = 360) -> go.Figure:
    """A word's distance from the first period that has enough of it, with 95% intervals.

    Under a few periods' names stand the words that it leans to in each.
    """
    at = [number for number, stage in enumerate(stages) if stage.tested]
    distances = [stages[number].distance for number in at]
    value, low, high = np.array([each or (0, 0, 0) for each in distances], float).reshape(-1, 3).T
    path = go.Scatter(
        x=at,
        y=value,
        error_y=_error_bars(value, low, high),
        mode="markers+text",  # with no line, since groups have no order
        text=["" if each else "start" for each in distances],
        textposition="top center",
        marker={"size": 11, "color": style.ACCENT},
        hovertext=[_with_interval(*each) if each else "start" for each in distances],
        hoverinfo="text",
        cliponaxis=False,
    )
    top = high.max(initial=0.001)
    return style.figure(
        [path],
        height=height,
        xaxis=_period_axis(stages, LEANING if len(stages) <= FEW_PERIODS else 0),
        yaxis={"title": "Distance from the start", "range": [-0.05 * top, 1.08 * top]},
    )


def uses_over_periods(stages: Sequence[Stage]) -> go.Figure:
    """A word's relative frequency in each period."""
    bars = go.Bar(
        y=[stage.per_million for stage in stages],
        width=0.5,
        marker_color=style.ACCENT,
        hovertext=[f"{stage.uses:,} uses" for stage in stages],
        hoverinfo="text",
    )
    return style.figure(
        [bars], height=320, xaxis=_period_axis(stages), yaxis={"title": "Uses per million words"}
    )


def _period_axis(stages: Sequence[Stage], leaning: int = 0) -> dict[str, object]:
    def tick(stage: Stage) -> str:
        words = [f"<i>{style.label(word)}</i>" for word in stage.leaning[: leaning * stage.tested]]
        return "<br>".join([style.escape(stage.period), *words])

    return {
        "tickvals": list(range(len(stages))),
        "ticktext": list(map(tick, stages)),
        "range": [-0.5, len(stages) - 0.5],
    }


def aligned_words(placed: AlignedMap, names: Sequence[str], height: int = 530) -> go.Figure:
    """Each word twice, joined by a line, and labeled once."""
    both = np.vstack([placed.a, placed.b])
    axes, _ = framing(both, origin=False)
    first = word_trace(placed.words, placed.a, colors=SIDE_COLORS[0])
    labels = [style.label(name, LONGEST_NAME) for name in names]
    first.update(name=labels[0], showlegend=True)
    second = go.Scatter(
        x=placed.b[:, 0],
        y=placed.b[:, 1],
        name=labels[1],
        mode="markers",
        marker={"size": 9, "symbol": "diamond", "color": SIDE_COLORS[1]},
        customdata=first.customdata,
        hovertext=first.hovertext,
        hoverinfo="text",
    )
    line = {"color": style.tint(style.MUTED, 0.5), "width": 1}
    ends = np.stack([placed.a, placed.b], axis=1)
    lines = {
        **strokes(ends),
        "mode": "lines",
        "line": line,
        "hoverinfo": "skip",
        "showlegend": False,
    }
    return style.figure(
        [lines, second, first],
        height=height,
        legend=style.LEGEND_BELOW | {"traceorder": "reversed"},
        xaxis=axes["xaxis"] | {"visible": False},
        yaxis=axes["yaxis"] | {"visible": False},
    )


def overlaps(agreement: Agreement, baseline: Agreement | None) -> go.Figure:
    """A histogram over the words, of how many of their neighbors two models share."""
    agreements = {"A and B": agreement} | ({"A and another seed": baseline} if baseline else {})
    traces = [
        go.Bar(
            x=np.arange(each.n + 1),
            y=np.bincount(np.rint(each.overlap * each.n).astype(int), minlength=each.n + 1)
            / len(each.words),
            name=name,
            marker_color=style.MUTED if number else style.ACCENT,
            hovertemplate="%{y:.0%} of words",
        )
        for number, (name, each) in enumerate(agreements.items())
    ]
    return style.figure(
        traces,
        height=320,
        showlegend=len(traces) > 1,
        legend=style.LEGEND_BELOW,
        xaxis={"title": "Neighbors that both give", "tickformat": "d", "dtick": 1},
        yaxis={"title": "Share of words", "tickformat": ".0%"},
    )
