"""A view's fixed places, which are whole on one screen and do not move from redraw to redraw.

    finding                              one sentence, computed from the run; two lines at most
    picture           | controls         on a phone, one under the other
    everything else                      the longer explanation, tables, downloads

They keep this order whichever is filled first, and a page's script shares them with its view:

    with stage.controls():
        k = controls.slider("k", "Neighbors", 1, 50, 10)
    stage.finding(f"The nearest word is **{nearest}**.")
    with stage.picture():
        show.chart(style.figure(traces, height=stage.HEIGHT), "neighbors")
    st.markdown("What is drawn after any of these comes under the picture.")

With no controls the picture has the whole width. So it has after `stage.wide()`, which puts the
controls in a row under it. views/corpus/counts.py is a view to copy from.
"""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from w2v_app.session import frame

# Pixels, for the 650 or so that a browser leaves of a 1366 × 768 screen, with the sidebar open.
HEIGHT = 480  # of the picture, and of the controls beside it
PLAYED_HEIGHT = HEIGHT - 40  # of a chart under its player
CONTROL_ROW = 84  # to take off either, on a wide stage that has controls
WIDTH, WIDE_WIDTH = 650, 970


def finding(text: str) -> None:
    """Say what the picture shows, in Markdown. Saying it again replaces it."""
    places = _places()
    places.finding = places.finding.markdown(text)  # st.empty() would blink at each redraw


def picture() -> DeltaGenerator:
    """The place of the main picture, and of a button or a message that stands in for it."""
    return _places().picture


def controls() -> DeltaGenerator:
    """The place of the controls, and of the few numbers that should be seen with the picture."""
    return _places().controls


def wide() -> None:
    """Give the picture the whole width, with the controls in a row under it."""
    _places().shape.html('<span class="stage-wide"></span>')


def _places() -> frame.Stage:
    """Laid out where they are first asked for, which must be outside any other container."""
    page = frame.current()
    if page.stage is None:
        with st.container(key="stage"):
            page.stage = frame.Stage(
                st.container(key="finding"),
                st.container(key="picture"),
                st.container(key="controls"),
                st.container(key="unseen-shape"),
            )
    return page.stage
