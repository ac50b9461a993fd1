"""GloVe: what it fits, how it weighs each pair, and the ratios that it was designed to keep."""

import numpy as np
import streamlit as st
from scipy import sparse

from w2v_app.charts import fit as charts
from w2v_app.session import link
from w2v_app.views.training import fitting, watching
from w2v_app.views.training.fit import glove_fit
from w2v_app.views.training.ratios import Ratio, probability_ratios
from w2v_app.widgets import controls, default_words, models, prose, show, shown, words
from w2v_app.widgets.views import View
from w2v_app.wording import plain
from w2v_core.errors import InputError
from w2v_core.model import Model
from w2v_core.models.glove import GloVe, cell_weight, glove_counts
from w2v_core.text.corpus import Corpus

MOST_TYPED = 10
CONTRASTS = {"king": "queen", "army": "navy", "ice": "steam"}


def draw(corpus: Corpus, settings: GloVe) -> None:
    st.markdown(
        "GloVe reads the text once, to count. Two words *d* places apart add 1/*d* to their "
        "count *X*. Then it moves the vectors, and a bias *b* for each word, until they give back "
        "the logarithms of those counts."
    )
    st.latex(r"\text{loss} = \tfrac12 f(X)\,(w \cdot c + b_w + b_c - \ln X)^2")
    _, counts = fitting.counted(
        corpus, settings, lambda stream, report: glove_counts(stream, settings, report)
    )
    _draw_weights(counts, settings)

    st.subheader("How well it fits", anchor=False)
    model = models.trained(corpus, settings, live=watching.live(corpus, settings), outdated=False)
    st.markdown(
        "Each dot is a pair of words. The heavier a pair, the harder it is held to the line."
    )
    titles = ("actual: ln X", "fitted: w·c + biases")
    fitting.draw_fit(model, counts, glove_fit, titles, 1)
    if counts.data.max() < settings.x_max:
        st.markdown(
            "No pair here has full weight, so the steps are small and the fit may be loose."
        )
        link.button("See it on the village", corpus="village", model="glove")

    st.subheader("Why logarithms: ratios", anchor=False)
    try:
        _draw_ratios(model, counts, default_words.of_corpus(corpus, settings))
    except InputError as error:
        st.warning(plain(error), icon=":material/search_off:")


def _draw_weights(counts: sparse.csr_array, settings: GloVe) -> None:
    st.subheader("How much each pair weighs", anchor=False)
    shape = (settings.x_max, settings.weight_exponent)
    full = np.count_nonzero(counts.data >= settings.x_max)
    story, curve = st.columns([2, 3], gap="large")
    story.markdown(
        "A rare pair is mostly luck, and a very common one should not drown the rest. So the "
        f"weight *f* rises to 1 at a count of **{settings.x_max:g}** and stays there.\n\n"
        f"A count of 1 weighs **{cell_weight(1, *shape):.2f}**. Here **{full:,}** of the "
        f"{counts.nnz:,} pairs have full weight. "
        + (
            f"Every cell has {settings.added_count:g} added, so pairs never seen take part too."
            if settings.added_count
            else "A pair never seen weighs nothing."
        )
    )
    story.caption("**Full-weight count** and **Weight exponent**, in the sidebar, shape the curve.")
    with curve:
        show.chart(charts.weight_curve(*shape), "weights")


def _draw_ratios(model: Model, counts: sparse.csr_array, usual: str) -> None:
    st.markdown(
        "How likely is a context near one word, divided by how likely it is near another? A "
        "context that suits both, or neither, gives about 1. One that tells them apart gives far "
        "more or far less. The logarithm turns that ratio into a **difference of two vectors**, "
        "which is what an analogy adds."
    )
    vectors = model.vectors
    first, second, third = st.columns(3)
    with first:
        a = controls.word(usual)
    contrast = CONTRASTS.get(vectors.spelling(a), "")
    contrast = contrast if contrast in vectors else vectors.neighbors(a, 1)[0][0]
    with second:
        b = controls.text("against", "Against", contrast) or contrast
    with third:
        also = controls.text("contexts", "Contexts of your own", placeholder="Any words")
    own = also.replace(",", " ").split()[:MOST_TYPED]
    ratios = probability_ratios(model, counts, a, b, also=own)
    shown.note(ratios_of=(a, b, own))
    a, b = vectors.spelling(a), vectors.spelling(b)
    st.markdown(" ".join(filter(None, [_leaning(ratios[0], a, 1), _leaning(ratios[-1], b, -1)])))
    words.chart(charts.ratio_dots(ratios, a, b), "ratios")
    names = ("context", f"P(context | {a})", f"P(context | {b})", "ratio", "from the vectors")
    figures = {name: st.column_config.NumberColumn(format="%.3g") for name in names[1:]}
    columns = dict(zip(names, zip(*ratios, strict=True), strict=True))
    words.table(columns, "ratios", ["context"], column_config=figures, height="content")


def _leaning(ratio: Ratio, word: str, sign: int) -> str:
    times = ratio.counted**sign
    if times < 1.05:
        return ""
    return f"{prose.word(ratio.context)} is {times:,.1f} times as likely near {prose.word(word)}."


VIEW: View[None] = View(
    name="glove", title="Fitting the counts", place=5, models=("glove",), draw=draw
)
