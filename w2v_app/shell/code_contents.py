"""The open panel: the source that computed the view, and the lines that repeat it."""

import inspect

import streamlit as st

from w2v_app.code import Listing, Script
from w2v_app.recipes import recorded_remarks
from w2v_app.session import frame
from w2v_app.widgets import show
from w2v_app.widgets.views import views_of
from w2v_app.wording import plain
from w2v_core import sgns
from w2v_core.models.fast.step import BatchedStep
from w2v_core.models.step import compute_step


def code_on_screen() -> tuple[Listing, Script]:
    """Both are empty where the view has only explained why there is nothing to compute."""
    page, script = frame.current(), Script()
    view = views_of(page.page)[page.view]
    if page.shown is None:
        return [], script
    view.script(script, page.shown)
    if page.recorded:
        script.remarks = recorded_remarks(script.remarks)
    return view.listing(page.shown), script


def draw() -> None:
    listing, script = code_on_screen()
    if not listing:
        st.caption("Nothing has been computed here yet. The code appears with the result.")
        return
    is_word2vec = any(each.function in (compute_step, BatchedStep.compute) for each in listing)
    titles = ["The whole algorithm"] * is_word2vec + ["How it was computed", "Repeat it in Python"]
    *whole, source, repeat = st.tabs(titles)
    for tab in whole:
        with tab:
            _draw_sgns()
    with source:
        _draw_source(listing)
    with repeat:
        _draw_script(script)


def _draw_sgns() -> None:
    source = inspect.getsource(sgns)
    st.markdown(
        "Start here: skip-gram with negative sampling in one file, which needs only numpy. "
        "The next tab has the code that made this very result."
    )
    st.code(source, "python")
    show.download("sgns.py", "sgns.py", source.encode)


def _draw_source(listing: Listing) -> None:
    st.caption("This is the code that ran, read from the installed files.")
    for number, listed in enumerate(listing, 1):
        with st.container(gap="xsmall"):
            st.markdown(f"**{number}. {plain(listed.lead_in)}**")
            st.caption(f"`{listed.name}` · `{listed.file}`")
            st.code(listed.source, "python")


def _draw_script(script: Script) -> None:
    if not script.lines:
        st.caption("There is no run on screen to repeat.")
        return
    st.markdown("These lines repeat this result. Run them in a clone, or after `pip install .`")
    with st.container(gap="xsmall"):
        st.code(script.python, "python")
        with st.container(horizontal=True):
            show.download("repeat.py", "repeat.py", script.python.encode)
            for name, text in script.files.items():
                show.download(name, name, text.encode)
    if script.commands:
        st.markdown("Or in a terminal:")
        st.code("\n\n".join(script.commands), None, wrap_lines=True)
    if script.remarks:
        st.caption(plain(" ".join(script.remarks)))
