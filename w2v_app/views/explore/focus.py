"""The word in focus, which every view of Explore is about: its search box, and the report on it.

Also the box with which a view asks for further words.
"""

from functools import partial
from itertools import islice
from typing import Any

import streamlit as st

from w2v_app import internals, link_format, recipes
from w2v_app.report.contents import word_report
from w2v_app.session import frame, link
from w2v_app.sources.vectors import REFERENCE, available_vectors
from w2v_app.views.explore import near, trust
from w2v_app.widgets import controls, default_words, downloads, rare_words, stage, words
from w2v_app.widgets.vectors import InUse, vector_file
from w2v_app.widgets.views import View
from w2v_app.wording import plain
from w2v_core import InputError, Vectors
from w2v_core.evaluate.stability import FEWEST_WORDS
from w2v_core.lookup import STAR, near_spellings
from w2v_core.options import Option

BOX, LAST_FOCUS = "search", "_search_shows"  # keys: the box, and what it was last set to
TYPING = "_search_typed"  # whether the word in the box was typed there
SUGGESTED = 5
PAUSE = "400ms"  # in typing, before the search runs
NAMED = 8  # of a list's words that are left out


def ask(used: InUse, view: View[Any]) -> str:
    """The word in focus: the last one typed that has a vector. Draws its box, if it has a use."""
    focus = st.query_params.get("word", "")[: link_format.MAX_TEXT].strip() or _default_word(used)
    word = used.vectors.spelling(_default_word(used) if _problem(used.vectors, focus) else focus)
    frame.in_effect("word", word)
    with stage.controls():
        if _is_about_a_word(view):
            _draw_box(used.vectors, focus, word)
    if view.name not in ("axes", "meaning"):
        _offer_report(used, word)
    return word


def _is_about_a_word(view: View[Any]) -> bool:
    """The others have boxes of their own, for a query or for lists."""
    is_of_lists = view.name == "axes" and st.query_params.get("do") in ("test", "grow")
    return not is_of_lists and view.name != "meaning"


def _draw_box(vectors: Vectors, focus: str, word: str) -> None:
    """`focus` is what the link asks for, and `word` what is shown."""
    state = st.session_state
    if BOX not in state or state.get(LAST_FOCUS) != focus:  # a click or a link has moved it
        state[BOX] = state[LAST_FOCUS] = focus
        state[TYPING] = False
    before = state[BOX]

    def typed() -> None:
        state[TYPING] = True
        if internals.is_fragment_run():  # as in `controls.bind`
            state[BOX] = before
        elif not _problem(vectors, text := state[BOX][: link_format.MAX_TEXT].strip()):
            words.focus(text)
            state[LAST_FOCUS] = text

    def chosen(word: str) -> None:
        words.focus(word)
        state[LAST_FOCUS] = None

    with st.container(gap="xsmall"):
        text = st.text_input("Word", key=BOX, on_change=typed, live=PAUSE, icon=":material/search:")
        text = text[: link_format.MAX_TEXT].strip()
        why = text and _problem(vectors, text)
        if why or state[TYPING]:
            words.buttons("Suggestions", suggestions(vectors, text, SUGGESTED), chosen)
        if why:
            st.caption(f":material/search_off: {plain(why)} Showing **{plain(word)}**.")
        elif word not in vectors:
            st.caption(f"**{plain(word)}** was never seen: its vector is made from its letters.")


def _problem(vectors: Vectors, typed: str) -> str:
    """Why a typed word cannot be used, or nothing."""
    try:
        vectors.direction(typed)
    except InputError as error:
        return str(error).partition(" Did you mean")[0]
    return ""


def _default_word(used: InUse) -> str:
    source = used.model.source.name if used.model and used.name != REFERENCE else used.name
    return default_words.of_vectors(used.vectors, source)


def _offer_report(used: InUse, word: str) -> None:
    """The sidebar's button. The report includes the stability check if that has been run."""
    word, n = used.vectors.spelling(word), link.read("neighbors", near.NEIGHBORS)
    checked, command = trust.finished(used, word), ""
    if checked and used.model and used.corpus:
        command = trust.command(used.corpus, used.model, word, checked.runs, checked.unit)
    file = vector_file(used, "model.w2v")
    rare = rare_words.wanted()
    recipe = recipes.for_word(file, word, n, command, rare)
    report = partial(
        word_report, model=used.model, corpus=used.corpus, stability=checked, rare=rare
    )
    with frame.current().data:
        downloads.report(f"{word}-report", lambda: report(used.name, used.vectors, word, n, recipe))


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


def word_list(vectors: Vectors, name: str, label: str, most: int, **widget: Any) -> list[str]:
    """Draw a box for a list of words, and return those that have a vector."""
    typed = link_format.apart(
        controls.setting(name, Option(default=(), label=label, help=""), **widget)
    )
    if len(typed) > most:
        raise InputError(f"That is {len(typed):,} words, and the limit is {most:,}. Take some out.")
    usable = [word for word in typed if default_words.has_direction(vectors, word)]
    if missing := [word for word in typed if word not in usable]:
        named = ", ".join(missing[:NAMED]) + ", …" * (len(missing) > NAMED)
        st.warning(f"Left out, for lack of a vector: {plain(named)}", icon=":material/search_off:")
    return list(dict.fromkeys(map(vectors.spelling, usable)))


def suggestions(vectors: Vectors, typed: str, n: int = 8) -> list[str]:
    """The commonest words that begin as typed; for an unknown word, near spellings as well."""
    start = vectors.spelling(typed)
    if not start:
        return []
    forms = (start, start.lower(), start.capitalize())
    longer = islice((word for word in vectors.words if word.startswith(forms) and word != start), n)
    room = n if STAR in start else n // 2
    alike = [] if typed in vectors else near_spellings(vectors, start, room)
    return list(dict.fromkeys([*alike, *longer]))[:n]
