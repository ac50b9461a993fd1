"""The charts of Compare and its reports: each difference beside what chance produces.

In order: two sides of a text, a word over periods, and two sets of vectors.
"""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from w2v_app.charts import style
from w2v_app.charts.arrows import framing, strokes
from w2v_app.charts.plane import SAME_PLACE, place_labels, word_trace
from w2v_core.compare.agreement import Agreement, AlignedMap
from w2v_core.compare.change import Comparison, Stage

LABELED = 14  # changed words
COUNT_TICKS = [step * 10**power for power in range(1, 9) for step in (1, 3)]
MOST_POINTS = 4_000  # those with the highest scores
MOST_OBSTACLES = 200  # changed words that labels keep clear of
PIXELS = (420, 300)  # about the smallest plot that the labels are placed for
SIDE_COLORS = style.SERIES[:2]
LONGEST_NAME = 40  # of a side, in a legend


def scores_by_count(comparison: Comparison, word: str = "") -> go.Figure:
    """Every tested word's z-score against its count, and the significance threshold (the bar)."""
    moves = comparison.moves[:MOST_POINTS]
    counts = np.array([min(move.counts) for move in moves])
    scores = np.array([move.score for move in moves])
    changed = np.array([move.changed for move in moves])
    low, high = min(scores.min(), 0) - 0.5, max(scores.max(), comparison.bar) + 1
    traces = [
        go.Scatter(
            x=counts[chosen],
            y=scores[chosen],
            name=name,
            mode="markers",
            marker=marker,
            customdata=[moves[i].word for i in np.flatnonzero(chosen)],
            hovertext=[
                f"{style.escape(moves[i].word)}: {scores[i]:.1f}" for i in np.flatnonzero(chosen)
            ],
            hoverinfo="text",
        )
        for name, chosen, marker in (
            ("within chance", ~changed, {"size": 5, "color": style.tint(style.MUTED, 0.5)}),
            ("changed", changed, {"size": 7, "color": style.tint(style.ACCENT, 0.8)}),
        )
        if chosen.any()
    ]
    focus = [i for i, move in enumerate(moves) if move.word == word]
    named = list(dict.fromkeys([*focus, *np.flatnonzero(changed)[:LABELED].tolist()]))
    if named:
        across = np.log(counts / counts.min()) / max(np.ptp(np.log(counts)), 0.1)
        pixels = np.column_stack([across, scores / (high - low)]) * PIXELS
        bar = np.linspace((0, 1), (1, 1), 30) * (1, comparison.bar / (high - low)) * PIXELS
        obstacles = np.vstack([pixels[changed][:MOST_OBSTACLES], bar])
        labels, sides = _labels([moves[i].word for i in named], pixels[named], obstacles)
        labels[0] = labels[0] or style.label(moves[named[0]].word)
        traces.append(
            go.Scatter(
                x=counts[named],
                y=scores[named],
                mode="markers+text",
                text=labels,
                textposition=sides,
                marker={
                    "size": [14 if i in focus else 6 for i in named],
                    "symbol": "circle-open",
                    "color": style.ACCENT,
                },
                hoverinfo="skip",
                cliponaxis=False,
                showlegend=False,
            )
        )
    ends = [0.6 * counts.min(), 1.5 * counts.max()]
    traces.append(_threshold_line(ends, [comparison.bar] * 2, comparison.bar))
    return style.figure(
        traces,
        height=420,
        showlegend=True,
        xaxis={"type": "log", "title": "Uses on the side with fewer", "tickvals": COUNT_TICKS},
        yaxis={"title": "Score (0 is a chance move)", "range": [low, high], "zeroline": False},
    )


