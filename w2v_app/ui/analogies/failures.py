"""The questions that were answered wrongly, to browse and to open one by one."""

import streamlit as st

from w2v_app.ui import controls, words
from w2v_core.analysis.asking import riddle_of
from w2v_core.analysis.scorecard import WAYS, Scorecard
from w2v_core.analysis.scoring import Question
from w2v_core.vectors import Vectors

EVERY = "all"


def draw(vectors: Vectors, card: Scorecard) -> None:
    st.subheader("The failures", anchor=False)
    left, right = st.columns(2)
    with left:
        way = controls.choice("way", "Answered by", {name: WAYS[name][0] for name in WAYS})
    score = card[way]
    # Links hold a relation's number, since its name may be any text from a visitor's file.
    sections = {str(at): name for at, name in enumerate(score.sections, start=1)}
    with right:
        relation = controls.choice("relation", "Relation", {EVERY: "All relations"} | sections)
    if relation != EVERY:
        score = score.sections[sections[relation]]
    wrong = score.failures
    if not wrong:
        st.markdown(f"None, of {score.asked:,} asked.")
        return

    def open_sum(row: words.Clicked) -> dict[str, str | None]:
        riddle = riddle_of(
            vectors, Question("", row["minus"], row["plus"], row["start"], row["expected"])
        )
        method = "mul" if way == "mul" else None
        typed = f"{riddle.sum} = {riddle.expected}"
        return {"view": None, "sum": typed, "method": method, "when": None}

    st.caption(f"{len(wrong):,} wrong, of {score.asked:,} asked. Click a row to open its analogy.")
    rows = {
        "start": [each.question.c for each in wrong],
        "minus": [each.question.a for each in wrong],
        "plus": [each.question.b for each in wrong],
        "expected": [each.question.d for each in wrong],
        "answered": [each.predicted for each in wrong],
        "relation": [each.question.section for each in wrong],
    }
    words.table(rows, "failures", list(rows)[:-1], open_sum)
