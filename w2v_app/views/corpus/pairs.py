"""The table of pairs, and what it holds about one word."""

import numpy as np
import streamlit as st

from w2v_app.charts import style
from w2v_app.charts.bars import word_bars
from w2v_app.session import link
from w2v_app.views.corpus import filtered, finding
from w2v_app.views.corpus.passage import pairs_from
from w2v_app.widgets import shown, sidebar, words
from w2v_app.widgets.views import View
from w2v_app.wording import counted, plain
from w2v_core.text.vocabulary import Stream
from w2v_core.text.windows import context_counts, count_pairs
from w2v_core.vectors import top_rows

MOST_ROWS = 2000
MOST_BARS = 12


def draw() -> None:
    corpus = sidebar.corpus()
    settings = sidebar.settings(corpus, only=("window", "min_count", "stop_words"))
    stream = filtered.stream(corpus, settings)
    total = count_pairs(stream.sentence_starts, settings.window)
    thinned = settings.subsample or getattr(settings, "shrink_window", False)
    st.markdown(
        f"A window of {settings.window} turns {counted(stream.n_tokens, 'word')} into "
        f"**{counted(total, 'pair')}**. One pass through them is an epoch"
        + (", though training skips some at random." if thinned else ".")
    )
    if not total:
        st.info("No sentence has two words left. Add longer sentences, or leave fewer words out.")
        return
    known = stream.vocabulary.words
    here = finding.place(corpus, stream, stream.vocabulary)
    token = min(here.token, stream.n_tokens - 1)
    pairs = pairs_from(stream, 0 if total <= MOST_ROWS else token, settings.window, MOST_ROWS)
    sentences = stream.sentence_starts.searchsorted(pairs.center, side="right")

    staying = finding.link_to(stream, token)
    left, right = st.columns(2, gap="large")
    with left:
        which = "Every pair" if total <= MOST_ROWS else f"{len(sentences):,} pairs from here on"
        st.markdown(f"**{which}**, in reading order. Click a word to look it up.")
        table = {
            "sentence": sentences,
            "center": [known[word] for word in stream.ids[pairs.center]],
            "context": [known[word] for word in stream.ids[pairs.context]],
            "distance": pairs.distance,
        }
        words.table(
            table,
            "pairs",
            ["center", "context"],
            staying,
            height=min(38 + 35 * len(sentences), 600),
        )
    with right:
        center = int(stream.ids[token]) if here.word is None else here.word
        shown.note(contexts_of=known[center])
        _draw_contexts(stream, center, settings.window, staying)


def _draw_contexts(stream: Stream, word: int, window: int, staying: words.Also) -> None:
    known = stream.vocabulary.words
    counts = context_counts(stream, word, window, len(known))
    met = np.flatnonzero(counts)
    st.markdown(
        f":blue[**{plain(known[word])}**] is the center of {counted(counts.sum(), 'pair')}, with "
        f"{counted(len(met), 'different context')}."
        + f" These are the {MOST_BARS} commonest."
        * (len(met) > MOST_BARS)
    )
    if len(met):
        top = met[top_rows(counts[met], MOST_BARS)]
        labels, series = [known[each] for each in top], {"pairs": counts[top]}
        words.chart(word_bars(labels, series, "pairs", colors=[style.CONTEXT]), "contexts", staying)
    link.to("cooccurrence", "Count them for every word", icon=":material/arrow_forward:")


VIEW: View[None] = View(name="pairs", title="Pair table", place=4, draw=draw)
