"""The end of the path: predictions beside outcomes, and where to go next."""

import streamlit as st

from w2v_app.guide.path import PLACES, STEPS
from w2v_app.guide.progress import Answer
from w2v_app.guide.step import Step
from w2v_app.session import link
from w2v_app.shell.guide import trail

NEXT: tuple[tuple[str, str, dict[str, str]], ...] = (
    ("corpus", "Train on your own text", {"view": "text", "add": "files"}),
    ("training", "Train on 2 million words of speeches", {"corpus": "sotu"}),
    ("real", "Go from the toy to real word2vec", {}),
    ("real", "See what no word vector can do", {"view": "senses"}),
)


def draw() -> None:
    answers = trail.progress().answers
    outcomes = [each.held for each in answers.values() if each.held is not None]
    if outcomes:
        st.markdown(f"**You guessed {sum(outcomes)} of {len(outcomes)} right.**")
    else:
        st.markdown("No prediction has been checked in this browser yet. Open any step.")
    st.subheader("Where next?", anchor=False)
    with st.container(horizontal=True):
        for page, label, values in NEXT:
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


def _draw_outcome(step: Step, answer: Answer | None) -> None:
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