def scores_beside_chance(comparison: Comparison) -> go.Figure:
    """How the real split's scores are distributed, over those of the random splits."""
    real = np.array([move.score for move in comparison.moves])
    chance = comparison.chance_scores[np.isfinite(comparison.chance_scores)]
    low, high = min(real.min(), chance.min()), max(real.max(), comparison.bar)
    edges = np.linspace(low - 0.2, high + 0.2, int(np.clip(len(real) ** 0.5, 12, 40)) + 1)
    shares = [np.histogram(scores, edges)[0] / len(scores) for scores in (chance, real)]
    traces = [
        go.Bar(
            x=(edges[1:] + edges[:-1]) / 2,
            y=share,
            name=name,
            marker_color=style.tint(color, 0.6),
            hovertemplate="%{y:.1%} of words",
        )
        for name, share, color in zip(
            ("random splits", "the real split"), shares, (style.MUTED, style.ACCENT), strict=True
        )
    ]
    line = _threshold_line([comparison.bar] * 2, [0, np.max(shares)], comparison.bar)
    # Named in place: a third entry would wrap the legend onto the bars.
    line.update(showlegend=False, mode="lines+text", text=["", "the bar"], cliponaxis=False)
    traces.append(line.update(textposition="top center"))
    return style.figure(
        traces,
        height=300,
        barmode="overlay",
        bargap=0.05,
        xaxis={"title": "Score", "zeroline": False},
        yaxis={"title": "Share of words", "tickformat": ".0%"},
    )


def _labels(
    words: list[str], pixels: np.ndarray, obstacles: np.ndarray
) -> tuple[list[str], list[str]]:
    """Labels and their sides, clear of each other and of some points that get none."""
    apart = np.linalg.norm(obstacles[:, None] - pixels, axis=2).min(axis=1) > SAME_PLACE
    unnamed = [""] * int(apart.sum())
    labels, sides = place_labels(words + unnamed, np.vstack([pixels, obstacles[apart]]))
    return labels[: len(words)], sides[: len(words)]


def _threshold_line(x: Sequence[float], y: Sequence[float], bar: float) -> go.Scatter:
    return go.Scatter(
        x=x, y=y, name=f"the bar, {bar:.1f}", mode="lines", line=style.DASHED, hoverinfo="skip"
    )


def word_over_periods(stages: Sequence[Stage]) -> go.Figure:
    """A word's distance from its first period, over bars that show the reach of chance."""
    moves = [(at, stage.move) for at, stage in enumerate(stages) if stage.move]
    start = [at for at, stage in enumerate(stages) if stage.is_start]
    top = max(max(move.needed, move.distance) for _, move in moves)
    reach = go.Bar(
        x=[at for at, _ in moves],
        y=[move.needed for _, move in moves],
        name="within chance",
        width=0.5,
        marker_color=style.FAINT,
        hovertemplate="up to %{y:.2f}",
    )
    path = go.Scatter(
        x=start + [at for at, _ in moves],
        y=[0] * len(start) + [move.distance for _, move in moves],
        name="distance moved",
        mode="lines+markers+text",
        text=["start"] * len(start) + ["changed" * move.changed for _, move in moves],
        textposition="top center",
        line={"color": style.ACCENT},
        marker={
            "size": 11,
            "symbol": ["circle-open"] * len(start)
            + ["circle" if move.changed else "circle-open" for _, move in moves],
        },
        hovertemplate="%{y:.2f}",
        cliponaxis=False,
    )
    return style.figure(
        [reach, path],
        height=320,
        xaxis=_period_axis(stages),
        yaxis={"title": "Distance from the start", "range": [-0.05 * top, 1.12 * top]},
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


def _period_axis(stages: Sequence[Stage]) -> dict[str, object]:
    return {
        "tickvals": list(range(len(stages))),
        "ticktext": [style.escape(stage.period) for stage in stages],
        "range": [-0.5, len(stages) - 0.5],
    }


def aligned_words(placed: AlignedMap, names: Sequence[str], pixels: float = 400) -> go.Figure:
    """Each word twice, joined by a line, and labeled once, in a picture so many `pixels` across."""
    both = np.vstack([placed.a, placed.b])
    axes, span = framing(both, origin=False)
    first = word_trace(placed.words, placed.a, colors=SIDE_COLORS[0], span=span, pixels=pixels)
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
        height=int(1.2 * pixels) + 50,
        legend={"traceorder": "reversed"},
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
        xaxis={"title": "Neighbors that both give", "tickformat": "d", "dtick": 1},
        yaxis={"title": "Share of words", "tickformat": ".0%"},
    )
