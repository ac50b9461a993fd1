"""Charts that set what a model learned beside what was counted."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from w2v_app.charts import grids, style
from w2v_app.views.training.fit import Fit
from w2v_app.views.training.ratios import Ratio
from w2v_core.models.glove import cell_weight

MOST_DOTS = 2_000


def fit_scatter(fit: Fit, words: Sequence[str], counted: str, learned: str) -> go.Figure:
    """A dot for each pair, and the diagonal of a perfect fit. A dot reports its first word."""
    x, y = fit.counted[:MOST_DOTS], fit.learned[:MOST_DOTS]
    cells = zip(fit.words[:MOST_DOTS], fit.contexts, fit.counts, strict=False)
    few = len(x) < 200
    dots = go.Scatter(
        x=x,
        y=y,
        mode="markers",
        name="a pair of words",
        customdata=[words[word] for word in fit.words[:MOST_DOTS]],
        marker={"size": 10 if few else 5, "opacity": 0.7 if few else 0.45},
        hovertext=[style.escape(f"{words[w]} · {words[c]}, count {n:,.1f}") for w, c, n in cells],
        hovertemplate="%{hovertext}<br>counted %{x:.2f}, learned %{y:.2f}<extra></extra>",
    )
    ends = [float(x.min()) - 0.3, float(x.max()) + 0.3]
    diagonal = go.Scatter(x=ends, y=ends, mode="lines", line=style.DASHED, name="a perfect fit")
    return style.figure([dots, diagonal], height=420, xaxis_title=counted, yaxis_title=learned)


def weight_curve(x_max: float, alpha: float) -> go.Figure:
    """GloVe's f(X), up to twice the count at which it levels off."""
    counts = np.linspace(0, 2 * x_max, 101)[1:]
    curve = go.Scatter(
        x=counts,
        y=cell_weight(counts, x_max, alpha),
        mode="lines",
        line_width=3,
        hovertemplate="a count of %{x:.3g} weighs %{y:.2f}<extra></extra>",
    )
    return style.figure(
        [curve],
        height=280,
        xaxis={"title": "count X", "rangemode": "tozero"},
        yaxis={"title": "weight f(X)", "range": [0, 1.1]},
        shapes=[style.upright(x_max)],
    )


def ratio_dots(ratios: Sequence[Ratio], a: str, b: str) -> go.Figure:
    """A row for each context, on a log scale with 1 marked."""
    series = {
        "counted": ([ratio.counted for ratio in ratios], "circle"),
        "from the vectors": ([ratio.learned for ratio in ratios], "diamond-open"),
    }
    dots = [
        go.Scatter(
            x=values,
            y=list(range(len(values))),
            mode="markers",
            name=name,
            **style.clickable(ratio.context for ratio in ratios),
            marker={"size": 11, "symbol": symbol, "line_width": 2 * ("open" in symbol)},
            hovertemplate=f"{name}: %{{x:.3g}}<extra></extra>",
        )
        for name, (values, symbol) in series.items()
    ]
    rows = grids.down([ratio.context for ratio in ratios]) | {"showgrid": True}
    title = style.escape(f"← likelier with {b}  ·  likelier with {a} →")
    return style.figure(
        dots,
        height=110 + 26 * len(ratios),
        xaxis={"type": "log", "title": title, "dtick": 1, "tickformat": "~g"},
        yaxis=rows,
        shapes=[style.upright(1)],
    )
