"""What each objective costs: the output rows that it scores for one example, as V grows."""

from collections.abc import Mapping
from functools import cache
from itertools import cycle
from typing import NamedTuple

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from w2v_app.charts import style
from w2v_app.code import Listed, Listing, Script
from w2v_app.jobs.task import Task
from w2v_app.session import link
from w2v_app.widgets import preambles, show, slow, stage
from w2v_app.widgets.views import View
from w2v_core import Corpus, make_stream
from w2v_core.models import cost
from w2v_core.models.objectives import OBJECTIVES
from w2v_core.models.objectives.hierarchical import build_tree
from w2v_core.models.train import check_trainable
from w2v_core.models.word2vec import Predictive

LARGEST_VOCABULARY = 3_000_000


class Shown(NamedTuple):
    corpus: Corpus
    settings: Predictive


def draw(corpus: Corpus, settings: Predictive) -> Shown:
    def count(_: object) -> tuple[int, dict[str, float]]:
        stream = make_stream(corpus, settings)
        check_trainable(stream, settings)
        counts = stream.vocabulary.counts
        return len(counts), rows_per_example(counts, settings.negatives)

    priced = cost.stream(corpus, settings, passes=3)
    with stage.picture():
        task = Task("Count the rows scored", (corpus,), settings, count, **priced)
        n_words, own = slow.need(task)
        sizes, curves = rows_as_vocabulary_grows(settings.negatives)
        show.chart(cost_curves(sizes, curves, n_words, own), "cost")
    stage.finding(
        f"Scoring every word is **{n_words / own['negative']:,.1f} times** the work of negative "
        f"sampling with these {n_words:,} words, and **{sizes[-1] / own['negative']:,.0f} times** "
        f"with {sizes[-1]:,}: so word2vec takes a shortcut."
    )
    for loss, objective in OBJECTIVES.items():
        rows = f"{round(own[loss], 1):,g} row{'s' * (round(own[loss], 1) != 1)} a guess"
        stage.controls().metric(objective.title, rows, border=True)
    st.caption(
        "The dots are this corpus, and each gridline is ten times the one before. The tree's line "
        "is the least that its mean path can be (the entropy), if counts follow Zipf's law."
    )
    columns = st.columns(len(OBJECTIVES), border=True)
    for column, (loss, objective) in zip(columns, OBJECTIVES.items(), strict=True):
        with column:
            st.markdown(
                f"**{objective.title}.** {objective.summary} A guess here takes about "
                f"{own[loss] * settings.dim:,.0f} multiplications."
            )
            if n_words <= objective.most_words:
                link.to("training", "See one step", view="step", loss=loss, tied=None)
    return Shown(corpus, settings)


def rows_per_example(counts: np.ndarray, negatives: int) -> dict[str, float]:
    """The mean number of rows that each objective scores, given word counts in falling order."""
    depth = float(np.average(build_tree(counts).depths, weights=counts))
    return {
        loss: kind.rows_per_example(len(counts), depth, negatives)
        for loss, kind in OBJECTIVES.items()
    }


def rows_as_vocabulary_grows(negatives: int) -> tuple[np.ndarray, dict[str, np.ndarray]]:
    """Vocabulary sizes, and the rows scored at each, for counts that follow Zipf's law."""
    sizes, bits = _zipf_entropies()
    return sizes, {
        loss: np.vectorize(kind.rows_per_example)(sizes, bits, negatives)
        for loss, kind in OBJECTIVES.items()
    }


@cache
def _zipf_entropies() -> tuple[np.ndarray, np.ndarray]:
    """A Huffman path's mean length is just above the entropy, which needs no tree to be built.

    With p(r) = 1 / (r·H) and H = Σ 1/r, the entropy is log₂ H + Σ (log₂ r / r) / H.
    """
    sizes = np.unique(np.geomspace(2, LARGEST_VOCABULARY, 40).round().astype(int))
    stretches = map(np.arange, [1, *sizes[:-1] + 1], sizes + 1)
    sums = [((1 / ranks).sum(), (np.log2(ranks) / ranks).sum()) for ranks in stretches]
    harmonic, weighted = np.cumsum(sums, axis=0).T
    return sizes, np.log2(harmonic) + weighted / harmonic


def cost_curves(
    sizes: np.ndarray, curves: Mapping[str, np.ndarray], n_words: int, own: Mapping[str, float]
) -> go.Figure:
    """Rows scored for an example by each objective, with dots for the vocabulary in use."""
    traces = []
    hover = "%{x:,} words: %{y:,.1f} rows<extra></extra>"
    for (loss, rows), color in zip(curves.items(), cycle(style.SERIES)):
        line, dot = {"color": color, "width": 3}, {"color": color, "size": 12}
        traces += [
            go.Scatter(x=sizes, y=rows, mode="lines", name=OBJECTIVES[loss].title, line=line),
            go.Scatter(x=[n_words], y=[own[loss]], marker=dot, showlegend=False),
        ]
    axis = {"type": "log", "dtick": 1}
    return style.figure(
        traces,
        height=stage.HEIGHT,
        xaxis=axis | {"title": "words in the vocabulary"},
        yaxis=axis | {"title": "rows scored for one guess"},
    ).update_traces(hovertemplate=hover)


def listing(shown: Shown) -> Listing:
    return [
        Listed(rows_per_example, "How many rows each loss scores for one guess."),
        Listed(build_tree, "Join the two rarest, over and over, so common words get short paths."),
    ]


def script(script: Script, shown: Shown) -> None:
    preambles.corpus(script, shown.corpus)
    script.options("settings", shown.settings)
    script.add(
        """
        counts = w2v.make_stream(corpus, settings).vocabulary.counts
        for loss, rows in rows_per_example(counts, settings.negatives).items():
            print(f"{loss}:", rows)
        """,
        rows_per_example,
    )


VIEW = View("cost", "Cost", draw, listing, script, place=9, models=("skipgram", "cbow"))
