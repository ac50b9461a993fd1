"""The co-occurrence matrix that every view of the page starts from, as the sidebar sets it up.

The counting and the weighting (raw, log or PPMI) are in w2v_core/counts.
"""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import streamlit as st
from scipy import sparse
from streamlit.delta_generator import DeltaGenerator

from w2v_app import wording
from w2v_app.code import Listed, Listing, Script
from w2v_app.code.training import PPMI
from w2v_app.jobs.task import Task
from w2v_app.session import frame, link
from w2v_app.sources.origins import Origin
from w2v_app.widgets import controls, preambles, sidebar, slow
from w2v_app.wording import plain
from w2v_core import Corpus, Counting, InputError, Weighting, cooccurrence, recommended
from w2v_core.counts.cooccurrence import Cooccurrence, count_bands
from w2v_core.models import cost
from w2v_core.text.tokens import Reading

BY_HAND = 2_000  # tokens; up to here the page opens on what a hand count would give
WEIGHTS = {"raw": "Count", "log": "Log", "ppmi": "PPMI"}
CELL_NAMES = {"raw": "count", "log": "ln(1 + count)", "ppmi": "PPMI"}
# The worked examples' settings, by corpus.
EXAMPLES: dict[str, dict[str, Any]] = {
    "glitters": {"window": 1, "markers": True},
    "toy": {"window": 1},
}
KEPT_IN_LINK = (*Counting.options(), *Weighting.options(), "rank", "unit", "turn", "code")
COUNT_MATRIX = Listed(count_bands, "Add up the windows around each word, for some rows at a time.")


@dataclass(frozen=True)
class WeightedCounts:
    """A corpus's co-occurrence counts, and the matrix that a weighting makes of them."""

    corpus: Corpus
    counts: Cooccurrence
    weighting: Weighting
    matrix: sparse.csr_array  # (words, words), weighted
    panel: DeltaGenerator  # the place in the sidebar for the choice of words to show

    @property
    def small(self) -> bool:
        return self.corpus.n_tokens <= BY_HAND

    @property
    def cell_name(self) -> str:
        return CELL_NAMES[self.weighting.weight]

    def words(self, rows: np.ndarray) -> list[str]:
        return [self.counts.words[row] for row in rows]

    def find(self, word: str) -> int | None:
        """The row of a word as a visitor typed it."""
        index = self.counts.index
        return index.get(word, index.get(self.corpus.reading.normalize(word)))

    def weighting_listing(self) -> Listing:
        if self.weighting.weight == "log":
            return [Listed(Weighting.apply, "Take the logarithm of every count.")]
        return PPMI if self.weighting.weight == "ppmi" else []

    def write_counts(self, script: Script) -> None:
        """Give the script `corpus` and `counts`."""
        preambles.corpus(script, self.corpus)
        script.options("counting", self.counts.counting)
        script.add("counts = w2v.cooccurrence(corpus, counting)")

    def write_matrix(self, script: Script) -> None:
        """Give the script those, and the weighted `matrix`."""
        self.write_counts(script)
        if self.weighting.weight == "raw":
            script.add("matrix = counts.matrix")
        else:
            script.add("matrix = $weighting.apply(counts.matrix)", weighting=self.weighting)


def count(*, with_weighting: bool) -> WeightedCounts:
    """Draw the sidebar, and count what it asks for."""
    corpus = sidebar.corpus(default="glitters")
    small = corpus.n_tokens <= BY_HAND
    example = EXAMPLES.get(sidebar.corpus_name(), {})
    usual = Counting(**example, min_count=1 if small else recommended(corpus).min_count)
    options = {n: replace(o, default=getattr(usual, n)) for n, o in usual.options().items()}
    with frame.current().settings:
        given = {name: controls.setting(name, options.pop(name)) for name in ("window", "markers")}
        weighting = _choose_weighting("raw" if small else "ppmi") if with_weighting else Weighting()
        panel = st.container()
        with st.expander("More settings"):
            given |= {name: controls.setting(name, each) for name, each in options.items()}
        counting = Counting(**given)
        _draw_own_sentences(counting)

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
                **cost.weighting(counts.matrix),
            )
        )
    return WeightedCounts(corpus, counts, weighting, matrix, panel)


def _choose_weighting(default: str) -> Weighting:
    options = Weighting.options()
    label, explained = options["weight"].label, options["weight"].help
    weight = controls.choice("weight", label, WEIGHTS, default, style="tabs", help=explained)
    if weight != "ppmi":
        return Weighting(weight=weight)
    with st.container(horizontal=True):
        smoothing = controls.setting("smoothing", options["smoothing"], step=0.05)
        shift = controls.setting("shift", options["shift"])
    return Weighting(weight=weight, smoothing=smoothing, shift=shift)


def _draw_own_sentences(counting: Counting) -> None:
    """A box for the sentences of an exercise."""

    def use() -> None:
        state = st.session_state
        text, exactly = state["own_text"], state["own_exactly"]
        reading = Reading(tokens="spaces", keep_case=True) if exactly else Reading(lines=True)
        # Another corpus empties the link. What the last one brought along, such as START and END,
        # was never in it, and so only the visitor's choices are put back.
        chosen = {name: st.query_params[name] for name in KEPT_IN_LINK if name in st.query_params}
        try:
            sidebar.use_corpus(Origin(text=text, reading=reading).read())
        except InputError as error:
            state["own_refusal"] = str(error)
        else:
            link.update(**chosen | {"window": counting.window})

    with st.expander("Count your own sentences"), st.form("own", border=False):
        st.text_area("One sentence a line", key="own_text", max_chars=100_000)
        st.checkbox("Split at spaces only, and keep case", True, key="own_exactly")
        st.form_submit_button("Count them", on_click=use)
        if refusal := st.session_state.pop("own_refusal", None):
            st.error(plain(refusal))
