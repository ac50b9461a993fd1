"""The sidebar's way of counting and weighting, and the matrix that it gives."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import streamlit as st
from scipy import sparse

from w2v_app import wording
from w2v_app.jobs.task import Task
from w2v_app.session import frame
from w2v_app.views.cooccurrence import own_sentences
from w2v_app.widgets import controls, sidebar, slow
from w2v_app.wording import plain
from w2v_core.counts.cooccurrence import Cooccurrence, Counting, cooccurrence
from w2v_core.counts.weighting import Weighting
from w2v_core.models import cost
from w2v_core.models.train import recommended
from w2v_core.text.corpus import Corpus

BY_HAND = 2_000  # tokens; up to here the page opens on what a hand count would give
WEIGHTS = {"raw": "Count", "log": "Log", "ppmi": "PPMI"}
CELLS = {"raw": "count", "log": "ln(1 + count)", "ppmi": "PPMI"}
LESSONS: dict[str, dict[str, Any]] = {
    "glitters": {"window": 1, "markers": True},
    "toy": {"window": 1},
}


@dataclass(frozen=True)
class Counted:
    """A corpus as the sidebar has it counted and weighted."""

    corpus: Corpus
    counts: Cooccurrence
    weighting: Weighting
    matrix: sparse.csr_array  # weighted
    panel: Any  # the place in the sidebar for a view's own controls

    @property
    def small(self) -> bool:
        return self.corpus.n_tokens <= BY_HAND

    @property
    def cell_name(self) -> str:
        return CELLS[self.weighting.weight]

    def words(self, rows: np.ndarray) -> list[str]:
        return [self.counts.words[row] for row in rows]

    def find(self, word: str) -> int | None:
        """The row of a word as a visitor typed it."""
        index = self.counts.index
        return index.get(word, index.get(self.corpus.reading.normalize(word)))


def count(*, weighted: bool) -> Counted:
    """Draw the sidebar, and count what it asks for."""
    corpus = sidebar.corpus(default="glitters")
    small = corpus.n_tokens <= BY_HAND
    lesson = LESSONS.get(sidebar.corpus_name(), {})
    usual = Counting(**lesson, min_count=1 if small else recommended(corpus).min_count)
    options = {n: replace(o, default=getattr(usual, n)) for n, o in usual.options().items()}
    with frame.current().settings:
        given = {name: controls.setting(name, options.pop(name)) for name in ("window", "markers")}
        weighting = _weighting("raw" if small else "ppmi") if weighted else Weighting()
        panel = st.container()
        with st.expander("More settings"):
            given |= {name: controls.setting(name, each) for name, each in options.items()}
        counting = Counting(**given)
        own_sentences.offer(counting)

    counts = slow.need(
        Task(
            "Count the neighbors",
            (corpus,),
            counting,
            lambda report: cooccurrence(corpus, counting, report),
            **cost.counting(corpus, counting, counting.window),
        ),
        about=plain(wording.describe(counting, ("window", "min_count")).capitalize()) + ".",
    )
    matrix = counts.matrix
    if weighting.weight != "raw":
        matrix = slow.need(
            Task(
                "Weigh the counts",
                (corpus,),
                (counting, weighting),
                lambda _: weighting.apply(counts.matrix),
                **cost.weighing(counts.matrix),
            )
        )
    return Counted(corpus, counts, weighting, matrix, panel)


def _weighting(default: str) -> Weighting:
    options = Weighting.options()
    label, explained = options["weight"].label, options["weight"].help
    weight = controls.choice("weight", label, WEIGHTS, default, style="tabs", help=explained)
    if weight != "ppmi":
        return Weighting(weight=weight)
    with st.container(horizontal=True):
        smoothing = controls.setting("smoothing", options["smoothing"], step=0.05)
        shift = controls.setting("shift", options["shift"])
    return Weighting(weight=weight, smoothing=smoothing, shift=shift)
