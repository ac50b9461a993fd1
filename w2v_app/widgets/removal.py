"""Removing files and runs, and the one notice that says what went and what is shown now."""

from typing import Any

import streamlit as st

from w2v_app import links
from w2v_app.jobs.job import Job
from w2v_app.session import frame, link
from w2v_app.session.visitor import workspace
from w2v_app.wording import plain


def remove_file(name: str) -> None:
    if file := workspace().files.by_name.get(name):
        _tell(name, f"Removed **{plain(file.title)}**", workspace().remove(name))


def remove_run(job: Job[Any], title: str) -> None:
    _tell(job.number, f"Removed the run **{plain(title)}**", workspace().remove_run(job))


def remove_everything() -> None:
    _untold().update(dict.fromkeys(workspace().files.by_name, ""))
    workspace().clear()
    _tell("everything", "Removed everything in your workspace", [])


def move_on(key: str, name: str) -> None:
    """If the link names a removed file under `key`, draw the page again without it.

    It may have been removed just now, in another tab, or before Back was pressed.
    """
    if title := workspace().files.removed.get(name):
        _untold().setdefault(name, f"You have removed **{plain(title)}**.")
        others = {
            entry: text
            for entry, text in st.query_params.to_dict().items()
            if links.subject(entry) in {*links.DATA, "first"} - {key}
        }
        link.update(**others, **{key: None})
        st.rerun()


def announce() -> None:
    """Call it after the page, which has by then drawn its menus of data."""
    if said := list(filter(None, st.session_state.pop("_removals", {}).values())):
        menus = frame.current().menus
        shown = [f"\n- {plain(label)}: **{plain(title)}**" for label, title in menus.items()]
        frame.note(" ".join(said) + " This page now shows:\n" * bool(shown) + "".join(shown))


def _tell(what: object, removed: str, runs: list[str]) -> None:
    along = f", with the work that was made from it: {plain('; '.join(runs))}" if runs else ""
    _untold()[what] = f"{removed}{along}."


def _untold() -> dict[object, str]:
    return st.session_state.setdefault("_removals", {})
