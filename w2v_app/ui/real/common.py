"""What the experiments share: scoring a run, and the way to more text than the toy's."""

import streamlit as st

from w2v_app.jobs.task import Task
from w2v_app.sources.questions import load_questions
from w2v_app.ui import link, slow
from w2v_core.analysis.scorecard import is_telling
from w2v_core.analysis.scoring import AnalogyScore, score_analogies
from w2v_core.vectors import Vectors


def scored(vectors: Vectors, name: str) -> AnalogyScore:
    """The vectors' score on a named set of questions."""
    questions = load_questions(name).questions
    return slow.cached(
        Task("Score analogies", (vectors,), name, lambda _: score_analogies(vectors, questions))
    )


def accuracy(score: AnalogyScore) -> float | None:
    """None where too few of the questions could be asked for it to mean anything."""
    return score.accuracy if is_telling(score) else None


def offer_more_text() -> None:
    with st.container(horizontal=True):
        link.button("Try the village", corpus="village")
        link.button("Try the State of the Union", corpus="sotu")


def seconds(taken: float) -> str:
    return f"{taken:,.{2 if taken < 1 else 1 if taken < 100 else 0}f} s"
