"""Models' sizes side by side, on a scale where each step is a thousand times more."""

from collections.abc import Mapping

import plotly.graph_objects as go

from w2v_app.charts import style
from w2v_core.analysis.sizes import Size

MEASURES = {
    "tokens": "Words of text",
    "words": "Vocabulary",
    "parameters": "Parameters",
    "memory": "Memory",
    "pairs": "Pairs an epoch",
}
COLORS = (style.MUTED, style.ACCENT, style.SERIES[1])
_POWERS = ("", "thousand", "million", "billion", "trillion")
_BYTES = ("bytes", "kB", "MB", "GB", "TB")


def amount(number: float) -> str:
    """A count as it is said: 16, 23,400, 1.8 billion."""
    return f"{round(number):,}" if number < 10**6 else _scaled(number, _POWERS)


def memory(n_bytes: int) -> str:
    """64 bytes, 7.2 GB."""
    return _scaled(n_bytes, _BYTES)


def size_bars(sizes: Mapping[str, Size]) -> go.Figure:
    """A bar for each model and measure. The last model is the published one."""
    colors = [*COLORS[: len(sizes) - 1], COLORS[-1]]
    traces = []
    for (name, size), color in zip(sizes.items(), colors, strict=True):
        values = {key: value for key in MEASURES if (value := getattr(size, key))}
        texts = [(memory if key == "memory" else amount)(value) for key, value in values.items()]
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
            "tickvals": [1000**power for power in range(len(_POWERS))],
            "ticktext": ["1", *_POWERS[1:]],
            "showgrid": True,
            "title": "log scale: × 1,000 a line",
        },
        yaxis={
            "categoryorder": "array",
            "categoryarray": list(MEASURES.values()),
            "autorange": "reversed",
        },
    )


def _scaled(number: float, units: tuple[str, ...]) -> str:
    rounded = float(f"{number:.3g}")
    power = min((len(f"{rounded:.0f}") - 1) // 3, len(units) - 1)
    return f"{rounded / 1000**power:g} {units[power]}"
