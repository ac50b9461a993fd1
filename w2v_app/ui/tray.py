"""The foot of the sidebar: runs in progress, and all that the workspace holds."""

from typing import Any

import streamlit as st

from w2v_app import wording
from w2v_app.jobs.job import Job
from w2v_app.jobs.workspace import Run
from w2v_app.ui import frame, link, slow
from w2v_app.ui.sidebar import SUMMARY
from w2v_app.ui.visitor import workspace
from w2v_app.wording import plain
from w2v_core.text.corpus import Corpus
from w2v_core.training.settings import Settings


def draw() -> None:
    space = workspace()
    while space.notices:
        frame.note(plain(space.notices.pop(0)))
    running = [run for run in space.runs if run.job.state == "running"]
    for number, run in enumerate(running):
        if run.job not in frame.current().watched:
            with st.sidebar.container(border=True):
                _watch(run.job, f"stop-elsewhere-{number}")
                _draw_link(run)

    files = {name: own.name for name, own in space.corpora.items()}
    files |= {name: own.name for name, own in space.opened.items()}
    finished = [run for run in space.runs if run.job.state == "finished" and not run.job.task.quick]
    if not (files or finished):
        return
    with st.sidebar.expander("Your workspace"):
        for name, title in files.items():
            with st.container(horizontal=True, vertical_alignment="center"):
                st.markdown(plain(title), width="stretch")
                st.button(
                    "Remove", key=f"remove-{name}", type="tertiary", on_click=_remove, args=(name,)
                )
        for run in finished:
            _draw_link(run)
        st.caption("Only this browser sees these. They are kept until an hour after you leave.")
        st.button("Remove everything", on_click=_remove, args=tuple(files), kwargs={"runs": True})


@st.fragment(run_every=slow.REFRESH_SECONDS)
def _watch(job: Job[Any], key: str) -> None:
    if job.error:
        workspace().notices.append(f"{job.task.label} failed. {job.error}")
    elif job.state == "finished":
        workspace().notices.append(
            "Your run has finished. It is listed in the sidebar's workspace."
        )
    slow.progress(job, key)


def _draw_link(run: Run) -> None:
    task = run.job.task
    names = ", ".join(source.name for source in task.sources if isinstance(source, Corpus))
    label = f"{task.label} ({names})" if names else task.label
    if isinstance(task.settings, Settings):
        label += f": {task.settings.title}, {wording.describe(task.settings, (*SUMMARY, 'seed'))}"
    link.exactly(run.page, plain(label), run.link)


def _remove(*names: str, runs: bool = False) -> None:
    for name in names:
        workspace().remove(name)
    if runs:
        workspace().clear()
    link.update(**{key: None for key in ("corpus", "vectors") if st.query_params.get(key) in names})
