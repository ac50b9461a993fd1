"""The search box. As soon as what is typed is a word with a vector, it is in focus."""

from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st

from w2v_app import links
from w2v_app.session import link
from w2v_app.sources.vectors import REFERENCE, available_vectors
from w2v_app.widgets import default_words, shown, words
from w2v_app.widgets.vectors import InUse
from w2v_app.wording import plain
from w2v_core.errors import InputError
from w2v_core.evaluate.stability import FEWEST_WORDS
from w2v_core.explore.neighbors import suggestions
from w2v_core.vectors import Vectors

BOX, SHOWN = "search", "_search_shows"  # the box's key, and the focus that it was last set to
PAUSE = "400ms"


def ask(used: InUse) -> str:
    """Draw the box and its suggestions. Returns a word that has a vector."""
    vectors, state = used.vectors, st.session_state
    focus = st.query_params.get("word", "")[: links.MAX_TEXT].strip() or _usual(used)
    if BOX not in state or state.get(SHOWN) != focus:  # a click or a link has moved it
        state[BOX] = state[SHOWN] = focus
    before = state[BOX]

    def typed() -> None:
        if link.is_tick():  # as in `controls.bind`
            state[BOX] = before
        elif not problem(vectors, text := state[BOX][: links.MAX_TEXT].strip()):
            words.focus(text)
            state[SHOWN] = text

    def chosen(word: str) -> None:
        words.focus(word)
        state[SHOWN] = None

    word = vectors.spelling(_usual(used) if problem(vectors, focus) else focus)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        text = st.text_input(
            "Word",
            key=BOX,
            on_change=typed,
            live=PAUSE,
            icon=":material/search:",
            width=240,
        )[: links.MAX_TEXT].strip()
        offer("Suggestions", suggestions(vectors, text, 6), chosen, label_visibility="collapsed")
    with st.container():
        if text and (why := problem(vectors, text)):
            st.caption(f":material/search_off: {plain(why)} Below is **{plain(word)}**.")
        elif word not in vectors:
            st.caption(f"**{plain(word)}** was never seen: its vector is made from its letters.")
    shown.note(word=word)
    return word


def offer(label: str, some: Sequence[str], choose: Callable[[str], None], **widget: Any) -> None:
    """Words as small buttons."""
    key = label.lower()

    def clicked() -> None:
        word, st.session_state[key] = st.session_state[key], None
        if word is not None:
            choose(word)

    if some:
        st.pills(label, some, format_func=plain, key=key, on_change=clicked, wrap=True, **widget)


def problem(vectors: Vectors, typed: str) -> str:
    """Why a typed word cannot be used, or nothing."""
    try:
        vectors.direction(typed)
    except InputError as error:
        return str(error).partition(" Did you mean")[0]
    return ""


def offer_more_words(used: InUse) -> None:
    """A handful of words leaves little to explore, so point to vectors that have more."""
    if len(used.vectors) >= FEWEST_WORDS:
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(f"These vectors have only {len(used.vectors)} words. Try", width="content")
        view = st.query_params.get("view")
        link.to("explore", "the village", fresh=True, corpus="village", view=view)
        link.to("explore", "State of the Union addresses", fresh=True, corpus="sotu", view=view)
        if REFERENCE in available_vectors():
            link.to("explore", "Wikipedia vectors", fresh=True, vectors=REFERENCE, view=view)


def _usual(used: InUse) -> str:
    source = used.model.source.name if used.model and used.name != REFERENCE else used.name
    return default_words.of_vectors(used.vectors, source)
