"""Tokenization: sentences as they were written, and as tokens with their ranks."""

from typing import NamedTuple

import numpy as np
import streamlit as st

from w2v_app.code import Listed, Listing, Script
from w2v_app.views.corpus import chips, cursor, preprocessing
from w2v_app.views.corpus.cursor import Cursor
from w2v_app.widgets import preambles, sidebar, stage, views
from w2v_app.widgets.views import View
from w2v_core import Corpus
from w2v_core.errors import counted
from w2v_core.text.tokens import Reading

MOST_TOKENS = 45
MOST_CHARACTERS = 320
TOKENS_A_LINE = 9
MODES = {
    "words": "Punctuation is left out and marks the ends of sentences",
    "commas": "Each line is a sentence and is split at commas only",
    "spaces": "Each line is a sentence and is split at spaces only",
    "chars": "Each letter or digit is a token",
    "given": "Each token stays exactly as it was given",
}
WORDS_BY_LINE = "Each line is a sentence, punctuation is left out"


class Shown(NamedTuple):
    corpus: Corpus
    here: Cursor


def draw() -> Shown:
    corpus = sidebar.corpus()
    preprocessing.draw_reading()
    case = "capitals are kept" if corpus.reading.keep_case else "capitals become small letters"
    by_line = corpus.reading.lines and corpus.reading.tokens == "words"
    mode = WORDS_BY_LINE if by_line else MODES[corpus.reading.tokens]
    stage.finding(
        f"The text is cut into **{counted(corpus.n_tokens, 'token')}**, "
        f"{len(corpus.words):,} of them different."
    )
    here = cursor.choose(corpus, corpus, corpus)
    with stage.picture():
        for sentence in _fitting(corpus, here.sentence):
            _draw_sentence(corpus, sentence, here.center * (sentence == here.sentence), here.word)
    stage.controls().markdown(f"{mode}, and {case}. The number under a token is its rank by count.")
    views.next_button("make pairs of them", "window")
    return Shown(corpus, here)


def _fitting(corpus: Corpus, first: int) -> range:
    """A sentence, and as many of the next as the picture has room for."""
    lengths = np.diff(corpus.sentence_starts[first : first + 6])
    pixels = np.cumsum(48 + 72 * np.ceil(lengths / TOKENS_A_LINE))
    return range(first, first + max(1, int((pixels <= stage.HEIGHT).sum())))


def _draw_sentence(corpus: Corpus, sentence: int, center: int, sought: int | None) -> None:
    ids = corpus.sentence_ids(sentence)
    start = center - center % MOST_TOKENS
    drawn = ids[start : start + MOST_TOKENS].tolist()
    source = f"Sentence {sentence + 1:,}"
    if corpus.n_documents > 1:
        source += f" · {corpus.document_name(corpus.document_of(sentence))}"
    if len(drawn) < len(ids):
        source += f" · tokens {start + 1:,} to {start + len(drawn):,} of {len(ids):,}"
    row = [
        chips.Chip(corpus.words[word], "marked" if word == sought else "plain", f"{word + 1:,}")
        for word in drawn
    ]
    written = chips.quotation(chips.excerpt(corpus, sentence, MOST_CHARACTERS), source)
    goes_on = start + len(drawn) < len(ids)
    st.html(chips.card(written, chips.row(row, before=start > 0, after=goes_on)))


def listing(shown: Shown) -> Listing:
    return [
        Listed(Reading.are_tokens, "Tell the words from the punctuation between them."),
        preprocessing.SPLIT_SENTENCES,
    ]


def script(script: Script, shown: Shown) -> None:
    preambles.corpus(script, shown.corpus)
    start = shown.here.center - shown.here.center % MOST_TOKENS
    script.add(
        "print(*corpus.sentence_tokens($n)[$start:$end])  # sentences count from 0",
        n=shown.here.sentence,
        start=start,
        end=start + MOST_TOKENS,
    )


VIEW = View("tokens", "Tokens", draw, listing, script, place=2)
