"""Charts of PPMI-SVD's smoothing, shift and singular-value power."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from w2v_app.charts import style
from w2v_app.charts.fit import MOST_DOTS
from w2v_app.charts.style import log_axis
from w2v_app.views.training.reweighting import ContextScores, Cut, dimension_shares


def smoothing_dots(scores: ContextScores, words: Sequence[str], seen: np.ndarray) -> go.Figure:
    """One word's contexts, before and after. `seen` is how often each word is in the text."""
    some = np.random.default_rng(0).permutation(len(scores.contexts))[: MOST_DOTS // 4]
    contexts = scores.contexts[some]
    series = (("plain", scores.plain, style.MUTED), ("smoothed", scores.smoothed, style.ACCENT))
    dots = [
        go.Scatter(
            x=seen[contexts],
            y=values[some],
            mode="markers",
            name=name,
            marker={"color": color, "size": 9 if len(some) < 100 else 5, "opacity": 0.7},
            customdata=[words[context] for context in contexts],
            hovertext=[style.escape(words[context]) for context in contexts],
            hovertemplate="%{hovertext}: %{y:.2f}<extra></extra>",
        )
        for name, values, color in series
    ]
    low, high = np.log10([seen[contexts].min(), seen[contexts].max()])
    across = log_axis("times the context is in the text", max(low - 0.35, -0.1), high + 0.35)
    return style.figure(dots, height=340, xaxis=across, yaxis_title="PMI")


def shift_histogram(cut: Cut, shift: float) -> go.Figure:
    """All cells by their PMI, with those that stay in color."""
    middles = (cut.edges[:-1] + cut.edges[1:]) / 2
    stays = middles > np.log(shift)
    bars = [
        go.Bar(
            x=middles[which],
            y=cut.cells[which],
            width=0.9 * (cut.edges[1] - cut.edges[0]),
            name=name,
            marker_color=color,
            hovertemplate="PMI about %{x:.1f}: %{y:,} cells<extra></extra>",
        )
        for name, which, color in (
            ("set to 0", ~stays, style.tint(style.MUTED, 0.5)),
            ("kept", stays, style.ACCENT),
        )
    ]
    return style.figure(
        bars,
        height=300,
        barmode="overlay",
        showlegend=True,
        xaxis_title="PMI",
        yaxis_title="cells",
        shapes=[style.upright(float(np.log(shift)))],
    )


def power_curves(singular_values: np.ndarray, powers: Sequence[float], chosen: float) -> go.Figure:
    """Each dimension's share under each power, with the chosen one in bold."""
    curves = [
        go.Scatter(
            x=np.arange(1, len(singular_values) + 1),
            y=dimension_shares(singular_values, power),
            mode="lines+markers" if len(singular_values) <= 30 else "lines",
            name=f"p = {power:g}",
            line_width=4 if power == chosen else 1.5,
            hovertemplate="dimension %{x}: %{y:.1%}<extra></extra>",
        )
        for power in powers
    ]
    return style.figure(
        curves,
        height=300,
        xaxis={"title": "dimension", "dtick": 1 if len(singular_values) <= 15 else None},
        yaxis={"title": "share of the vectors", "tickformat": "~%", "rangemode": "tozero"},
    )
