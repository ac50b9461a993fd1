"""One word in what is compared: its box, its neighbors, their aligned map, its sentences."""

from collections.abc import Callable, Sequence
from functools import partial

import streamlit as st

from w2v_app.charts.comparison import aligned_words
from w2v_app.jobs.task import Task
from w2v_app.report import findings
from w2v_app.widgets import controls, sentences, show, slow, words
from w2v_app.wording import plain
from w2v_core import InputError, Vectors
from w2v_core.compare.agreement import AlignedMap
from w2v_core.compare.change import Side
from w2v_core.models.cost import Cost

TWO_PLACES = st.column_config.NumberColumn(format="%.2f")


def ask(default: str, spell: Callable[[str], str]) -> str:
    """Draw the box, and return the word as the vectors spell it; the default if they lack it."""
    typed = controls.word(default, width=320)
    try:
        return spell(typed)
    except InputError as error:
        st.warning(
            f"{plain(error)} Showing **{plain(default)}** instead.", icon=":material/search_off:"
        )
        return default


def draw_neighbors(names: Sequence[str], tables: Sequence[findings.Columns]) -> None:
    """Two lists abreast."""
    columns = st.columns(2, gap="large")
    for column, letter, name, table in zip(columns, "ab", names, tables, strict=True):
        with column:
            st.markdown(f"**{plain(name)}**")
            if table["neighbor"]:
                formats = {"cosine": TWO_PLACES}
                words.table(table, f"neighbors-{letter}", ["neighbor"], column_config=formats)
            else:
                st.caption("Too rare here to have a vector.")


def draw_map(
    both: tuple[Vectors, Vectors],
    anchors: int,
    word: str,
    place: Callable[[str], AlignedMap | None],
    names: Sequence[str],
) -> None:
    """`place` aligns the two sets of vectors on so many `anchors`, and maps the word in both."""
    priced = aligning_cost(*both, anchors)
    task = Task("Draw both on one map", both, (word, anchors), lambda _: place(word), **priced)
    if placed := slow.offer(task):
        pixels = show.picture_pixels(400, phone=250)
        words.chart(aligned_words(placed, names, pixels), "aligned-map")
        st.caption(findings.map_caption(placed))


def draw_sentences(sides: Sequence[Side], word: str) -> None:
    """A few sentences from each side, two sides abreast."""
    for number, side in enumerate(sides):
        if number % 2 == 0:
            columns = st.columns(2, gap="large")
        with columns[number % 2]:
            st.markdown(f"**{plain(side.name)}**")
            search = partial(side.sentences, word)
            sentences.draw(search, findings.SENTENCES, f"sentences-{number + 1}")


def aligning_cost(a: Vectors, b: Vectors, words: int) -> Cost:
    """Orthogonal Procrustes on so many anchor words."""
    dim = max(a.dim, b.dim)
    return Cost(seconds=dim**2 * (dim * 1.5e-9 + words * 2e-10), memory=dim * 32 * (words + dim))
