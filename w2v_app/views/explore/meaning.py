"""Sentence search: by averaged word vectors, beside a search by keyword."""

from typing import NamedTuple

import streamlit as st

from w2v_app import link_format
from w2v_app.charts import style
from w2v_app.code import Listed, Listing, Script
from w2v_app.jobs.task import Task
from w2v_app.views.explore import provenance
from w2v_app.widgets import controls, preambles, sentences, slow, stage
from w2v_app.widgets.vectors import InUse
from w2v_app.widgets.views import View
from w2v_app.wording import plain
from w2v_core import Corpus, Model, Vectors
from w2v_core.embedding.sif import Bags
from w2v_core.errors import counted
from w2v_core.explore.sentence_search import Hit, SentenceIndex, index_sentences
from w2v_core.models import cost

IN_SIGHT, SHORT_REACH = 3, 50  # on the stage: sentences of each list; letters around the word
EXAMPLES = {"sotu": "warships"}  # until there is a word in focus


class Shown(NamedTuple):
    used: InUse
    query: str
    n: int  # sentences


def draw(used: InUse, word: str) -> Shown:
    corpus, model = provenance.require_text(used, "Searching sentences")
    usual = word if "word" in st.query_params else EXAMPLES.get(corpus.name, word)
    with stage.controls():
        typed = controls.text(
            "query",
            "Find sentences about",
            placeholder=usual,
            max_chars=link_format.MAX_TEXT,
            help="A word, several words, or a whole sentence.",
        )
        n = controls.number("hits", "Sentences", 1, 200, 10, step=5)
    priced = _indexing_cost(corpus, model)
    task = Task("Index", (corpus, model), None, lambda _: index_sentences(corpus, model), **priced)
    with stage.picture():
        index = slow.need(task, about="Searching by meaning needs a vector for every sentence.")
    found = index.search(typed or usual, n)
    stage.finding(_finding(found.by_meaning, typed or usual))
    with stage.controls():
        if found.unknown:
            st.caption(f"Left out, having no vector: {plain(', '.join(found.unknown))}")
    lists = {"By meaning": found.by_meaning, "By keyword": found.by_keyword}
    for column, (title, hits) in zip(stage.picture().columns(2), lists.items(), strict=True):
        with column:
            st.markdown(f"**{title}**")
            sentences.quote([hit.line for hit in hits[:IN_SIGHT]], SHORT_REACH)
    st.markdown(
        "A sentence's meaning is taken to be the average of its words' vectors, which ignores "
        "word order and negation, and favors short sentences. Among keywords, rare ones count most."
    )
    left, right = st.columns(2, gap="large")
    with left:
        st.subheader("By meaning, in full", anchor=False)
        _draw_hits(found.by_meaning, "by-meaning", "cosine")
    with right:
        st.subheader(f"By keyword ({found.n_keyword:,} in all)", anchor=False)
        _draw_hits(found.by_keyword, "by-keyword", "match")
    return Shown(used, typed or usual, n)


def _finding(hits: list[Hit], query: str) -> str:
    if not hits:
        return "No word of the query has a vector."
    new = sum(not hit.line.match for hit in hits)
    nearest = f"{counted(len(hits), 'sentence')} nearest to “{plain(style.shortened(query, 60))}”"
    return f"**A search by keyword would miss {new or 'none'}** of the {nearest}."


def _draw_hits(hits: list[Hit], name: str, measure: str) -> None:
    sentences.ranked([hit.line for hit in hits], name, [hit.score for hit in hits], measure)


def _indexing_cost(corpus: Corpus, model: Model) -> cost.Cost:
    """A vector for every sentence."""
    vectors, n_tokens = model.vectors, corpus.n_tokens
    joined = n_tokens * bool(model.settings.phrases)
    composed = len(vectors.left_out) * bool(vectors.compose)
    seconds = n_tokens * (50 + vectors.dim) * 1e-9 + 5e-7 * joined + 2e-4 * composed
    memory = 24 * n_tokens + 30 * joined + composed * (400 + 12 * vectors.dim)
    return cost.Cost(seconds=seconds, memory=memory + 100 * len(corpus.words))


def listing(shown: Shown) -> Listing:
    return [
        Listed(Vectors.bags, "Count each sentence's words. Common words count for less."),
        Listed(Bags.sums, "A sentence's vector is the weighted sum of its words' directions."),
        Listed(SentenceIndex.search, "Rank the sentences by cosine, and by the query's words."),
    ]


def script(script: Script, shown: Shown) -> None:
    preambles.model_in_python(script, shown.used)
    script.add(
        """
        found = w2v.search_sentences(corpus, model, $query, $n)
        for hit in found.by_meaning:
            print(hit.score, hit.line.text)
        """,
        query=shown.query,
        n=shown.n,
    )


VIEW = View("meaning", "Search by meaning", draw, listing, script, place=3)
