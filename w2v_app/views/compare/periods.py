"""One word followed over several periods."""

import streamlit as st

from w2v_app.charts.comparison import (
    uses_over_periods,
    word_over_periods,
)
from w2v_app.jobs.task import Task
from w2v_app.recipes import for_texts
from w2v_app.report import findings
from w2v_app.report.comparing import periods_report
from w2v_app.session import link
from w2v_app.sources import downloads
from w2v_app.views.compare import shared
from w2v_app.widgets import controls, show, sidebar, slow, text_origins, words
from w2v_app.widgets.views import View
from w2v_app.wording import plain
from w2v_core.compare.change import spelling
from w2v_core.compare.sides import MOST_PERIODS, ordered_columns, periods

SUGGESTED = 8


def draw() -> None:
    corpus = sidebar.corpus(default="sotu")
    columns = slow.cached(Task("Find dates", (corpus,), (), lambda _: ordered_columns(corpus)))
    if not columns:
        st.info(
            f"**{plain(corpus.name)}** has no column of years, dates or numbers to cut into "
            "periods. Add files with years in their names, or a table with such a column."
        )
        shared.draw_examples()
        return
    with st.container(horizontal=True):
        column = controls.choice("periods", "Periods of", columns, width=220)
        n = controls.number(
            "period_count",
            "How many",
            2,
            MOST_PERIODS,
            4,
            width=160,
            help="Each gets about as much text.",
        )
    flags, text = {"periods": column, "period_count": n}, [text_origins.text_in_use()]
    sides = slow.cached(
        Task("Cut periods", (corpus,), (column, n), lambda _: periods(corpus, column, n))
    )
    found = shared.compared((corpus,), text, flags, sides)
    widest = found.widest
    word = shared.word_in_focus(widest.moves[0].word, lambda typed: spelling(found.sides, typed))
    if widest.changed:
        with st.container(horizontal=True, vertical_alignment="center", gap="small"):
            first, last = (plain(side.name) for side in widest.sides)
            st.caption(f"Changed most from {first} to {last}:", width="content")
            for number, move in enumerate(widest.changed[:SUGGESTED]):
                link.button(plain(move.word), key=f"changed-{number}", word=move.word)

    stages = found.follow(word)
    recipe = for_texts(text, flags | {"word": word}, widest.settings, widest.control)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.header(f"“{plain(word)}” over {len(stages)} periods", anchor=False)
        downloads.report(
            f"{word}-periods", lambda: periods_report(corpus.name, found, [word], recipe)
        )
    st.markdown(plain(findings.stages_verdict(stages) + findings.stages_left_out(stages, widest)))
    charts = {"uses": uses_over_periods(stages)}
    if any(stage.move for stage in stages):
        charts = {"distance": word_over_periods(stages)} | charts
    for place, (name, figure) in zip(
        st.columns(len(charts), gap="large"), charts.items(), strict=True
    ):
        with place:
            show.chart(figure, name)
            if name == "distance":
                st.caption(findings.PERIODS_CAPTION)
    verdicts = findings.stages_table(stages)
    shown = {name: cells for name, cells in verdicts.items() if name != "neighbors"}
    formats = {"score": shared.TWO_PLACES}
    show.table(verdicts, "periods", shown=shown, column_config=formats, placeholder="")
    if any(stage.neighbors for stage in stages):
        st.subheader("Its neighbors in each period", anchor=False)
        st.caption(findings.NEIGHBORS_CAPTION)
        near = findings.stages_neighbors(stages)
        words.table(near, "neighbors-by-period", list(near), height="content")
    st.subheader("Its sentences", anchor=False)
    shared.draw_sentences(found.sides, word)


VIEW: View[None] = View(name="periods", title="One word over time", place=3, draw=draw)
