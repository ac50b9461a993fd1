"""Word counts, on a Zipf plot and in a table."""

import numpy as np
import pandas as pd
import streamlit as st

from w2v_app.charts import frequency
from w2v_app.session import link
from w2v_app.views.cooccurrence.tallies import rarer_than
from w2v_app.views.corpus import finding, listing
from w2v_app.views.corpus.frequency import shares, zipf_slope
from w2v_app.widgets import controls, shown, sidebar, words
from w2v_app.widgets.views import View
from w2v_app.wording import counted, plain
from w2v_core.text.corpus import Corpus


def draw() -> None:
    corpus = sidebar.corpus()
    min_count = sidebar.settings(corpus, only=("min_count",)).min_count
    known, counts, share = corpus.words, corpus.counts, shares(corpus.counts)
    slope = zipf_slope(counts)
    st.markdown(_describe(corpus, share, slope))
    if slope is None:
        link.to("corpus", "See it in State of the Union", corpus="sotu", view="counts")
    left, right = st.columns([3, 2], gap="large")
    with right:
        focus = finding.find(corpus, corpus, controls.word("", "Find a word"))
        if focus is not None:
            shown.note(found=known[focus])
            st.markdown(
                f"**{plain(known[focus])}** has rank {focus + 1:,} and occurs "
                f"{counted(counts[focus], 'time')}."
            )
        ranks = np.arange(1, len(known) + 1)
        table = pd.DataFrame({"rank": ranks, "word": known, "count": counts, "share": share})
        listing.draw(
            table,
            "word-counts",
            column_config={"count": listing.GROUPED, "share": listing.PERCENT},
        )
    with left:
        words.chart(frequency.zipf(known, counts, min_count, focus), "zipf")
        if len(known) > frequency.MOST_POINTS:
            st.caption("Both scales are logarithmic. Among the rarer words only a sample is drawn.")
        of_words, of_text = rarer_than(counts, min_count)
        if of_words:
            st.markdown(
                f"A min count of {min_count:,} leaves out {of_words:.0%} of the different "
                f"words, which make up {of_text:.1%} of the text."
            )


def _describe(corpus: Corpus, share: np.ndarray, slope: float | None) -> str:
    law = (
        "In real text a few words are very common and most are rare. **Zipf's law** says that the "
        "second word is half as common as the first, the third a third as common, and so on: a "
        "slope of −1 on this plot. "
    )
    if slope is None:
        return law + "This text is too small to show it."
    return law + (
        f"Here the slope is {slope:.2f}".replace("-", "−")
        + f". The ten commonest words are {share[:10].sum():.0%} of the text, and "
        f"{rarer_than(corpus.counts, 2)[0]:.0%} of the {len(corpus.words):,} words occur only once."
    )


VIEW: View[None] = View(name="counts", title="Word counts", place=5, draw=draw)
