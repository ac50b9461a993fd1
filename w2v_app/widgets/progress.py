"""A job under way: its place in line or its progress, and Stop."""

import math
from collections.abc import Callable
from functools import wraps
from typing import Any

import streamlit as st

from w2v_app import wording
from w2v_app.jobs.job import Job
from w2v_app.session import link
from w2v_app.session.visitor import workspace
from w2v_app.wording import plain

UPDATES_A_SECOND = 3  # of all visitors' progress bars together, so that pages keep their speed
STOP_SECONDS = 1


def refreshing(draw: Callable[..., None]) -> Callable[..., None]:
    """`draw` as a fragment that redraws each second, or less often when many are watching."""
    seconds = max(1, math.ceil(workspace().runner.watchers / UPDATES_A_SECOND))

    @wraps(draw)
    def settled(*arguments: Any) -> None:
        link.settle()
        draw(*arguments)

    return st.fragment(settled, run_every=seconds)


def draw(job: Job[Any], key: str) -> None:
    """The bar and Stop. For fragments: it reruns the page when the job ends."""
    if not job.active or not any(run.job is job for run in workspace().runs):
        st.rerun()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.progress(job.fraction, status(job))
        if st.button("Stop", key=key, icon=":material/stop:"):
            workspace().stop(job)
            if not job.audience:
                job.ended.wait(STOP_SECONDS)
            st.rerun()


def status(job: Job[Any]) -> str:
    """One line of Markdown."""
    label = plain(job.task.label)
    if place := workspace().runner.place(job):
        where = "next" if place.number == 1 else f"number {place.number}"
        return f"{label}: **{where} in line**, to start in about {wording.duration(place.seconds)}"
    return f"{label}: {job.fraction:.0%}, about {wording.duration(job.seconds_left)} left"
