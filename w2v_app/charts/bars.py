"""One figure for each of some named things, as bars that carry their own numbers."""

from collections.abc import Sequence

import plotly.graph_objects as go

from w2v_app.charts import style
from w2v_app.charts.word_rows import word_rows


def named_bars(
    names: Sequence[str],
    values: Sequence[float | None],
    labels: Sequence[str],
    title: str,
    *,
    color: str | Sequence[str] = style.ACCENT,
    row: int = 30,
) -> go.Figure:
    """`labels` stand at the bars' ends. A value of None has only its label. `row` is in pixels."""
    lengths = [value or 0 for value in values]
    low, high = min([0, *lengths]), max([0, *lengths])
    room = 0.3 * ((high - low) or 1)
    bars = go.Bar(
        x=lengths,
        y=list(range(len(names))),
        orientation="h",
        text=[style.escape(label) for label in labels],
        textposition="outside",
        constraintext="none",
        marker_color=color,
        hoverinfo="none",
        cliponaxis=False,
    )
    return word_rows([bars], names, title, row).update_xaxes(
        range=[low - room * (low < 0), high + room],
        showticklabels=False,
        showgrid=False,
        zeroline=True,
    )
