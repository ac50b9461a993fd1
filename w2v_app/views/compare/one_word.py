"""One word's uses on each side: a dot for each, its counts, its company and its sentences."""

from typing import Any

import streamlit as st

from w2v_app.charts.comparison import use_map, uses_over_periods, word_over_periods
from w2v_app.charts.style import shortened
from w2v_app.report import findings
from w2v_app.session import frame, link
from w2v_app.widgets import controls, sentences, show, stage
from w2v_app.wording import plain
from w2v_core.compare.named import Stage, WordTest, stages_table
from w2v_core.explore.concordance import Line
from w2v_core.io.spreadsheet import table_to_csv

FORMATS = dict.fromkeys(("score", "effect", "low", "high", "typical", "distance"), "%.3f")
FORMATS |= dict.fromkeys(("p", "p alone", "q"), "%.2g")
FORMATS |= dict.fromkeys(("per million", "G²"), "%.1f")
QUOTED = 3  # typical sentences of each side
UNFOLDED = 4  # sides whose sentences are in sight
REACH = 3  # words on each side of the word, in the menu of dots
LONGEST_EXCERPT = 70  # letters
REACH_IN_SIGHT = 70  # letters on each side of the word, in the sentence under the map
HEIGHT, UNDER_MAP = stage.HEIGHT - 44, 130  # pixels: below the tabs; the menu and the sentence


def picture(test: WordTest, name: str) -> None:
    """Its path through three periods or more, and else its map. `name` is unique on the page."""
    if _has_path(test):
        show.chart(word_over_periods(test.stages, HEIGHT), f"{name}-distance")
    elif _has_map(test):
        _draw_map(test, name)


def details(test: WordTest, name: str) -> None:
    """All that goes with the `picture`."""
    if _has_path(test):
        st.caption(f"In the picture: {findings.PERIODS_CAPTION}")
        if _has_map(test):
            _draw_map(test, name)
    if _has_map(test):
        with st.container(gap=None):
            st.caption(findings.use_map_caption(test))
            label = f"CSV of all {len(test.map.lines):,} dots"
            show.download(label, f"{name}-uses.csv", lambda: _dots_as_csv(test))
    table = stages_table(test.stages)
    left, right = st.columns(2, gap="large")
    with left:
        counts = {key: table[key] for key in ("side", "uses", "units", "per million", "tested")}
        show.table(table, f"{name}-by-side", shown=counts, formats=FORMATS)
    with right:
        _draw_leaning([each for each in test.stages if each.leaning])
    if frame.current().view == "periods":
        show.chart(uses_over_periods(test.stages), f"{name}-frequency")
    if stages := [each for each in test.stages if each.sentences]:
        with st.expander("The most typical sentences", expanded=len(stages) <= UNFOLDED):
            _draw_sentences(stages)
            every = findings.typical_sentences(stages)
            file = f"{name}-typical-sentences.csv"
            show.download("CSV of these and more", file, lambda: table_to_csv(every))


def _has_path(test: WordTest) -> bool:
    return frame.current().view == "periods" and sum(each.tested for each in test.stages) > 2


def _has_map(test: WordTest) -> bool:
    return len(test.uses.places) > 1


def _draw_map(test: WordTest, name: str) -> None:
    """A click on a dot and the menu under the map, which a keyboard reaches, do the same."""
    _, sides, lines, _ = test.map
    key = f"{name}_use"

    def clicked(point: dict[str, Any]) -> None:
        if isinstance(number := point.get("customdata"), int):
            link.update(**{key: number + 1})

    labels = {
        str(number): f"{number}. {_excerpt(line)} ({test.stages[side].period})"
        for number, (side, line) in enumerate(zip(sides, lines, strict=True), 1)
    }
    with st.container(gap="xsmall"):
        dots = st.container()
        label = "Click a dot, or choose its sentence"
        chosen = int(controls.choice(key, label, labels, label_visibility="collapsed")) - 1
        sentences.quote([lines[chosen]], REACH_IN_SIGHT)
    with dots:
        show.chart(use_map(test, chosen, HEIGHT - UNDER_MAP), f"{name}-uses", clicked)


def _dots_as_csv(test: WordTest) -> bytes:
    points, sides, lines, _ = test.map
    return table_to_csv(
        {
            "side": [test.stages[side].period for side in sides],
            "document": [line.document for line in lines],
            "sentence": [line.text for line in lines],
        }
        | dict(zip("xy", points.T.tolist(), strict=True))
    )


def _excerpt(line: Line) -> str:
    around = [*line.before.split()[-REACH:], line.match, *line.after.split()[:REACH]]
    return shortened(" ".join(around), LONGEST_EXCERPT)


def _draw_leaning(stages: list[Stage]) -> None:
    if stages:
        with st.container(height="content" if len(stages) <= UNFOLDED else 300):
            for side in stages:
                st.markdown(f"**{plain(side.period)}** leans to: {plain(', '.join(side.leaning))}")
        st.caption(findings.LEANING_CAPTION)


def _draw_sentences(stages: list[Stage]) -> None:
    for number, side in enumerate(stages):
        if number % 2 == 0:
            columns = st.columns(2, gap="large")
        with columns[number % 2]:
            st.markdown(f"**{plain(side.period)}**")
            sentences.quote(side.sentences[:QUOTED])
