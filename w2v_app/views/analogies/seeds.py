"""The same sum put to the same training from many random starts."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import pandas as pd
import streamlit as st

from w2v_app.charts.seeds import seed_grid
from w2v_app.jobs.task import Task
from w2v_app.session import frame, link
from w2v_app.views.analogies import moments, question, rules
from w2v_app.views.analogies.asking import Riddle
from w2v_app.views.analogies.reseeding import (
    SeedRuns,
    answers_of,
    most_seeds,
    starts_at_random,
    train_seeds,
)
from w2v_app.widgets import controls, models, show, slow
from w2v_app.widgets.vectors import TRAINED, in_use
from w2v_app.widgets.views import View
from w2v_app.wording import plain
from w2v_core.evaluate.scoring import WAYS, Way
from w2v_core.models import cost

SEEDS, FEW_SEEDS = 100, 5
PATIENCE_SECONDS = 30  # fewer seeds are proposed where a hundred would take longer
MENU_ROWS = 3


def draw() -> None:
    used = in_use(outdated=False)  # a click on a seed opens a run of the sidebar's settings
    st.markdown(
        "Training starts from random numbers, which the **seed** picks. One run that gets an "
        "analogy right may have been lucky, so train many times and count."
    )
    corpus, model = used.corpus, used.model
    if not used.trained_here or corpus is None or model is None:
        st.info("These vectors are ready-made: a single run, which cannot be repeated here.")
        link.button("Train on a corpus instead", vectors=TRAINED)
        return
    if not starts_at_random(model.settings):
        st.info(f"{model.settings.title} computes its vectors outright, with no random start.")
        link.button("Use skip-gram instead", model=None)
        return
    asked = question.ask(used)
    rule = rules.choose()
    way = WAYS[rule]
    # This refuses a word that fastText would make up, since the runs are kept without n-grams.
    inputs = {used.vectors.row(word) for _, word in used.vectors.terms(asked.expression)}
    most = min(SEEDS, most_seeds(used.vectors))
    if most < 2:
        st.info(
            "This model is too large to keep several of. Lower its dimensions, or raise min count."
        )
        return
    settings = replace(model.settings, seed=0)  # so that every seed's visitor shares the job
    seconds = cost.training(corpus, settings)["seconds"]
    usual = min(most, max(FEW_SEEDS, int(PATIENCE_SECONDS / max(seconds, 1e-3))))
    with frame.current().data:
        n = controls.number("seeds", "Seeds to try", 2, most, usual)
    task = Task(
        "Train with many seeds",
        (corpus,),
        (settings, n),
        lambda report: train_seeds(corpus, settings, n, report),
        button=f"Train {n} times",
        **cost.retraining(corpus, settings, n, kept=2 * used.vectors.matrix.nbytes),
    )
    runs = slow.need(task, about=f"{models.about(corpus, settings)} Seeds 0 to {n - 1}.")

    answers = _answers(runs, asked.expression, way)
    tally = Counter(filter(None, answers["after"]))
    if not tally:
        st.info("No run has an answer to this sum. Choose other words.")
        return
    wanted = asked.expected or tally.most_common(1)[0][0]
    verb = "get it right:" if asked.expected else "agree on"
    st.subheader(f"{tally[wanted]} of {n} seeds {verb} {plain(wanted)}", anchor=False)
    for column, (when, given) in zip(st.columns(2, gap="large"), answers.items(), strict=True):
        with column:
            _draw_moment(when, given, wanted)
    candidates = len(used.vectors) - (0 if way.allow_inputs else len(inputs))
    st.caption(
        f"{rules.MEANINGS[rule]} Each circle is a seed: click one to see that run's analogy. "
        f"A blind guess would hit a given word 1 time in {candidates:,}."
    )
    _draw_menu_scores(runs, asked.menu, rule)
    if getattr(settings, "tied", False):
        link.button("Does it hold with two tables?", tied=False)


def _answers(runs: SeedRuns, expression: str, way: Way) -> dict[str, list[str | None]]:
    """Each seed's answer, at each moment."""
    return {
        when: answers_of(getattr(runs, when), expression, way.method, way.allow_inputs)
        for when in ("before", "after")
    }


def _draw_moment(when: str, answers: Sequence[str | None], wanted: str) -> None:
    st.markdown(f"**{moments.LABELS[when]}:** {answers.count(wanted)} of {len(answers)}")
    show.chart(
        seed_grid(answers, wanted),
        f"seeds-{when}",
        on_click=lambda point: link.update(view=None, when=when, seed=point["customdata"]),
    )
    others = Counter(answer or "no answer" for answer in answers if answer != wanted)
    listed = ", ".join(f"{plain(word)} ({count})" for word, count in others.most_common(4))
    if others:
        st.caption(f"Other answers: {listed}{', …' * (len(others) > 4)}")


def _draw_menu_scores(runs: SeedRuns, menu: Sequence[Riddle], rule: str) -> None:
    rows = [
        {"analogy": f"{riddle.sum} = {riddle.expected}"}
        | {
            f"right {when}": answers.count(riddle.expected)
            for when, answers in _answers(runs, riddle.sum, WAYS[rule]).items()
        }
        for riddle in [each for each in menu if each.expected][:MENU_ROWS]
    ]
    if rows:
        show.table(pd.DataFrame(rows), f"seeds-{rule}", width="content")


VIEW: View[None] = View(name="seeds", title="Was it luck?", place=2, draw=draw)
