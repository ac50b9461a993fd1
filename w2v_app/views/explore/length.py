"""The length |v| of each word's vector, against the word's frequency."""

from typing import NamedTuple

import streamlit as st

from w2v_app.charts.neighbors import length_against_count
from w2v_app.code import Listed, Listing, Script
from w2v_app.jobs.task import Task
from w2v_app.widgets import preambles, slow, stage, words
from w2v_app.widgets.vectors import InUse
from w2v_app.widgets.views import View
from w2v_app.wording import plain
from w2v_core import Vectors, lengths_by_count
from w2v_core.vectors import top_rows

LISTED = 10


class Shown(NamedTuple):
    used: InUse
    all_alike: bool  # and so there is no table to repeat


def draw(used: InUse, word: str) -> Shown:
    vectors = used.vectors
    found = slow.cached(Task("Measure", (vectors,), None, lambda _: lengths_by_count(vectors)))
    if found.all_alike:
        stage.picture().info(
            "These vectors were all scaled to the same length, so length says nothing here."
        )
        return Shown(used, all_alike=True)
    stage.finding(_finding(vectors, word))
    with stage.picture():
        figure = length_against_count(found, vectors.find(word), stage.HEIGHT)
        words.chart(figure, "length-against-count")
    st.markdown(
        "The cosine ignores length, but length has its own story. A vector grows when training "
        "keeps pushing it the same way. So two kinds of word tend to stay short: rare ones, which "
        "get few pushes, and those that go with anything, which are pushed every way."
    )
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
            formats = {"length": "%.2f", found.measure: "localized"}
            words.table(table, title.lower(), formats=formats)
    return Shown(used, all_alike=False)


def _finding(vectors: Vectors, word: str) -> str:
    lengths = vectors.lengths
    longest, shortest = (plain(vectors.words[row]) for row in (lengths.argmax(), lengths.argmin()))
    ends = f"Longest of all is *{longest}*, and shortest *{shortest}*."
    if (row := vectors.find(word)) is None:
        return f"**{plain(word)}** has no vector of its own. {ends}"
    return (
        f"**The vector of {plain(word)} is {lengths[row]:.2f} long**, and "
        f"{(lengths > lengths[row]).mean():.0%} of the words' are longer. {ends}"
    )


def listing(shown: Shown) -> Listing:
    return [Listed(lengths_by_count, "Set each vector's length against its word's count.")]


def script(script: Script, shown: Shown) -> None:
    if shown.all_alike:
        return
    preambles.vectors_in_python(script, shown.used)
    script.add("""
        for row in (-vectors.lengths).argsort(kind="stable")[:10]:
            print(vectors.words[row], vectors.lengths[row])
    """)


VIEW = View("length", "Length", draw, listing, script, place=6)
