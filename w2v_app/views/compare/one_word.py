"""One word's uses on each side: a dot for each, its counts, its company and its sentences."""

from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from w2v_app.charts.comparison import use_map, uses_over_periods, word_over_periods
from w2v_app.charts.style import shortened
from w2v_app.report import findings
from w2v_app.session import frame, link
from w2v_app.widgets import controls, sentences, show
from w2v_app.wording import plain
from w2v_core.compare.named import Stage, WordTest
from w2v_core.explore.concordance import Line
from w2v_core.io.spreadsheet import table_to_csv

FORMATS = dict.fromkeys(("score", "effect", "low", "high", "typical", "distance"), "%.3f")
FORMATS |= dict.fromkeys(("p", "p alone", "q"), "%.2g")
FORMATS |= dict.fromkeys(("per million", "G²"), "%.1f")
QUOTED = 3  # typical sentences of each side
UNFOLDED = 4  # sides whose sentences are in sight
REACH = 3  # words on each side of the word, in the menu of dots
LONGEST_EXCERPT = 70  # letters


def draw(test: WordTest, name: str) -> DeltaGenerator:
    """`name` is unique on the page. Returns the place beside the map, above the counts."""
    has_map = len(test.uses.places) > 1
    left, right = st.columns(2, gap="large") if has_map else (st.container(), st.container())
    beside, table = left.container(), findings.stages_table(test.stages)
    with left:
        counts = {key: table[key] for key in ("side", "uses", "units", "per million", "tested")}
        show.table(table, f"{name}-by-side", shown=counts, formats=FORMATS)
        _draw_leaning([stage for stage in test.stages if stage.leaning])
    if has_map:
        with right:
            _draw_map(test, name)
    if frame.current().view == "periods":
        _draw_periods(test.stages, name)
    if stages := [stage for stage in test.stages if stage.sentences]:
        with st.expander("The most typical sentences", expanded=len(stages) <= UNFOLDED):
            _draw_sentences(stages)
            every = findings.typical_sentences(stages)
            file = f"{name}-typical-sentences.csv"
            show.download("CSV of these and more", file, lambda: table_to_csv(every))
    return beside


def _draw_map(test: WordTest, name: str) -> None:
    """A click on a dot and the menu under the map, which a keyboard reaches, do the same."""
    points, sides, lines, _ = test.map
    key, names = f"{name}_use", [test.stages[side].period for side in sides]

    def clicked(point: dict[str, Any]) -> None:
        if isinstance(number := point.get("customdata"), int):
            link.update(**{key: number + 1})

    picture = st.container()
    labels = {
        str(number): f"{number}. {_excerpt(line)} ({side})"
        for number, (side, line) in enumerate(zip(names, lines, strict=True), 1)
    }
    chosen = int(controls.choice(key, "Click a dot, or choose its sentence", labels)) - 1
    with picture:
        show.chart(use_map(test, chosen), f"{name}-uses", clicked)
        st.caption(findings.use_map_caption(test))

    def save() -> bytes:
        x, y = points.T.tolist()
        documents, texts = [line.document for line in lines], [line.text for line in lines]
        return table_to_csv(
            {"side": names, "document": documents, "sentence": texts, "x": x, "y": y}
        )

    with st.container(gap=None):
        sentences.quote([lines[chosen]])
        show.download(f"CSV of all {len(lines):,} dots", f"{name}-uses.csv", save)


def _excerpt(line: Line) -> str:
    around = [*line.before.split()[-REACH:], line.match, *line.after.split()[:REACH]]
    return shortened(" ".join(around), LONGEST_EXCERPT)


def _draw_periods(stages: list[Stage], name: str) -> None:
    has_path = any(stage.distance for stage in stages)
    columns = st.columns(1 + has_path, gap="large")
    if has_path:
        with columns[0]:
            show.chart(word_over_periods(stages), f"{name}-distance")
            st.caption(findings.PERIODS_CAPTION)
    with columns[-1]:
        show.chart(uses_over_periods(stages), f"{name}-frequency")


def _draw_leaning(stages: list[Stage]) -> None:
    if stages:
        with st.container(height="content" if len(stages) <= UNFOLDED else 300):
            for stage in stages:
                st.markdown(
                    f"**{plain(stage.period)}** leans to: {plain(', '.join(stage.leaning))}"
                )
        st.caption(findings.LEANING_CAPTION)


def _draw_sentences(stages: list[Stage]) -> None:
    for number, stage in enumerate(stages):
        if number % 2 == 0:
            columns = st.columns(2, gap="large")
        with columns[number % 2]:
            st.markdown(f"**{plain(stage.period)}**")
            sentences.quote(stage.sentences[:QUOTED])
