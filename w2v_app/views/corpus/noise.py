"""Word counts beside the distribution that negatives are drawn from."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from w2v_app.charts import style
from w2v_app.charts.bars import word_bars
from w2v_app.session import link
from w2v_app.views.corpus import filtered, listing
from w2v_app.views.corpus.frequency import by_band, shares
from w2v_app.widgets import controls, show, sidebar, words
from w2v_app.widgets.views import View
from w2v_app.wording import plain
from w2v_core.models.word2vec import Predictive
from w2v_core.text.sampling import noise_distribution
from w2v_core.text.vocabulary import Vocabulary

MOST_BARS = 10


def draw() -> None:
    corpus = sidebar.corpus()
    settings = sidebar.settings(corpus, only=("min_count", "stop_words"))
    vocabulary = filtered.stream(corpus, settings).vocabulary
    st.markdown(
        "For each real pair, training also draws a few random words, the :orange[**negatives**], "
        "to push away. A word's chance of being drawn goes with its count raised to a power. At 1 "
        "the draws copy the text, at 0 all words are equal, and word2vec uses 0.75."
    )
    option = Predictive.options()["noise_exponent"]
    exponent = controls.setting("noise_exponent", option, as_slider=True, step=0.05, width=480)
    known, counts = vocabulary.words, vocabulary.counts
    seen, drawn = shares(counts), noise_distribution(counts, exponent)
    st.markdown(_compare_ends(vocabulary, drawn))

    left, right = st.columns(2, gap="large")
    with left:
        title = "share" if len(known) <= MOST_BARS else f"share of the {MOST_BARS} commonest words"
        top = slice(MOST_BARS)
        words.chart(_side_by_side(known[top], seen[top], drawn[top], title), "noise")
    with right:
        if len(bands := by_band(seen)) > 1:
            labels = [f"{first:,}–{last:,}" for first, last in bands]
            both = (list(bands.values()), list(by_band(drawn).values()))
            show.chart(_side_by_side(labels, *both, "share of all words, by rank"), "noise-bands")
        table = pd.DataFrame({"word": known, "count": counts, "of text": seen, "of draws": drawn})
        formats = {"count": listing.GROUPED} | dict.fromkeys(list(table)[2:], listing.PERCENT)
        listing.draw(
            table,
            "noise",
            height=213 if len(bands) > 1 else "auto",
            column_config=formats,
        )
    link.to(
        "training", "See why negatives matter", icon=":material/arrow_forward:", view="negatives"
    )


def _side_by_side(
    labels: Sequence[str],
    seen: Sequence[float] | np.ndarray,
    drawn: Sequence[float] | np.ndarray,
    title: str,
) -> go.Figure:
    series = {"in the text": seen, "as a negative": drawn}
    return word_bars(labels, series, title, ".1%", colors=(style.MUTED, style.NEGATIVE))


def _compare_ends(vocabulary: Vocabulary, drawn: np.ndarray) -> str:
    known, counts = vocabulary.words, vocabulary.counts
    if counts[0] == counts[-1]:
        return "Every word here is equally common, so the exponent changes nothing."
    return (
        f"**{plain(known[0])}** is {_times(counts[0] / counts[-1])} as common as "
        f"**{plain(known[-1])}**, and is drawn {_times(drawn[0] / drawn[-1])} as often."
    )


def _times(ratio: float) -> str:
    return "just" if ratio == 1 else f"{round(ratio, 2 if ratio < 100 else 0):,.10g} times"


VIEW: View[None] = View(name="noise", title="Noise", place=7, draw=draw)
