"""What each loss costs, as the vocabulary grows."""

from collections.abc import Mapping
from functools import cache

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from w2v_app.charts import style
from w2v_app.jobs.task import Task
from w2v_app.session import link
from w2v_app.widgets import show, slow
from w2v_app.widgets.views import View
from w2v_core.models import cost
from w2v_core.models.objectives import OBJECTIVES
from w2v_core.models.objectives.hierarchical import build_tree
from w2v_core.models.train import check_trainable
from w2v_core.models.word2vec import Predictive
from w2v_core.text.corpus import Corpus
from w2v_core.text.vocabulary import make_stream

LARGEST_VOCABULARY = 3_000_000


def draw(corpus: Corpus, settings: Predictive) -> None:
    def count(_: object) -> dict[str, float]:
        stream = make_stream(corpus, settings)
        check_trainable(stream, settings)
        return rows_per_example(stream.vocabulary.counts, settings.negatives)

    priced = cost.stream(corpus, settings, passes=3)
    own = slow.need(Task("Count the rows scored", (corpus,), settings, count, **priced))
    sizes, curves = rows_as_vocabulary_grows(settings.negatives)
    st.markdown(
        "To give every word a true probability, each guess would have to score every word. "
        f"With {own['softmax']:,} words, as here, that is "
        f"**{own['softmax'] / own['negative']:,.1f} times** the work of negative sampling. With "
        f"{sizes[-1]:,} words it would be **{sizes[-1] / own['negative']:,.0f} times**, which is "
        "why word2vec takes one of two shortcuts."
    )
    show.chart(cost_curves(sizes, curves, own), "cost")
    st.caption(
        "The dots are this corpus, and each gridline is ten times the one before. The tree's line "
        "is the least that its mean path can be (the entropy), if counts follow Zipf's law."
    )
    columns = st.columns(len(OBJECTIVES), border=True)
    for column, (loss, objective) in zip(columns, OBJECTIVES.items(), strict=True):
        with column:
            st.metric(objective.title, f"{round(own[loss], 1):,g} rows a guess")
            st.markdown(
                f"{objective.summary} A guess here takes about {own[loss] * settings.dim:,.0f} "
                "multiplications."
            )
            if own["softmax"] <= objective.most_words:
                link.to("training", "See one step", view="step", loss=loss, tied=None)


def rows_per_example(counts: np.ndarray, negatives: int) -> dict[str, float]:
    """By loss, for a vocabulary with these counts, in falling order. The tree's is a mean."""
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
    sizes: np.ndarray, curves: Mapping[str, np.ndarray], own: Mapping[str, float]
) -> go.Figure:
    """Rows scored for a guess by each loss, with dots for the vocabulary in use."""
    traces = []
    hover = "%{x:,} words: %{y:,.1f} rows<extra></extra>"
    for (loss, rows), color in zip(curves.items(), style.SERIES, strict=False):
        line, dot = {"color": color, "width": 3}, {"color": color, "size": 12}
        traces += [
            go.Scatter(x=sizes, y=rows, mode="lines", name=OBJECTIVES[loss].title, line=line),
            go.Scatter(x=[own["softmax"]], y=[own[loss]], marker=dot, showlegend=False),
        ]
    axis = {"type": "log", "dtick": 1}
    return style.figure(
        traces,
        height=400,
        xaxis=axis | {"title": "words in the vocabulary"},
        yaxis=axis | {"title": "rows scored for one guess"},
    ).update_traces(hovertemplate=hover)


VIEW: View[None] = View(name="cost", title="Cost", place=9, models=("skipgram", "cbow"), draw=draw)
