"""What each loss costs, as the vocabulary grows."""

import streamlit as st

from w2v_app.charts import runs
from w2v_app.jobs.task import Task
from w2v_app.session import link
from w2v_app.views.training.rows_scored import rows_as_vocabulary_grows, rows_per_example
from w2v_app.widgets import show, slow
from w2v_app.widgets.views import View
from w2v_core.models import cost
from w2v_core.models.objectives import OBJECTIVES
from w2v_core.models.train import check_trainable
from w2v_core.models.word2vec import Predictive
from w2v_core.text.corpus import Corpus
from w2v_core.text.vocabulary import make_stream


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
    show.chart(runs.cost_curves(sizes, curves, own), "cost")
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


VIEW: View[None] = View(name="cost", title="Cost", place=9, models=("skipgram", "cbow"), draw=draw)
