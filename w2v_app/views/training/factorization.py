"""A model as the factorization of a matrix of counts: that matrix, and how well the model fits it.

GloVe is trained to fit   w·c + b + b' = ln X
SGNS ends up near         w·c = PMI(w, c) − ln k
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from scipy import sparse

from w2v_app.charts import style
from w2v_app.code import Code, Script
from w2v_app.jobs.task import ReportProgress, Task
from w2v_app.widgets import controls, slow, stage, words
from w2v_app.wording import number
from w2v_core import Corpus, InputError, Model, make_stream
from w2v_core.errors import counted
from w2v_core.models import cost
from w2v_core.models.train import check_trainable
from w2v_core.settings import Settings
from w2v_core.text.vocabulary import Stream, Vocabulary

MIN_COUNTS = (1, 3, 10, 30, 100)  # to choose from, for the pairs that are drawn
FEWEST_CELLS, FEWEST_UNASKED = 30, 500  # that a minimum count must leave, to be offered or preset
# These change no count, so changing them does not count again.
NOT_COUNTING = {"dim", "negatives", "learning_rate", "x_max", "weight_exponent"}
NOT_COUNTING |= {"smoothing", "shift", "singular_power", "noise_exponent"}
MOST_CELLS = 20_000  # a random sample this large gives a correlation to about two decimals
MOST_DOTS = 2_000


def counts_for(
    corpus: Corpus,
    settings: Settings,
    count: Callable[[Stream, ReportProgress], sparse.csr_array],
    times: int = 1,
) -> tuple[Vocabulary, sparse.csr_array]:
    """The model's count matrix, for which `count` goes over the text so many `times`."""

    def run(report: ReportProgress) -> tuple[Vocabulary, sparse.csr_array]:
        stream = make_stream(corpus, settings)
        check_trainable(stream, settings)
        return stream.vocabulary, count(stream, report)

    options = settings.options()
    key = replace(settings, **{n: options[n].default for n in NOT_COUNTING if n in options})
    dense = bool(getattr(settings, "added_count", 0))
    priced = cost.counting(corpus, settings, settings.window, times=times, dense=dense)
    task = Task("Count the pairs", (corpus,), key, run, **priced)
    with stage.picture():
        return slow.need(task, about=f"The pairs as {settings.title} meets them.")


@dataclass(frozen=True, eq=False)
class Fit:
    """Cells of a count matrix in random order, so that the first few are a fair sample."""

    words: np.ndarray  # (n,) rows of the vocabulary
    contexts: np.ndarray  # (n,)
    counts: np.ndarray  # (n,)
    counted: np.ndarray  # (n,) what the counts ask for
    learned: np.ndarray  # (n,) what the vectors give
    total: int  # how many cells these were drawn from

    @property
    def correlation(self) -> float | None:
        """Pearson's r, or None where either side does not vary."""
        if len(self.counts) < 3 or min(np.ptp(self.counted), np.ptp(self.learned)) < 1e-6:
            return None
        return float(np.corrcoef(self.counted, self.learned)[0, 1])

    @property
    def mean_error(self) -> float:
        """The mean absolute error."""
        return float(np.abs(self.learned - self.counted).mean())


def sample_cells(
    counts: sparse.csr_array, least: float
) -> tuple[np.ndarray, np.ndarray, np.ndarray, int]:
    """Rows, columns and counts of some of the cells that hold enough, and how many there are."""
    enough = np.flatnonzero(counts.data >= least)
    if not len(enough):
        raise InputError(f"No pair was counted {least:g} times. Ask for fewer.")
    chosen = np.random.default_rng(0).choice(enough, min(len(enough), MOST_CELLS), replace=False)
    rows = counts.indptr.searchsorted(chosen, side="right") - 1
    return rows, counts.indices[chosen], counts.data[chosen], len(enough)


