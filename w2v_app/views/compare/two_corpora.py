"""Two corpora, or one split by a column: which words are used differently?"""

from functools import partial
from typing import NamedTuple

import streamlit as st

from w2v_app.charts.comparison import (
    scores_beside_chance,
    scores_by_count,
)
from w2v_app.jobs.task import Task
from w2v_app.recipes import Text, for_texts
from w2v_app.report import findings
from w2v_app.report.comparing import sides_report
from w2v_app.session import frame
from w2v_app.sources import downloads
from w2v_app.views.compare import shared, splitting
from w2v_app.widgets import show, sidebar, slow, text_origins, words
from w2v_app.widgets.views import View
from w2v_app.wording import plain
from w2v_core.compare.change import Comparison, spelling
from w2v_core.compare.sides import Sides, groups, split, two_corpora, usual_split
from w2v_core.io.spreadsheet import table_to_csv
from w2v_core.models import cost
from w2v_core.text.corpus import Corpus
from w2v_core.text.vocabulary import WordFilter

ITSELF = "itself"
LISTED = 50
COLUMNS_IN_SIGHT = 4  # the word, its score and its neighbors; the CSV has the rest
ROW_PIXELS, ROWS_IN_SIGHT = 35, 7


class Chosen(NamedTuple):
    sides: Sides
    corpora: tuple[Corpus, ...]
    texts: list[Text]
    flags: dict[str, str]  # of `w2v compare`


def draw() -> None:
    corpus = sidebar.corpus(default="sotu")
    chosen = _choose_sides(corpus)
    comparison = shared.compared(chosen.corpora, chosen.texts, chosen.flags, chosen.sides).widest
    findings_area = st.container()
    st.subheader("One word on both sides", anchor=False)
    word = shared.word_in_focus(comparison.moves[0].word, lambda w: spelling(comparison.sides, w))
    _draw_word(comparison, word)

    flags, name = chosen.flags | {"word": word}, corpus.name if chosen.flags else ""
    recipe = for_texts(chosen.texts, flags, comparison.settings, comparison.control)
    with findings_area:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            st.header(findings.headline(comparison), anchor=False)
            downloads.report(
                f"{word}-comparison", lambda: sides_report(name, comparison, [word], recipe)
            )
        _draw_findings(comparison, word)


def _choose_sides(corpus: Corpus) -> Chosen:
    others = sidebar.corpus_titles()
    del others[sidebar.corpus_name()]
    usual, offered = slow.cached(
        Task("Find a split", (corpus,), (), lambda _: (usual_split(corpus), groups(corpus)))
    )
    own = [name for name in others if name.startswith("my-")]
    text = text_origins.text_in_use()
    with st.container(horizontal=True):
        menu = {ITSELF: "Itself, split in two", **others}
        other = sidebar.second_corpus(
            "Compare the corpus with", menu, own[-1] if own and not any(usual) else ITSELF
        )
        if other != ITSELF:
            second = sidebar.named_corpus(other)
            both = (corpus, second)
            priced = cost.total(*(cost.stream(each, WordFilter(), 2) for each in both))
            sides = slow.need(
                Task("Pool the two", both, (), lambda _: two_corpora(*both), **priced)
            )
            return Chosen(sides, both, [text, text_origins.second_text(other)], {})
        condition = ""
        if corpus.n_documents > 1 and corpus.columns:
            condition, against = splitting.choose(corpus, usual, offered)
    if not condition:
        st.info(
            f"Write a condition on a column of **{plain(corpus.name)}** for one side."
            if corpus.n_documents > 1 and corpus.columns
            else f"**{plain(corpus.name)}** has no documents with columns to split by. Choose a "
            "second corpus above, or add files with years in their names."
        )
        shared.draw_examples()
        raise frame.Halt
    flags = {"split": condition, "against": against}
    return Chosen(split(corpus, condition, against), (corpus,), [text], flags)


def _draw_findings(comparison: Comparison, word: str) -> None:
    st.markdown(findings.verdict(comparison))
    left, right = st.columns([3, 2], gap="large")
    with left:
        words.chart(scores_by_count(comparison, word), "changes")
    with right:
        show.chart(scores_beside_chance(comparison), "control")
        st.caption(findings.CONTROL_CAPTION)
    if changed := comparison.changed[:LISTED]:
        some = f"The top {LISTED}" if len(comparison.changed) > LISTED else "Changed words"
        st.markdown(f"**{some}**, most changed first. Click one to read about it below.")
        table = findings.moves_table(comparison, changed, near=True)
        words.table(
            table,
            "changed",
            shown=dict(list(table.items())[:COLUMNS_IN_SIGHT]),
            height=ROW_PIXELS * (min(len(changed), ROWS_IN_SIGHT) + 1) + 3,
            column_config={"score": shared.TWO_PLACES},
        )
    every = f"CSV of all {comparison.tested:,} tested words"
    show.download(every, "tested.csv", lambda: table_to_csv(findings.tested_table(comparison)))


def _draw_word(comparison: Comparison, word: str) -> None:
    st.markdown(f"**{plain(word)}**: {plain(findings.word_verdict(comparison, word))}")
    names = [side.name for side in comparison.sides]
    a, b = (side.vectors for side in comparison.sides)
    near = [side.neighbors(word) for side in comparison.sides]
    shared.draw_neighbors(names, (a, b), word, near)
    shared.draw_sentences(comparison.sides, word)
    shared.draw_map((a, b), comparison.tested, word, partial(findings.map_of, comparison), names)


VIEW: View[None] = View(name="corpora", title="Two corpora", place=2, draw=draw)
