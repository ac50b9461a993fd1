"""Word counts, on a Zipf plot and in a table."""

import numpy as np
import pandas as pd
import streamlit as st

from w2v_app.charts import frequency
from w2v_app.ui import controls, show, sidebar
from w2v_app.ui.corpus import shared
from w2v_app.ui.corpus.shared import counted
from w2v_app.wording import plain
from w2v_core.text.corpus import Corpus
from w2v_core.text.frequency import shares, zipf_slope


def draw() -> None:
    corpus = sidebar.corpus()
    min_count = sidebar.settings(corpus, only=("min_count",)).min_count
    words, counts, share = corpus.words, corpus.counts, shares(corpus.counts)
    st.markdown(_describe(corpus, share))
    left, right = st.columns([3, 2], gap="large")
    with right:
        focus = shared.find(corpus, corpus, controls.word("", "Find a word"))
        if focus is not None:
            st.markdown(
                f"**{plain(words[focus])}** has rank {focus + 1:,} and occurs "
                f"{counted(counts[focus], 'time')}."
            )
        ranks = np.arange(1, len(words) + 1)
        table = pd.DataFrame({"rank": ranks, "word": words, "count": counts, "share": share})
        shared.draw_table(
            table,
            "word-counts",
            column_config={"count": shared.GROUPED, "share": shared.PERCENT},
        )
    with left:
        show.chart(
            frequency.zipf(words, counts, min_count, focus),
            "zipf",
            lambda point: controls.focus(words[point.get("customdata", 0)]),
        )
        if len(words) > frequency.MOST_POINTS:
            st.caption("Both scales are logarithmic. Among the rarer words only a sample is drawn.")
        if (rare := counts < min_count).any():
            st.markdown(
                f"A min count of {min_count:,} leaves out {rare.mean():.0%} of the different "
                f"words, which make up {share[rare].sum():.1%} of the text."
            )


def _describe(corpus: Corpus, share: np.ndarray) -> str:
    law = (
        "In real text a few words are very common and most are rare. **Zipf's law** says that the "
        "second word is half as common as the first, the third a third as common, and so on: a "
        "slope of −1 on this plot. "
    )
    slope = zipf_slope(corpus.counts)
    if slope is None:
        return law + "This text is too small to show it."
    return law + (
        f"Here the slope is {slope:.2f}".replace("-", "−")
        + f". The ten commonest words are {share[:10].sum():.0%} of the text, and "
        f"{np.mean(corpus.counts == 1):.0%} of the {len(corpus.words):,} words occur only once."
    )
