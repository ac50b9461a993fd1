"""The forms that bring in a corpus: files, a folder, pasted text, or a built-in one."""

from dataclasses import replace
from typing import Any

import streamlit as st

from w2v_app.jobs import uploads
from w2v_app.session import link
from w2v_app.session.visitor import workspace
from w2v_app.sources.corpora import BUILT_IN
from w2v_app.sources.origins import Origin
from w2v_app.views.corpus import preprocessing
from w2v_app.widgets import controls, sidebar, text_origins, vectors
from w2v_app.widgets.uploaders import offered_uploader
from w2v_app.wording import plain
from w2v_core import Corpus, InputError
from w2v_core.errors import counted
from w2v_core.files.streams import Upload
from w2v_core.io.tables.table import ColumnNeeded
from w2v_core.io.vectors.load import Opened

SOURCES = {"files": "Files", "folder": "Folder", "paste": "Paste", "built-in": "Built in"}
PRIVACY = "No other visitor can see your text."


def draw() -> None:
    source = controls.choice("add", "Bring text from", SOURCES, style="radio", horizontal=True)
    if source == "paste":
        _draw_paste()
    elif source == "built-in":
        _draw_built_in()
    else:
        _draw_upload(folder=source == "folder")


def _draw_built_in() -> None:
    for name, each in BUILT_IN.items():
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.markdown(f"**{each.title}**  \n:small[{each.description}]", width="stretch")
            link.button("Use", key=f"use-{name}", corpus=name, add="built-in")


def _draw_paste() -> None:
    text = st.text_area(
        "Your text",
        height=190,
        placeholder="Prose, or one sentence a line",
        key="pasted",
        persist_state="session",
    )
    with st.expander("Reading options"):
        origin = preprocessing.reading_options(Origin(text=text), "paste")
    if st.button("Use this text", type="primary"):
        try:
            if not text.strip():
                raise InputError("The box is empty. Type or paste some text first.")
            _use(origin(), add="paste")
        except InputError as error:
            st.error(plain(error), icon=":material/error:")
    st.caption(PRIVACY)


def _draw_upload(*, folder: bool) -> None:
    # A new key empties the uploader. After a refusal it stays full, so one file can be taken out.
    key = f"{'folder' if folder else 'files'}-{st.session_state.setdefault('_text_uploads', 0)}"
    chosen = offered_uploader(
        "A folder, with all that is in it" if folder else "One file or several",
        uploads.TEXT,
        accept_multiple_files="directory" if folder else True,
        key=key,
    )
    st.caption(
        "Plain text, PDF, Word, web pages, TEI, EPUB or subtitles, or a table with a column of "
        f"text; also packed as zip or tar. The limit is for all files together. {PRIVACY}"
    )
    files = tuple(Upload(file.name, file.getvalue()) for file in chosen)
    with st.expander("Reading options"):
        origin = preprocessing.reading_options(Origin(files=files), "upload", of_files=True)
    ids = [file.file_id for file in chosen]
    column = _ask_column(ids)
    label = "Use this folder" if folder else "Use these files"
    if not st.button(label, type="primary" if files else "secondary", disabled=not files):
        return
    try:
        _use(replace(origin(), column=column) if column else origin(), add=key.split("-")[0])
    except ColumnNeeded as error:
        st.session_state["_column_needed"] = ids, str(error), error.choices
        st.rerun()
    except InputError as error:
        st.error(plain(error), icon=":material/error:")


def _ask_column(ids: list[str]) -> str:
    """If these very files were refused for want of a column, offer their columns."""
    asked_of, message, choices = st.session_state.get("_column_needed", (None, "", ()))
    if asked_of != ids:
        return ""
    st.info(plain(message), icon=":material/table:")
    return st.selectbox("Column that holds the text", choices, key="needed-column") or ""


def _use(origin: Origin, **changes: Any) -> None:
    in_use, word = vectors.opened_model(), st.query_params.get("word")
    corpus = sidebar.use_corpus(preprocessing.read(origin))
    preprocessing.announce(corpus)
    if in_use and _is_text_of(in_use[1], corpus):  # any other corpus starts afresh
        changes |= {"vectors": in_use[0], "word": word}
    link.update(**changes)
    st.session_state["_text_uploads"] = st.session_state.get("_text_uploads", 0) + 1
    st.session_state.pop("_column_needed", None)
    st.rerun()


def _is_text_of(opened: Opened, corpus: Corpus) -> bool:
    """Whether the corpus made an opened model. Whoever was looking for that text is told."""
    assert opened.model
    source, notices = opened.model.source, workspace().notices
    if text_origins.training_part(corpus, opened.model):
        notices.append(f"It holds the text that made {opened.name}, which stays in use.")
        return True
    if text_origins.training_corpus(opened.model) is None:
        notices.append(
            f"As it was read, this is not the text that made {opened.name}. That was "
            f"{source.name}, of {counted(source.tokens, 'word')}. The model is still in the "
            "Vectors menu."
        )
    return False
