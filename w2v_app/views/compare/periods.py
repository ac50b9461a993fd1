"""Diachronic change: periods of even size or at chosen breaks, or a drift along a number."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from w2v_app.code import Listed, Listing, Script
from w2v_app.jobs.task import Task
from w2v_app.views.compare import run
from w2v_app.views.compare.run import Division, Shown
from w2v_app.widgets import controls, sidebar, slow, text_origins
from w2v_app.widgets.views import View
from w2v_app.wording import plain
from w2v_core import Corpus
from w2v_core.compare.sides import (
    MOST_PERIODS,
    Sides,
    along,
    ordered_columns,
    periods,
    periods_from,
)
from w2v_core.text.columns import sort_keys

CUTS = {
    "even": "Periods of even size",
    "breaks": "Periods that I choose",
    "along": "A steady drift",
}
MOST_OFFERED = 500  # breaks in the menu; any other can be typed


def draw() -> Shown | None:
    corpus = sidebar.corpus(default="sotu")
    columns = slow.cached(Task("Find dates", (corpus,), (), lambda _: ordered_columns(corpus)))
    if not columns:
        st.info(
            f"**{plain(corpus.name)}** has no column of years, dates or numbers to cut into "
            "periods. Add files with years in their names, or a table with such a column."
        )
        run.offer_other_texts()
        return None
    make: Callable[[], Sides]
    flags: dict[str, Any]
    with st.container(horizontal=True):
        column = controls.choice("periods", "Column", columns, width=200)
        hint = "A steady drift is tested along the numbers themselves, and shown in two halves."
        usual = "breaks" if "breaks" in st.query_params else "even"
        cut = controls.choice("cut", "Look at", CUTS, usual, width=220, help=hint)
        if cut == "along":
            make, flags = partial(along, corpus, column), {"along": column}
        elif cut == "even":
            hint = "Each gets about as much text."
            n = controls.number(
                "period_count", "How many", 2, MOST_PERIODS, 4, width=160, help=hint
            )
            make, flags = (
                partial(periods, corpus, column, n),
                {"periods": column, "period_count": n},
            )
        else:
            breaks = _ask_breaks(corpus, column)
            make = partial(periods_from, corpus, column, breaks)
            flags = {"by": column, "breaks": breaks}
    if cut == "breaks" and not breaks:
        st.info(f"Choose at least one {plain(column)} at which a new period begins.")
        return None
    return run.draw(Division(make, (corpus,), [text_origins.text_in_use()], flags))


def _ask_breaks(corpus: Corpus, column: str) -> tuple[str, ...]:
    def moments(_: object) -> list[str]:
        """Those at which a period can begin, in order."""
        known: set[Any] = set(sort_keys(corpus.columns[column])) - {None}
        return [str(each) for each in sorted(known)[1 :: len(known) // MOST_OFFERED + 1]]

    offered = slow.cached(Task("List the dates", (corpus,), column, moments))
    return controls.several(
        "breaks",
        "A new period begins at",
        offered,
        [offered[len(offered) // 2]],
        accept_new_options=True,
    )


def listing(shown: Shown) -> Listing:
    return [Listed(periods_from, "Cut the documents into periods."), *run.listing(shown)]


def script(script: Script, shown: Shown) -> None:
    flags = shown.division.flags
    if "periods" in flags:
        call = "compare_periods(corpus, $periods, $period_count, settings, control)"
    else:
        how = "along=$along" if "along" in flags else "by=$by, breaks=$breaks"
        call = f"compare(corpus, None, settings, control, {how})"
    run.write_script(script, shown, f"found = w2v.{call}")


VIEW = View("periods", "Words over time", draw, listing, script, place=3, main=True)
