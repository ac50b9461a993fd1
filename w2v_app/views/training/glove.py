"""GloVe: what it fits, how it weighs each pair, and the ratios that it was designed to keep.

Pennington, Socher and Manning (2014), GloVe: Global Vectors for Word Representation.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from scipy import sparse

from w2v_app.charts import grids, style
from w2v_app.code import Listed, Listing, Script
from w2v_app.code.training import training
from w2v_app.session import link
from w2v_app.views.training import factorization, monitoring
from w2v_app.views.training.factorization import Fit, sample_cells
from w2v_app.widgets import controls, default_words, preambles, prose, show, stage, words
from w2v_app.widgets.views import View
from w2v_app.wording import plain
from w2v_core import Corpus, GloVe, InputError, Model
from w2v_core.models.glove import cell_weight, glove_counts

MOST_TYPED = 10
CONTRASTS = {"king": "queen", "army": "navy", "ice": "steam"}
PSEUDO_COUNT = 10  # additive smoothing when contexts are chosen, so that no fluke is
EVEN = 1.25  # a ratio within this factor of 1 tells nothing


class Shown(NamedTuple):
    corpus: Corpus
    model: Model
    least: int  # count of the pairs drawn
    ratios_of: tuple[str, str, list[str]] | None  # two words, and the contexts that were typed


def draw(corpus: Corpus, settings: GloVe) -> Shown:
    _, counts = factorization.counts_for(
        corpus, settings, lambda stream, report: glove_counts(stream, settings, report)
    )
    with stage.picture():
        model = monitoring.trained(corpus, settings)
    titles = ("actual: ln X", "fitted: w·c + biases")
    claim = "GloVe moves its vectors until they give back the logarithm of each pair's count"
    least = factorization.draw_fit(model, counts, glove_fit, titles, 1, claim)
    if counts.data.max() < settings.x_max:
        with stage.controls():
            st.markdown(
                "No pair here has full weight, so the steps are small and the fit may be loose."
            )
            if corpus.name != "village":
                link.button("See it on the village", corpus="village", model="glove")

    st.markdown(
        "GloVe reads the text once, to count: two words *d* places apart add 1/*d* to their count "
        "*X*. Each word also has a bias *b*. The heavier a pair, the harder it is held to the line."
    )
    st.latex(r"\text{loss} = \tfrac12 f(X)\,(w \cdot c + b_w + b_c - \ln X)^2")
    _draw_weights(counts, settings)

    st.subheader("Why logarithms: ratios", anchor=False)
    ratios_of = None
    try:
        ratios_of = _draw_ratios(model, counts, default_words.of_corpus(corpus, settings))
    except InputError as error:
        st.warning(plain(error), icon=":material/search_off:")
    return Shown(corpus, model, least, ratios_of)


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
        show.chart(weight_curve(*shape), "weights")


def weight_curve(x_max: float, alpha: float) -> go.Figure:
    """GloVe's f(X), up to twice the count at which it levels off."""
    counts = np.linspace(0, 2 * x_max, 101)[1:]
    curve = go.Scatter(
        x=counts,
        y=cell_weight(counts, x_max, alpha),
        mode="lines",
        line_width=3,
        hovertemplate="a count of %{x:.3g} weighs %{y:.2f}<extra></extra>",
    )
    return style.figure(
        [curve],
        height=280,
        xaxis={"title": "count X", "rangemode": "tozero"},
        yaxis={"title": "weight f(X)", "range": [0, 1.1]},
        shapes=[style.upright(x_max)],
    )


def glove_fit(model: Model, counts: sparse.csr_array, least: float = 0) -> Fit:
    """GloVe's fitted log counts beside the true ones, for pairs counted at least `least` times."""
    words, contexts, seen, total = sample_cells(counts, least)
    return Fit(
        words, contexts, seen, np.log(seen), predicted_log_counts(model, words, contexts), total
    )


def predicted_log_counts(model: Model, words: np.ndarray, contexts: np.ndarray) -> np.ndarray:
    """The log counts that GloVe's tables give for these cells: w·c + b + b'."""
    tables = model.tables
    dots = np.vecdot(tables["input"][words], tables["output"][contexts])
    return dots + tables["input_bias"][words] + tables["output_bias"][contexts]


class Ratio(NamedTuple):
    context: str
    given_a: float  # P(context | a)
    given_b: float
    counted: float  # their ratio
    learned: float  # the same from GloVe's tables


def _draw_ratios(model: Model, counts: sparse.csr_array, usual: str) -> tuple[str, str, list[str]]:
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
    typed = a, b, own
    a, b = vectors.spelling(a), vectors.spelling(b)
    st.markdown(" ".join(filter(None, [_leaning(ratios[0], a, 1), _leaning(ratios[-1], b, -1)])))
    words.chart(ratio_dots(ratios, a, b), "ratios")
    names = ("context", f"P(context | {a})", f"P(context | {b})", "ratio", "from the vectors")
    formats = dict.fromkeys(names[1:], "%.3g")
    columns = dict(zip(names, zip(*ratios, strict=True), strict=True))
    words.table(columns, "ratios", ["context"], formats=formats, height="content")
    return typed


