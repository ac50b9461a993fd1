"""The URL as the one place where settings live, and links that carry them.

A progress bar is a fragment that a timer redraws. With each such fragment run the browser sends
its address and all of its controls, which may date from before the last click was answered. To
believe them would undo that click, so a fragment run changes the link only through `write`.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

import streamlit as st

from w2v_app import internals, link_format, preload
from w2v_app.session import frame
from w2v_app.wording import plain
from w2v_core import InputError
from w2v_core.options import Option


class Page(NamedTuple):
    script: str
    title: str
    question: str


PAGES = {
    "home": Page("app.py", "Home", "What is this?"),
    "corpus": Page("pages/corpus.py", "Corpus & pairs", "What does the model get to see?"),
    "cooccurrence": Page(
        "pages/cooccurrence.py", "Co-occurrence & SVD", "How far does counting go?"
    ),
    "training": Page(
        "pages/training.py", "Training", "What does one step do, and what do millions do?"
    ),
    "analogies": Page("pages/analogies.py", "Analogies", "Does king − man + woman really work?"),
    "real": Page(
        "pages/real.py", "This vs real", "What changes between the toy and the real thing?"
    ),
    "explore": Page(
        "pages/explore.py", "Explore", "What is near this word, why, and can I trust it?"
    ),
    "compare": Page(
        "pages/compare.py", "Compare", "What differs between two models, or two corpora?"
    ),
}


def begin() -> None:
    """Call it before a page is drawn."""
    st.session_state["_opening"] = {}
    settle()


def is_open() -> bool:
    """Whether the page may open on data of its own choice, since no one has made another."""
    given = preload.corpus_name() or preload.vectors_title()
    return not given and not link_format.has_chosen(st.query_params.to_dict())


def open_on(**opening: str) -> None:
    """Draw the page as if the link had these values too, for a visitor who has chosen nothing.

    They stay out of the address, and so off other pages, until a change to it would end the
    opening: whoever sets `dim` means the corpus that is in sight.
    """
    st.session_state["_opening"] = opening


def values() -> dict[str, str]:
    """The link as the page understands it: the address, over what the page opens on."""
    return st.session_state.get("_opening", {}) | st.query_params.to_dict()


def read(name: str, option: Option) -> Any:
    """The link's value, or the default if it has none. Nonsense gets the default and a note."""
    text = values().get(name)
    if text is None:
        return option.default
    try:
        return link_format.decode(text, option)
    except InputError:
        # A value of our own that another control has since put out of range needs no note.
        if st.session_state.get("_written", {}).get(name) != text:
            allowed = option.allowed if len(option.choices) < 10 else "one of those on offer"
            default = link_format.encode(option.default)
            frame.note(
                f"The link says **{name}={plain(text[:40])}**, but that must be {plain(allowed)}. "
                + (f"Using {plain(default)} instead." if default else "It is left out.")
            )
        return option.default


def update(**changes: Any) -> None:
    """Change this page's link; None removes a value. Call it in a callback, or rerun after it."""
    if not internals.is_fragment_run():
        write(changes)


def write(changes: Mapping[str, Any]) -> None:
    """Like `update`, but in a fragment run too: for a click under a progress bar."""
    settle()
    link = link_format.changed(st.query_params.to_dict(), changes)
    if link_format.has_chosen(link):
        link = link_format.changed(values(), changes)
    st.session_state.setdefault("_written", {}).update(
        {name: link[name] for name in changes if name in link}
    )
    st.query_params.from_dict(link)
    st.session_state["_link"] = link


def settle() -> None:
    """Remember the page's link. In a fragment run, go back to the one that was remembered."""
    if not internals.is_fragment_run():
        st.session_state["_link"] = st.query_params.to_dict()
    elif st.query_params.to_dict() != st.session_state["_link"]:
        st.query_params.from_dict(st.session_state["_link"])


def carried() -> dict[str, str]:
    """The part of the link that follows the visitor to another page."""
    return {
        name: text
        for name, text in st.query_params.to_dict().items()
        if name in link_format.CARRIED
    }


def to(page: str, label: str, /, *, fresh: bool = False, icon: str = "", **changes: Any) -> None:
    """Draw a link to a page (this one too) that keeps the session.

    It carries the corpus, settings and word, with `changes` on top. A `fresh` link carries
    nothing else, so that a demonstration looks the same for everyone.
    """
    if page == "home":  # which offers to resume the guided path, and is else its way out
        changes = {"guide": None} | changes
    exactly(page, label, link_format.changed({} if fresh else carried(), changes), icon)


def exactly(page: str, label: str, link: Mapping[str, str], icon: str = "") -> None:
    """Draw a link to a page with just these values."""
    st.page_link(PAGES[page].script, label=label, icon=icon, query_params=dict(link))


def button(label: str, /, *, key: str | None = None, primary: bool = False, **changes: Any) -> None:
    """Draw a button that changes some values on this page and leaves the rest."""
    kind: Any = "primary" if primary else "secondary"
    st.button(label, key=key, type=kind, on_click=update, kwargs=changes)
