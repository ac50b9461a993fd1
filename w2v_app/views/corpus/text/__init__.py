"""Choosing, pasting or uploading a corpus, and a look at how the one in use was read."""

from typing import Any

import streamlit as st

from w2v_app import link_format
from w2v_app.code import Listed, Listing, Script
from w2v_app.jobs.task import Task
from w2v_app.session import link
from w2v_app.sources.corpora import BUILT_IN
from w2v_app.views.corpus import preprocessing, vocabulary
from w2v_app.views.corpus.text import as_read, documents, new_corpus
from w2v_app.widgets import sidebar, slow, stage
from w2v_app.widgets.views import View
from w2v_core import Corpus, preview
from w2v_core.text.assemble import assemble
from w2v_core.text.preview import problems

LITTLE_TEXT = 100_000  # words


def draw() -> Corpus:
    with stage.controls():
        new_corpus.draw()  # first, so that it is there even if the link's corpus is not
    with stage.picture():
        corpus = sidebar.corpus()
        seen = slow.cached(Task("Check the text", (corpus,), None, lambda _: preview(corpus)))
        as_read.draw(seen)
        is_own = sidebar.corpus_name() not in BUILT_IN
        _draw_next_steps(is_ready=is_own and not seen.warnings)
    stage.finding(as_read.finding(corpus, seen))
    preprocessing.draw_reading(expanded=False)  # or its uploader is taken for the one for text
    preprocessing.draw_stop_list()
    if is_own:
        st.caption(
            "Wrong letters, language or column? Change How it is read, in the sidebar. "
            + (
                "This much text is enough to watch the method work; neighbors that mean something "
                f"usually take {LITTLE_TEXT:,} words or more."
            )
            * (corpus.n_tokens < LITTLE_TEXT)
        )
    as_read.draw_all_notes(seen)
    documents.draw(corpus)
    as_read.draw_files(corpus)
    return corpus


def _draw_next_steps(*, is_ready: bool) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        kind: Any = "primary" if is_ready else "secondary"  # Adding and mending come first.
        if st.button("Train on this text", type=kind, icon=":material/arrow_forward:"):
            training = link.PAGES["training"].script
            values = link_format.changed(link.carried(), {"view": "epochs", "vectors": None})
            st.switch_page(training, query_params=values)
        in_sight = {"corpus": sidebar.corpus_name()} if link.is_open() else {}
        link.exactly("explore", "Look up a word", link.carried() | in_sight)
        link.to("corpus", "See its tokens", view="tokens")


def listing(corpus: Corpus) -> Listing:
    return [
        preprocessing.SPLIT_SENTENCES,
        Listed(assemble, "Turn the pieces of the text into numbered words."),
        Listed(problems, "Look for signs that the text was misread."),
    ]


def script(script: Script, corpus: Corpus) -> None:
    vocabulary.write_corpus(script, corpus)
    script.add("""
        print("words:", corpus.n_tokens, "different:", len(corpus.words))
        print("sentences:", corpus.n_sentences)
        for warning in w2v.preview(corpus).warnings:
            print(warning.message, warning.changes)
    """)


VIEW = View("text", "Your text", draw, listing, script, place=1, main=True)