def _leaning(ratio: Ratio, word: str, sign: int) -> str:
    times = ratio.counted**sign
    if times < 1.05:
        return ""
    return f"{prose.word(ratio.context)} is {times:,.1f} times as likely near {prose.word(word)}."


def probability_ratios(
    model: Model, counts: sparse.csr_array, a: str, b: str, n: int = 4, also: Sequence[str] = ()
) -> list[Ratio]:
    """P(k | a) / P(k | b) for some contexts k, from the counts and from GloVe's vectors.

    P(k | a) = X_ak / X_a is large for every common k, which cancels in the ratio. There are up to n
    contexts that point to a, n to neither and n to b, and `also`, by falling ratio. Only a context
    that was counted with both words has one.
    """
    rows = [model.vectors.row(a), model.vectors.row(b)]
    if rows[0] == rows[1]:
        raise InputError("A word's ratio to itself is always 1. Choose two different words.")
    seen = counts[rows].toarray().astype(float)  # (2, V)
    shared = np.flatnonzero(seen.min(axis=0) > 0)
    if not len(shared):
        raise InputError(f"“{a}” and “{b}” have no context in common. Choose commoner words.")
    asked = [model.vectors.row(word) for word in also]
    for word, row in zip(also, asked, strict=True):
        if row not in shared:
            raise InputError(
                f"“{word}” was not counted with both “{a}” and “{b}”, so it has no ratio. "
                "Choose a commoner context."
            )

    totals = seen.sum(axis=1, keepdims=True)
    others = np.setdiff1d(shared, rows) if len(shared) > 2 else shared
    chosen = np.union1d(others[_informative_contexts(seen[:, others], totals, n)], asked).astype(
        int
    )
    given_a, given_b = seen[:, chosen] / totals
    logs = [predicted_log_counts(model, np.full(len(chosen), row), chosen) for row in rows]
    learned = np.exp(logs[0] - logs[1]) * totals[1] / totals[0]
    figures = np.column_stack([given_a, given_b, given_a / given_b, learned]).tolist()
    ratios = [Ratio(model.vectors.words[k], *row) for k, row in zip(chosen, figures, strict=True)]
    return sorted(ratios, key=lambda ratio: -ratio.counted)


def _informative_contexts(seen: np.ndarray, totals: np.ndarray, n: int) -> np.ndarray:
    """The columns that lean most each way, and the commonest of those that lean neither way."""
    given = seen / totals
    order = np.argsort(np.divide(*given + PSEUDO_COUNT / totals.sum()), kind="stable")
    even = np.flatnonzero(np.abs(np.log(given[0] / given[1])) < np.log(EVEN))
    common = even[np.argsort(-given[:, even].sum(axis=0), kind="stable")]
    return np.concatenate([order[:n], order[-n:], common[:n]])


def ratio_dots(ratios: Sequence[Ratio], a: str, b: str) -> go.Figure:
    """A row for each context, on a log scale with 1 marked."""
    series = {
        "counted": ([ratio.counted for ratio in ratios], "circle"),
        "from the vectors": ([ratio.learned for ratio in ratios], "diamond-open"),
    }
    dots = [
        go.Scatter(
            x=values,
            y=list(range(len(values))),
            mode="markers",
            name=name,
            **style.clickable(ratio.context for ratio in ratios),
            marker={"size": 11, "symbol": symbol, "line_width": 2 * ("open" in symbol)},
            hovertemplate=f"{name}: %{{x:.3g}}<extra></extra>",
        )
        for name, (values, symbol) in series.items()
    ]
    rows = grids.down([ratio.context for ratio in ratios]) | {"showgrid": True}
    title = style.escape(f"← likelier with {b}  ·  likelier with {a} →")
    return style.figure(
        dots,
        height=110 + 26 * len(ratios),
        xaxis={"type": "log", "title": title, "dtick": 1, "tickformat": "~g"},
        yaxis=rows,
        shapes=[style.upright(1)],
    )


def listing(shown: Shown) -> Listing:
    fitted = Listed(predicted_log_counts, "What the vectors say that ln X is.")
    return [*training(shown.model)[1:], fitted]


def script(script: Script, shown: Shown) -> None:
    preambles.model(script, shown.corpus, shown.model)
    factorization.write_fit(script, glove_counts, glove_fit, shown.least)
    if shown.ratios_of:
        a, b, also = shown.ratios_of
        lines = """
            for ratio in probability_ratios(model, counts, $a, $b, also=$also):
                print(ratio.context, ratio.counted, ratio.learned)
        """
        script.add(lines, probability_ratios, a=a, b=b, also=also)


VIEW = View(
    "glove", "Fitting the counts", draw, listing, script, place=5, main=True, models=("glove",)
)
