"""Show the code, under every view. Closed, it loads and works out nothing."""

import streamlit as st

from w2v_app.session import link
from w2v_app.widgets import controls
from w2v_core.options import Option

OPEN = Option(default=False, label="Show the code", help="")


def draw() -> None:
    """Whether it is open is `code` in the link, so that a lecture can point at it."""
    is_open = link.read("code", OPEN)
    panel = st.expander(
        OPEN.label, is_open, icon=":material/code:", **controls.bind("code", is_open, False)
    )
    if is_open:
        from w2v_app.shell import code_contents

        with panel:
            code_contents.draw()
