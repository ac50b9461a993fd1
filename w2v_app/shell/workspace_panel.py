"""The workspace on a page: its notices at the top, and its runs and files in the sidebar."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from w2v_app import wording
from w2v_app.jobs.holdings import Run
from w2v_app.jobs.queue import Job
from w2v_app.jobs.workspace import Workspace
from w2v_app.session import frame, link
from w2v_app.session.visitor import visitors, workspace
from w2v_app.sources.questions import QuestionSet
from w2v_app.widgets import data_menus, slow
from w2v_app.wording import plain
from w2v_core import Corpus
from w2v_core.errors import counted
from w2v_core.io.vectors.load import Opened

Titles = dict[Job[Any], str]


def draw() -> None:
    space, page = workspace(), frame.current()
    space.on_screen = {job.key for job in (*page.results, *page.watched)}
    _announce_removals()
    while space.notices:
        frame.note(plain(space.notices.pop(0)))
    if space.losses:
        with page.notes:
            _draw_losses(space)
    runs = {run.job: run for run in space.runs}
    titles = {job: title for job, title in space.titles.items() if job in runs}
    for job, run in runs.items():
        if job.active and job not in page.watched:
            with page.data.container(border=True):  # above the settings, or it is out of sight
                slow.refreshing(_watch)(job, f"stop-elsewhere-{job.number}")
                _draw_link(run, titles.get(job, job.task.title))
    _draw_contents(space, runs, titles)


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


def _draw_contents(space: Workspace, runs: dict[Job[Any], Run], titles: Titles) -> None:
    files = space.files.by_name
    ended = [job for job in titles if not job.active and job.value is not None]
    if not (files or ended):
        return
    with st.sidebar.expander("Your workspace", key="workspace"):
        for name, file in files.items():
            with _row(name, partial(_remove_file, name)):
                st.markdown(plain(file.title))
                st.caption(_size(file.item))
        for job in ended:
            with _row(job.number, partial(_remove_run, job, titles[job])):
                _draw_link(runs[job], titles[job] + " (stopped)" * (job.state == "stopped"))
        kept = wording.duration(60 * visitors().limits.keep_minutes)
        st.caption(
            f"Only this browser sees these. They are kept for {kept} after you leave, unless the "
            "server restarts or runs short of memory. Download what you want to keep."
        )
        if st.button("Remove everything"):
            counts = {"file": len(files), "run": len(titles)}
            both = " and ".join(counted(n, noun) for noun, n in counts.items() if n)
            st.warning(f"Remove {both}? This cannot be undone.")
            with st.container(horizontal=True):
                st.button("Yes, remove", on_click=_remove_everything)
                st.button("Cancel", type="tertiary")


def _row(key: object, remove: Callable[[], None]) -> DeltaGenerator:
    """The place for an entry, beside its button."""
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        entry = st.container(gap=None)
        st.button("Remove", key=f"remove-{key}", type="tertiary", on_click=remove)
    return entry


def _size(item: Corpus | Opened | QuestionSet) -> str:
    if isinstance(item, Corpus):
        return f"Text of {counted(item.n_tokens, 'word')}"
    if isinstance(item, Opened):
        return f"Vectors, {len(item.vectors):,} × {item.vectors.dim:,}"
    return counted(len(item.questions), "question")


def _watch(job: Job[Any], key: str) -> None:
    if job.error:
        workspace().notices.append(f"{job.task.label} failed. {job.error}")
    elif job.state == "finished":
        workspace().notices.append(
            "Your run has finished. Open it under Your workspace, in the sidebar."
        )
    slow.progress_bar(job, key)


def _draw_link(run: Run, title: str) -> None:
    link.exactly(run.page, plain(title), run.link)


def _remove_file(name: str) -> None:
    if file := workspace().files.by_name.get(name):
        _note_removal(name, f"Removed **{plain(file.title)}**", workspace().remove(name))


def _remove_run(job: Job[Any], title: str) -> None:
    _note_removal(job.number, f"Removed the run **{plain(title)}**", workspace().remove_run(job))


def _remove_everything() -> None:
    data_menus.removal_notices().update(dict.fromkeys(workspace().files.by_name, ""))
    workspace().clear()
    _note_removal("everything", "Removed everything in your workspace", [])


def _announce_removals() -> None:
    """Call it after the page, which has by then drawn its menus of data."""
    if said := list(filter(None, st.session_state.pop("_removals", {}).values())):
        menus = frame.current().menus
        shown = [f"\n- {plain(label)}: **{plain(title)}**" for label, title in menus.items()]
        frame.note(" ".join(said) + " This page now shows:\n" * bool(shown) + "".join(shown))


def _note_removal(what: object, removed: str, runs: list[str]) -> None:
    along = f", with the work that was made from it: {plain('; '.join(runs))}" if runs else ""
    data_menus.removal_notices()[what] = f"{removed}{along}."
