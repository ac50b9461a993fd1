"""The prediction, held against the run that was asked about. Any other run is only reported."""

from functools import partial

import streamlit as st

from w2v_app import link_format
from w2v_app.guide.path import STEPS
from w2v_app.guide.progress import Answer
from w2v_app.guide.step import Finding, GuideStep
from w2v_app.session import frame, link
from w2v_app.shell.guide import trail


def draw(place: str) -> bool:
    """Returns whether the step is done, so that the way on can be offered."""
    step, page = STEPS[place], frame.current()
    is_on = step.is_on(page.controls | {"view": page.view})
    answer = trail.progress().answers.get(place)
    if answer is None or not is_on:  # another tab may have started over
        draw_left(place)
        return False
    said = f" You said: **{step.choices[answer.predicted]}**" if answer.predicted else ""
    as_asked = step.is_as_asked(st.query_params.to_dict(), answer.added)
    done = page.shown is not None and not page.stopped and page.outdated is None
    with st.container(key="guide-answer"):
        st.markdown(step.question + said)
        if done:
            finding = step.find(page.shown)
            if as_asked:
                answer.outcome = answer.outcome or finding
            _draw_finding(step, answer, finding)
            st.markdown(f"{step.idea} :gray[{step.look}]")
        else:
            st.info(step.waiting, icon=":material/hourglass_top:")
    with trail.moves(place, done=done):
        _offer_changes(place, done, as_asked)
    return done


def draw_left(place: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown("You have left this step's setup. Look around, then:", width="content")
        trail.lead_to(place, f"Back to step {place}", icon=":material/undo:")


def _draw_finding(step: GuideStep, answer: Answer, finding: Finding) -> None:
    if finding == answer.outcome:
        _draw_grade(step, answer, finding.evidence)
        return
    if answer.held is not None:
        _draw_grade(step, answer, "That was before your change.")
    result = f": {step.choices[finding.choice]}" if finding.choice else ""
    unchecked = answer.predicted is not None and answer.outcome is None
    st.info(
        f"**With your change{result}.** {finding.evidence}"
        + " The question was about another run: reset this step to check your guess." * unchecked,
        icon=":material/science:",
    )


def _draw_grade(step: GuideStep, answer: Answer, remark: str) -> None:
    choice = answer.outcome and answer.outcome.choice
    if not choice:
        st.info(f"**No choice fits this run.** {remark}", icon=":material/info:")
    elif answer.held:
        st.success(f"**You were right.** {remark}", icon=":material/check_circle:")
    else:
        opening = "Your guess missed. The answer" if answer.predicted else "The answer"
        st.info(f"**{opening}: {step.choices[choice]}.** {remark}", icon=":material/lightbulb:")


def _offer_changes(place: str, done: bool, as_asked: bool) -> None:
    """Once tried, the variation hands its key to Reset, and with it the keyboard's focus."""
    step, (_, setup) = STEPS[place], trail.as_asked(place)
    now, key = st.query_params.to_dict(), "guide-vary"
    if done and step.variation and link_format.changed(now, step.variation.changes) != now:
        label, changes = step.variation
        st.button(label, key, icon=":material/science:", on_click=link.update, kwargs=dict(changes))
        key = "guide-reset"
    if not as_asked:
        reset = partial(st.query_params.from_dict, setup)
        st.button("Reset this step", key, icon=":material/undo:", on_click=reset)
