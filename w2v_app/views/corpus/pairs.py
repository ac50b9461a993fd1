"""The (center, context) pairs of an epoch as a table, and one word's commonest contexts."""

from typing import NamedTuple

import numpy as np
import streamlit as st

from w2v_app.charts import style
from w2v_app.charts.bars import word_bars
from w2v_app.code import Listed, Listing, Script
from w2v_app.session import link
from w2v_app.views.corpus import cursor, vocabulary
from w2v_app.widgets import sidebar, stage, words
from w2v_app.widgets.views import View
from w2v_app.wording import plain
from w2v_core import Corpus
from w2v_core.errors import counted
from w2v_core.settings import Settings
from w2v_core.text.corpus import Sentences
from w2v_core.text.windows import Pairs, context_counts, count_pairs, pair_positions, sentence_pairs
from w2v_core.vectors import top_rows

MOST_ROWS = 2000
MOST_BARS = 8


class Shown(NamedTuple):
    corpus: Corpus
    settings: Settings
    center: str | None  # whose contexts are drawn; None if the text makes no pair


def draw() -> Shown:
    corpus = sidebar.corpus()
    settings = sidebar.settings(corpus, only=("window", "min_count", "stop_words"))
    stream = vocabulary.stream(corpus, settings)
    total = count_pairs(stream.sentence_starts, settings.window)
    if not total:
        stage.finding("No sentence has two words left. Add longer ones, or leave fewer words out.")
        return Shown(corpus, settings, None)
    known = stream.vocabulary.words
    here = cursor.choose(corpus, stream, stream.vocabulary)
    token = min(here.token, stream.n_tokens - 1)
    pairs = pairs_from(stream, 0 if total <= MOST_ROWS else token, settings.window, MOST_ROWS)
    sentences = stream.sentence_starts.searchsorted(pairs.center, side="right")

    center = int(stream.ids[token]) if here.word is None else here.word
    counts = context_counts(stream, center, settings.window, len(known))
    met = np.flatnonzero(counts)
    stage.finding(
        f"A window of {settings.window} turns {counted(stream.n_tokens, 'word')} into "
        f"**{counted(total, 'pair')}**; :blue[**{plain(known[center])}**] is the center of "
        f"{counted(counts.sum(), 'pair')}, with {counted(len(met), 'different context')}."
    )

    keep_cursor = cursor.link_to(stream, token)  # or a click on a word would move it there
    with stage.picture():
        table = {
            "sentence": sentences,
            "center": [known[word] for word in stream.ids[pairs.center]],
            "context": [known[word] for word in stream.ids[pairs.context]],
            "distance": pairs.distance,
        }
        height = min(38 + 35 * len(sentences), stage.HEIGHT - 40)
        words.table(table, "pairs", ["center", "context"], keep_cursor, height=height)
    if len(met):
        top = met[top_rows(counts[met], MOST_BARS)]
        labels = [known[each] for each in top]
        title = "commonest contexts" if len(met) > MOST_BARS else "contexts"
        figure = word_bars(labels, {"pairs": counts[top]}, title, colors=[style.CONTEXT])
        with stage.controls():
            words.chart(figure, "contexts", keep_cursor)

    which = "every pair" if total <= MOST_ROWS else f"the pairs from here on, up to {MOST_ROWS:,}"
    sampled = settings.subsample or getattr(settings, "shrink_window", False)
    st.markdown(
        f"The table has {which}, in reading order. Click a word to see its contexts. One pass "
        "through all the pairs is an **epoch**"
        + (", though training skips some at random." if sampled else ".")
    )
    link.to("cooccurrence", "Count them for every word", icon=":material/arrow_forward:")
    return Shown(corpus, settings, known[center])


def pairs_from(text: Sentences, token: int, window: int, most: int) -> Pairs:
    """The first pairs whose center is this token or a later one, as positions in the text."""
    found: list[np.ndarray] = [np.empty((3, 0), np.int64)]
    starts, left = text.sentence_starts, most
    first, position = cursor.locate(text, token)
    for sentence in first + np.flatnonzero(np.diff(starts[first:]) > 1)[:most]:
        skipped = position if sentence == first else 0
        begin = starts[sentence] + max(skipped - window, 0)
        length = min(starts[sentence + 1] - begin, left + 2 * window)
        pairs = np.array(sentence_pairs(length, window))
        pairs[:2] += begin
        found.append(pairs[:, pairs[0] >= token][:, :left])
        if not (left := left - found[-1].shape[1]):
            break
    return Pairs(*np.concatenate(found, axis=1))


def listing(shown: Shown) -> Listing:
    total = Listed(count_pairs, "Count all the pairs without making them.")
    if shown.center is None:
        return [vocabulary.MAKE_STREAM, total]
    return [
        vocabulary.MAKE_STREAM,
        total,
        Listed(pair_positions, "Pair every position with those within its window."),
        Listed(context_counts, "Tally one word's contexts."),
    ]


def script(script: Script, shown: Shown) -> None:
    vocabulary.write_stream(script, shown.corpus, shown.settings)
    script.add(
        """
        pairs = count_pairs(stream.sentence_starts, window=$window)
        print("words:", stream.n_tokens, "pairs:", round(pairs))
        """,
        count_pairs,
        window=shown.settings.window,
    )
    if shown.center:
        script.add(
            """
            words = stream.vocabulary.words
            counts = context_counts(stream, words.index($word), window=$window, size=len(words))
            print($word, "pairs:", counts.sum(), "contexts:", (counts > 0).sum())
            """,
            context_counts,
            word=shown.center,
            window=shown.settings.window,
        )


VIEW = View("pairs", "Pair table", draw, listing, script, place=4, main=True)
