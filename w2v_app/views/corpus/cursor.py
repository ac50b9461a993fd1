"""The token that a view looks at: chosen by sentence and position, or by finding a word."""

from typing import Any, NamedTuple

import numpy as np
import streamlit as st

from w2v_app.session import link
from w2v_app.widgets import controls, stage
from w2v_app.wording import plain
from w2v_core import Corpus
from w2v_core.errors import counted
from w2v_core.options import Option
from w2v_core.text.corpus import Sentences
from w2v_core.text.phrases import Tokens
from w2v_core.text.vocabulary import Vocabulary

WordCounts = Corpus | Vocabulary | Tokens  # each has words and their counts


class Cursor(NamedTuple):
    """A position in a sentence, both from 0. In links they count from 1."""

    sentence: int
    center: int
    token: int  # the same position, counted from the start of the text
    word: int | None  # the word that the visitor is looking for


def choose(corpus: Corpus, text: Sentences, known: WordCounts) -> Cursor:
    """Draw the choice of a sentence, by its number or by a word in it, among the controls."""
    place = stage.controls()
    row = place.container(horizontal=True, vertical_alignment="bottom", key="abreast")
    typed = link.read("word", Option(default="", label="Word", help="")).strip()
    with place:
        word = find_word(corpus, known, typed)
    usual, position = locate(text, 0 if word is None else next_occurrence(text, word))
    last = text.n_sentences
    sentence = _from_link("sentence", min(usual + 1, last), last) - 1
    length = len(text.sentence_ids(sentence))
    center = _from_link("center", position + 1 if sentence == usual else 1, max(length, 1)) - 1
    here = Cursor(sentence, center, int(text.sentence_starts[sentence]) + center, word)

    if last > 1:
        bound = controls.bind("sentence", sentence + 1, 0, also=lambda _: {"center": None})
        row.number_input(f"Sentence, of {last:,}", 1, last, sentence + 1, **bound)
    bound = controls.bind("word", typed, "", also=lambda _: {"sentence": None, "center": None})
    row.text_input("Find a word", typed, **bound)
    if word is not None:
        with place:
            link.button("Next use", **link_to(text, next_occurrence(text, word, here.token)))
    return here


def find_word(corpus: Corpus, known: WordCounts, typed: str) -> int | None:
    """The id of a typed word. If it has none, the page says why."""
    if not typed:
        return None
    for spelling in (typed, corpus.reading.normalize(typed)):
        if spelling in known.words and known.counts[word := known.words.index(spelling)]:
            return word
    if spelling in corpus.index:
        seen = counted(int(corpus.counts[corpus.index[spelling]]), "time")
        why = f"occurs {seen}, but min count, the stop words or a phrase took it"
    else:
        why = "does not occur in this corpus"
    st.warning(f"**{plain(typed)}** {why}.", icon=":material/search_off:")
    return None


def link_to(text: Sentences, token: int) -> dict[str, Any]:
    """The values that put a link on a token of the text."""
    sentence, center = locate(text, token)
    return {"sentence": sentence + 1, "center": center + 1}


def locate(text: Sentences, token: int) -> tuple[int, int]:
    """The sentence that a token of the text is in, and its position there."""
    sentence = int(text.sentence_starts.searchsorted(token, side="right")) - 1
    return sentence, token - int(text.sentence_starts[sentence])


def next_occurrence(text: Sentences, word: int, after: int = -1) -> int:
    """The next occurrence of a word, going round to the start after the last."""
    uses = np.flatnonzero(text.ids == word)
    return int(uses[uses.searchsorted(after, side="right") % len(uses)])


def _from_link(name: str, default: int, high: int) -> int:
    return link.read(name, Option(default=default, label=name, help="", low=1, high=high))
