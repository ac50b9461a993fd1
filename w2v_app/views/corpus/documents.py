"""The documents with their columns, and a filter by a column."""

from collections import Counter
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from w2v_app.session import link
from w2v_app.views.corpus import conditions
from w2v_app.views.corpus.passage import opening
from w2v_app.widgets import show, sidebar
from w2v_app.wording import plain
from w2v_core.errors import InputError
from w2v_core.text.columns import matching
from w2v_core.text.corpus import Corpus

MOST_ROWS = 1000
MOST_CHOICES = 2000
OPENING_CHARACTERS = 120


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
    if len(set(corpus.encodings.values())) > 1:
        with st.expander("The encoding of each file"):
            files, encodings = zip(*corpus.encodings.items(), strict=True)
            show.table({"file": files, "encoding": encodings}, "encodings")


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
            added = _pick(corpus, name, counts, f"{key}-{name}")
        condition = conditions.joined(where, added)
        kept = int(matching(corpus.columns, added).sum()) if added else 0
    except InputError as error:
        st.error(plain(error), icon=":material/error:")
        return
    row.button(
        "Keep only these", disabled=not kept, on_click=link.update, kwargs={"where": condition}
    )
    if added:
        st.caption(f"That is {kept:,} of these {corpus.n_documents:,} documents.")


def _pick(corpus: Corpus, name: str, counts: Counter[Any], key: str) -> str:
    """Draw a range for numbers or a menu for anything else, and return the condition."""
    values = list(counts)
    if len(values) > 1 and not isinstance(values[0], str):
        kind: Any = int if all(isinstance(value, int) for value in values) else float
        ends = kind(min(values)), kind(max(values))
        low = st.number_input("From", *ends, ends[0], key=f"{key}-from", width=150)
        high = st.number_input("To", *ends, ends[1], key=f"{key}-to", width=150)
        return conditions.between(name, low, high, values)
    chosen = st.multiselect(
        "Values",
        [value for value, _ in counts.most_common(MOST_CHOICES)],
        format_func=lambda value: f"{value} ({counts[value]:,})",
        key=f"{key}-values",
        accept_new_options=len(values) > MOST_CHOICES,
        width=420,
    )
    return conditions.one_of(corpus.columns, name, chosen)


def _draw_table(corpus: Corpus) -> None:
    def unused(name: str) -> str:
        return unused(f"{name} ") if name in corpus.columns else name

    table = pd.DataFrame({name: pd.array(list(cells)) for name, cells in corpus.columns.items()})
    table[unused("words")] = np.diff(corpus.sentence_starts[corpus.document_starts])
    shown = table[:MOST_ROWS].copy()
    firsts = corpus.document_starts[: len(shown)]
    shown[unused("begins")] = [opening(corpus, first, OPENING_CHARACTERS) for first in firsts]
    show.table(table, "documents", shown=shown)
    if len(table) > MOST_ROWS:
        st.caption(f"The first {MOST_ROWS:,} are listed. The CSV has all {len(table):,}.")
