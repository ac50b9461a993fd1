"""Word counts against Zipf's law, count ∝ 1 / rank, on a log-log plot and in a table.

Zipf 1949, "Human Behavior and the Principle of Least Effort".
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from w2v_app.charts import style
from w2v_app.code import Listed, Listing, Script
from w2v_app.session import link
from w2v_app.views.corpus import cursor, vocabulary
from w2v_app.widgets import controls, sidebar, stage, words
from w2v_app.widgets.views import View
from w2v_app.wording import plain
from w2v_core import Corpus
from w2v_core.errors import counted
from w2v_core.text.ragged import rank

FEWEST_TO_FIT = 50
ALL_NAMED = 10  # a vocabulary this small has every word labeled


class Shown(NamedTuple):
    corpus: Corpus
    word: str | None  # the one that was looked up


def draw() -> Shown:
    corpus = sidebar.corpus()
    min_count = sidebar.settings(corpus, only=("min_count",)).min_count
    known, counts, share = corpus.words, corpus.counts, corpus.counts / corpus.counts.sum()
    slope = zipf_slope(counts)
    with stage.controls():
        focus = cursor.find_word(corpus, corpus, controls.word("", "Find a word"))
        ranks = np.arange(1, len(known) + 1)
        table = {"rank": ranks, "word": known, "count": counts, "share": share}
        formats = {"count": "localized", "share": "percent"}
        vocabulary.table(
            table, "word-counts", formats=formats, height=min(318, 38 + 35 * len(known))
        )
    stage.finding(_finding(corpus, share, focus))
    with stage.picture():
        words.chart(zipf_plot(known, counts, min_count, focus), "zipf")

    st.markdown(_explain(slope))
    if slope is None:
        link.to("corpus", "See it in State of the Union", corpus="sotu", view="counts")
    of_words, of_text = rarer_than(counts, min_count)
    if of_words:
        st.markdown(
            f"A min count of {min_count:,} leaves out {of_words:.0%} of the different "
            f"words, which make up {of_text:.1%} of the text."
        )
    if len(known) > vocabulary.MOST_POINTS:
        st.caption("Both scales are logarithmic. Among the rarer words only a sample is drawn.")
    return Shown(corpus, None if focus is None else known[focus])


def _finding(corpus: Corpus, share: np.ndarray, focus: int | None) -> str:
    if focus is not None:
        return (
            f"**{plain(corpus.words[focus])}** has rank {focus + 1:,} and occurs "
            f"{counted(corpus.counts[focus], 'time')}."
        )
    if len(share) < FEWEST_TO_FIT:
        return f"**{plain(corpus.words[0])}** is {share[0]:.0%} of the text, and no word is more."
    return (
        f"The ten commonest words are **{share[:10].sum():.0%}** of the text, and "
        f"**{rarer_than(corpus.counts, 2)[0]:.0%}** of the {len(share):,} words occur only once."
    )


def _explain(slope: float | None) -> str:
    law = (
        "**Zipf's law** says that in real text the second word is half as common as the first, the "
        "third a third as common, and so on: a slope of −1 on this plot. "
    )
    if slope is None:
        return law + "This text is too small to show it."
    return law + f"Here the slope is {slope:.2f}.".replace("-", "−")


def zipf_slope(counts: np.ndarray) -> float | None:
    """The slope of log count against log rank (Zipf's law says −1), if there are enough words."""
    if len(counts) < FEWEST_TO_FIT:
        return None
    # On all ranks, the many rare words would decide the fit alone.
    ranks = vocabulary.log_spaced_ranks(len(counts), FEWEST_TO_FIT)
    return float(np.polyfit(np.log(ranks), np.log(counts[ranks - 1]), 1)[0])


def rarer_than(counts: np.ndarray, least: int) -> tuple[float, float]:
    """The words seen fewer times than this: their share of all words, and of the text."""
    rare = counts < least
    return float(rare.mean()), float(counts[rare].sum() / counts.sum())


def zipf_plot(
    words: Sequence[str], counts: np.ndarray, min_count: int, focus: int | None
) -> go.Figure:
    """Count against rank, both on log scales."""
    ranks = vocabulary.log_spaced_ranks(len(words))
    ends = np.array([1, len(words)])

    def points(chosen: np.ndarray, name: str, **look: Any) -> dict[str, Any]:
        hover = {"hovertemplate": "%{text}: rank %{x:,}, count %{y:,}<extra></extra>"}
        return vocabulary.rank_trace(name, chosen, words, counts) | hover | look

    size, kept = 9 if len(words) < 100 else 5, counts[ranks - 1] >= min_count
    named = {"mode": "markers+text", "textposition": "top right", "cliponaxis": False}
    staggered = {"textposition": ["top center", "bottom center"] * ALL_NAMED}
    traces = [
        style.line(ends, counts[0] / ends, "Zipf's law", color=style.MUTED, dash="dot", width=1.5),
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
        height=stage.HEIGHT,
        xaxis=style.log_axis("rank, from the commonest word", -0.06 * across, 1.2 * across),
        yaxis=style.log_axis("count", np.log10(counts[-1]) - 0.15 * up, 1.12 * up),
    )


def _named_ranks(size: int, focus: int | None) -> np.ndarray:
    """A few ranks far enough apart, and from the word in focus, for their labels to be read."""
    ranks = vocabulary.log_spaced_ranks(size, ALL_NAMED if size <= ALL_NAMED else 6)
    if focus is None:
        return ranks
    return ranks[np.abs(np.log(ranks / (focus + 1))) > 0.12 * np.log(size)]


def listing(shown: Shown) -> Listing:
    return [
        Listed(rank, "Order the words by falling count, and then by spelling."),
        Listed(zipf_slope, "Fit a line to count against rank, both as logarithms."),
    ]


def script(script: Script, shown: Shown) -> None:
    vocabulary.write_corpus(script, shown.corpus)
    script.add("""
        for word, count in zip(corpus.words[:10], corpus.counts):
            print(word, count)
    """)
    if shown.word:
        script.add("print($word, corpus.counts[corpus.index[$word]])", word=shown.word)


VIEW = View("counts", "Word counts", draw, listing, script, place=5, main=True)
