"""The bridge between counting and predicting: SGNS factorizes the shifted PMI matrix, PMI − ln k.

Levy and Goldberg (2014), Neural Word Embedding as Implicit Matrix Factorization.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import streamlit as st
from scipy import sparse

from w2v_app.code import Listed, Listing, Script
from w2v_app.session import link
from w2v_app.views.training import factorization, monitoring
from w2v_app.views.training.factorization import Fit, sample_cells
from w2v_app.widgets import preambles, stage
from w2v_app.widgets.views import View
from w2v_core import Corpus, InputError, Model
from w2v_core.models.count_based import count_stream
from w2v_core.models.word2vec import Predictive, both_tables
from w2v_core.text.sampling import noise_distribution
from w2v_core.text.vocabulary import Stream
from w2v_core.text.windows import window_weights

USUAL_LEAST = 10  # count of the pairs drawn
MOST_DRAWN_TOKENS = 5_000_000
ENOUGH_DIM = 8
COUNT_MODELS = {"svd": "PPMI-SVD", "glove": "GloVe"}


class Shown(NamedTuple):
    corpus: Corpus
    model: Model
    least: int  # count of the pairs drawn


def draw(corpus: Corpus, asked: Predictive) -> Shown:
    settings = replace(asked, loss="negative", negatives=asked.negatives or 2)
    with stage.picture():
        model = monitoring.trained(corpus, settings)
    _, counts = factorization.counts_for(
        corpus,
        settings,
        lambda stream, report: counts_as_trained(stream, settings, report),
        times=_subsamplings(corpus.n_tokens, settings),
    )
    titles = (f"counted: PMI − ln {settings.negatives}", "learned: input · output")
    claim = (
        f"{settings.title} never counts, yet given room its dot products settle on the counts' PMI"
    )
    least = factorization.draw_fit(model, counts, pmi_fit, titles, USUAL_LEAST, claim)
    with stage.controls():
        if asked != settings:
            st.caption(
                "Only negative sampling has this aim, so this run uses it, with k = "
                f"{settings.negatives}."
            )
        if settings.tied or settings.dim < ENOUGH_DIM:
            _offer_room(corpus, settings)

    st.markdown(
        "A pair is pulled together each time that it occurs, and pushed apart each time that it is "
        "drawn as a negative. PMI is the logarithm of how much more often two words meet than they "
        "would by chance. Pull and push balance where"
    )
    st.latex(r"\text{input}_w \cdot \text{output}_c = \operatorname{PMI}(w, c) - \ln k")
    st.markdown(
        "The counts are those of one epoch as training met them: after subsampling, and with near "
        "words counted more if the window shrinks. Chance is how often the context is drawn as a "
        "negative. Rare pairs stray furthest, since their counts are mostly luck and few steps "
        "reach them. A pair that never occurs has no PMI and no dot."
    )
    st.markdown("If guessing comes down to counts, why not start from them? Two other models do.")
    with st.container(horizontal=True):
        for name, title in COUNT_MODELS.items():
            link.to("training", f"Inside {title}", view=name, model=name)
    return Shown(corpus, model, least)


def _offer_room(corpus: Corpus, settings: Predictive) -> None:
    st.markdown(
        "**Expect a poor fit here.** It needs room for every pair, and this run has "
        f"**{'one table' if settings.tied else 'two tables'}** and **{settings.dim}** "
        f"dimension{'s' * (settings.dim > 1)}."
    )
    dim = max(ENOUGH_DIM, settings.dim)
    link.button(f"Two tables, {dim} dimensions", tied=False, dim=dim)
    if corpus.name != "village":
        link.button("See it on the village", corpus="village")


def counts_as_trained(
    stream: Stream,
    settings: Predictive,
    on_progress: Callable[[float], None] = lambda fraction: None,
) -> sparse.csr_array:
    """How often an epoch meets each pair: after subsampling, and with the shrinking window.

    Every epoch skips other tokens, so a short text is subsampled several times, for the mean.
    """
    weights = window_weights(settings.window, settings.shrink_window)
    draws = _subsamplings(stream.n_tokens, settings)
    total = sparse.csr_array((len(stream.vocabulary),) * 2, dtype=np.float32)
    for draw in range(draws):

        def report(fraction: float, draw: int = draw) -> None:
            on_progress((draw + fraction) / draws)

        total += count_stream(stream, replace(settings, seed=draw), weights, report)
    return total / draws


def _subsamplings(tokens: int, settings: Predictive) -> int:
    """How many times `counts_as_trained` counts a text of this length."""
    draws = min(settings.epochs, 20, max(1, MOST_DRAWN_TOKENS // tokens))
    return draws if settings.subsample else 1


def pmi_fit(model: Model, counts: sparse.csr_array, least: float = 0) -> Fit:
    """Skip-gram's dot products beside PMI − ln k, for the pairs counted at least `least` times.

    A pair is pulled X_wc times and pushed k·X_w·P(c) times, where P is the noise distribution.
    The two balance at w·c = ln(X_wc / (X_w·P(c))) − ln k, and that logarithm is the PMI.
    """
    settings = model.settings
    if (
        not isinstance(settings, Predictive)
        or settings.loss != "negative"
        or not settings.negatives
    ):
        raise InputError(
            "Only negative sampling aims at PMI − ln k. Train with 1 negative or more."
        )
    words, contexts, seen, total = sample_cells(counts, least)
    noise = noise_distribution(model.vocabulary.counts, settings.noise_exponent)
    pushes = settings.negatives * counts.sum(axis=1)[words] * noise[contexts]
    outputs = both_tables(model.tables)[1]
    dots = np.vecdot(model.vectors.matrix[words], outputs[contexts])
    return Fit(words, contexts, seen, np.log(seen / pushes), dots, total)


def listing(shown: Shown) -> Listing:
    return [
        Listed(counts_as_trained, "Count the pairs as often as training meets them."),
        Listed(pmi_fit, "Set each pair's PMI − ln k beside its learned dot product."),
    ]


def script(script: Script, shown: Shown) -> None:
    preambles.model(script, shown.corpus, shown.model)
    factorization.write_fit(script, counts_as_trained, pmi_fit, shown.least)


VIEW = View(
    "bridge", "Hidden counts", draw, listing, script, place=11, models=("skipgram", "fasttext")
)
