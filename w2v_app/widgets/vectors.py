"""The vectors in use on a page: trained here from the sidebar's settings, or ready-made."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import streamlit as st

from w2v_app import link_format, preload, wording
from w2v_app.charts import style
from w2v_app.jobs.task import Task, name_source, publish
from w2v_app.recipes import Recipe, VectorFile, command
from w2v_app.session import frame, link
from w2v_app.session.visitor import workspace
from w2v_app.sources.vectors import (
    REFERENCE,
    available_vectors,
    open_available,
    opening_cost,
    starting_point,
)
from w2v_app.widgets import (
    controls,
    data_menus,
    downloads,
    models,
    show,
    sidebar,
    slow,
    text_origins,
    uploaders,
)
from w2v_app.wording import plain, told_apart, yours
from w2v_core import Corpus, Model, Vectors
from w2v_core.errors import counted
from w2v_core.io.vectors.load import Opened
from w2v_core.io.vectors.save import FORMATS
from w2v_core.models.start import StartingPoint

TRAINED = "trained"
UPLOAD = "open"
FIRST_WORDS = 200_000  # of a downloaded set, unless the visitor asks for more


@dataclass(frozen=True)
class InUse:
    name: str  # as the user knows them; escape it before showing it
    vectors: Vectors
    model: Model | None  # for vectors trained here, or opened from a model file
    corpus: Corpus | None  # only ever the one that made the model
    trained_here: bool
    link_name: str = TRAINED  # what links call them

    @property
    def saved_as(self) -> str:
        """What a download of them is named after."""
        return self.corpus.name if self.trained_here and self.corpus else self.name


def in_use(
    default: str = TRAINED, *, download: bool = True, start: bool = True, **how: Any
) -> InUse:
    """Draw the sidebar (vectors; corpus and settings, if they are trained here) and get them.

    The page ends here if they need a button, a file or more time. Without `download` the view
    draws its own menu of downloads. Without `start` there is no Start from menu. Other keywords
    go to `models.trained`.
    """
    used = _in_use(default, start, **how)
    if download:
        with frame.current().settings:
            downloads.vectors_menu(used.vectors, used.saved_as, used.model)
    return used


def second(label: str, menu: Mapping[str, str], **widget: Any) -> str:
    """Draw a menu of vectors, as the link's `b`, and return the choice: at first, the top one."""
    name = data_menus.asked("b")
    if name not in menu and name in ("", TRAINED, *titles()):  # none, or model A has taken it
        name = next(iter(menu))
    data_menus.picker("b", label, menu, name, **widget)
    with frame.current().notes:
        _require("b", name, menu)
    return name


def start_menu() -> StartingPoint | None:
    """Draw Start from, and return the vectors chosen there, if any."""
    page, name = frame.current(), data_menus.asked("start") or link_format.NO_START
    menu = {link_format.NO_START: "Random numbers", **titles()}
    tip = (
        "Begin at ready-made vectors, or continue a saved model. For a file of your own, first "
        "choose Open a file in Explore's Vectors menu."
    )
    data_menus.picker("start", "Start from", menu, name, decides=("dim", "tied"), help=tip)
    if name == link_format.NO_START:  # which is everyone's default, so a link need not say it
        del page.chosen["start"], page.menus["Start from"]
        return None
    with page.notes:
        _require("start", name, menu)
        opened = named(name)
    if opened is None:
        raise frame.Halt
    own = workspace().files.by_name.get(name)
    path = name if name in available_vectors() else own.brought_as if own else opened.name
    is_cut = opened.vectors.partial and (
        not opened.model or opened.vectors is not opened.model.vectors
    )
    return starting_point(opened, path, len(opened.vectors) if is_cut else None)


def titles() -> dict[str, str]:
    """The ready-made vectors that this visitor can choose from, by their names in links."""
    given = {preload.NAME: title} if (title := preload.vectors_title()) else {}
    own = yours({name: opened.name for name, opened in workspace().opened.items()})
    return told_apart(given | own | available_vectors())


def named(name: str, first: int = FIRST_WORDS) -> Opened | None:
    """The vectors for a name in `titles`. A large download is None until its button is pressed."""
    data_menus.note_vectors(name)
    if name in workspace().opened:
        return workspace().opened[name]
    if name == preload.NAME:
        with st.spinner("Opening the vectors…"):
            return _published(preload.vectors())
    return slow.offer(
        Task(
            f"Open {name}",
            (),
            first,
            lambda report: _published(open_available(name, first, report)),
            **opening_cost(name, first),
        ),
        about=f"**{plain(titles()[name])}**: up to {counted(first, 'word')}, from this computer's "
        "cache.",
    )


def opened_model() -> tuple[str, Opened] | None:
    """The visitor's own model file, if the link has them working with one, and its name there."""
    name = data_menus.asked("vectors") or ("" if data_menus.asked("corpus") else preload.NAME)
    opened = named(name) if data_menus.is_local(name) and name in titles() else None
    return (name, opened) if opened and opened.model else None


