"""PPMI-SVD's three settings at work: context distribution smoothing α, the shift k, and U·Σ^p.

Levy, Goldberg and Dagan (2015), Improving Distributional Similarity with Lessons Learned from Word
Embeddings.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from scipy import sparse

from w2v_app.charts import style
from w2v_app.code import Listed, Listing, Script
from w2v_app.code.training import DECOMPOSE, PPMI
from w2v_app.jobs.task import Task
from w2v_app.session import link
from w2v_app.views.training import factorization
from w2v_app.widgets import (
    controls,
    default_words,
    models,
    preambles,
    prose,
    rare_words,
    show,
    slow,
    stage,
    words,
)
from w2v_app.widgets.default_words import has_direction
from w2v_app.widgets.views import View
from w2v_app.wording import number, plain
from w2v_core import SVD, Corpus, InputError, Model, Vectors
from w2v_core.counts.weighting import marginals, pmi
from w2v_core.model import vectors_of
from w2v_core.models import cost
from w2v_core.models.count_based import count_stream
from w2v_core.text.vocabulary import Vocabulary
from w2v_core.text.windows import window_weights
from w2v_core.vectors import top_rows

LISTED = 8
MOST_DOTS = 500
BINS = 40
SMOOTHINGS, SHIFTS, POWERS = (1.0, 0.75, 0.5), (1.0, 2.0, 5.0, 15.0), (0.0, 0.5, 1.0)
HEIGHT = stage.HEIGHT - stage.CONTROL_ROW - 90  # of a chart, under its title and buttons


class Shown(NamedTuple):
    corpus: Corpus
    model: Model
    word: str  # as typed


def draw(corpus: Corpus, settings: SVD) -> Shown:
    weights = window_weights(settings.window, settings.shrink_window)
    vocabulary, counts = factorization.counts_for(
        corpus, settings, lambda stream, report: count_stream(stream, settings, weights, report)
    )
    stage.wide()
    with stage.controls():
        typed = controls.word(default_words.of_corpus(corpus, settings))
    bare = np.zeros((len(vocabulary), 0))  # The words can be looked up before there are vectors.
    lookup = Vectors(
        vocabulary.words,
        bare,
        reading=corpus.reading,
        word_filter=settings,
        left_out=vocabulary.left_out,
    )
    row = lookup.row(typed)
    word, scores = lookup.words[row], context_scores(counts, row, settings.smoothing)

    first, second, third = stage.picture().columns(3)
    with first:
        _setting("**Smoothing α** distrusts rare contexts", "smoothing", "α", SMOOTHINGS, settings)
        if len(scores.contexts):
            words.chart(smoothing_dots(scores, vocabulary.words, vocabulary.counts), "smoothing")
        else:
            st.warning(f"{prose.word(word)} was counted with no context. Choose a commoner word.")
    with second:
        _setting("**The shift k** drops weak pairs", "shift", "k", SHIFTS, settings)
        shifted = _shifted(corpus, counts, settings)
        show.chart(shift_histogram(shifted, settings.shift), "shift")
    kept = (
        f"A shift of {settings.shift:g} keeps **{shifted.kept:,}** of the {counts.nnz:,} pairs "
        f"seen (**{shifted.kept / counts.nnz:.0%}**)"
    )
    stage.finding(f"{kept}.")
    with third:
        _setting("**The power p** weighs dimensions", "singular_power", "p", POWERS, settings)
        model = models.trained(corpus, settings, outdated=False)
        values, chosen = model.tables["singular_values"], settings.singular_power
        powers = sorted({*POWERS, chosen})
        show.chart(power_curves(values, powers, chosen), "powers")
    share = dimension_shares(values, chosen)[0]
    stage.finding(
        f"{kept}, and p = {chosen:g} gives the first dimension **{share:.0%}** of the say."
    )

    st.markdown(
        "PPMI-SVD takes no steps. It counts the pairs, scores each by PMI (how much more often "
        "than by chance), and lets the SVD shorten the rows.\n\n"
        "1. One meeting with a rare word looks like a huge surprise. Raising each context's count "
        "to a power α below 1, as skip-gram does for its negatives, expects rare words more often. "
        f"Each dot is a context of {prose.word(word)}.\n"
        f"1. Skip-gram with k negatives aims at PMI − ln k. Here ln {settings.shift:g} = "
        f"{math.log(settings.shift):.2f} is taken from every cell, and what is not positive "
        "becomes 0.\n"
        "1. Each dimension is scaled by its singular value to the power p. The plain SVD has "
        f"p = 1, and gives the first **{dimension_shares(values, 1)[0]:.0%}**."
    )
    contexts, neighbors = st.columns([2, 3], gap="large")
    if len(scores.contexts):
        with contexts:
            _draw_best_contexts(vocabulary, scores, word)
    with neighbors:
        _draw_neighbors(model, word, powers)
    return Shown(corpus, model, typed)


def _setting(title: str, name: str, symbol: str, values: Sequence[float], settings: SVD) -> None:
    """A chart's title, and buttons that set its setting in the sidebar."""
    st.markdown(title)
    with st.container(horizontal=True, gap="xsmall"):
        for value in values:
            chosen = value == getattr(settings, name)
            link.button(
                f"{symbol} = {value:g}", key=f"{name}-{value}", primary=chosen, **{name: value}
            )


