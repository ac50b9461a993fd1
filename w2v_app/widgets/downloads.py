"""Saving vectors and reports. Vector files are made in turn: a whole class may click at once."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import streamlit as st

from w2v_app.jobs.task import Task
from w2v_app.recipes import recorded_remarks
from w2v_app.report.document import Report
from w2v_app.session import frame
from w2v_app.session.visitor import workspace
from w2v_app.sources.recordings import is_recorded
from w2v_app.widgets import show, slow
from w2v_app.wording import plain
from w2v_core import Model, Vectors
from w2v_core.files.kinds import SUFFIXES
from w2v_core.io.vectors.save import FORMATS, export_notes, vectors_to_bytes, with_underscores
from w2v_core.model import model_to_bytes

_ENDINGS = "|".join(map(re.escape, [*SUFFIXES, ".vec", ".bin", ".w2v"]))
ENDINGS = re.compile(f"({_ENDINGS})+$", re.IGNORECASE)


def vectors_menu(vectors: Vectors, name: str, model: Model | None = None) -> None:
    """A menu of buttons that save vectors in every format."""
    stem = show.file_stem(ENDINGS.sub("", name)) or "vectors"
    stem += "-stopped" if model and model.history.stopped else ""
    stem += "-recorded" if model and is_recorded(model) and "recorded" not in stem else ""
    popover = st.popover(
        "Download vectors", icon=":material/download:", key=f"save-{stem}", on_change="rerun"
    )
    if not popover.open:  # checking every word against every format takes a moment
        return
    space = workspace()
    with popover, st.container(gap=None):
        if model:
            # However full the server is, a visitor can take their model home.
            memory = min(2 * sum(table.nbytes for table in model.tables.values()), space.spare)
            saving = Task("Save", (model,), None, lambda _: model_to_bytes(model), memory=memory)
            show.download("Model, with settings and history (.w2v)", f"{stem}.w2v", _later(saving))
        for key, kind in FORMATS.items():
            check = Task("Check the words", (vectors,), key, partial(_writable, vectors, key))
            writable, notes = slow.cached(check)
            memory = vectors.matrix.size * (8 if key == "binary" else 16)
            write = partial(_write, writable or vectors, key)
            export = Task("Export", (vectors,), key, write, memory=memory)
            if refusal := space.refusal(export):
                notes = [f"{refusal} w2v convert does it on your own computer."]
            show.download(
                f"{kind.title} ({kind.suffix})",
                f"{stem}-{key}{kind.suffix}",
                _later(export),
                disabled=bool(refusal) or (key == "projector" and vectors.dim < 2),
            )
            for note in notes:
                st.caption(plain(note))


def report(name: str, make: Callable[[], Report]) -> None:
    """The button that saves a report. `make` runs at the click, and cannot use Streamlit."""
    page = frame.current()

    def html() -> bytes:
        made = make()
        if page.recorded:  # which is known by the click
            recipe = replace(made.recipe, remarks=recorded_remarks(made.recipe.remarks))
            made = replace(made, recipe=recipe)
        return made.html()

    show.download(
        "Download report",
        f"{show.file_stem(name)}.html",
        html,
        type="secondary",
        mime="text/html",
        help="One HTML file that opens offline: charts, tables, settings, and the command that "
        "reproduces them.",
    )


def _writable(vectors: Vectors, format: str, _: object) -> tuple[Vectors | None, list[str]]:
    """Vectors with mended words, if the format needs any, and what to tell whoever saves them."""
    mended = with_underscores(vectors, format)
    if mended is vectors:
        return None, export_notes(vectors, format)
    return mended, [mended.notes[-1], *export_notes(mended, format)]


def _write(vectors: Vectors, format: str, _: object) -> bytes:
    return vectors_to_bytes(vectors, format)


def _later(task: Task[bytes]) -> Callable[[], bytes]:
    """For a download button, which calls it with no page."""
    space = workspace()
    return lambda: space.start(task).result()