def vector_file(used: InUse, path: str) -> VectorFile:
    """Vectors that were trained here are saved at `path`; others go by their own name."""
    if used.trained_here and used.model:
        text = text_origins.text_in_use()
        return VectorFile.trained(text, used.model.settings, path, used.model.start)
    first = len(used.vectors) if used.vectors.partial else None
    if used.link_name not in available_vectors():
        own = workspace().files.by_name.get(used.link_name)
        name = own.brought_as if own else used.name
        return VectorFile(name, Recipe(remarks=[f"Run this beside {name}."]), first)
    download = [] if used.link_name == REFERENCE else [command("download", [used.link_name], {})]
    return VectorFile(used.link_name, Recipe(download), first)


def fingerprint(vectors: Vectors) -> str:
    """Tells one file from another by its size and by a thousand rows from all over it."""
    step = 1 + len(vectors) // 1000
    digest = hashlib.sha256(ascii((len(vectors), vectors.words[::step])).encode())
    digest.update(vectors.matrix[::step].tobytes())
    return digest.hexdigest()


def _in_use(default: str, start: bool, **how: Any) -> InUse:
    data_menus.check_whole()
    default = preload.NAME if preload.vectors_title() else default
    if default != TRAINED and st.query_params.get("corpus"):
        default = TRAINED  # whoever chose a corpus wants its vectors
    name = data_menus.asked("vectors") or default
    offered = {TRAINED: "Trained here", **titles(), UPLOAD: "Open a file…"}
    with frame.current().data:
        data_menus.picker("vectors", "Vectors", offered, name)

    if name == TRAINED:
        corpus = sidebar.corpus()
        settings = sidebar.settings(corpus, start_menu=start_menu if start else None)
        model = models.trained(corpus, settings, **how)
        return InUse(f"{model.settings.title} on {corpus.name}", model.vectors, model, corpus, True)
    _require("vectors", name, offered)
    if name == UPLOAD:
        uploaders.open_vector_file()
        raise frame.Halt

    first = FIRST_WORDS
    if name in available_vectors() and name != "reference":
        with frame.current().data:
            first = controls.number("first", "First words", 1, 3_000_000, FIRST_WORDS, step=50_000)
    ready = named(name, first)
    if ready is None:
        raise frame.Halt
    with frame.current().settings:
        _describe(ready)
    text = text_origins.training_corpus(ready.model) if ready.model else None
    return InUse(ready.name, ready.vectors, ready.model, text, False, name)


def _require(key: str, name: str, offered: Mapping[str, str]) -> None:
    """End the page here unless the vectors that the link names under `key` are to be had."""
    if name in offered:
        given = named(name) if name == preload.NAME else None
        if given is None or data_menus.is_same(key, fingerprint(given.vectors)):
            return
    with data_menus.missing(key, name, "vectors", "that are not here"):
        if key == "start":
            link.button("Start from random numbers", start=None)
        else:
            link.button("Open a file", vectors=UPLOAD)
    raise frame.Halt


def _describe(opened: Opened) -> None:
    """Size, format and notes; for a model file, its settings and history too."""
    vectors, model = opened.vectors, opened.model
    kind = FORMATS[opened.format].title if opened.format in FORMATS else opened.format
    st.caption(
        f"{counted(len(vectors), 'word')} × {counted(vectors.dim, 'dimension')} · {plain(kind)}"
    )
    for note in vectors.notes:
        st.caption(plain(note))
    if facts := wording.recorded(opened.about):
        lines = (f"**{plain(label)}:** {plain(text)}" for label, text in facts)
        st.expander("Recorded in the file").caption("  \n".join(lines))
    if model is None:
        return
    settings, history = model.settings, model.history
    if history.stopped:
        st.warning("This run was stopped before its end.", icon=":material/stop_circle:")
    panel = st.expander("How it was trained", key="how-trained", on_change="rerun")
    with panel:
        st.markdown(
            f"**{settings.title}** on {plain(model.source.name)} "
            f"({counted(model.source.tokens, 'word')}), in {wording.duration(history.seconds)}."
        )
        st.caption(plain(wording.describe(settings, settings.options())))
        if model.start:
            st.caption(f"It started from {plain(model.start.name)}.")
        if panel.open and len(history.loss) > 1:  # plotly cannot draw at no width
            line = {"type": "scatter", "x0": 1, "y": history.loss, "mode": "lines"}
            titles = {"xaxis_title": "epoch", "yaxis_title": "mean loss"}
            show.chart(style.figure([line], height=190, **titles), "loss-of-opened-model")


def _published(opened: Opened) -> Opened:
    name_source(publish(opened.vectors), opened.name)
    return opened
