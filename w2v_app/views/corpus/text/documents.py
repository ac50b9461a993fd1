"""The corpus's documents with their columns, and a form that writes a filter on them."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from w2v_app.link_format import MAX_TEXT
from w2v_app.session import link
from w2v_app.views.corpus import chips
from w2v_app.widgets import show, sidebar
from w2v_app.wording import plain
from w2v_core import Corpus, InputError
from w2v_core.text.columns import matching, one_of, quote

MOST_ROWS = 1000
MOST_CHOICES = 2000
EXCERPT_CHARACTERS = 120


def draw(corpus: Corpus) -> None:
    whole = sidebar.named_corpus(sidebar.corpus_name())
    if whole.n_documents < 2:
        return
    st.subheader("Documents", anchor=False)
    where = st.query_params.get("where", "") if corpus is not whole else ""
    if where:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(
                f"Every page uses only the **{corpus.n_documents:,} of {whole.n_documents:,}** "
                f"documents where **{plain(where)}**.",
                width="content",
            )
            link.button("Use them all", where=None)
    _draw_filter(corpus, where)
    _draw_table(corpus)


def _draw_filter(corpus: Corpus, where: str) -> None:
    """Each use narrows the filter further. The sidebar shows it as text, to be edited."""
    names = [name for name, values in corpus.columns.items() if len(set(values)) > 1]
    if not names:
        return
    row = st.container(horizontal=True, vertical_alignment="bottom")
    key = f"{corpus.fingerprint[:10]}-filter"
    usual = names.index("year") if "year" in names else 0
    name = row.selectbox("Filter by", names, usual, key=f"{key}-column", width=200)
    counts: Counter[Any] = Counter(value for value in corpus.columns[name] if value is not None)
    try:
        with row:
            added = _choose_values(name, counts, f"{key}-{name}")
        condition = all_of(where, added)
        kept = int(matching(corpus.columns, added).sum()) if added else 0
    except InputError as error:
        st.error(plain(error), icon=":material/error:")
        return
    row.button(
        "Keep only these", disabled=not kept, on_click=link.update, kwargs={"where": condition}
    )
    if added:
        st.caption(f"That is {kept:,} of these {corpus.n_documents:,} documents.")


def _choose_values(name: str, counts: Counter[Any], key: str) -> str:
    """Draw a range for numbers or a menu for anything else, and return the condition."""
    values = list(counts)
    if len(values) > 1 and not isinstance(values[0], str):
        kind: Any = int if all(isinstance(value, int) for value in values) else float
        ends = kind(min(values)), kind(max(values))
        low = st.number_input("From", *ends, ends[0], key=f"{key}-from", width=150)
        high = st.number_input("To", *ends, ends[1], key=f"{key}-to", width=150)
        return between(name, low, high, values)
    chosen = st.multiselect(
        "Values",
        [value for value, _ in counts.most_common(MOST_CHOICES)],
        format_func=lambda value: f"{value} ({counts[value]:,})",
        key=f"{key}-values",
        accept_new_options=len(values) > MOST_CHOICES,
        width=420,
    )
    return one_of(name, chosen) if chosen else ""


def between(name: str, low: float, high: float, values: Sequence[float]) -> str:
    """`year>=1850 and year<=1900`, without a bound that leaves nothing out."""
    bounds = [(">=", low)] * (low > min(values)) + [("<=", high)] * (high < max(values))
    return all_of(
        *(quote(name) + sign + np.format_float_positional(at, trim="-") for sign, at in bounds)
    )


def all_of(*conditions: str) -> str:
    """A filter for the documents that meet every condition. It must fit in a link."""
    condition = " and ".join(filter(None, conditions))
    if len(condition) > MAX_TEXT:
        raise InputError(
            f"The filter would be longer than {MAX_TEXT} characters. Choose fewer values."
        )
    return condition


def _draw_table(corpus: Corpus) -> None:
    def unused(name: str) -> str:
        """A heading of ours, padded with spaces until no column of the corpus has it."""
        return unused(f"{name} ") if name in corpus.columns else name

    table = pd.DataFrame({name: pd.array(list(cells)) for name, cells in corpus.columns.items()})
    table[unused("words")] = corpus.document_sizes
    shown = table[:MOST_ROWS].copy()
    firsts = corpus.document_starts[: len(shown)]
    shown[unused("begins")] = [chips.excerpt(corpus, first, EXCERPT_CHARACTERS) for first in firsts]
    show.table(table, "documents", shown=shown)
    if len(table) > MOST_ROWS:
        st.caption(f"The first {MOST_ROWS:,} are listed. The CSV has all {len(table):,}.")
