"""Getting the result of slow work onto a page: at once, or by a button, progress and Stop."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from w2v_app import wording
from w2v_app.jobs.job import Job
from w2v_app.jobs.task import T, Task
from w2v_app.jobs.workspace import Run
from w2v_app.ui import frame
from w2v_app.ui.visitor import workspace
from w2v_app.wording import plain
from w2v_core.errors import InputError
from w2v_core.options import Options

PATIENCE_SECONDS = 4  # quick work that takes longer gets a progress bar after all
REFRESH_SECONDS = 1

Live = Callable[[Any], None]  # draws the last thing that the work reported


def cached(task: Task[T]) -> T:
    """The result of work that is always brief. Nothing is drawn."""
    job = workspace().start(task)
    job.ended.wait()
    if job.error:
        raise job.error
    return job.value  # type: ignore[return-value]


def need(task: Task[T], **how: Any) -> T:
    """Like `offer`, but the page ends here until there is a result."""
    result = offer(task, **how)
    if result is None:
        raise frame.Halt
    return result


def offer(
    task: Task[T],
    *,
    about: str = "",
    live: Live | None = None,
    keep: bool = False,
    outdated: bool = False,
) -> T | None:
    """The task's result if it is cached or quick; otherwise a button, then progress, and None.

    about     Markdown beside the button: the settings that it will run with
    live      draws extras under the progress bar, once a second
    keep      hold even a quick result in the workspace
    outdated  until there is a result, return a stopped run's or an earlier one's, marked so
    """
    space = workspace()
    job = space.find(task)
    if job is None and task.quick:
        job = space.start(task)
        job.ended.wait(PATIENCE_SECONDS)
    if job and (job.state == "running" or (job.state == "finished" and (keep or not task.quick))):
        _keep(job)

    if job and job.state == "finished":
        return job.value
    if job and job.state == "running":
        frame.current().watched.append(job)
        with st.container(border=True):
            _watch(job, about, live)
        return None
    if job and job.error:
        if task.quick or not isinstance(job.error, InputError):
            raise job.error
        st.error(plain(job.error), icon=":material/error:")

    _draw_start(task, about, job)
    if not outdated:
        return None
    if job and job.value is not None:
        st.warning(
            f"Below is the run that was **stopped at {job.fraction:.0%}**, not a finished one.",
            icon=":material/stop_circle:",
        )
        return job.value
    return _earlier(task)


def progress(job: Job[Any], key: str) -> None:
    """A running job's bar, time left and Stop. For fragments: it reruns the page at the end."""
    if job.state != "running" or not any(run.job is job for run in workspace().runs):
        st.rerun()
    left = f"about {wording.duration(job.seconds_left)} left"
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.progress(job.fraction, f"{plain(job.task.label)}: {job.fraction:.0%}, {left}")
        if st.button("Stop", key=key, icon=":material/stop:"):
            workspace().stop(job)
            job.ended.wait(REFRESH_SECONDS)
            st.rerun()


@st.fragment(run_every=REFRESH_SECONDS)
def _watch(job: Job[Any], about: str, live: Live | None) -> None:
    progress(job, f"stop-{_name(job.task)}")
    st.caption(f"{about} You can change page or refresh: the run goes on.".strip())
    if live and (reported := job.progress) is not None:
        try:
            live(reported)
        except InputError as error:
            st.warning(plain(error))


def _draw_start(task: Task[Any], about: str, last: Job[Any] | None) -> None:
    page, link = frame.current().page, st.query_params.to_dict()

    def start() -> None:
        workspace().keep(Run(workspace().start(task), page, link))

    remark = f"Takes about {wording.duration(task.seconds)}."
    if workspace().is_running_for_others(task):
        remark = "Someone has already started this very run. The button joins it."
    elif last and last.state == "stopped":
        remark = f"Stopped at {last.fraction:.0%}. Starting again t{remark[1:]}"
    with frame.provisional(_name(task)), st.container(border=True):
        if about:
            st.markdown(about)
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button(
                plain(task.label),
                key=f"start-{_name(task)}",
                type="primary",
                icon=":material/play_arrow:",
                on_click=start,
            )
            st.caption(remark)


def _earlier(task: Task[T]) -> T | None:
    run = workspace().earlier(task)
    if run is None:
        return None
    then, now = run.job.task.settings, task.settings
    both = isinstance(then, Options) and isinstance(now, Options)
    used = wording.differences(then, now) if both else ""  # type: ignore[arg-type]
    st.warning(
        f"**Outdated.** Below is your earlier run, made with {plain(used) or 'other settings'}.",
        icon=":material/history:",
    )
    return run.job.value


def _keep(job: Job[Any]) -> None:
    workspace().keep(Run(job, frame.current().page, st.query_params.to_dict()))


def _name(task: Task[Any]) -> str:
    """A widget key for the task. Two tasks on one page need different labels."""
    return "-".join(task.label.lower().split())
