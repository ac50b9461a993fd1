"""The same sum put to the same training from many random starts."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import streamlit as st

from w2v_app import estimates
from w2v_app.charts.seeds import seed_grid
from w2v_app.jobs.task import Task
from w2v_app.ui import controls, frame, link, models, show, slow
from w2v_app.ui.analogies import question
from w2v_app.ui.vectors import TRAINED, InUse
from w2v_app.wording import plain
from w2v_core.analysis.asking import Riddle
from w2v_core.analysis.seeds import SeedRuns, answers_of, most_seeds, starts_at_random, train_seeds
from w2v_core.training.estimate import estimate_seconds

SEEDS, FEW_SEEDS = 100, 5
PATIENCE_SECONDS = 30  # fewer seeds are proposed where a hundred would take longer
MENU_ROWS = 3
MOMENTS = {"before": "Before training", "after": "After training"}


def draw(used: InUse) -> None:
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
    # This refuses a word that fastText would make up, since the runs are kept without n-grams.
    inputs = {used.vectors.row(word) for _, word in used.vectors.terms(asked.expression)}
    most = min(SEEDS, most_seeds(used.vectors))
    if most < 2:
        st.info(
            "This model is too large to keep several of. Lower its dimensions, or raise min count."
        )
        return
    settings = replace(model.settings, seed=0)  # so that every seed's visitor shares the job
    seconds = estimate_seconds(corpus, settings)
    usual = min(most, max(FEW_SEEDS, int(PATIENCE_SECONDS / max(seconds, 1e-3))))
    with frame.current().data:
        n = controls.number("seeds", "Seeds to try", 2, most, usual)
    task = Task(
        "Train with many seeds",
        (corpus,),
        (settings, n),
        lambda report: train_seeds(corpus, settings, n, report),
        button=f"Train {n} times",
        **estimates.retraining(corpus, settings, n, kept=2 * used.vectors.matrix.nbytes),
    )
    runs = slow.need(task, about=f"{models.about(corpus, settings)} Seeds 0 to {n - 1}.")

    answers = {when: answers_of(getattr(runs, when), asked.expression) for when in MOMENTS}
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
    candidates = len(used.vectors) - len(inputs)
    st.caption(
        "Each circle is a seed: click one to see that run's analogy. "
        f"A blind guess would hit a given word 1 time in {candidates:,}."
    )
    _draw_menu_scores(runs, asked.menu)
    if getattr(settings, "tied", False):
        link.button("Does it hold with two tables?", tied=False)


def _draw_moment(when: str, answers: Sequence[str | None], wanted: str) -> None:
    st.markdown(f"**{MOMENTS[when]}:** {answers.count(wanted)} of {len(answers)}")
    show.chart(
        seed_grid(answers, wanted),
        f"seeds-{when}",
        on_click=lambda point: link.update(view=None, when=when, seed=point["customdata"]),
    )
    others = Counter(answer or "no answer" for answer in answers if answer != wanted)
    listed = ", ".join(f"{plain(word)} ({count})" for word, count in others.most_common(4))
    if others:
        st.caption(f"Other answers: {listed}{', …' * (len(others) > 4)}")


def _draw_menu_scores(runs: SeedRuns, menu: Sequence[Riddle]) -> None:
    riddles = [riddle for riddle in menu if riddle.expected][:MENU_ROWS]
    if not riddles:
        return
    table: dict[str, list[str | int]] = {
        "analogy": [f"{riddle.sum} = {riddle.expected}" for riddle in riddles]
    }
    for when in MOMENTS:
        table[f"right {when}"] = [
            answers_of(getattr(runs, when), each.sum).count(each.expected) for each in riddles
        ]
    show.table(table, "seeds", width="content")
