"""Sentences as they were written, and as tokens."""

import streamlit as st

from w2v_app.charts import chips
from w2v_app.session import link
from w2v_app.views.corpus import finding, reading
from w2v_app.views.corpus.passage import opening
from w2v_app.widgets import sidebar, views
from w2v_app.widgets.views import View
from w2v_app.wording import counted
from w2v_core.text.corpus import Corpus

SENTENCES_SHOWN = 5
MOST_TOKENS = 80
MOST_CHARACTERS = 600
MODES = {
    "words": "Punctuation is left out and marks the ends of sentences",
    "spaces": "Each line is a sentence and is split at spaces only",
    "chars": "Each letter or digit is a token",
    "given": "Each token stays exactly as it was given",
}
WORDS_BY_LINE = "Each line is a sentence, punctuation is left out"


def draw() -> None:
    corpus = sidebar.corpus()
    reading.draw_in_sidebar()
    case = "capitals are kept" if corpus.reading.keep_case else "capitals become small letters"
    by_line = corpus.reading.lines and corpus.reading.tokens == "words"
    mode = WORDS_BY_LINE if by_line else MODES[corpus.reading.tokens]
    st.markdown(
        "Text is first cut into **tokens**, and each different token gets a number: its rank by "
        f"count. {mode}, and {case}. That gives "
        f"{counted(corpus.n_tokens, 'token')}, {len(corpus.words):,} of them different."
    )
    here = finding.place(corpus, corpus, corpus)
    for sentence in range(here.sentence, corpus.n_sentences)[:SENTENCES_SHOWN]:
        with st.container(border=True):
            _draw_sentence(corpus, sentence, here.center * (sentence == here.sentence), here.word)
    if here.sentence + SENTENCES_SHOWN < corpus.n_sentences:
        st.caption(f"{SENTENCES_SHOWN} of {corpus.n_sentences:,} sentences are shown.")
    with views.onward():
        link.button("Next: make pairs of them", view="window")


def _draw_sentence(corpus: Corpus, sentence: int, center: int, sought: int | None) -> None:
    ids = corpus.sentence_ids(sentence)
    start = center - center % MOST_TOKENS
    shown = ids[start : start + MOST_TOKENS].tolist()
    source = f"Sentence {sentence + 1:,}"
    if corpus.n_documents > 1:
        source += f" · {corpus.document_name(corpus.document_of(sentence))}"
    if len(shown) < len(ids):
        source += f" · tokens {start + 1:,} to {start + len(shown):,} of {len(ids):,}"
    row = [
        chips.Chip(corpus.words[word], "marked" if word == sought else "plain", f"{word + 1:,}")
        for word in shown
    ]
    st.html(
        chips.quotation(opening(corpus, sentence, MOST_CHARACTERS), source)
        + chips.row(row, before=start > 0, after=start + len(shown) < len(ids))
    )


VIEW: View[None] = View(name="tokens", title="Tokens", place=2, draw=draw)
