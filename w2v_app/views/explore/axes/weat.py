"""WEAT: does one list of words go with a third, and another with a fourth?"""

from typing import NamedTuple

import streamlit as st

from w2v_app.charts import associations as charts
from w2v_app.code import Code, Listed, Listing, Script
from w2v_app.report import associations as tables
from w2v_app.views.explore.axes import inputs
from w2v_app.widgets import controls, show, stage, words
from w2v_app.widgets.vectors import InUse
from w2v_app.widgets.views import View
from w2v_app.wording import plain
from w2v_core import Vectors, associate
from w2v_core.associations.cost import weat_cost
from w2v_core.associations.weat import (
    Association,
    associations,
    effect_size,
    four_lists,
    partition_test,
)
from w2v_core.display import fields_of

LABELS = {
    "x": "Does list x…",
    "y": "…more than y…",
    "a": "…go with a…",
    "b": "…and not with b?",
}
EXAMPLES = (  # the first is shown that the vectors have most of
    (
        "army navy troops soldiers fleet",
        "trade commerce industry agriculture markets",
        "war enemy attack conflict",
        "peace friendship prosperity harmony",
    ),
    ("king prince bull stallion", "queen princess cow mare", "he man boy", "she woman girl"),
    ("king man", "queen woman", "he", "she"),
)
BOX_HEIGHT = 120
MOST_DRAWN = 100  # words of x and y


class Shown(NamedTuple):
    used: InUse
    lists: dict[str, list[str]]
    asked: inputs.Asked


def draw(used: InUse, word: str) -> Shown | None:
    example, lists = _example(used.vectors), {}
    with stage.controls():
        for pair in ("xy", "ab"):
            with st.container(horizontal=True, wrap=False, gap="xsmall"):
                for name in pair:
                    box = f"list_{name}", LABELS[name], example[name]
                    lists[name] = inputs.list_box(*box, height=BOX_HEIGHT)
        with st.popover("Open a list", icon=":material/upload:"):
            name = controls.choice("into", "Into", list(LABELS), style="radio", horizontal=True)
            inputs.open_list(f"list_{name}")
    asked = inputs.ask(used)
    if not all(lists.values()):
        stage.picture().info("Type some words in each of the four boxes, with commas between them.")
        return None

    def needed(vectors: Vectors) -> list[str]:
        return [word for each in four_lists(vectors, *lists.values()) for word in each.words]

    evidence, asked = inputs.evidence(used, asked, needed, _flags(lists))
    x, y, *_ = four_lists(evidence.vectors, *lists.values())
    found = inputs.measured(
        "Test the lists",
        used,
        (asked, *map(tuple, lists.values())),
        lambda: associate(evidence, *lists.values()),
        weat_cost(evidence, x.words, y.words),
    )
    inputs.show_notes(found.notes)
    if found.by_group:
        stage.finding(plain(found.by_group.verdict))
        title = "← x goes with b  ·  d  ·  x goes with a →"
        figure = charts.by_groups({"d": found.by_group}, title)
        inputs.draw_picture(figure, "weat-by-group", len(found.by_group.groups))
        st.caption(
            "A dot is d going by one group's uses of the words x and y, and its line a 95% "
            "interval. The words a and b have the same vectors for all groups."
        )
        formats = dict.fromkeys(("value", "low", "high", "p"), "%.3f")
        table = found.by_group.to_columns()
        show.table(table, "weat-by-group", formats=formats)
    _draw_whole(found)
    inputs.show_methods(found, used, asked, _flags(lists))
    return Shown(used, lists, asked)


def _example(vectors: Vectors) -> dict[str, list[str]]:
    for example in EXAMPLES:
        whole = [each.split() for each in example]
        lists = [[word for word in each if word in vectors] for each in whole]
        if all(2 * len(some) > len(each) for some, each in zip(lists, whole, strict=True)):
            return dict(zip(LABELS, lists, strict=True))
    return {name: [] for name in LABELS}


def _draw_whole(found: Association) -> None:
    rows = sum(each.list in "xy" for each in found.words)
    if found.by_group:
        st.markdown(f"**All the text together:** {plain(found.verdict)}")
    else:
        stage.finding(plain(found.verdict))
    if rows > MOST_DRAWN:
        st.caption(f"More than {MOST_DRAWN} words are too many to draw. The table has them all.")
    elif found.by_group:
        words.chart(charts.two_lists(found), "weat")
    else:
        inputs.draw_picture(charts.two_lists(found), "weat", rows)
    drawn = found.evidence.resampled
    st.caption(
        "A bar is how much nearer a word is to a than to b. *d* is the gap between the two lists, "
        "in standard deviations. *p* is how often dealing these words into two lists at random "
        "gives as large a gap. "
        + (f"The interval is from redrawing the {plain(drawn)}. " if drawn else "")
        + "This is WEAT. It shows how the text uses words, not what they ought to mean."
    )
    test, table = fields_of(tables.TEST, [found]), found.to_columns()
    shown = {name: test[name] for name in ("effect", "low", "high", "p") if test[name] != [None]}
    left, right = st.columns(2, gap="large")
    with left:
        words.table(
            table, "weat-words", shown=tables.filled(table), formats={"association": "%.3f"}
        )
    with right:
        show.table(test, "weat-test", shown=shown, formats=dict.fromkeys(shown, "%.3f"))


def _flags(lists: dict[str, list[str]]) -> dict[str, str]:
    return {name: ",".join(each) for name, each in lists.items()}


def listing(shown: Shown) -> Listing:
    return [
        Listed(associations, "How much nearer each word is to a than to b."),
        Listed(effect_size, "The gap between x and y, in standard deviations."),
        Listed(partition_test, "Deal the words into two lists every other way, for p."),
        *inputs.listing(shown.asked),
    ]


def script(script: Script, shown: Shown) -> None:
    source, how = inputs.begin_script(script, shown.used, shown.asked, _flags(shown.lists))
    for name, each in shown.lists.items():
        script.listed(name, each)
    script.assign("found", associate, source, *map(Code, shown.lists), **how)
    script.add("print(found.verdict)")
    if shown.asked.by:
        script.add("print(found.by_group.verdict)")


PART = View("test", "Test two lists", draw, listing, script)
