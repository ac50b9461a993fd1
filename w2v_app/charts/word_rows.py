"""Charts with a row for each word."""

from collections.abc import Sequence
from typing import Any

import plotly.graph_objects as go

from w2v_app.charts import style

LONGEST_LABEL = 24


def word_rows(traces: Any, words: Sequence[str], title: str, row_height: int = 24) -> go.Figure:
    """Traces whose y is a word's place in `words`, the first on top."""
    labels = [word[:LONGEST_LABEL] + "…" * (len(word) > LONGEST_LABEL) for word in words]
    return style.figure(
        traces,
        height=100 + row_height * len(words),
        showlegend=False,
        xaxis={"title": title, "showgrid": True},
        yaxis={
            "tickvals": list(range(len(words))),
            "ticktext": list(map(style.escape, labels)),
            "tickfont": {"size": 14},
            "range": [len(words) - 0.5, -0.5],
            "showgrid": False,
            "zeroline": False,
        },
    )


def word_bars(
    words: Sequence[str], values: Sequence[float], title: str, color: Any, digits: str
) -> go.Figure:
    """A bar a word. `color` is one or a list, and `digits` a format such as ".1%"."""
    bars = go.Bar(
        x=list(values),
        y=list(range(len(words))),
        orientation="h",
        marker_color=color,
        customdata=list(words),
        hovertemplate=f"%{{x:{digits}}}<extra></extra>",
    )
    return word_rows([bars], words, title).update_xaxes(tickformat=digits.replace("%", "~%"))
