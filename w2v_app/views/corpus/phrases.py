"""Pairs of words that stand together often enough to be one word."""

from dataclasses import replace

import pandas as pd
import streamlit as st

from w2v_app.charts import frequency
from w2v_app.jobs.task import Task
from w2v_app.session import link
from w2v_app.views.corpus import filtered, listing
from w2v_app.widgets import controls, sidebar, slow, words
from w2v_app.widgets.views import View
from w2v_app.wording import counted, plain
from w2v_core.models import cost
from w2v_core.text.corpus import Corpus
from w2v_core.text.phrases import Phrase
from w2v_core.text.vocabulary import WordFilter, phrase_candidates

MOST_PHRASES = 100_000
FORMULA = r"\text{score}(a, b) = \frac{n_{ab} - \text{min count}}{n_a \, n_b} \times N"
THRESHOLDS = (0.0, *(step * 10.0**power for power in range(5) for step in (1, 1.5, 2, 3, 5, 7)))


def draw() -> None:
    corpus = sidebar.corpus()
    settings = sidebar.settings(corpus, only=("phrases", "min_count", "stop_words"))
    st.markdown(
        "*New York* is not a kind of *new*. Two words that stand together far more often than "
        "chance would have them can be joined into one token, which gets a vector of its own."
    )
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        st.latex(FORMULA, width="content")
        st.caption(
            "*n* is the count of a word, or of the two side by side. "
            "*N* is the number of different words and adjacent pairs.",
            width=360,
        )
    found = _candidates(corpus, filtered.word_filter(settings))
    if not found:
        st.info(
            f"No two words stand side by side more than {counted(settings.min_count, 'time')} "
            "(the min count), so nothing can be a phrase. Phrases need more text."
        )
        link.to("corpus", "Find phrases in State of the Union", corpus="sotu", view="phrases")
        return

    threshold = settings.phrase_threshold
    _draw_slider(threshold)
    joined = [phrase for phrase in found if phrase.score > threshold]
    missed = found[len(joined) :]
    _draw_verdict(joined, missed, settings.phrases)
    left, right = st.columns(2, gap="large")
    with left:
        words.chart(frequency.phrase_scores(found, threshold), "phrase-scores")
        if len(found) > frequency.MOST_POINTS:
            st.caption("Both scales are logarithmic. Among the lower scores a sample is drawn.")
    with right:
        lists = {
            "best": ("Best", joined),
            "common": ("Commonest", sorted(joined, key=lambda phrase: -phrase.count)),
            "weakest": ("Weakest", joined[::-1]),
            "missed": ("Just missed", missed),
        }
        labels = {name: label for name, (label, _) in lists.items()}
        usual = "best" if joined else "missed"
        chosen = controls.choice(
            "list", "List", labels, usual, style="tabs", label_visibility="collapsed"
        )
        _draw_table(lists[chosen][1])


def _candidates(corpus: Corpus, chosen: WordFilter) -> list[Phrase]:
    if chosen.phrases <= 1:  # the first pass scores the same at any threshold
        chosen = replace(chosen, phrases=1, phrase_threshold=0.0)
    return slow.need(
        Task(
            "Find the phrases",
            (corpus,),
            chosen,
            lambda _: phrase_candidates(corpus, chosen, MOST_PHRASES),
            **cost.stream(corpus, chosen),
        )
    )


def _draw_slider(threshold: float) -> None:
    """Scores span many powers of ten, so the slider's steps grow."""
    option = WordFilter.options()["phrase_threshold"]
    st.select_slider(
        option.label,
        sorted({*THRESHOLDS, threshold}),
        threshold,
        "{:,.10g}".format,
        help=option.help,
        width=640,
        **controls.bind("phrase_threshold", threshold, option.default),
    )


def _draw_verdict(joined: list[Phrase], missed: list[Phrase], passes: int) -> None:
    many = ("At least " if len(joined) == MOST_PHRASES else "") + counted(len(joined), "phrase")
    text = f"**{many}** above the threshold" + (f" in pass {passes}." if passes > 1 else ".")
    if joined:
        text += f" The weakest is **{plain(joined[-1].word)}**."
    if missed:
        text += f" The nearest miss is **{plain(missed[0].word)}**."
    st.markdown(text)
    with st.container(horizontal=True, vertical_alignment="center"):
        if passes:
            link.button("Stop joining phrases", phrases=None)
            st.caption("Models are now trained on the text with its phrases joined.")
        elif joined:
            link.button("Join these phrases", primary=True, phrases=1)
            st.caption("Until you do, models see the separate words.")


def _draw_table(phrases: list[Phrase]) -> None:
    table = {
        "phrase": [phrase.word for phrase in phrases],
        "count": [phrase.count for phrase in phrases],
        "score": [phrase.score for phrase in phrases],
    }
    listing.draw(
        pd.DataFrame(table),
        "phrases",
        words=["phrase"],
        column_config={"score": st.column_config.NumberColumn(format="%.2f")},
    )


VIEW: View[None] = View(name="phrases", title="Phrases", place=8, draw=draw)
