"""What several views need: the filtered text, a word in it, and a place in it."""

from typing import Any, NamedTuple

import pandas as pd
import streamlit as st

from w2v_app.jobs.task import Task
from w2v_app.ui import controls, link, slow, words
from w2v_app.wording import plain
from w2v_core.options import Option
from w2v_core.text.corpus import Corpus
from w2v_core.text.passage import Sentences, locate, next_use, sentence_of
from w2v_core.text.phrases import Tokens
from w2v_core.text.vocabulary import Stream, Vocabulary, WordFilter, make_stream

MOST_ROWS = 2000
TOKENS_A_SECOND = 40e6  # for one simple pass over a text
PHRASE_COST = 6  # a pass that joins phrases, in simple passes

GROUPED = st.column_config.NumberColumn(format="localized")
PERCENT = st.column_config.NumberColumn(format="percent")

Known = Corpus | Vocabulary | Tokens  # each has words and their counts


class Place(NamedTuple):
    """A position in a sentence, both from 0. In links they count from 1."""

    sentence: int
    center: int
    token: int  # the same place, counted from the start of the text
    word: int | None  # the word that the visitor is looking for


def draw_table(table: pd.DataFrame, name: str, **widget: Any) -> None:
    """The first rows of a table of words that may be long. Its CSV has them all."""
    words.table(table, name, shown=table[:MOST_ROWS], **widget)
    if len(table) > MOST_ROWS:
        st.caption(f"The first {MOST_ROWS:,} rows are listed. The CSV has all {len(table):,}.")


def word_filter(settings: WordFilter) -> WordFilter:
    """Just the settings that decide the vocabulary, so that the others do not repeat the work."""
    return WordFilter(**{name: getattr(settings, name) for name in WordFilter.options()})


def seconds(corpus: Corpus, passes: int, phrase_passes: int) -> float:
    return corpus.n_tokens * (passes + PHRASE_COST * phrase_passes) / TOKENS_A_SECOND


def stream(corpus: Corpus, settings: WordFilter) -> Stream:
    chosen = word_filter(settings)
    takes = seconds(corpus, 1, chosen.phrases)
    return slow.need(
        Task("Make the vocabulary", (corpus,), chosen, lambda _: make_stream(corpus, chosen), takes)
    )


def find(corpus: Corpus, known: Known, typed: str) -> int | None:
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


def place(corpus: Corpus, text: Sentences, known: Known) -> Place:
    """Draw the choice of a sentence, by its number or by a word in it."""
    row = st.container(horizontal=True, vertical_alignment="bottom")
    typed = link.read("word", Option(default="", label="Word", help="")).strip()
    word = find(corpus, known, typed)
    usual, position = locate(text, 0 if word is None else next_use(text, word))
    last = len(text.sentence_starts) - 1
    sentence = _number("sentence", min(usual + 1, last), last) - 1
    length = len(sentence_of(text, sentence))
    center = _number("center", position + 1 if sentence == usual else 1, max(length, 1)) - 1
    here = Place(sentence, center, int(text.sentence_starts[sentence]) + center, word)

    if last > 1:
        bound = _resetting("sentence", sentence + 1, 0, "center")
        row.number_input(f"Sentence, of {last:,}", 1, last, sentence + 1, width=170, **bound)
    bound = _resetting("word", typed, "", "sentence", "center")
    row.text_input("Find a word", typed, width=170, **bound)
    if word is not None:
        with row:
            link.button("Next use", **link_to(text, next_use(text, word, here.token)))
    return here


def link_to(text: Sentences, token: int) -> dict[str, Any]:
    """The values that put a link on a token of the text."""
    sentence, center = locate(text, token)
    return {"sentence": sentence + 1, "center": center + 1}


def center_slider(center: int, length: int) -> None:
    """Draw the slider for the center that `place` has read."""
    if length > 1:
        st.slider("Center word", 1, length, center + 1, **controls.bind("center", center + 1, 0))


def counted(number: float, noun: str) -> str:
    """A number with its noun: "1 pair", "1,200 pairs"."""
    return f"{number:,.0f} {noun}{'' if round(number) == 1 else 's'}"


def _number(name: str, default: int, high: int) -> int:
    return link.read(name, Option(default=default, label=name, help="", low=1, high=high))


def _resetting(name: str, shown: Any, default: Any, *others: str) -> dict[str, Any]:
    """Bind a widget to the link, so that changing it also forgets some other values."""
    bound = controls.bind(name, shown, default)

    def write() -> None:
        bound["on_change"]()
        link.update(**dict.fromkeys(others))

    return bound | {"on_change": write}
