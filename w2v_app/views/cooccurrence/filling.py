"""The matrix filling as the window slides."""

import numpy as np
import streamlit as st

from w2v_app.charts.filling import filling_matrix
from w2v_app.session import link
from w2v_app.views.cooccurrence.counting import Counted
from w2v_app.views.cooccurrence.filling_steps import filling
from w2v_app.widgets import animations, controls, views
from w2v_app.widgets.views import View

ALL_CENTERS, SOME_CENTERS = 40, 16


def draw(counted: Counted) -> None:
    counts, counting = counted.counts, counted.counts.counting
    st.markdown(
        f"The window stops at each word in turn. Each :green[**context**] word within "
        f"{counting.window} of the :blue[**center**] adds "
        f"{'1/distance' if counting.by_distance else '1'} to its column in the center's row. "
        "Every pair is met from both sides, so the finished matrix is symmetric."
    )
    if len(counts.ids) <= ALL_CENTERS:
        stretch = filling(counts, most=ALL_CENTERS)
    else:
        last = int(np.flatnonzero(np.diff(counts.sentence_starts))[-1]) + 1
        with counted.panel:
            first = controls.number("sentence", "Start at sentence", 1, last, 1)
        stretch = filling(counts, first - 1, SOME_CENTERS)
        st.caption(
            f"Of {len(counts.ids):,} stops, this shows {len(stretch.windows)}, from sentence "
            f"{stretch.windows[0].sentence + 1:,} on, and counts those alone. "
            "Choose another sentence in the sidebar."
        )
    with st.container(width=760):
        heading = animations.of_corpus("Counting the neighbors", counted.corpus, counting)
        animations.chart(filling_matrix(counts, stretch), "filling", heading)
    with views.onward():
        link.button("Next: the finished matrix", view="matrix")


VIEW: View[None] = View(name="fill", title="Counting", place=2, draw=draw)
