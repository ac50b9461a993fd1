"""Vector length against count."""

import streamlit as st

from w2v_app.charts.explore import length_against_count
from w2v_app.jobs.task import Task
from w2v_app.widgets import slow, words
from w2v_app.widgets.vectors import InUse
from w2v_app.widgets.views import View
from w2v_core.explore.lengths import lengths_by_count
from w2v_core.vectors import top_rows

LISTED = 10


def draw(used: InUse, word: str) -> None:
    vectors = used.vectors
    found = slow.cached(Task("Measure", (vectors,), None, lambda _: lengths_by_count(vectors)))
    if found.all_alike:
        st.info("These vectors were all scaled to the same length, so length says nothing here.")
        return
    st.markdown(
        "The cosine ignores length, but length has its own story. A vector grows when training "
        "keeps pushing it the same way. So two kinds of word tend to stay short: rare ones, which "
        "get few pushes, and those that go with anything, which are pushed every way."
    )
    words.chart(length_against_count(vectors, found, vectors.find(word)), "length-against-count")
    st.caption(
        "Each dot is a word. "
        + f"{len(found.rows):,} of {len(vectors):,} are drawn. " * (len(found.rows) < len(vectors))
        + "These vectors came without counts, so rank stands in." * (found.measure == "rank")
    )
    ends = {"Longest": vectors.lengths, "Shortest": -vectors.lengths}
    for column, (title, scores) in zip(st.columns(2, gap="large"), ends.items(), strict=True):
        rows = top_rows(scores, LISTED)
        table = {
            "word": [vectors.words[row] for row in rows],
            "length": vectors.lengths[rows],
            found.measure: found.values[rows],
        }
        with column:
            st.markdown(f"**{title}**")
            config = {"length": st.column_config.NumberColumn(format="%.2f")}
            config[found.measure] = st.column_config.NumberColumn(format="localized")
            words.table(table, title.lower(), column_config=config)


VIEW: View[None] = View(name="length", title="Length", place=6, draw=draw)
