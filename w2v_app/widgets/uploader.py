"""An uploader that offers what the server would accept from this visitor right now."""

from typing import Any

import streamlit as st

from w2v_app.jobs import uploads
from w2v_app.session.visitor import workspace
from w2v_core.errors import byte_size
from w2v_core.text.limits import MAX_UPLOAD_BYTES


def offered_uploader(
    label: str, cost: uploads.Cost, *, key: str, most: int = MAX_UPLOAD_BYTES, **options: Any
) -> Any:
    """`st.file_uploader`, for files of up to `most` bytes."""
    space, limit = workspace(), f"_limit-{key}"
    offer = min(most, uploads.offer(cost, space.spare, space.allowance))
    if not st.session_state.get(key) or limit not in st.session_state:  # A new limit empties it.
        st.session_state[limit] = max(1, offer // uploads.UPLOADER_MB)
    chosen = st.file_uploader(label, key=key, max_upload_size=st.session_state[limit], **options)
    if offer < min(most, st.session_state[limit] * uploads.UPLOADER_MB):
        st.caption(
            f"Just now the server has room for only {byte_size(offer, 2)}. To make more, remove a "
            "file or a run under Your workspace in the sidebar."
        )
    return chosen
