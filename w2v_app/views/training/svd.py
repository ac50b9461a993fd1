"""PPMI-SVD: its smoothing, its shift and its singular-value power, each seen at work."""

import math
from collections.abc import Sequence

import numpy as np
import streamlit as st
from scipy import sparse

from w2v_app.charts import reweighting as charts
from w2v_app.jobs.task import Task
from w2v_app.session import link
from w2v_app.views.training import fitting
from w2v_app.views.training.reweighting import (
    context_scores,
    dimension_shares,
    shift_cut,
    with_power,
)
from w2v_app.widgets import controls, default_words, models, prose, show, slow, words
from w2v_app.widgets.views import View
from w2v_app.wording import number, plain
from w2v_core.errors import InputError
from w2v_core.model import Model
from w2v_core.models import cost
from w2v_core.models.count_based import count_stream
from w2v_core.models.svd import SVD
from w2v_core.text.corpus import Corpus
from w2v_core.text.vocabulary import Vocabulary
from w2v_core.text.windows import window_weights
from w2v_core.vectors import Vectors, top_rows

LISTED = 8
POWERS = (0.0, 0.5, 1.0)


def draw(corpus: Corpus, settings: SVD) -> None:
    st.markdown(
        "PPMI-SVD takes no steps. It counts the pairs, scores each by PMI (how much more often "
        "than by chance), and lets the SVD shorten the rows. Three settings, two of them borrowed "
        "from skip-gram, decide how good the vectors are."
    )
    weights = window_weights(settings.window, settings.shrink_window)
    vocabulary, counts = fitting.counted(
        corpus, settings, lambda stream, report: count_stream(stream, settings, weights, report)
    )
    typed = controls.word(default_words.of_corpus(corpus, settings), width=280)
    bare = np.zeros((len(vocabulary), 0))  # The words can be looked up before there are vectors.
    lookup = Vectors(
        vocabulary.words,
        bare,
        reading=corpus.reading,
        word_filter=settings,
        left_out=vocabulary.left_out,
    )
    row = lookup.row(typed)
    _draw_smoothing(vocabulary, counts, row, settings)
    _draw_shift(corpus, counts, settings)
    _heading("3. The power p sets each dimension's say", "singular_power", "p", POWERS, settings)
    _draw_power(models.trained(corpus, settings, outdated=False), lookup.words[row], settings)


def _heading(title: str, name: str, symbol: str, values: Sequence[float], settings: SVD) -> None:
    """A section's title, and buttons that set its setting in the sidebar."""
    st.subheader(title, anchor=False)
    with st.container(horizontal=True):
        for value in values:
            chosen = value == getattr(settings, name)
            link.button(
                f"{symbol} = {value:g}", key=f"{name}-{value}", primary=chosen, **{name: value}
            )


def _draw_smoothing(
    vocabulary: Vocabulary, counts: sparse.csr_array, row: int, settings: SVD
) -> None:
    _heading("1. Smoothing distrusts rare contexts", "smoothing", "α", (1.0, 0.75, 0.5), settings)
    scores = context_scores(counts, row, settings.smoothing)
    word = prose.word(vocabulary.words[row])
    if not len(scores.contexts):
        st.warning(f"{word} was counted with no context. Choose a commoner word.")
        return
    st.markdown(
        "One meeting with a rare word looks like a huge surprise. Raising each context's count to "
        f"the power α = {settings.smoothing:g}, as skip-gram does for its negatives, "
        + ("changes nothing. " if settings.smoothing == 1 else "expects rare words more often. ")
        + f"Each dot is a context of {word}."
    )
    chart, lists = st.columns([3, 2], gap="large")
    with chart:
        words.chart(charts.smoothing_dots(scores, vocabulary.words, vocabulary.counts), "smoothing")
    with lists:
        ranked = {"best, plain": scores.plain, "best, smoothed": scores.smoothed}
        _draw_rankings(
            {
                title: [
                    (vocabulary.words[each], f"({vocabulary.counts[each]:,})")
                    for each in scores.contexts[top_rows(values, LISTED)]
                ]
                for title, values in ranked.items()
            },
            "best-contexts",
        )
        st.caption("In brackets: how often the context is in the text.")


def _draw_shift(corpus: Corpus, counts: sparse.csr_array, settings: SVD) -> None:
    _heading("2. The shift drops weak pairs", "shift", "k", (1.0, 2.0, 5.0, 15.0), settings)
    smoothing, shift = settings.smoothing, settings.shift
    cut = slow.need(
        Task(
            "Shift the PMI",
            (corpus,),
            settings,
            lambda _: shift_cut(counts, smoothing, shift),
            **cost.weighing(counts),
        )
    )
    st.markdown(
        f"Skip-gram with k negatives aims at PMI − ln k. Here ln {shift:g} = {math.log(shift):.2f} "
        f"is taken from every cell, and what is not positive becomes 0. That keeps "
        f"**{cut.kept:,}** of the {counts.nnz:,} pairs seen (**{cut.kept / counts.nnz:.0%}**)."
    )
    show.chart(charts.shift_histogram(cut, shift), "shift")


def _draw_power(model: Model, word: str, settings: SVD) -> None:
    values, chosen = model.tables["singular_values"], settings.singular_power
    powers = sorted({*POWERS, chosen})
    first = {power: dimension_shares(values, power)[0] for power in (1.0, chosen)}
    st.markdown(
        "Each dimension is scaled by its singular value to the power p. The plain SVD has p = 1, "
        f"and gives the first dimension **{first[1.0]:.0%}** of the say"
        + (f"; p = {chosen:g} gives it **{first[chosen]:.0%}**." if chosen != 1 else ".")
    )
    show.chart(charts.power_curves(values, powers, chosen), "powers")
    try:
        near = {power: with_power(model, power).neighbors(word, LISTED) for power in powers}
    except InputError as error:
        st.warning(plain(error), icon=":material/search_off:")
        return
    st.markdown(f"Nearest to {prose.word(word)}, with this smoothing and shift")
    columns = {
        f"p = {power:g}": [(each, number(cosine, 2)) for each, cosine in ranking]
        for power, ranking in near.items()
    }
    _draw_rankings(columns, "neighbors-by-power")


def _draw_rankings(rankings: dict[str, list[tuple[str, str]]], name: str) -> None:
    """Lists abreast, of words that each have a figure. The CSV gives figures their own columns."""
    table = {}
    for title, ranking in rankings.items():
        table[title], table[f"{title}: figure"] = zip(*ranking, strict=True)
    shown = {title: [" ".join(each) for each in ranking] for title, ranking in rankings.items()}
    words.table(table, name, list(rankings), shown=shown)


VIEW: View[None] = View(name="svd", title="Three settings", place=6, models=("svd",), draw=draw)
