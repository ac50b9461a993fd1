"""Filling the stop list from a file, or with common English words."""

from collections.abc import Iterable
from urllib.parse import quote_plus

import streamlit as st

from w2v_app import links
from w2v_app.session import frame, link
from w2v_app.session.visitor import workspace
from w2v_app.views.corpus.reading import choose_encoding, read_words
from w2v_app.widgets import controls
from w2v_app.wording import counted, plain
from w2v_core.errors import InputError
from w2v_core.io.word_lists import english_stop_words, read_stop_words
from w2v_core.text.vocabulary import WordFilter

LONGEST_IN_LINK = 40_000  # characters; the server takes a request of up to 64 kB


def draw_in_sidebar(*, with_words: bool = True) -> None:
    """`with_words` adds the box to type them in, for views whose settings do not have it."""
    option = WordFilter.options()["stop_words"]
    words = link.read("stop_words", option)
    with frame.current().settings.expander("Stop list"):
        if with_words:
            controls.setting("stop_words", option)
        english = st.button("Add common English words")
        encoding = choose_encoding("Encoding of your own list", "stop-list-encoding")
        key = f"stop-list-{st.session_state.setdefault('_stop_lists', 0)}"
        file = st.file_uploader(
            "Add your own list",
            key=key,
            max_upload_size=1,
            help="A text or CSV file, with the words between commas, spaces or line breaks.",
        )
        if file or english:
            try:
                notes: list[str] = []
                more = (
                    read_words(read_stop_words, file, encoding, notes)
                    if file
                    else english_stop_words()
                )
                _add(words, more, notes)
            except InputError as error:
                st.error(plain(error), icon=":material/error:")
            else:
                st.session_state["_stop_lists"] += 1  # a new key empties the uploader
                st.rerun()
        if words:
            link.button("Empty the list", stop_words=None)


def _add(words: Iterable[str], more: tuple[str, ...], notes: list[str]) -> None:
    both = sorted({*words, *more})
    if not more:
        raise InputError("The file has no words. Give one stop word a line.")
    if len(quote_plus(links.encode(both))) > LONGEST_IN_LINK:
        raise InputError(
            f"A list of {len(both):,} stop words is too long for a link, where the app keeps its "
            "settings. Shorten it, or use w2v train --stop-words on your own computer."
        )
    link.update(stop_words=both)
    notes = [f"The stop list now has {counted(len(both), 'word')}.", *notes]
    if not "".join(more).isascii():
        notes.append("Wrong letters? Empty the list, choose its encoding, and add it again.")
    workspace().notices.append(" ".join(notes))
