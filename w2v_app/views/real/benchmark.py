"""How this page compares runs: by analogy accuracy and training time, given enough text."""

import streamlit as st

from w2v_app.code import Listed
from w2v_app.jobs.task import Task
from w2v_app.session import link
from w2v_app.sources.questions import load_questions
from w2v_app.widgets import slow
from w2v_core import Vectors, score_analogies
from w2v_core.evaluate.scoring import TOP, AnalogyScore
from w2v_core.models import cost

ROOM = 1.15  # times the longest bar, for a label of both accuracy and time
SCORE = Listed(score_analogies, "Ask each question whose words are known, and mark the answer.")


def scores(name: str, *sets: Vectors, button: str = "") -> list[AnalogyScore] | None:
    """Each set's score on the named questions. If that is slow, None until a button is pressed."""
    questions = load_questions(name).questions

    def run(_: object) -> list[AnalogyScore]:
        return [score_analogies(vectors, questions) for vectors in sets]

    priced = cost.total(*(cost.scoring(each, len(questions), TOP) for each in sets))
    return slow.offer(Task("Score the analogies", sets, name, run, button=button, **priced))


def seconds(taken: float) -> str:
    return f"{taken:,.{2 if taken < 1 else 1 if taken < 100 else 0}f} s"


def offer_more_text() -> None:
    with st.container(horizontal=True):
        link.button("Try the village", corpus="village")
        link.button("Try the State of the Union", corpus="sotu")
