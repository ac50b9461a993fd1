"""Diachronic change: one word's vector over several periods, against random splits."""

import streamlit as st

from w2v_app.charts.comparison import uses_over_periods, word_over_periods
from w2v_app.code import Listed, Listing, Script
from w2v_app.jobs.task import Task
from w2v_app.report import findings
from w2v_app.report.contents import periods_report
from w2v_app.session import link
from w2v_app.views.compare import controlled_run, one_word
from w2v_app.views.compare.controlled_run import Division, Shown
from w2v_app.widgets import controls, downloads, show, sidebar, slow, text_origins, words
from w2v_app.widgets.views import View
from w2v_app.wording import plain
from w2v_core.compare.change import Periods, Stage, spelling
from w2v_core.compare.sides import MOST_PERIODS, ordered_columns, periods

SUGGESTED = 8  # changed words


def draw() -> Shown | None:
    corpus = sidebar.corpus(default="sotu")
    columns = slow.cached(Task("Find dates", (corpus,), (), lambda _: ordered_columns(corpus)))
    if not columns:
        st.info(
            f"**{plain(corpus.name)}** has no column of years, dates or numbers to cut into "
            "periods. Add files with years in their names, or a table with such a column."
        )
        controlled_run.offer_other_texts()
        return None
    with st.container(horizontal=True):
        column = controls.choice("periods", "Periods of", columns, width=220)
        hint = "Each gets about as much text."
        n = controls.number("period_count", "How many", 2, MOST_PERIODS, 4, width=160, help=hint)
    sides = slow.cached(
        Task("Cut periods", (corpus,), (column, n), lambda _: periods(corpus, column, n))
    )
    flags = {"periods": column, "period_count": n}
    division = Division(sides, (corpus,), [text_origins.text_in_use()], flags)
    found = controlled_run.run(division)
    widest = found.widest
    word = one_word.ask(widest.moves[0].word, lambda typed: spelling(found.sides, typed))
    if widest.changed:
        with st.container(horizontal=True, vertical_alignment="center", gap="small"):
            first, last = (plain(side.name) for side in widest.sides)
            st.caption(f"Changed most from {first} to {last}:", width="content")
            for number, move in enumerate(widest.changed[:SUGGESTED]):
                link.button(plain(move.word), key=f"changed-{number}", word=move.word)

    shown, stages = Shown(division, widest, word), found.follow(word)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.header(f"“{plain(word)}” over {len(stages)} periods", anchor=False)
        downloads.report(
            f"{word}-periods", lambda: periods_report(corpus.name, found, [word], shown.recipe)
        )
    st.markdown(plain(findings.periods_verdict(stages, widest)))
    _draw_stages(stages)
    st.subheader("Its sentences", anchor=False)
    one_word.draw_sentences(found.sides, word)
    return shown


def _draw_stages(stages: list[Stage]) -> None:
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
    formats = {"score": one_word.TWO_PLACES}
    show.table(verdicts, "periods", shown=shown, column_config=formats, placeholder="")
    if any(stage.neighbors for stage in stages):
        st.subheader("Its neighbors in each period", anchor=False)
        st.caption(findings.NEIGHBORS_CAPTION)
        near = findings.stages_neighbors(stages)
        words.table(near, "neighbors-by-period", list(near), height="content")


def listing(shown: Shown) -> Listing:
    return [
        Listed(periods, "Cut the documents into periods of about as much text."),
        *controlled_run.listing(shown),
        Listed(Periods.follow, "Follow one word from period to period."),
    ]


def script(script: Script, shown: Shown) -> None:
    controlled_run.begin_script(script, shown)
    script.add(
        """
        found = w2v.compare_periods(corpus, $periods, $period_count, settings, control)
        for stage in found.follow($word):
            print(stage.period, stage.uses, stage.move and round(stage.move.score, 2))
        """,
        word=shown.word,
        **shown.division.flags,
    )


VIEW = View("periods", "One word over time", draw, listing, script, place=3)
