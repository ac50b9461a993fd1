"""The button that saves a report, and what the command line calls the things on screen."""

from collections.abc import Callable

import streamlit as st

from w2v_app import preload
from w2v_app.cli.reproduce import command
from w2v_app.report.document import Report
from w2v_app.report.recipes import Recipe, VectorFile
from w2v_app.sources.vectors import REFERENCE, available_vectors
from w2v_app.ui import show, texts
from w2v_app.ui.vectors import InUse


def button(name: str, make: Callable[[], Report]) -> None:
    """`make` runs at the click, and cannot use Streamlit."""
    show.download(
        "Download report",
        f"{show.file_stem(name)}.html",
        lambda: make().html(),
        type="secondary",
        mime="text/html",
        help="One HTML file that opens offline: charts, tables, settings, and the command that "
        "reproduces them.",
    )


def vectors_name() -> str:
    """The link's name for the ready-made vectors in use."""
    return st.query_params.get("vectors") or (
        preload.NAME if preload.vectors_title() else REFERENCE
    )


def vector_file(used: InUse, link_name: str, path: str) -> VectorFile:
    """Vectors that were trained here are saved at `path`; others go by their own name."""
    if used.trained_here and used.model:
        return VectorFile.trained(texts.text_in_use(), used.model.settings, path)
    first = len(used.vectors) if used.vectors.partial else None
    if link_name not in available_vectors():
        return VectorFile(used.name, Recipe(remarks=[f"Run this beside {used.name}."]), first)
    download = [] if link_name == REFERENCE else [command("download", [link_name], {})]
    return VectorFile(link_name, Recipe(download), first)
