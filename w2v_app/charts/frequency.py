"""Charts of how often things occur in a text: words and phrases."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from w2v_app.charts import style
from w2v_app.views.corpus.frequency import spread_ranks, zipf_counts
from w2v_core.text.phrases import Phrase

MOST_POINTS = 600
ALL_NAMED = 10  # a vocabulary this small has every word labeled


def zipf(words: Sequence[str], counts: np.ndarray, min_count: int, focus: int | None) -> go.Figure:
    """Count against rank, both on log scales."""
    ranks = spread_ranks(len(words), MOST_POINTS)
    ends = np.array([1, len(words)])

    def points(chosen: np.ndarray, name: str, **look: Any) -> dict[str, Any]:
        return {
            "type": "scatter",
            "mode": "markers",
            "name": name,
            "x": chosen.tolist(),
            "y": counts[chosen - 1].tolist(),
            "text": [style.escape(words[rank - 1]) for rank in chosen],
            "hovertemplate": "%{text}: rank %{x:,}, count %{y:,}<extra></extra>",
            **style.clickable(words[rank - 1] for rank in chosen),
        } | look

    size, kept = 9 if len(words) < 100 else 5, counts[ranks - 1] >= min_count
    named = {"mode": "markers+text", "textposition": "top right", "cliponaxis": False}
    staggered = {"textposition": ["top center", "bottom center"] * ALL_NAMED}
    traces = [
        {
            "type": "scatter",
            "mode": "lines",
            "name": "Zipf's law",
            "x": ends.tolist(),
            "y": zipf_counts(counts, ends).tolist(),
            "line": {"color": style.MUTED, "dash": "dot", "width": 1.5},
            "hoverinfo": "skip",
        },
        points(ranks[kept], "words", marker={"color": style.ACCENT, "size": size}),
        points(
            ranks[~kept],
            "below min count",
            marker={"color": style.SERIES[1], "size": size, "symbol": "x"},
        ),
        points(
            _named_ranks(len(words), focus),
            "",
            marker={"color": "rgba(0,0,0,0)", "size": size},
            showlegend=False,
            **named | (staggered if len(words) <= ALL_NAMED else {}),
        ),
    ]
    if focus is not None:
        ring = {"color": style.ACCENT, "size": 16, "symbol": "circle-open", "line": {"width": 2}}
        bold = {"textfont": {"weight": 700, "size": 15}, "showlegend": False}
        traces.append(points(np.array([focus + 1]), "", marker=ring, **named | bold))
    across, up = np.log10(max(len(words), 2)), np.log10(max(counts[0], 2))
    return style.figure(
        traces,
        height=440,
        xaxis=style.log_axis("rank, from the commonest word", -0.06 * across, 1.2 * across),
        yaxis=style.log_axis("count", np.log10(counts[-1]) - 0.15 * up, 1.12 * up),
    )


def phrase_scores(found: Sequence[Phrase], threshold: float) -> go.Figure:
    """Score against rank for phrases, best first, with the threshold as a line."""
    ranks = spread_ranks(len(found), MOST_POINTS).tolist()
    joined = [rank for rank in ranks if found[rank - 1].score > threshold]
    groups = {
        "a phrase": (joined, {"color": style.ACCENT}),
        "two words": (ranks[len(joined) :], {"color": style.MUTED, "symbol": "circle-open"}),
    }
    traces: list[dict[str, Any]] = [
        {
            "type": "scatter",
            "mode": "markers",
            "name": name,
            "x": chosen,
            "y": [found[rank - 1].score for rank in chosen],
            "text": [style.escape(found[rank - 1].word) for rank in chosen],
            "marker": marker | {"size": 7},
            **style.clickable(found[rank - 1].word for rank in chosen),
            "hovertemplate": "%{text}: score %{y:,.3~f}<extra></extra>",
        }
        for name, (chosen, marker) in groups.items()
    ]
    if threshold > 0:
        line = {"color": style.SERIES[1], "dash": "dash", "width": 2}
        ends = {"x": [0.9, 1.1 * len(found)], "y": [threshold] * 2, "hoverinfo": "skip"}
        traces.append(
            {"type": "scatter", "mode": "lines", "name": "threshold", "line": line} | ends
        )
    scores = np.log10([found[0].score, found[-1].score, threshold or found[0].score])
    return style.figure(
        traces,
        height=420,
        xaxis=style.log_axis("rank, from the best score", -0.1, np.log10(len(found)) + 0.1),
        yaxis=style.log_axis("score", scores.min() - 0.2, scores.max() + 0.2),
    )


def _named_ranks(size: int, focus: int | None) -> np.ndarray:
    """A few ranks far enough apart, and from the word in focus, for their labels to be read."""
    ranks = spread_ranks(size, ALL_NAMED if size <= ALL_NAMED else 6)
    if focus is None:
        return ranks
    return ranks[np.abs(np.log(ranks / (focus + 1))) > 0.12 * np.log(size)]