def _draw_rankings(rankings: dict[str, list[tuple[str, str]]], name: str) -> None:
    """Lists abreast, of words that each have a figure. The CSV gives figures their own columns."""
    table = {}
    for title, ranking in rankings.items():
        table[title], table[f"{title}: figure"] = zip(*ranking, strict=True)
    shown = {title: [" ".join(each) for each in ranking] for title, ranking in rankings.items()}
    words.table(table, name, list(rankings), shown=shown)


def _draw_best_contexts(vocabulary: Vocabulary, scores: "ContextScores", word: str) -> None:
    st.markdown(f"The best contexts of {prose.word(word)}, and how common they are")
    ranked = {"best, plain": scores.plain, "best, smoothed": scores.smoothed}
    rankings = {
        title: [
            (vocabulary.words[each], f"({vocabulary.counts[each]:,})")
            for each in scores.contexts[top_rows(values, LISTED)]
        ]
        for title, values in ranked.items()
    }
    _draw_rankings(rankings, "best-contexts")


class ContextScores(NamedTuple):
    """One word's row of the matrix, where it is not empty."""

    contexts: np.ndarray
    plain: np.ndarray  # PMI
    smoothed: np.ndarray


def context_scores(counts: sparse.csr_array, row: int, smoothing: float) -> ContextScores:
    """The PMI of a word with each of its contexts, without smoothing and with it."""
    cells = counts[[row]]
    plain, smoothed = (
        np.log(cells.data / (totals[row] * shares[cells.indices]))
        for totals, shares in (marginals(counts), marginals(counts, smoothing))
    )
    return ContextScores(cells.indices, plain, smoothed)


def smoothing_dots(scores: ContextScores, words: Sequence[str], seen: np.ndarray) -> go.Figure:
    """One word's contexts, before and after. `seen` is how often each word is in the text."""
    some = np.random.default_rng(0).permutation(len(scores.contexts))[:MOST_DOTS]
    contexts = scores.contexts[some]
    series = (("plain", scores.plain, style.MUTED), ("smoothed", scores.smoothed, style.ACCENT))
    dots = [
        go.Scatter(
            x=seen[contexts],
            y=values[some],
            mode="markers",
            name=name,
            marker={"color": color, "size": 9 if len(some) < 100 else 5, "opacity": 0.7},
            customdata=[words[context] for context in contexts],
            hovertext=[style.escape(words[context]) for context in contexts],
            hovertemplate="%{hovertext}: %{y:.2f}<extra></extra>",
        )
        for name, values, color in series
    ]
    low, high = np.log10([seen[contexts].min(), seen[contexts].max()])
    across = style.log_axis("times the context is in the text", max(low - 0.35, -0.1), high + 0.35)
    return style.figure(dots, height=HEIGHT, xaxis=across, yaxis_title="PMI")


def _shifted(corpus: Corpus, counts: sparse.csr_array, settings: SVD) -> "ShiftedPMI":
    def run(_: object) -> ShiftedPMI:
        return shifted_pmi(counts, settings.smoothing, settings.shift)

    return slow.need(Task("Shift the PMI", (corpus,), settings, run, **cost.weighting(counts)))


class ShiftedPMI(NamedTuple):
    """A histogram of PMI. The cells at or below ln(shift) become 0."""

    edges: np.ndarray  # (bins + 1,), with ln(shift) on one of them if it is in their range
    cells: np.ndarray  # (bins,)
    kept: int


