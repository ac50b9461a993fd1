"""The noise distribution that negatives are drawn from, beside the words' shares of the text.

P(w) ∝ count(w)^exponent, with an exponent of 0.75 in Mikolov et al. 2013, "Distributed
representations of words and phrases and their compositionality".
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from w2v_app.charts import style
from w2v_app.charts.bars import Values, word_bars
from w2v_app.code import Listed, Listing, Script
from w2v_app.session import link
from w2v_app.views.corpus import vocabulary
from w2v_app.widgets import controls, show, sidebar, stage, words
from w2v_app.widgets.views import View
from w2v_app.wording import plain
from w2v_core import Corpus
from w2v_core.models.word2vec import Predictive
from w2v_core.settings import Settings
from w2v_core.text.sampling import noise_distribution

MOST_BARS = 9


class Shown(NamedTuple):
    corpus: Corpus
    settings: Settings
    exponent: float


def draw() -> Shown:
    corpus = sidebar.corpus()
    settings = sidebar.settings(corpus, only=("min_count", "stop_words"))
    kept = vocabulary.stream(corpus, settings).vocabulary
    with stage.controls():
        option = Predictive.options()["noise_exponent"]
        exponent = controls.setting("noise_exponent", option, as_slider=True, step=0.05)
        st.caption(
            "At 1 the draws copy the text, and at 0 all words are equal. Word2vec uses 0.75."
        )
    known, counts = kept.words, kept.counts
    seen, drawn = counts / counts.sum(), noise_distribution(counts, exponent)
    stage.finding(_compare_ends(known, counts, drawn))

    with stage.picture():
        title = "share" if len(known) <= MOST_BARS else f"share of the {MOST_BARS} commonest words"
        top = slice(MOST_BARS)
        figure = _side_by_side(known[top], seen[top], drawn[top], title)
        figure.update_layout(height=stage.HEIGHT, yaxis_range=[MOST_BARS - 0.5, -0.5])
        words.chart(figure, "noise")
    if len(bands := sums_by_rank(seen)) > 1:
        labels = [f"{first:,}–{last:,}" for first, last in bands]
        both = (list(bands.values()), list(sums_by_rank(drawn).values()))
        with stage.controls():
            show.chart(_side_by_side(labels, *both, "all words, by rank"), "noise-bands")

    st.markdown(
        "For each real pair, training also draws a few random words, the :orange[**negatives**], "
        "to push away. A word's chance of being drawn goes with its count raised to a power."
    )
    table = {"word": known, "count": counts, "of text": seen, "of draws": drawn}
    formats = {"count": "localized", "of text": "percent", "of draws": "percent"}
    vocabulary.table(table, "noise", formats=formats)
    link.to(
        "training", "See why negatives matter", icon=":material/arrow_forward:", view="negatives"
    )
    return Shown(corpus, settings, exponent)


def sums_by_rank(values: np.ndarray) -> dict[tuple[int, int], float]:
    """Sums over the ranks 1–10, 11–100, 101–1,000 and so on."""
    starts = [0, *(10**power for power in range(1, 12) if 10**power < len(values))]
    ends = [*starts[1:], len(values)]
    return {(a + 1, b): float(values[a:b].sum()) for a, b in zip(starts, ends, strict=True)}


def _side_by_side(labels: Sequence[str], seen: Values, drawn: Values, title: str) -> go.Figure:
    series = {"in the text": seen, "as a negative": drawn}
    return word_bars(labels, series, title, ".1%", colors=(style.MUTED, style.NEGATIVE))


def _compare_ends(known: Sequence[str], counts: np.ndarray, drawn: np.ndarray) -> str:
    """The commonest word against the rarest."""
    if counts[0] == counts[-1]:
        return "Every word here is equally common, so the exponent changes nothing."
    return (
        f"**{plain(known[0])}** is {_times(counts[0] / counts[-1])} as common as "
        f"**{plain(known[-1])}**, and is drawn {_times(drawn[0] / drawn[-1])} as often "
        "to be a :orange[**negative**]."
    )


def _times(ratio: float) -> str:
    return "just" if ratio == 1 else f"{round(ratio, 2 if ratio < 100 else 0):,.10g} times"


def listing(shown: Shown) -> Listing:
    return [
        vocabulary.MAKE_STREAM,
        Listed(noise_distribution, "Each word's chance to be drawn as a negative."),
    ]


def script(script: Script, shown: Shown) -> None:
    vocabulary.write_stream(script, shown.corpus, shown.settings)
    script.add(
        """
        chances = noise_distribution(stream.vocabulary.counts, $exponent)
        for word, chance in zip(stream.vocabulary.words[:10], chances):
            print(word, chance)
        """,
        noise_distribution,
        exponent=shown.exponent,
    )


VIEW = View("noise", "Noise", draw, listing, script, place=7)
