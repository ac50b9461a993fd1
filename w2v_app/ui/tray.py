"""The workspace on a page: its notices at the top, and its runs and files in the sidebar."""

from typing import Any

import streamlit as st

from w2v_app import wording
from w2v_app.jobs.job import Job
from w2v_app.jobs.kept import Run
from w2v_app.jobs.workspace import Workspace
from w2v_app.ui import frame, link, progress
from w2v_app.ui.visitor import visitors, workspace
from w2v_app.wording import plain


def draw() -> None:
    space, page = workspace(), frame.current()
    space.on_screen = {job.key for job in (*page.results, *page.watched)}
    while space.notices:
        frame.note(plain(space.notices.pop(0)))
    if space.losses:
        with page.notes:
            _draw_losses(space)
    for number, run in enumerate(run for run in space.runs if run.job.active):
        if run.job not in page.watched:
            with page.data.container(border=True):  # above the settings, or it is out of sight
                progress.refreshing(_watch)(run.job, f"stop-elsewhere-{number}")
                _draw_link(run)
    _draw_contents(space)


def _draw_losses(space: Workspace) -> None:
    losses = space.losses
    lists = [
        f"**Gone, because {reason}:**\n"
        + "".join(f"\n- {plain(title)}" for title, because in losses if because == reason)
        for reason in dict.fromkeys(because for _, because in losses)
    ]
    are_files = [title.startswith("Your ") for title, _ in losses]  # as the inventory names them
    remedy = "Add a file again to use it. " * any(are_files)
    remedy += "Start a run again with the same settings and seed, and it comes out the same." * (
        not all(are_files)
    )
    st.warning("\n\n".join([*lists, remedy]), icon=":material/folder_off:")
    st.button("Dismiss", key="dismiss-losses", on_click=space.dismiss, args=(losses,))


def _draw_contents(space: Workspace) -> None:
    files = {name: own.name for name, own in space.corpora.items()}
    files |= {name: own.name for name, own in space.opened.items()}
    files |= {name: own.title for name, own in space.files.questions.items.items()}
    finished = [run for run in space.slow_runs if run.job.state == "finished"]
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
        kept = wording.duration(60 * visitors().limits.keep_minutes)
        st.caption(
            f"Only this browser sees these. They are kept for {kept} after you leave, unless the "
            "server restarts or runs short of memory. Download what you want to keep."
        )
        st.button("Remove everything", on_click=_remove, args=tuple(files), kwargs={"runs": True})


def _watch(job: Job[Any], key: str) -> None:
    if job.error:
        workspace().notices.append(f"{job.task.label} failed. {job.error}")
    elif job.state == "finished":
        workspace().notices.append(
            "Your run has finished. Open it under Your workspace, in the sidebar."
        )
    progress.draw(job, key)


def _draw_link(run: Run) -> None:
    link.exactly(run.page, plain(run.job.task.title), run.link)


def _remove(*names: str, runs: bool = False) -> None:
    for name in names:
        workspace().remove(name)
    if runs:
        workspace().clear()
    link.update(**{key: None for key in ("corpus", "vectors") if st.query_params.get(key) in names})