def shifted_pmi(counts: sparse.csr_array, smoothing: float, shift: float) -> ShiftedPMI:
    """How the cells' PMI is spread, and how many of them the shift leaves."""
    above = pmi(counts, smoothing).data.astype(float) - np.log(shift)
    above -= 8 * np.finfo(counts.dtype).eps  # as in `ppmi`, rounding keeps no cell
    width = max(np.ptp(above), 1) / BINS
    steps = np.arange(np.floor(above.min() / width) - 1, np.ceil(above.max() / width) + 2)
    cells, edges = np.histogram(above, steps * width)
    return ShiftedPMI(edges + np.log(shift), cells, int((above >= 0).sum()))


def shift_histogram(shifted: ShiftedPMI, shift: float) -> go.Figure:
    """All cells by their PMI, with those that stay in color."""
    middles = (shifted.edges[:-1] + shifted.edges[1:]) / 2
    stays = middles > np.log(shift)
    bars = [
        go.Bar(
            x=middles[which],
            y=shifted.cells[which],
            width=0.9 * (shifted.edges[1] - shifted.edges[0]),
            name=name,
            marker_color=color,
            hovertemplate="PMI about %{x:.1f}: %{y:,} cells<extra></extra>",
        )
        for name, which, color in (
            ("set to 0", ~stays, style.tint(style.MUTED, 0.5)),
            ("kept", stays, style.ACCENT),
        )
    ]
    return style.figure(
        bars,
        height=HEIGHT,
        barmode="overlay",
        showlegend=True,
        xaxis_title="PMI",
        yaxis_title="cells",
        shapes=[style.upright(float(np.log(shift)))],
    )


def _draw_neighbors(model: Model, word: str, powers: Sequence[float]) -> None:
    rare = rare_words.wanted()
    try:
        near = {
            power: with_power(model, power).neighbors(word, LISTED, rare=rare) for power in powers
        }
    except InputError as error:
        st.warning(plain(error), icon=":material/search_off:")
        return
    st.markdown(f"Nearest to {prose.word(word)}, with this smoothing and shift")
    columns = {
        f"p = {power:g}": [(each, number(cosine, 2)) for each, cosine in ranking]
        for power, ranking in near.items()
    }
    _draw_rankings(columns, "neighbors-by-power")
    rare_words.offer_for_all(model.vectors)


def dimension_shares(singular_values: np.ndarray, power: float) -> np.ndarray:
    """Each dimension's share of the sum of squares of U·Σ^p: σ^2p / Σ σ^2p."""
    squares = np.where(singular_values > 0, singular_values.astype(float) ** (2 * power), 0)
    return squares / squares.sum()


def with_power(model: Model, power: float) -> Vectors:
    """The vectors U·Σ^p that another power p would have given, up to their lengths."""
    settings, values = model.settings, model.tables["singular_values"]
    assert isinstance(settings, SVD)
    scales = np.where(values > 0, values, 1) ** (power - settings.singular_power)
    return vectors_of(model.tables["input"] * scales, model.vocabulary, settings, model.source)


def power_curves(singular_values: np.ndarray, powers: Sequence[float], chosen: float) -> go.Figure:
    """Each dimension's share under each power, with the chosen one in bold."""
    curves = [
        go.Scatter(
            x=np.arange(1, len(singular_values) + 1),
            y=dimension_shares(singular_values, power),
            mode="lines+markers" if len(singular_values) <= 30 else "lines",
            name=f"p = {power:g}",
            line_width=4 if power == chosen else 1.5,
            hovertemplate="dimension %{x}: %{y:.1%}<extra></extra>",
        )
        for power in powers
    ]
    return style.figure(
        curves,
        height=HEIGHT,
        xaxis={"title": "dimension", "dtick": 1 if len(singular_values) <= 15 else None},
        yaxis={"title": "share of the vectors", "tickformat": "~%", "rangemode": "tozero"},
    )


def listing(shown: Shown) -> Listing:
    return [*PPMI, DECOMPOSE, Listed(with_power, "Give the dimensions another say.")]


def script(script: Script, shown: Shown) -> None:
    preambles.model(script, shown.corpus, shown.model)
    if has_direction(shown.model.vectors, shown.word):
        lines = """
            for power in (0, 0.5, 1):
                for word, cosine in with_power(model, power).neighbors($word, 3$rare):
                    print(f"p = {power}:", word, cosine)
        """
        rare = preambles.rare_keyword(rare_words.wanted())
        script.add(lines, with_power, word=shown.word, rare=rare)


VIEW = View("svd", "Three settings", draw, listing, script, place=6, main=True, models=("svd",))
