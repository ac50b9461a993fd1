"""The questions that were answered wrongly, to browse and to open one by one."""

import streamlit as st

from w2v_app.views.analogies.asking import riddle_of
from w2v_app.views.analogies.rules import LABELS
from w2v_app.widgets import controls, shown, words
from w2v_core.evaluate.scoring import AnalogyScore, Question
from w2v_core.vectors import Vectors

EVERY = "all"


def draw(vectors: Vectors, score: AnalogyScore, rule: str) -> None:
    st.subheader(f"The failures: {LABELS[rule]}", anchor=False)
    # Links hold a relation's number, since its name may be any text from a visitor's file.
    sections = {str(at): name for at, name in enumerate(score.sections, start=1)}
    menu = {EVERY: "All relations"} | sections
    relation = controls.choice("relation", "Relation", menu, width=420)
    if relation != EVERY:
        score = score.sections[sections[relation]]
        shown.note(section=sections[relation])
    wrong = score.failures
    if not wrong:
        st.markdown(f"None, of {score.asked:,} asked.")
        return

    def open_sum(row: words.Clicked) -> dict[str, str | None]:
        riddle = riddle_of(
            vectors, Question("", row["minus"], row["plus"], row["start"], row["expected"])
        )
        return {"view": None, "sum": f"{riddle.sum} = {riddle.expected}"}

    st.caption(f"{len(wrong):,} wrong, of {score.asked:,} asked. Click a row to open its analogy.")
    rows = {
        "start": [each.question.c for each in wrong],
        "minus": [each.question.a for each in wrong],
        "plus": [each.question.b for each in wrong],
        "expected": [each.question.d for each in wrong],
        "answered": [each.predicted for each in wrong],
        "relation": [each.question.section for each in wrong],
    }
    words.table(rows, f"failures-{rule}", list(rows)[:-1], open_sum)
