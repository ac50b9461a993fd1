"""The bridge between counting and predicting: skip-gram's dot products against PMI − ln k."""

from dataclasses import replace

import streamlit as st

from w2v_app.session import link
from w2v_app.views.training import fitting, watching
from w2v_app.views.training.fit import counts_as_trained, pmi_fit, subsamplings
from w2v_app.widgets import models
from w2v_app.widgets.views import View
from w2v_core.models.word2vec import Predictive
from w2v_core.text.corpus import Corpus

USUAL_FLOOR = 10
ROOMY = 8  # dimensions
COUNTING = {"svd": "PPMI-SVD", "glove": "GloVe"}


def draw(corpus: Corpus, settings: Predictive) -> None:
    asked, settings = (
        settings,
        replace(settings, loss="negative", negatives=settings.negatives or 2),
    )
    st.markdown(
        f"{settings.title} never counts, yet it ends up knowing the counts. A pair is pulled "
        "together each time that it occurs, and pushed apart each time that it is drawn as a "
        "negative. The two balance where"
    )
    st.latex(r"\text{input}_w \cdot \text{output}_c = \operatorname{PMI}(w, c) - \ln k")
    st.markdown(
        "PMI is the logarithm of how much more often two words meet than they would by chance. "
        "Each dot below is a pair: across, what counting gives; up, what training reached."
    )
    if asked != settings:
        st.info(
            f"Only negative sampling has this balance, so this run uses it, with k = "
            f"{settings.negatives}.",
            icon=":material/info:",
        )
    if settings.tied or settings.dim < ROOMY:
        st.markdown(
            "**Expect a poor fit here.** The balance needs room for every pair, and this run has "
            f"**{'one table' if settings.tied else 'two tables'}** and **{settings.dim}** "
            f"dimension{'s' * (settings.dim > 1)}."
        )
        with st.container(horizontal=True):
            roomy = max(ROOMY, settings.dim)
            link.button(f"Two tables, {roomy} dimensions", tied=False, dim=roomy)
            if corpus.name != "village":
                link.button("See it on the village", corpus="village")
    model = models.trained(corpus, settings, live=watching.live(corpus, settings), outdated=False)
    _, counts = fitting.counted(
        corpus,
        settings,
        lambda stream, report: counts_as_trained(stream, settings, report),
        times=subsamplings(corpus.n_tokens, settings),
    )
    titles = (f"counted: PMI − ln {settings.negatives}", "learned: input · output")
    fitting.draw_fit(model, counts, pmi_fit, titles, USUAL_FLOOR)

    st.markdown(
        "The counts are those of one epoch as training met them: after subsampling, and with near "
        "words counted more if the window shrinks. Chance is how often the context is drawn as a "
        "negative. Rare pairs stray furthest, since their counts are mostly luck and few steps "
        "reach them. A pair that never occurs has no PMI and no dot."
    )
    st.markdown("If guessing comes down to counts, why not start from them? Two other models do.")
    with st.container(horizontal=True):
        for name, title in COUNTING.items():
            link.to("training", f"Inside {title}", view=name, model=name)


VIEW: View[None] = View(
    name="bridge", title="Hidden counts", place=11, models=("skipgram", "fasttext"), draw=draw
)
