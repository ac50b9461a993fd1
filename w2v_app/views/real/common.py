"""What the experiments share: scoring a run, and the way to more text than the toy's."""

import streamlit as st

from w2v_app import estimates
from w2v_app.jobs.task import Task
from w2v_app.session import link
from w2v_app.sources.questions import load_questions
from w2v_app.widgets import slow
from w2v_core.evaluate.scoring import TOP, AnalogyScore, is_telling, score_analogies
from w2v_core.models import cost
from w2v_core.vectors import Vectors


def scored(name: str, *sets: Vectors, button: str = "") -> list[AnalogyScore] | None:
    """Each set's score on the named questions. If that is slow, None until a button is pressed."""
    questions = load_questions(name).questions

    def run(_: object) -> list[AnalogyScore]:
        return [score_analogies(vectors, questions) for vectors in sets]

    priced = cost.total(*(estimates.scoring(each, len(questions), TOP) for each in sets))
    return slow.offer(Task("Score the analogies", sets, name, run, button=button, **priced))


def accuracy(score: AnalogyScore) -> float | None:
    """None where too few of the questions could be asked for it to mean anything."""
    return score.accuracy if is_telling(score) else None


def offer_more_text() -> None:
    with st.container(horizontal=True):
        link.button("Try the village", corpus="village")
        link.button("Try the State of the Union", corpus="sotu")


def seconds(taken: float) -> str:
    return f"{taken:,.{2 if taken < 1 else 1 if taken < 100 else 0}f} s"
