"""Diachronic change: periods of even size or at chosen breaks, or a drift along a number."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from w2v_app.code import Listed, Listing, Script
from w2v_app.jobs.task import Task
from w2v_app.views.compare import named_words, run
from w2v_app.views.compare.run import Division, Shown
from w2v_app.widgets import breaks, controls, sidebar, slow, stage, text_origins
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

CUTS = {
    "even": "Periods of even size",
    "breaks": "Periods that I choose",
    "along": "A steady drift",
}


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
    with stage.controls():
        asked = named_words.ask()
        make, flags = _ask_periods(corpus, columns)
    if flags.get("breaks") == ():
        stage.picture().info(f"Choose at least one {plain(flags['by'])} at which a period begins.")
        return None
    return run.draw(Division(make, (corpus,), [text_origins.text_in_use()], flags), asked)


def _ask_periods(corpus: Corpus, columns: list[str]) -> tuple[Callable[[], Sides], dict[str, Any]]:
    """Gives the way to make the sides, and the flags of `w2v compare` that say the same."""
    column = controls.choice("periods", "Column", columns)
    hint = "A steady drift is tested along the numbers themselves, and shown in two halves."
    usual = "breaks" if "breaks" in st.query_params else "even"
    cut = controls.choice("cut", "Look at", CUTS, usual, help=hint)
    if cut == "along":
        return partial(along, corpus, column), {"along": column}
    if cut == "even":
        hint = "Each gets about as much text."
        n = controls.number("period_count", "How many", 2, MOST_PERIODS, 4, help=hint)
        return partial(periods, corpus, column, n), {"periods": column, "period_count": n}
    cuts = breaks.ask(corpus, column, halved=True)
    return partial(periods_from, corpus, column, cuts), {"by": column, "breaks": cuts}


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


VIEW = View("periods", "Words over time", draw, listing, script, place=2, main=True)
