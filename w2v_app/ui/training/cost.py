"""What each loss costs, as the vocabulary grows."""

import streamlit as st

from w2v_app import estimates
from w2v_app.charts import runs
from w2v_app.jobs.task import Task
from w2v_app.ui import link, show, slow
from w2v_core.analysis.cost import rows_a_guess, rows_as_vocabulary_grows
from w2v_core.text.corpus import Corpus
from w2v_core.text.vocabulary import make_stream
from w2v_core.training.objectives.softmax import MOST_WORDS
from w2v_core.training.settings import Predictive
from w2v_core.training.train import check_trainable

HOW = {
    "negative": "Scores the real word and k random ones, however large the vocabulary.",
    "hierarchical": "Scores the branches on one path: about one more for twice the words.",
    "softmax": f"Scores every word. It is exact, but refused here above {MOST_WORDS:,} words.",
}


def draw(corpus: Corpus, settings: Predictive) -> None:
    def count(_: object) -> dict[str, float]:
        stream = make_stream(corpus, settings)
        check_trainable(stream, settings)
        return rows_a_guess(stream.vocabulary.counts, settings.negatives)

    cost = estimates.stream(corpus, settings, passes=3)
    own = slow.need(Task("Count the rows scored", (corpus,), settings, count, **cost))
    sizes, curves = rows_as_vocabulary_grows(settings.negatives)
    st.markdown(
        "To give every word a true probability, each guess would have to score every word. "
        f"With {own['softmax']:,} words, as here, that is "
        f"**{own['softmax'] / own['negative']:,.1f} times** the work of negative sampling. With "
        f"{sizes[-1]:,} words it would be **{sizes[-1] / own['negative']:,.0f} times**, which is "
        "why word2vec takes one of two shortcuts."
    )
    show.chart(runs.cost_curves(sizes, curves, own), "cost")
    st.caption(
        "The dots are this corpus, and each gridline is ten times the one before. The tree's line "
        "is the least that its mean path can be (the entropy), if counts follow Zipf's law."
    )
    for column, (loss, title) in zip(st.columns(3, border=True), runs.LOSSES.items(), strict=True):
        with column:
            st.metric(title, f"{round(own[loss], 1):,g} rows a guess")
            st.markdown(
                f"{HOW[loss]} A guess here takes about {own[loss] * settings.dim:,.0f} "
                "multiplications."
            )
            if loss != "softmax" or own[loss] <= MOST_WORDS:
                link.to("training", "See one step", view="step", loss=loss, tied=None)
