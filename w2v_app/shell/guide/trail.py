"""Where the learner is on the path, and the ways to move along it."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from w2v_app.guide.path import PLACES, RECAP, STEPS, address
from w2v_app.guide.progress import Progress, progress_of
from w2v_app.guide.step import NAME
from w2v_app.session import frame, link
from w2v_app.session.visitor import workspace

FORWARD = ":material/arrow_forward:"


def progress() -> Progress:
    return progress_of(workspace())


def title(place: str) -> str:
    return "Recap" if place == RECAP else STEPS[place].title


def as_asked(place: str) -> tuple[str, dict[str, str]]:
    """The page and the link of a step, with what was added to it when the learner answered."""
    (page, values), answer = address(place), progress().answers.get(place)
    return page, values | dict(answer.added if answer else {})


def to(place: str, label: str, icon: str = "") -> None:
    """Draw a link to a step as it was asked, whatever has been changed since."""
    page, values = as_asked(place)
    link.exactly(page, label, values, icon)


def go(place: str) -> None:
    """Go there now."""
    page, values = as_asked(place)
    if (page, values) == (frame.current().page, st.query_params.to_dict()):
        st.rerun()  # with no new entry in the browser's history
    st.switch_page(link.PAGES[page].script, query_params=values)


def lead_to(place: str, label: str, icon: str = FORWARD, key: str = "guide-onward") -> None:
    """The same, as the one link that stands out."""
    with st.container(key=key, width="content"):
        to(place, label, icon)


def lead_on(place: str, key: str = "guide-onward") -> None:
    """The link to whatever follows a step."""
    onward = PLACES[PLACES.index(place) + 1]
    label = "On to the recap" if onward == RECAP else f"On to step {onward}: {title(onward)}"
    lead_to(onward, label, key=key)


def draw_heading(place: str) -> None:
    answers = progress().answers
    with st.container(horizontal=True, vertical_alignment="center", key="guide-heading"):
        where = "Guided path" if place == RECAP else f"Step {place} of {len(STEPS)}"
        st.subheader(f"{where} · {title(place)}", anchor=False, width="content")
        _draw_marks(place)
        menu = st.popover("All steps", type="tertiary", key=f"guide-steps-{place}")
        with menu.container(gap=None, key="guide-list"):
            for each in PLACES:
                done = " :gray[(answered)]" * (each in answers)
                to(each, f"{each} · " * (each != RECAP) + title(each) + done)
        st.button(
            "Leave",
            icon=":material/close:",
            type="tertiary",
            on_click=link.update,
            kwargs={NAME: None},
        )


def _draw_marks(place: str) -> None:
    answers = progress().answers
    marks = "".join(
        f'<span class="{"done " * (each in answers)}{"here" * (each == place)}"></span>'
        for each in STEPS
    )
    said = f"{len(answers)} of {len(STEPS)} steps answered"
    st.html(f'<div class="guide-marks" role="img" aria-label="{said}">{marks}</div>')


@contextmanager
def moves(place: str, *, done: bool) -> Iterator[None]:
    """A row with the way on, what is drawn inside, and the way back."""
    at = PLACES.index(place)
    with st.container(horizontal=True, vertical_alignment="center", key="guide-moves"):
        if done:
            lead_on(place)
        yield
        if not done:
            to(PLACES[at + 1], "Skip this step", icon=":material/skip_next:")
        if at:
            to(PLACES[at - 1], "Previous", icon=":material/arrow_back:")


def draw_way_in() -> None:
    """For Home: start, or resume."""
    place, answers = progress().place, progress().answers
    with st.container(horizontal=True, vertical_alignment="center", key="guide-way-in"):
        if place is None or (place == PLACES[0] and not answers):
            lead_to(PLACES[0], "Start the guided path")
            st.caption(f"{len(STEPS)} short steps. You guess, then see.", width="content")
        else:
            where = "the recap" if place == RECAP else f"step {place}"
            lead_to(place, f"Resume the guided path at {where}")
            st.button("Start over", type="tertiary", on_click=progress().forget)
