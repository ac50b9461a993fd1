"""The guided path's card. The shell calls `draw` before a page, and `check` after it."""

import streamlit as st

from w2v_app import internals
from w2v_app.guide.path import PLACES, RECAP, STEPS
from w2v_app.guide.progress import Answer
from w2v_app.guide.step import NAME, GuideStep
from w2v_app.session import frame, link
from w2v_app.shell.guide import trail, verdict
from w2v_app.wording import plain
from w2v_core.options import Option

PLACE = Option(default="", label="Step", help="", choices=PLACES)
MOST_QUOTED = 120  # characters of a link
AFTER_THE_PATH: tuple[tuple[str, str, dict[str, str]], ...] = (
    ("corpus", "Train on your own text", {"view": "text", "add": "files"}),
    ("training", "Train on 2 million words of speeches", {"corpus": "sotu"}),
    ("real", "Go from the toy to real word2vec", {}),
    ("real", "See what no word vector can do", {"view": "senses"}),
)

# A new question or answer comes into view, and Tab starts from it and not from the sidebar.
_ATTEND = internals.expand("""
export default function ({ data }) {
  if (window.guideShows === data) return;
  window.guideShows = data;
  const card = document.querySelector(".st-key-guide-card");
  card.tabIndex = -1;
  card.focus({ preventScroll: true });
  document.querySelector(":--main").scrollTo(0, 0);
}
""")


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
                _draw_recap()
                raise frame.Halt
            trail.to(place, "Back to the recap", icon=":material/undo:")
            return
        step = STEPS[place]
        if place not in progress.answers and page in (step.page, "home"):
            _draw_question(place)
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


def _draw_question(place: str) -> None:
    """It is asked while the page that answers it is still undrawn."""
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


def _draw_recap() -> None:
    """The end of the path: predictions beside outcomes, and where to go next."""
    answers = trail.progress().answers
    outcomes = [each.held for each in answers.values() if each.held is not None]
    if outcomes:
        st.markdown(f"**You guessed {sum(outcomes)} of {len(outcomes)} right.**")
    else:
        st.markdown("No prediction has been checked in this browser yet. Open any step.")
    st.subheader("Where next?", anchor=False)
    with st.container(horizontal=True):
        for page, label, values in AFTER_THE_PATH:
            link.exactly(page, label, values, trail.FORWARD)
    st.subheader("Step by step", anchor=False)
    for place, step in STEPS.items():
        name, outcome = st.columns([1, 3], gap="small")
        with name:
            trail.to(place, f"{place} · {step.title}")
        with outcome, st.container(gap=None):
            _draw_outcome(step, answers.get(place))
    if answers and st.button("Forget my answers and start over", icon=":material/restart_alt:"):
        trail.progress().forget()
        trail.go(PLACES[0])


def _draw_outcome(step: GuideStep, answer: Answer | None) -> None:
    if answer is None or answer.outcome is None:
        st.caption("Not answered yet." if answer is None else "Not run yet.")
        return
    choice = answer.outcome.choice
    said = f"You said **{step.choices[answer.predicted]}**" if answer.predicted else "No guess"
    if answer.held:
        st.markdown(f":green[:material/check_circle:] {step.question} {said}: right.")
    else:
        outcome = f"**{step.choices[choice]}**" if choice else "none of the choices"
        st.markdown(f":material/lightbulb: {step.question} {said}. The run said {outcome}.")
    st.caption(step.idea)
