"""What the views share: the sidebar, the counts, the words on show and the decomposition."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import streamlit as st
from scipy import sparse

from w2v_app import wording
from w2v_app.jobs.task import Task
from w2v_app.ui import controls, frame, link, sidebar, slow
from w2v_app.wording import plain
from w2v_core.counts.cooccurrence import Cooccurrence, Counting, cooccurrence
from w2v_core.counts.svd import Decomposition, decompose
from w2v_core.counts.weighting import Weighting
from w2v_core.errors import InputError
from w2v_core.options import Option
from w2v_core.text.corpus import Corpus
from w2v_core.text.reading import read_text
from w2v_core.text.word_lists import english_stop_words
from w2v_core.training.catalog import recommended

BY_HAND = 2_000  # tokens; up to here the page opens on what a hand count would give
ALL_SHOWN, MOST_SHOWN = 30, 60  # words
MOST_RANK = 30  # where the SVD is found by iteration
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
        _offer_own_sentences(counting)

    seconds = corpus.n_tokens * (counting.window + 2 + 10 * counting.phrases) * 5e-8
    counts = slow.need(
        Task(
            "Count the neighbors",
            (corpus,),
            counting,
            lambda report: cooccurrence(corpus, counting, report),
            seconds,
        ),
        about=plain(wording.describe(counting, ("window", "min_count")).capitalize()) + ".",
    )
    matrix = counts.matrix
    if weighting.weight != "raw":
        both = counting, weighting
        matrix = slow.cached(
            Task("Weigh the counts", (corpus,), both, lambda _: weighting.apply(counts.matrix))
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


def _offer_own_sentences(counting: Counting) -> None:
    def use() -> None:
        state = st.session_state
        text, exactly = state["own_text"], state["own_exactly"]
        tokens = "spaces" if exactly else "words"
        try:
            sidebar.use_corpus(
                read_text(text, name="Typed sentences", tokens=tokens, keep_case=exactly)
            )
        except InputError as error:
            state["own_refusal"] = str(error)
        else:
            link.update(window=counting.window, markers=counting.markers)

    with st.expander("Count your own sentences"), st.form("own", border=False):
        st.text_area("One sentence a line", key="own_text", max_chars=100_000)
        st.checkbox("Split at spaces only, and keep case", True, key="own_exactly")
        st.form_submit_button("Count them", on_click=use)
        if refusal := st.session_state.pop("own_refusal", None):
            st.error(plain(refusal))


def shown_rows(counted: Counted, usual: int = 20) -> np.ndarray:
    """Draw the choice of words, say so if they are only a slice, and return their rows."""
    size = len(counted.counts.words)
    if size <= ALL_SHOWN:
        return np.arange(size)
    with counted.panel:
        typed = controls.text("words", "Words to show", placeholder="the commonest")
        rows = _typed_rows(counted, typed)
        which = f"the {len(rows)} that you chose"
        if not len(rows):
            top = controls.slider("top", "How many", 2, min(size, MOST_SHOWN), min(size, usual))
            if top == size:
                return np.arange(size)
            skip = controls.toggle("telling", "Skip the, of, and…", not counted.small)
            rows = _commonest(counted, top, english_stop_words() if skip else ())
            which = f"the {len(rows)} commonest" + " that are not function words" * skip
    st.caption(
        f"Of {size:,} words, this shows {which}; choose others in the sidebar. "
        "Every number is computed from all the words."
    )
    return rows


def find_row(counted: Counted, word: str) -> int | None:
    """The row of a word as a visitor typed it."""
    index = counted.counts.index
    return index.get(word, index.get(counted.corpus.reading.normalize(word)))


def _commonest(counted: Counted, n: int, skipped: tuple[str, ...]) -> np.ndarray:
    rows = counted.counts.commonest(n + 3 * len(skipped))  # a word may come in several cases
    kept = rows[[word.lower() not in skipped for word in counted.words(rows)]]
    return (kept if len(kept) else rows)[:n]


def _typed_rows(counted: Counted, typed: str) -> np.ndarray:
    words: list[str] = []
    for piece in typed.split():  # Commas separate words, unless the corpus has them in one.
        words += [piece] if piece in counted.counts.index else filter(None, piece.split(","))
    found = {word: find_row(counted, word) for word in words}
    if missing := [word for word, row in found.items() if row is None]:
        frame.note(
            f"Not among the counted words: **{plain(', '.join(missing))}**. Check the spelling, "
            "or the min count and stop words under More settings."
        )
    rows = [row for row in dict.fromkeys(found.values()) if row is not None]
    if len(rows) > MOST_SHOWN:
        frame.note(f"There is room for {MOST_SHOWN} words, so the rest are left out.")
    return np.array(rows[:MOST_SHOWN], dtype=int)


def decomposed(counted: Counted) -> tuple[Decomposition, int]:
    """The SVD of the weighted matrix and the sidebar's rank, with a word on ties."""
    matrix, size = counted.matrix, len(counted.counts.words)
    svd = slow.need(
        Task(
            "Compute the SVD",
            (counted.corpus,),
            (counted.counts.counting, counted.weighting),
            # One more than is offered, to see whether the last is tied with the next.
            lambda report: decompose(matrix, min(size, MOST_RANK + 1), on_progress=report),
            seconds=(matrix.nnz + 100 * size) * 4e-7,
        ),
        about=f"The matrix has {size:,} rows and {matrix.nnz:,} cells that are not 0.",
    )
    most = size if svd.exact else MOST_RANK
    option = Option(
        default=min(most, 2 if counted.small else 20),
        label="Rank k",
        help="How many singular values to keep, and so how many numbers describe a word.",
        low=1,
        high=most,
    )
    with counted.panel:
        rank = controls.setting("rank", option, as_slider=True) if most > 1 else 1
    if tie := svd.tie(rank):
        st.info(
            f"Singular values {tie[0]} to {tie[-1]} are equal ({svd.values[rank - 1]:.5g}), and "
            f"rank {rank} keeps only some of them. This is **one of several right answers**: "
            "another program may show another.",
            icon=":material/alt_route:",
        )
    return svd, rank
