"""A whole set of questions: accuracy with its coverage and baselines, and the failures."""

from typing import Any

import streamlit as st

from w2v_app import estimates
from w2v_app.charts.scores import MOST_RELATIONS, relation_scores
from w2v_app.jobs.task import Task
from w2v_app.session import link
from w2v_app.sources.questions import QuestionSet
from w2v_app.views.analogies import failures, moments, question, question_sets, rules
from w2v_app.widgets import controls, show, slow
from w2v_app.widgets.vectors import in_use
from w2v_app.widgets.views import View
from w2v_app.wording import plain
from w2v_core.evaluate.scoring import (
    FEWEST_IN_A_RELATION,
    TOP,
    WAYS,
    AnalogyScore,
    Scorecard,
    is_telling,
    missing_words,
    score_every_way,
)
from w2v_core.vectors import Vectors


def draw() -> None:
    used = in_use(download=False)
    left, right = st.columns(2)
    with st.container(horizontal=True, vertical_alignment="center"):
        when, rule = moments.choose(used), rules.choose()
    vectors = moments.vectors(used, when)
    with left:
        name = question_sets.choose(used)
    with right:
        top = controls.number(
            "top",
            "Commonest words in play",
            1,
            len(vectors),
            min(TOP, len(vectors)),
            step=1000,
            help="Only these can be asked about or be the answer. More words cover more "
            "questions, and offer more wrong answers. Compare scores only at the same number.",
        )
    chosen = question_sets.load(name)
    about = f"{len(chosen.questions):,} questions. {plain(chosen.origin)}"
    card = slow.need(scoring(vectors, chosen, top), about=about)
    score = card[rule]
    if not is_telling(score):
        st.caption(about)
        _say_not_covered(score)
        return

    untrained = ", before training" * (when == "before")
    st.subheader(f"{score.right:,} of {score.asked:,} right{untrained}", anchor=False)
    st.markdown(f"{about} {_coverage(score)}")
    for column, (way, each) in zip(st.columns(len(card)), card.items(), strict=True):
        with column.container(gap=None):
            st.metric(rules.LABELS[way], f"{each.accuracy:.1%}")
            st.caption(rules.MEANINGS[way])
    show.chart(relation_scores(card), "accuracy-by-relation")
    st.caption(
        "Where the nearest neighbor does about as well as the sum, the answer was simply next to "
        "the starting word, and the arithmetic deserves little credit."
        + f" Only the first {MOST_RELATIONS} relations are drawn; the table has them all."
        * (len(score.sections) > MOST_RELATIONS)
    )
    with st.expander("The figures for each relation"):
        _draw_table(card)
    failures.draw(vectors, score, rule)
    question.offer_reference()


def scoring(vectors: Vectors, chosen: QuestionSet, top: int) -> Task[Scorecard]:
    """The task of scoring some vectors on a set of questions."""
    return Task(
        "Answer the questions",
        (vectors, chosen),
        top,
        lambda report: score_every_way(vectors, chosen.questions, top, report),
        **estimates.scoring(vectors, len(WAYS) * len(chosen.questions), top),
    )


def _coverage(score: AnalogyScore) -> str:
    if score.asked == score.total:
        return "All could be asked (**coverage 100%**)."
    text = (
        f"{score.total - score.asked:,} of them use a word that is not in play, and were not "
        f"asked (**coverage {score.coverage:.1%}**)."
    )
    return text + " That is most of them, so do not compare this with a full score." * (
        score.coverage < 0.5
    )


def _say_not_covered(score: AnalogyScore) -> None:
    missing = missing_words(score)
    examples = ", ".join(plain(word) for word, _ in missing[:6])
    st.info(
        f"**These questions do not cover these vectors' words, so there is no score.** "
        f"{f'Only {score.asked:,}' if score.asked else 'None'} of the {score.total:,} could be "
        f"asked: the questions need {len(missing):,} words that are not in play, such as "
        f"{examples}. That says nothing about how good the vectors are.",
        icon=":material/search_off:",
    )
    with st.container(horizontal=True):
        if st.query_params.get("questions") != question_sets.OWN:
            link.button("Use your own questions", questions=question_sets.OWN)
        question.offer_reference()


def _draw_table(card: Scorecard) -> None:
    sections = card["add"].sections
    table: dict[str, list[Any]] = {
        "relation": list(sections),
        "asked": [score.asked for score in sections.values()],
        "total": [score.total for score in sections.values()],
        "coverage": [score.coverage for score in sections.values()],
    }
    for way, whole in card.items():
        table[WAYS[way].title] = [
            score.accuracy if is_telling(score, FEWEST_IN_A_RELATION) else None
            for score in whole.sections.values()
        ]
    percent = st.column_config.NumberColumn(format="percent", step=0.001)
    shares = dict.fromkeys(list(table)[3:], percent)
    show.table(table, "accuracy", column_config=shares, placeholder="too few asked")


VIEW: View[None] = View(name="score", title="Many questions", place=3, draw=draw)