def draw_fit(
    model: Model,
    counts: sparse.csr_array,
    fit_of: Callable[[Model, sparse.csr_array, float], Fit],
    titles: tuple[str, str],
    usual_least: int,
    claim: str,
) -> int:
    """Fill the stage, for the pairs with the chosen least count, which it returns.

    The finding begins with `claim`.
    """

    def fit_from(least: int) -> Fit:
        rows = 2 * min(counts.nnz, MOST_CELLS) * model.vectors.matrix[0].nbytes
        task = Task("Fit", (model,), least, lambda _: fit_of(model, counts, least), memory=rows)
        return slow.cached(task)

    left = {each: np.count_nonzero(counts.data >= each) for each in MIN_COUNTS}
    offered = [each for each in MIN_COUNTS if left[each] >= FEWEST_CELLS]
    least = 0
    if offered:
        labels = {"0": "any"} | {str(each): f"{each}+" for each in offered}
        ample = [each for each in offered if left[each] >= FEWEST_UNASKED]
        usual = max((each for each in ample if each <= usual_least), default=0)
        with stage.controls():
            title = "Pairs with a count of"
            least = int(controls.choice("seen", title, labels, str(usual), style="tabs"))
    fit = fit_from(least)
    stage.finding(
        f"{claim}. Here, over {counted(fit.total, 'pair')} of words, the correlation is "
        f"**{_correlation(fit)}**."
    )
    with stage.controls(), st.container(horizontal=True):
        st.metric("Correlation", _correlation(fit), help="Pearson's r. 1 is a straight line.")
        tip = "How far a dot is from the diagonal."
        st.metric("Mean miss", number(fit.mean_error, 2), help=tip)
    with stage.picture():
        words.chart(fit_scatter(fit, model.vocabulary.words, *titles), "counted-and-learned")
    remarks = ["Point at a dot for its words, or click it to put the first in focus."]
    if fit.total > MOST_DOTS:
        remarks += [f"{MOST_DOTS:,} pairs are drawn, chosen at random."]
    if fit.total > len(fit.counts):
        remarks += [f"The figures come from {len(fit.counts):,}."]
    if least:
        remarks += [f"With the rarer pairs too, the correlation is {_correlation(fit_from(0))}."]
    elif fit.correlation is None:
        remarks += ["All these pairs have the same target, so there is nothing to correlate."]
    st.caption(" ".join(remarks))
    return least


def _correlation(fit: Fit) -> str:
    return "undefined" if fit.correlation is None else number(fit.correlation, 2)


def fit_scatter(fit: Fit, words: Sequence[str], across: str, up: str) -> go.Figure:
    """A dot for each pair, and the diagonal of a perfect fit. A dot reports its first word."""
    x, y = fit.counted[:MOST_DOTS], fit.learned[:MOST_DOTS]
    cells = zip(fit.words[:MOST_DOTS], fit.contexts, fit.counts, strict=False)
    few = len(x) < 200
    dots = go.Scatter(
        x=x,
        y=y,
        mode="markers",
        name="a pair of words",
        customdata=[words[word] for word in fit.words[:MOST_DOTS]],
        marker={"size": 10 if few else 5, "opacity": 0.7 if few else 0.45},
        hovertext=[style.escape(f"{words[w]} · {words[c]}, count {n:,.1f}") for w, c, n in cells],
        hovertemplate="%{hovertext}<br>counted %{x:.2f}, learned %{y:.2f}<extra></extra>",
    )
    ends = [float(x.min()) - 0.3, float(x.max()) + 0.3]
    diagonal = go.Scatter(x=ends, y=ends, mode="lines", line=style.DASHED, name="a perfect fit")
    return style.figure([dots, diagonal], height=stage.HEIGHT, xaxis_title=across, yaxis_title=up)


def write_fit(script: Script, count: object, fit: object, least: int) -> None:
    """Add the lines that repeat `draw_fit`, by these two functions. They leave `counts`."""
    script.add(
        """
        counts = $count(w2v.make_stream(corpus, settings), settings)
        fit = $fit(model, counts, least=$least)
        print("correlation:", fit.correlation)
        print("mean miss:", fit.mean_error)
        print("pairs:", fit.total)
        """,
        count=Code(script.name(count)),
        fit=Code(script.name(fit)),
        least=least,
    )
