"""What the views share that set a model beside the counts of its corpus."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
import streamlit as st
from scipy import sparse

from w2v_app.charts.fit import MOST_DOTS, fit_scatter
from w2v_app.jobs.task import Report, Task
from w2v_app.ui import controls, show, slow
from w2v_app.ui.training.prose import number
from w2v_core.analysis.fit import Fit
from w2v_core.text.corpus import Corpus
from w2v_core.text.vocabulary import Stream, Vocabulary, make_stream
from w2v_core.training.estimate import SECONDS_A_COUNTED_PAIR
from w2v_core.training.settings import Settings
from w2v_core.training.train import check_trainable

FLOORS = (1, 3, 10, 30, 100)  # of a pair's count
FEWEST_CELLS, FEWEST_UNASKED = 30, 500  # that a floor must leave, to be offered or preset
# These change no count, so changing them does not count again.
NOT_COUNTING = {"dim", "negatives", "learning_rate", "x_max", "weight_exponent"}
NOT_COUNTING |= {"smoothing", "shift", "singular_power", "noise_exponent"}


def counted(
    corpus: Corpus, settings: Settings, count: Callable[[Stream, Report], sparse.csr_array]
) -> tuple[Vocabulary, sparse.csr_array]:
    """The model's count matrix. On a long text the page ends here, with a button, until it is."""

    def run(report: Report) -> tuple[Vocabulary, sparse.csr_array]:
        stream = make_stream(corpus, settings)
        check_trainable(stream, settings)
        return stream.vocabulary, count(stream, report)

    options = settings.options()
    key = replace(settings, **{n: options[n].default for n in NOT_COUNTING if n in options})
    seconds = corpus.n_tokens * settings.window * SECONDS_A_COUNTED_PAIR
    task = Task("Count the pairs", (corpus,), key, run, seconds)
    return slow.need(task, about=f"The pairs as {settings.title} meets them.")


def draw_fit(
    counts: sparse.csr_array,
    fit_from: Callable[[float], Fit],
    words: Sequence[str],
    titles: tuple[str, str],
    usual_floor: int,
) -> Fit:
    """The scatter and its figures, for the pairs that were counted often enough."""
    left = {floor: np.count_nonzero(counts.data >= floor) for floor in FLOORS}
    floors = [floor for floor in FLOORS if left[floor] >= FEWEST_CELLS]
    floor = 0
    if floors:
        labels = {"0": "any"} | {str(each): f"{each}+" for each in floors}
        ample = [each for each in floors if left[each] >= FEWEST_UNASKED]
        usual = max((each for each in ample if each <= usual_floor), default=0)
        floor = int(
            controls.choice("seen", "Pairs with a count of", labels, str(usual), style="tabs")
        )
    fit = fit_from(floor)
    with st.container(horizontal=True):
        st.metric("Correlation", _correlation(fit), help="Pearson's r. 1 is a straight line.")
        st.metric("Mean miss", number(fit.miss, 2), help="How far a dot is from the diagonal.")
        st.metric("Pairs", f"{fit.total:,}")
    show.chart(fit_scatter(fit, words, *titles), "counted-and-learned")
    remarks = ["Point at a dot for its words."]
    if fit.total > MOST_DOTS:
        remarks += [f"{MOST_DOTS:,} pairs are drawn, chosen at random."]
    if fit.total > len(fit.counts):
        remarks += [f"The figures come from {len(fit.counts):,}."]
    if floor:
        remarks += [f"With the rarer pairs too, the correlation is {_correlation(fit_from(0))}."]
    elif fit.correlation is None:
        remarks += ["All these pairs have the same target, so there is nothing to correlate."]
    st.caption(" ".join(remarks))
    return fit


def _correlation(fit: Fit) -> str:
    return "undefined" if fit.correlation is None else number(fit.correlation, 2)
