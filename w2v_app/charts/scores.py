"""Analogy accuracy for each relation, with coverage beside it."""

import plotly.graph_objects as go

from w2v_app.charts import style
from w2v_core.evaluate.scoring import FEWEST_IN_A_RELATION, WAYS, Scorecard, is_telling

MOST_RELATIONS = 30
MARKS = {
    "add": ("circle", style.ACCENT),
    "mul": ("diamond-open", style.SERIES[2]),
    "inputs": ("x-thin-open", style.MUTED),
    "nearest": ("line-ns-open", style.SERIES[1]),
}


def relation_scores(card: Scorecard) -> go.Figure:
    """A row for each of the first relations. One that is hardly covered gets no accuracy."""
    sections = dict(list(card["add"].sections.items())[:MOST_RELATIONS])
    labels = [style.escape(name[:30]) for name in sections]
    told = {
        row: name
        for row, (name, score) in enumerate(sections.items())
        if is_telling(score, FEWEST_IN_A_RELATION)
    }
    traces: list[go.Scatter | go.Bar] = [
        go.Scatter(
            x=[card[way].sections[name].accuracy for name in told.values()],
            y=list(told),
            name=WAYS[way].title,
            mode="markers",
            marker={
                "symbol": symbol,
                "color": color,
                "size": 12,
                "line": {"width": 2 * (way != "add")},
            },
            hovertemplate="%{x:.0%} right",
            cliponaxis=False,
        )
        for way, (symbol, color) in MARKS.items()
    ]
    untold = [row for row in range(len(sections)) if row not in told]
    traces += [
        go.Scatter(
            x=[0.5] * len(untold),
            y=untold,
            mode="text",
            text="too few asked",
            textfont={"color": style.MUTED},
            hoverinfo="skip",
            showlegend=False,
        ),
        go.Bar(
            x=[score.coverage for score in sections.values()],
            y=list(range(len(sections))),
            text=[f"{score.coverage:.0%}" for score in sections.values()],
            hovertext=[f"{score.asked:,} of {score.total:,} asked" for score in sections.values()],
            hoverinfo="text",
            orientation="h",
            width=0.6,
            xaxis="x2",
            marker={"color": style.FAINT},
            textposition="outside",
            cliponaxis=False,
            constraintext="none",
            showlegend=False,
        ),
    ]
    share = {"tickformat": ".0%", "tickvals": [0, 0.5, 1], "tickangle": 0, "zeroline": False}
    return style.figure(
        traces,
        height=32 * len(sections) + 130,
        xaxis=share
        | {
            "domain": [0, 0.76],
            "range": [-0.04, 1.04],
            "title": "right, of those asked",
            "showgrid": True,
        },
        margin={"r": 44},
        xaxis2={"domain": [0.86, 1], "range": [0, 1], "showticklabels": False, "title": "coverage"},
        yaxis={
            "tickvals": list(range(len(sections))),
            "ticktext": labels,
            "range": [len(sections) - 0.5, -0.5],
            "zeroline": False,
        },
    )
