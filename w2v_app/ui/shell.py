"""What every page has: navigation, title, sidebar, and plain messages in place of tracebacks."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import streamlit as st

from w2v_app.ui import frame, link, tray, visitor
from w2v_app.wording import plain
from w2v_core.errors import InputError

STYLE = Path(__file__).with_name("shell.css")
SIDEBAR_WIDTH = 330  # pixels: two number fields abreast still get their − and + buttons


@contextmanager
def page(name: str, *, heading: bool = True) -> Iterator[None]:
    """Draw the shell around a page's script. `name` is a key of `link.PAGES`."""
    _, title, question = link.PAGES[name]
    st.set_page_config(
        page_title="Word Vector Lab" if name == "home" else f"{title} · Word Vector Lab",
        page_icon="🧭",
        layout="wide",
        initial_sidebar_state=SIDEBAR_WIDTH,
    )
    st.session_state["_runs"] = st.session_state.get("_runs", 0) + 1
    st.html(STYLE)
    visitor.recognize()
    _draw_navigation(name)
    if heading:
        with st.container(key="heading", gap=None):
            st.title(title, anchor=False)
            st.caption(question)
    # A slot that is always there, so that a note does not shift and redraw the charts below it.
    notes = st.container(key="notes")
    sidebar = (st.sidebar.container(), st.sidebar.container()) if heading else (notes, notes)
    frame.CURRENT.set(frame.Frame(name, notes, *sidebar))
    try:
        yield
    except frame.Halt:
        pass
    except InputError as error:
        st.error(plain(error), icon=":material/error:")
    tray.draw()


def _draw_navigation(current: str) -> None:
    with st.container(horizontal=True, gap=None, key="navigation"):
        for name, (_, title, _) in link.PAGES.items():
            tab = st.container(key="here" if name == current else f"to-{name}", width="content")
            with tab:
                link.to(name, title)
