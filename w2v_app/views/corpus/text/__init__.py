"""Choosing, pasting or uploading a corpus, and a summary of the one in use."""

from typing import Any

import streamlit as st

from w2v_app import link_format
from w2v_app.code import Listed, Listing, Script
from w2v_app.session import link
from w2v_app.sources.corpora import BUILT_IN
from w2v_app.views.corpus import chips, preprocessing, vocabulary
from w2v_app.views.corpus.text import documents, new_corpus
from w2v_app.widgets import sidebar
from w2v_app.widgets.views import View
from w2v_app.wording import plain
from w2v_core import Corpus
from w2v_core.text.assemble import assemble

LITTLE_TEXT = 100_000  # words
EXCERPT_CHARACTERS = 140


def draw() -> Corpus:
    left, right = st.columns(2, gap="large")
    with left:
        new_corpus.draw()  # first, so that it is there even if the link's corpus is not
    with right:
        corpus = sidebar.corpus()
        with st.container(border=True):
            _draw_summary(corpus)
    preprocessing.draw_reading(expanded=False)  # or its uploader is taken for the one for text
    preprocessing.draw_stop_list()
    documents.draw(corpus)
    return corpus


def _draw_summary(corpus: Corpus) -> None:
    name = sidebar.corpus_name()
    st.markdown(f"In use on every page: **{plain(corpus.name)}**")
    figures = {
        "Words": corpus.n_tokens,
        "Different": len(corpus.words),
        "Sentences": corpus.n_sentences,
        "Documents": corpus.n_documents,
    }
    for pair in (list(figures)[:2], list(figures)[2:]):
        with st.container(horizontal=True, wrap=False):
            for label in pair:
                st.metric(label, f"{figures[label]:,}")
    first_two = range(corpus.n_sentences)[:2]
    first = (chips.excerpt(corpus, sentence, EXCERPT_CHARACTERS) for sentence in first_two)
    st.html(chips.quotation(" / ".join(first), "It begins"))
    if corpus.all_notes:
        st.markdown("\n".join(f"- {plain(note)}" for note in corpus.all_notes))
    if corpus.encodings:
        st.caption("Wrong letters, or the wrong column? Change How it is read, in the sidebar.")
    if name not in BUILT_IN and corpus.n_tokens < LITTLE_TEXT:
        st.caption(
            "This is enough to watch the method work. Neighbors that mean something usually take "
            f"{LITTLE_TEXT:,} words or more."
        )
    with st.container(horizontal=True, vertical_alignment="center"):
        kind: Any = "secondary" if name in BUILT_IN else "primary"  # until then, adding comes first
        if st.button("Train on this text", type=kind, icon=":material/arrow_forward:"):
            training = link.PAGES["training"].script
            values = link_format.changed(link.carried(), {"view": "epochs", "vectors": None})
            st.switch_page(training, query_params=values)
        link.to("explore", "Look up a word")
        link.to("corpus", "See its tokens", view="tokens")


def listing(corpus: Corpus) -> Listing:
    return [
        preprocessing.SPLIT_SENTENCES,
        Listed(assemble, "Turn the pieces of the text into numbered words."),
    ]


def script(script: Script, corpus: Corpus) -> None:
    vocabulary.write_corpus(script, corpus)
    script.add("""
        print("words:", corpus.n_tokens, "different:", len(corpus.words))
        print("sentences:", corpus.n_sentences)
    """)


VIEW = View("text", "Your text", draw, listing, script, place=1, main=True)
