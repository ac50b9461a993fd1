"""Phrase detection: adjacent words that stand together often enough to be joined into one token.

The method is that of Mikolov et al. 2013, "Distributed representations of words and phrases and
their compositionality". The score is in w2v_core/text/phrases.py.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from w2v_app.charts import style
from w2v_app.code import Code, Listed, Listing, Script
from w2v_app.jobs.task import Task
from w2v_app.session import link
from w2v_app.views.corpus import vocabulary
from w2v_app.widgets import controls, preambles, sidebar, slow, stage, words
from w2v_app.widgets.views import View
from w2v_app.wording import plain
from w2v_core import Corpus, WordFilter
from w2v_core.errors import counted
from w2v_core.models import cost
from w2v_core.text.phrases import Phrase, candidates, score_bigrams
from w2v_core.text.vocabulary import phrase_candidates

MOST_PHRASES = 100_000
FORMULA = r"\text{score}(a, b) = \frac{n_{ab} - \text{min count}}{n_a \, n_b} \times N"
THRESHOLDS = (0.0, *(step * 10.0**power for power in range(5) for step in (1, 1.5, 2, 3, 5, 7)))


class Shown(NamedTuple):
    corpus: Corpus
    word_filter: WordFilter
    tab: str | None  # the list in the table; None if there is no candidate


def draw() -> Shown:
    corpus = sidebar.corpus()
    settings = sidebar.settings(corpus, only=("phrases", "min_count", "stop_words"))
    word_filter = vocabulary.word_filter(settings)
    found = _find_candidates(corpus, word_filter)
    if not found:
        stage.finding(
            f"No two words stand side by side more than {counted(settings.min_count, 'time')} "
            "(the min count), so nothing can be a phrase. Phrases need more text."
        )
        with stage.picture():
            link.to("corpus", "Find phrases in State of the Union", corpus="sotu", view="phrases")
        _explain()
        return Shown(corpus, word_filter, None)

    threshold = settings.phrase_threshold
    joined = [phrase for phrase in found if phrase.score > threshold]
    missed = found[len(joined) :]
    stage.finding(_summary(joined, missed, settings.phrases))
    with stage.picture():
        words.chart(phrase_scores(found, threshold), "phrase-scores")
    with stage.controls():
        _draw_slider(threshold)
        lists = {
            "best": ("Best", joined),
            "common": ("Commonest", sorted(joined, key=lambda phrase: -phrase.count)),
            "weakest": ("Weakest", joined[::-1]),
            "missed": ("Just missed", missed),
        }
        labels = {name: label for name, (label, _) in lists.items()}
        usual = "best" if joined else "missed"
        tab = controls.choice("list", "List", labels, usual, label_visibility="collapsed")
        _draw_table(lists[tab][1])
        if settings.phrases:
            link.button("Stop joining phrases", phrases=None)
        elif joined:
            link.button("Join these phrases", primary=True, phrases=1)
    st.caption(
        f"Models now see {'the phrases joined' if settings.phrases else 'the separate words'}. "
        "Both scales are logarithmic."
        + " Among the lower scores a sample is drawn."
        * (len(found) > vocabulary.MOST_POINTS)
    )
    _explain()
    return Shown(corpus, word_filter, tab)


def _explain() -> None:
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


def _find_candidates(corpus: Corpus, chosen: WordFilter) -> list[Phrase]:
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
        **controls.bind("phrase_threshold", threshold, option.default),
    )


def _summary(joined: list[Phrase], missed: list[Phrase], passes: int) -> str:
    many = ("At least " if len(joined) == MOST_PHRASES else "") + counted(len(joined), "phrase")
    text = f"**{many}** above the threshold" + (f" in pass {passes}." if passes > 1 else ".")
    if joined:
        text += f" The weakest is **{plain(joined[-1].word)}**."
    if missed:
        text += f" The nearest miss is **{plain(missed[0].word)}**."
    return text


def _draw_table(phrases: list[Phrase]) -> None:
    table = {
        "phrase": [phrase.word for phrase in phrases],
        "count": [phrase.count for phrase in phrases],
        "score": [phrase.score for phrase in phrases],
    }
    vocabulary.table(table, "phrases", words=["phrase"], formats={"score": "%.2f"}, height=213)


def phrase_scores(found: Sequence[Phrase], threshold: float) -> go.Figure:
    """Score against rank for phrases, best first, with the threshold as a line."""
    known, scores = [each.word for each in found], np.array([each.score for each in found])
    ranks = vocabulary.log_spaced_ranks(len(found))
    joined = scores[ranks - 1] > threshold
    groups = {
        "a phrase": (ranks[joined], {"color": style.ACCENT, "size": 7}),
        "two words": (ranks[~joined], {"color": style.MUTED, "size": 7, "symbol": "circle-open"}),
    }
    hover = {"hovertemplate": "%{text}: score %{y:,.3~f}<extra></extra>"}
    traces = [
        vocabulary.rank_trace(name, chosen, known, scores) | hover | {"marker": marker}
        for name, (chosen, marker) in groups.items()
    ]
    if threshold > 0:
        x, y = [0.9, 1.1 * len(found)], [threshold] * 2
        traces.append(style.line(x, y, "threshold", color=style.SERIES[1], dash="dash", width=2))
    powers = np.log10([scores[0], scores[-1], threshold or scores[0]])
    return style.figure(
        traces,
        height=stage.HEIGHT,
        xaxis=style.log_axis("rank, from the best score", -0.1, np.log10(len(found)) + 0.1),
        yaxis=style.log_axis("score", powers.min() - 0.2, powers.max() + 0.2),
    )


def listing(shown: Shown) -> Listing:
    return [
        Listed(phrase_candidates, "Make the earlier passes, if any, and score the last."),
        Listed(candidates, "List the best pairs of adjacent words."),
        Listed(score_bigrams, "A pair scores by how much commoner it is than chance."),
    ]


def script(script: Script, shown: Shown) -> None:
    if shown.tab is None:
        return
    preambles.corpus(script, shown.corpus)
    script.options("keep", replace(shown.word_filter, phrases=max(1, shown.word_filter.phrases)))
    joined = "[p for p in found if p.score > keep.phrase_threshold]"
    listed = {
        "best": joined,
        "common": f"sorted({joined}, key=lambda p: -p.count)",
        "weakest": f"{joined}[::-1]",
        "missed": "[p for p in found if p.score <= keep.phrase_threshold]",
    }
    script.add(
        """
        found = phrase_candidates(corpus, keep)
        listed = $listed
        for phrase in listed[:5]:
            print(phrase.word, phrase.count, phrase.score)
        """,
        phrase_candidates,
        listed=Code(listed[shown.tab]),
    )


VIEW = View("phrases", "Phrases", draw, listing, script, place=8)
