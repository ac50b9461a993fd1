"""A step's question, asked while the page that answers it is still undrawn."""

import streamlit as st

from w2v_app.guide.path import STEPS
from w2v_app.shell.guide import trail
from w2v_app.wording import plain

MOST_QUOTED = 120  # characters of a link


def draw(place: str) -> None:
    step = STEPS[place]
    added = step.added(st.query_params.to_dict())
    st.markdown(step.lead)
    with st.container(key="guide-question"):
        st.markdown(f"**{step.question}**")
    if added:
        values = ", ".join(f"{name}={text}" for name, text in added.items())
        st.caption(f"This link also sets **{plain(values[:MOST_QUOTED])}**. Allow for that.")

    def commit(choice: str | None) -> None:
        trail.progress().predict(place, choice, added)
        trail.go(place)

    with st.container(horizontal=True, key="guide-choices"):
        for choice, label in step.choices.items():
            if st.button(label, key=f"guide-{place}-choice-{choice}"):
                commit(choice)
    st.caption("Pick your best guess. The page then runs it, and checks. A wrong guess is fine.")
    with trail.moves(place, done=False):
        if st.button("Just show me", key=f"guide-{place}-show", icon=":material/visibility:"):
            commit(None)
