"""What every page has: navigation, title, sidebar, and plain messages in place of tracebacks."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from w2v_app import internals
from w2v_app.charts import labels
from w2v_app.session import frame, link, visitor
from w2v_app.shell import code_panel, sharing, workspace_panel
from w2v_app.shell.guide import card
from w2v_app.wording import plain
from w2v_core import InputError

SHEETS = sorted(Path(__file__).parent.glob("*.css"))
STYLE = internals.expand("".join(sheet.read_text("utf-8") for sheet in SHEETS))
SCRIPT = labels.SCRIPT + internals.expand(internals.HOLD_CHARTS) + internals.script(__file__)
SIDEBAR_WIDTH = 330  # pixels: two number fields abreast still get their − and + buttons


@contextmanager
def page(name: str, *, heading: bool = True) -> Iterator[None]:
    """Draw the shell around a page's script. `name` is a key of `link.PAGES`."""
    title = link.PAGES[name].title
    st.set_page_config(
        page_title="Word Vector Lab" if name == "home" else f"{title} · Word Vector Lab",
        page_icon="🧭",
        layout="wide",
        initial_sidebar_state=SIDEBAR_WIDTH,
    )
    link.begin()
    st.html(f"<style>{STYLE}</style>")
    try:
        visitor.recognize()
    except InputError as error:
        st.error(f"This server is set up wrongly. {plain(error)}", icon=":material/error:")
        st.stop()
    with visitor.workspace().runner.redraws.one(), _around(name, heading):
        yield


@contextmanager
def _around(name: str, heading: bool) -> Iterator[None]:
    _, title, question = link.PAGES[name]
    with st.container(horizontal=True, gap=None, key="navigation"):
        _draw_tabs(name)
        copy = st.container(key="copy", width="content")
    with st.container(horizontal=True, vertical_alignment="center", key="title-row"):
        if heading:
            st.container(key="heading", width="content").title(title, anchor=False)
        switcher = st.container(horizontal=True, gap=None, width="content", key="switcher")
        st.container(key="question").caption(question)
    # Slots that are always there, so that filling one does not shift and redraw the charts below.
    guide, notes = st.container(key="guide"), st.container(key="notes")
    sidebar = (st.sidebar.container(), st.sidebar.container()) if heading else (notes, notes)
    frame.CURRENT.set(frame.Frame(name, switcher, notes, *sidebar))
    try:
        with guide:
            card.draw()
    except frame.Halt:  # the guide has a question to be answered before the page is seen
        _finish(copy)
        st.stop()
    try:
        yield
        code_panel.draw()
    except frame.Halt:
        pass
    except InputError as error:
        st.error(plain(error), icon=":material/error:")
    card.check()
    _finish(copy)


def _finish(copy: DeltaGenerator) -> None:
    with copy:
        sharing.draw()
        with st.container(key="unseen-navigation"):
            script = st.components.v2.component("navigation", js=SCRIPT)
            script(key="_navigation", data=frame.current().page)
    workspace_panel.draw()


def _draw_tabs(current: str) -> None:
    for name, (_, title, _) in link.PAGES.items():
        with st.container(key="here" if name == current else f"to-{name}", width="content"):
            link.to(name, title)
