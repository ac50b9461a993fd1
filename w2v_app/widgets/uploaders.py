"""Uploaders that offer only what the server has room for, and the form that opens a vector file."""

import hashlib
from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from w2v_app.jobs import uploads
from w2v_app.session import link
from w2v_app.session.visitor import workspace
from w2v_app.sources.vectors import available_vectors
from w2v_app.widgets import slow
from w2v_app.wording import plain
from w2v_core import InputError
from w2v_core.errors import byte_size, counted
from w2v_core.files.streams import Upload
from w2v_core.limits import MAX_UPLOAD_BYTES


def offered_uploader(
    label: str,
    factor: uploads.MemoryFactor,
    *,
    key: str,
    most: int = MAX_UPLOAD_BYTES,
    **options: Any,
) -> Any:
    """`st.file_uploader`, for files of up to `most` bytes."""
    space, limit = workspace(), f"_limit-{key}"
    offer = min(most, uploads.offer(factor, space.spare, space.allowance))
    if not st.session_state.get(key) or limit not in st.session_state:  # A new limit empties it.
        st.session_state[limit] = max(1, offer // uploads.UPLOADER_MB)
    chosen = st.file_uploader(label, key=key, max_upload_size=st.session_state[limit], **options)
    if offer < min(most, st.session_state[limit] * uploads.UPLOADER_MB):
        st.caption(
            f"Just now the server has room for only {byte_size(offer, 2)}. To make more, remove a "
            "file or a run under Your workspace in the sidebar."
        )
    return chosen


def take_upload(
    label: str,
    factor: uploads.MemoryFactor,
    use: Callable[[Upload], None],
    *,
    key: str,
    most: int = MAX_UPLOAD_BYTES,
    if_refused: str = "",
) -> None:
    """An uploader that hands a file to `use` and empties itself. It shows any InputError."""
    # A new key empties the uploader, so that the server does not hold the file as well.
    state, attempts, refusal = st.session_state, f"_attempts-{key}", f"_refusal-{key}"
    numbered = f"{key}-{state.setdefault(attempts, 0)}"
    if file := offered_uploader(label, factor, key=numbered, most=most):
        try:
            use(Upload(file.name, file.getvalue()))
        except InputError as error:
            state[refusal] = str(error)
        state[attempts] += 1
        st.rerun()
    if message := state.pop(refusal, None):
        st.error(plain(message) + if_refused, icon=":material/error:")


def open_vector_file() -> None:
    """Open an uploaded file and switch to it. Also lists the vectors that need no upload."""
    st.subheader("Open a vector file", anchor=False)
    st.markdown(
        "word2vec, GloVe, fastText, CSV, Parquet or `.npz`; a zip of a `.npy` and its words; or a "
        "`.w2v` model from this app. The format is told from the contents. Only you will see it."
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
    take_upload("Vector file", uploads.VECTORS, partial(_open_vectors, first), key="vector-file")

    if available := available_vectors():
        st.markdown("**Or use vectors that are already here**")
        with st.container(horizontal=True):
            for name, title in available.items():
                link.button(plain(title), vectors=name)
    st.caption(
        "On your own computer, `w2v download` fetches Google News, GloVe and other published "
        "sets, and `w2v app --vectors FILE` opens a larger file."
    )


def _open_vectors(first: int | None, upload: Upload) -> None:
    space = workspace()
    opened = slow.now(uploads.reading_vectors(upload, first, space.spare))
    digest = hashlib.sha256(upload.data)
    digest.update(str(len(opened.vectors)).encode())
    size = counted(len(opened.vectors), "word")
    is_cut = opened.vectors.partial and first == len(opened.vectors)
    title = opened.name + f" (first {size})" * is_cut
    link.update(vectors=(name := space.add_opened(opened, digest.hexdigest(), title)))
    space.notices.append(
        f"Opened {space.files.titles[name]}: {size}. To score it, see Many questions under "
        "Analogies. To convert it, see Download vectors in the sidebar."
    )
