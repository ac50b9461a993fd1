"""The prediction, held against the run that the page has just drawn."""

from functools import partial

import streamlit as st

from w2v_app import links
from w2v_app.guide.path import STEPS, address
from w2v_app.guide.screen import Finding, NoResult, Screen
from w2v_app.guide.step import Step
from w2v_app.ui import frame, link
from w2v_app.ui.guide import trail


def draw(place: str) -> bool:
    """Returns whether the step is done, so that the way on can be offered."""
    step, screen = STEPS[place], _screen()
    answer = trail.progress().answers.get(place)
    if answer is None or not step.is_on(screen):  # another tab may have started over
        draw_left(place)
        return False
    said = f" You said: **{step.choices[answer.predicted]}**" if answer.predicted else ""
    st.markdown(step.question + said)
    try:
        finding = step.find(screen)
    except NoResult:
        st.info(step.waiting, icon=":material/hourglass_top:")
        done = False
    else:
        answer.first = answer.first or finding
        _draw_finding(step, answer.predicted, finding)
        st.markdown(f"{step.idea} :gray[{step.look}]")
        done = True
    with trail.moves(place, done=done):
        _offer_changes(place, done)
    return done


def draw_left(place: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown("You have left this step's setup. Look around, then:", width="content")
        trail.lead_to(place, f"Back to step {place}", icon=":material/undo:")


def _screen() -> Screen:
    page = frame.current()
    controls = page.drawn.get("shown", {}) | {"view": page.view}
    if "expression" in controls:  # the sum as it was understood, however it was typed
        controls["sum"] = controls["expression"]
    is_current = not {"outdated", "stopped"} & page.drawn.keys()
    results = [job.value for job in page.results if is_current]
    return Screen(results, controls, page.drawn.get("corpus"))


def _draw_finding(step: Step, predicted: str | None, finding: Finding) -> None:
    if finding.choice is None:
        st.info(f"**No choice fits this run.** {finding.evidence}", icon=":material/info:")
    elif finding.choice == predicted:
        st.success(f"**You were right.** {finding.evidence}", icon=":material/check_circle:")
    else:
        opening = "Your guess missed. The answer" if predicted else "The answer"
        shown = f"**{opening}: {step.choices[finding.choice]}.**"
        st.info(f"{shown} {finding.evidence}", icon=":material/lightbulb:")


def _offer_changes(place: str, done: bool) -> None:
    """Once tried, the variation hands its key to Reset, and with it the keyboard's focus."""
    step, (_, setup) = STEPS[place], address(place)
    now, key = st.query_params.to_dict(), "guide-vary"
    if done and step.variation and links.changed(now, step.variation.changes) != now:
        label, changes = step.variation
        st.button(label, key, icon=":material/science:", on_click=link.update, kwargs=dict(changes))
        key = "guide-reset"
    if step.added(now):
        reset = partial(st.query_params.from_dict, setup)
        st.button("Reset this step", key, icon=":material/undo:", on_click=reset)
