"""Vector files in and out: the uploader, what a file says of itself, and download buttons."""

import hashlib
import re
from functools import partial

import streamlit as st

from w2v_app import wording
from w2v_app.charts import style
from w2v_app.jobs.task import Report, Task
from w2v_app.sources.vectors import available_vectors
from w2v_app.ui import link, show, slow
from w2v_app.ui.visitor import workspace
from w2v_app.wording import plain
from w2v_core.errors import InputError
from w2v_core.formats.load import Opened, open_vectors
from w2v_core.formats.model_file import model_to_bytes
from w2v_core.formats.save import FORMATS, export_notes, vectors_to_bytes, with_underscores
from w2v_core.model import Model
from w2v_core.text.files import Upload
from w2v_core.vectors import Vectors


def uploader() -> None:
    """Open an uploaded file and switch to it. Also lists the vectors that need no upload."""
    st.subheader("Open a vector file", anchor=False)
    st.markdown(
        "word2vec text or binary, GloVe or fastText `.vec`, plain or compressed; or a `.w2v` model "
        "saved from this app. The format is told from the contents. Only you will see it."
    )
    first = st.number_input(
        "Read only the first words",
        min_value=1,
        value=None,
        step=10_000,
        placeholder="All of them",
        help="Most files list the commonest words first.",
        width=240,
    )
    # A new key empties the uploader, so that the server does not hold the file as well.
    attempt = st.session_state.setdefault("_vector_uploads", 0)
    if file := st.file_uploader("Vector file", key=f"vector-file-{attempt}"):
        st.session_state["_vector_uploads"] += 1
        try:
            with st.spinner("Reading the vectors…"):
                opened = open_vectors(Upload(file.name, file.getvalue()), first)
            digest = hashlib.sha256(file.getvalue())
            digest.update(str(len(opened.vectors)).encode())
            link.update(vectors=workspace().add_opened(opened, digest.hexdigest()))
        except InputError as error:
            st.session_state["_vector_refusal"] = str(error)
        st.rerun()
    if refusal := st.session_state.pop("_vector_refusal", None):
        st.error(plain(refusal), icon=":material/error:")

    if available := available_vectors():
        st.markdown("**Or use vectors that are already here**")
        with st.container(horizontal=True):
            for name, title in available.items():
                link.button(plain(title), vectors=name)
    st.caption(
        "On your own computer, `w2v download` fetches Google News, GloVe and other published "
        "sets, and `w2v app --vectors FILE` opens a larger file."
    )


def describe(opened: Opened) -> None:
    """Size, format and notes; for a model file, its settings and history too."""
    vectors, model = opened.vectors, opened.model
    st.caption(f"{len(vectors):,} words × {vectors.dim:,} dimensions · {plain(opened.format)}")
    for note in vectors.notes:
        st.caption(plain(note))
    if facts := wording.recorded(opened.about):
        lines = (f"**{plain(label)}:** {plain(text)}" for label, text in facts)
        st.caption("  \n".join(["Recorded in the file", *lines]))
    if model is None:
        return
    settings, history = model.settings, model.history
    if history.stopped:
        st.warning("This run was stopped before its end.", icon=":material/stop_circle:")
    with st.expander("How it was trained"):
        st.markdown(
            f"**{settings.title}** on {plain(model.source.name)} ({model.source.tokens:,} words), "
            f"in {wording.duration(history.seconds)}."
        )
        st.caption(plain(wording.describe(settings, settings.options())))
        if len(history.loss) > 1:
            line = {"type": "scatter", "x0": 1, "y": history.loss, "mode": "lines"}
            titles = {"xaxis_title": "epoch", "yaxis_title": "mean loss"}
            show.chart(style.figure([line], height=190, **titles), "loss-of-opened-model")


def downloads(vectors: Vectors, name: str, model: Model | None = None) -> None:
    """A menu of buttons that save vectors in every format."""
    stem = re.sub(r"\W+", "-", name.partition(".")[0]).strip("-") or "vectors"
    stem += "-stopped" if model and model.history.stopped else ""
    menu = st.popover(
        "Download vectors", icon=":material/download:", key=f"save-{stem}", on_change="rerun"
    )
    if not menu.open:  # checking every word against every format takes a moment
        return
    with menu, st.container(gap=None):
        if model:
            label = "Model, with settings and history (.w2v)"
            show.download(label, f"{stem}.w2v", partial(model_to_bytes, model))
        for key, kind in FORMATS.items():
            check = Task("Check the words", (vectors,), key, partial(_writable, vectors, key))
            writable, notes = slow.cached(check)
            show.download(
                f"{kind.title} ({kind.suffix})",
                f"{stem}-{key}{kind.suffix}",
                partial(vectors_to_bytes, writable or vectors, key),
                disabled=key == "projector" and vectors.dim < 2,
            )
            for note in notes:
                st.caption(plain(note))


def _writable(vectors: Vectors, format: str, _: Report) -> tuple[Vectors | None, list[str]]:
    """Vectors with mended words, if the format needs any, and what to tell whoever saves them."""
    mended = with_underscores(vectors, format)
    if mended is vectors:
        return None, export_notes(vectors, format)
    return mended, [mended.notes[-1], *export_notes(mended, format)]
