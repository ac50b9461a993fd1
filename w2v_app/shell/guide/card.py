"""The guided path's card. The shell calls `draw` before a page, and `check` after it."""

import streamlit as st

from w2v_app.guide.path import PLACES, RECAP, STEPS
from w2v_app.guide.step import NAME
from w2v_app.session import frame, link
from w2v_app.shell.guide import question, recap, trail, verdict
from w2v_core.options import Option

PLACE = Option(default="", label="Step", help="", choices=PLACES)

# A new question or answer comes into view, and Tab starts from it and not from the sidebar.
_ATTEND = """
export default function ({ data }) {
  if (window.guideShows === data) return;
  window.guideShows = data;
  const card = document.querySelector(".st-key-guide-card");
  card.tabIndex = -1;
  card.focus({ preventScroll: true });
  document.querySelector("[data-testid=stMain]").scrollTo(0, 0);
}
"""


def draw() -> None:
    """Draw the card of the step in the link. An open question, or the recap, ends the page."""
    place, page = link.read(NAME, PLACE), frame.current().page
    if not place:
        return
    progress = trail.progress()
    progress.place = place
    with st.container(key="guide-card"):
        with st.container(key="unseen-guide"):
            shows = f"{page} {place} {place in progress.answers}"
            st.components.v2.component("guide_attend", js=_ATTEND)(key="_attend", data=shows)
        trail.draw_heading(place)
        if place == RECAP:
            if page == "home":
                recap.draw()
                raise frame.Halt
            trail.to(place, "Back to the recap", icon=":material/undo:")
            return
        step = STEPS[place]
        if place not in progress.answers and page in (step.page, "home"):
            question.draw(place)
            if page != "home":
                frame.current().data.caption("The controls appear here once you have guessed.")
            raise frame.Halt
        if page == step.page:
            frame.current().verdict = place, st.container(key="guide-verdict")
        else:
            verdict.draw_left(place)


def check() -> None:
    """Hold the prediction against what the page has drawn."""
    if waiting := frame.current().verdict:
        place, slot = waiting
        with slot:
            done = verdict.draw(place)
        if done:
            with st.container(key="guide-foot"):
                trail.lead_on(place, key="guide-onward-again")
