"""What each of many seeds answered."""

import math
from collections.abc import Sequence

import plotly.graph_objects as go

from w2v_app.charts import style

ACROSS = 10
CELL = 30  # pixels


def seed_grid(answers: Sequence[str | None], wanted: str) -> go.Figure:
    """A mark for each seed, filled if it gave the wanted word. `customdata` is the seed."""
    traces = []
    for name, gave_it in ((style.escape(wanted), True), ("another word", False)):
        seeds = [seed for seed, answer in enumerate(answers) if (answer == wanted) == gave_it]
        traces.append(
            go.Scatter(
                x=[seed % ACROSS for seed in seeds],
                y=[seed // ACROSS for seed in seeds],
                name=name,
                mode="markers",
                marker={
                    "size": 20 if gave_it else 17,
                    "symbol": "circle" if gave_it else "circle-open",
                    "color": style.ACCENT if gave_it else style.MUTED,
                },
                customdata=seeds,
                hovertext=[
                    f"seed {seed}: {style.escape(answers[seed] or 'no answer')}" for seed in seeds
                ],
                hoverinfo="text",
            )
        )
    rows = math.ceil(len(answers) / ACROSS)
    return style.figure(
        traces,
        height=CELL * rows + 50,
        showlegend=True,
        xaxis={"visible": False, "range": [-0.6, ACROSS - 0.4]},
        yaxis={"visible": False, "range": [rows - 0.4, -0.6]},
    )
