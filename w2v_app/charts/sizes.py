"""Models' sizes side by side, on a scale where each step is a thousand times more."""

from collections.abc import Mapping

import plotly.graph_objects as go

from w2v_app.charts import style
from w2v_app.views.real.size_counts import Size
from w2v_app.wording import POWERS, amount
from w2v_core.errors import byte_size

MEASURES = {
    "tokens": "Words of text",
    "words": "Vocabulary",
    "parameters": "Parameters",
    "memory": "Memory",
    "pairs": "Pairs an epoch",
}
COUNTED = ("parameters", "memory")  # from the tables, of which a file may hold only one
COLORS = (style.MUTED, style.ACCENT, style.SERIES[1])


def size_bars(sizes: Mapping[str, Size]) -> go.Figure:
    """A bar for each model and measure. The last model is the published one."""
    colors = [*COLORS[: len(sizes) - 1], COLORS[-1]]
    traces = []
    for (name, size), color in zip(sizes.items(), colors, strict=True):
        values = {key: value for key in MEASURES if (value := getattr(size, key))}
        texts = [
            "at least " * (key in COUNTED and size.tables is None)
            + (byte_size if key == "memory" else amount)(value)
            for key, value in values.items()
        ]
        traces.append(
            go.Bar(
                x=list(values.values()),
                y=[MEASURES[key] for key in values],
                name=style.escape(name),
                orientation="h",
                marker={"color": color},
                text=texts,
                textposition="outside",
                constraintext="none",
                cliponaxis=False,
                hovertemplate="%{y}: %{text}",
            )
        )
    return style.figure(
        traces,
        height=120 + 24 * len(MEASURES) * len(sizes),
        barmode="group",
        bargap=0.25,
        margin={"r": 48},
        xaxis={
            "type": "log",
            "range": [0, 13],
            "tickvals": [1000**power for power in range(len(POWERS))],
            "ticktext": ["1", *POWERS[1:]],
            "showgrid": True,
            "title": "log scale: × 1,000 a line",
        },
        yaxis={
            "categoryorder": "array",
            "categoryarray": list(MEASURES.values()),
            "autorange": "reversed",
        },
    )
