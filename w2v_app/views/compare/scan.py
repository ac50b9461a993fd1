"""The scan of all common words, and the reading of one that is picked from it."""

from collections.abc import Callable
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from w2v_app.charts.comparison import effects_by_count
from w2v_app.jobs.task import Task
from w2v_app.report import findings
from w2v_app.views.compare import named_words, one_word
from w2v_app.views.compare.named_words import PICKED, Asked
from w2v_app.widgets import controls, show, slow, stage, words
from w2v_app.wording import plain
from w2v_core.compare.change import Comparison
from w2v_core.io.spreadsheet import table_to_csv

DESCRIBED = 50  # words at the top of the list, which get the words that their sides lean to
SECONDS_PER_TOKEN = 2e-7  # to find those
ROW_PIXELS, ROWS_IN_SIGHT = 35, 7

Picking = Callable[[words.Clicked], dict[str, Any]]


def draw(found: Comparison, asked: Asked) -> None:
    def picking(clicked: words.Clicked) -> dict[str, Any]:
        word = clicked.get("word") or clicked["customdata"]
        return {PICKED: word, "picked_use": None, "show": None, **asked.kept}

    first = found.changed[0].word if found.changed and not asked.named else ""
    picked = asked.picked or first
    opening, stop, rest = found.verdict.partition(". ")
    stage.finding(f"**{plain(opening)}{stop.strip()}** {plain(rest)}")
    if found.words:
        with stage.picture():
            figure = effects_by_count(found, picked or asked.focus, one_word.HEIGHT)
            words.chart(figure, "scan", picking)
        st.caption(f"{findings.SCAN_CAPTION} Choose a dot, or a word below, to read about it.")
    if found.words or found.keywords:
        _draw_lists(found, picking)
    if picked:
        _draw_picked(found, picked, picked in asked.named)


def _leaning_columns(found: Comparison) -> findings.Columns:
    """For the first words that differ, the words that each side leans to."""
    seconds = found.sample.corpus.n_tokens * SECONDS_PER_TOKEN
    describe = partial(findings.changed_table, found, DESCRIBED)
    task = Task("Find what they lean to", (found,), (), lambda _: describe(), seconds)
    top = slow.offer(task) or {}
    return {name: cells for name, cells in top.items() if name.startswith("near, ")}


def _draw_lists(found: Comparison, picking: Picking) -> None:
    changed, every = len(found.changed), found.to_columns()
    rows = pd.DataFrame(every).drop(columns="differs")
    lists = {
        "differ": ("Differ", rows[:changed]),
        "unchanged": ("Not shown to differ", rows[changed:].reset_index(drop=True)),
        "keywords": ("Arrive or vanish", pd.DataFrame(findings.keywords_table(found))),
    }
    labels = {name: f"{label} ({len(table):,})" for name, (label, table) in lists.items()}
    usual = next(name for name, (_, table) in lists.items() if len(table))
    name = controls.tabs("list", "List", labels, usual)
    shown = table = lists[name][1]
    if table.empty:
        st.caption("There is no such word.")
        return
    if name == "keywords":
        st.caption(findings.KEYWORDS_CAPTION)
    elif name == "unchanged":
        st.caption("These may still differ, by less than this much text can show.")
    elif near := _leaning_columns(found):
        table = table.join(pd.DataFrame(near)).fillna("")
        shown = table[["word", "score", "effect", "q", *near]]
        if changed > DESCRIBED:
            st.caption(f"The first {DESCRIBED} come with the words that the sides lean to.")
    height = ROW_PIXELS * (min(len(table), ROWS_IN_SIGHT) + 1) + 3
    look: dict[str, Any] = {"formats": one_word.FORMATS, "height": height, "csv": False}
    with st.container(gap=None):
        words.table(table, name, also=picking, shown=shown, **look)
        with st.container(horizontal=True):
            show.download("CSV", f"{name}.csv", lambda: table_to_csv(table))
            if found.words:
                label = f"CSV of all {found.tested:,} scanned words"
                show.download(label, "scanned.csv", lambda: table_to_csv(every))


def _draw_picked(found: Comparison, word: str, is_named: bool) -> None:
    """Its uses are shown as a named word's are, but the only test is the scan's."""
    st.subheader(f"“{plain(word)}”, from the scan", anchor=False)
    tested = slow.offer(named_words.testing(found, [word], "Show its uses"))
    for reason, _ in tested.refused.values() if tested else ():
        st.warning(plain(reason), icon=":material/search_off:")
    if not (tested and tested.tests):
        return
    st.markdown(_verdict(found, word))
    if is_named:
        st.caption("You also named it. Its own test and its sentences are under its tab, above.")
        return
    st.caption(
        "This word was not chosen beforehand, so it gets no p of its own. A q allows for all the "
        "words that were scanned: it is the false-discovery rate at which the word makes the list."
    )
    one_word.picture(tested.tests[0], "picked")
    one_word.details(tested.tests[0], "picked")


def _verdict(found: Comparison, word: str) -> str:
    said = ["**The scan has no test of its use:** too few sides or units have enough of it."]
    if each := found.by_word.get(word):
        outcome = "It is used differently" if each.changed else "It is not shown to differ"
        said = [
            f"**{outcome} (q = {each.q:.2g}).** Effect {each.effect:.3f} (95% interval "
            f"{each.low:.3f} to {each.high:.3f})."
        ]
    for key in found.keywords:
        if key.word == word:
            side = plain(found.sides[key.side].name)
            said.append(f"It is far commoner in {side} (q = {key.q:.2g}).")
    return " ".join(said)
