"""Variance over random seeds: one analogy, put to the same training from many initializations."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from w2v_app.charts import style
from w2v_app.code import Listed, Listing, Script
from w2v_app.jobs.task import Task
from w2v_app.session import link
from w2v_app.sources import recordings
from w2v_app.views.analogies import switches
from w2v_app.views.analogies.queries import AnalogyQuery, choose_sum
from w2v_app.widgets import controls, models, preambles, recorded, show, slow, stage
from w2v_app.widgets.vectors import TRAINED, in_use
from w2v_app.widgets.views import View
from w2v_app.wording import plain
from w2v_core import Corpus, InputError, Model, Vectors
from w2v_core.evaluate.analogy import score_words
from w2v_core.evaluate.scoring import WAYS, Way
from w2v_core.models import cost
from w2v_core.models.replay import initial_vectors
from w2v_core.models.train import train_whole
from w2v_core.settings import Settings

SEEDS, FEW_SEEDS = 100, 5
PATIENCE_SECONDS = 30  # fewer seeds are proposed where a hundred would take longer
MENU_ROWS = 3  # of the menu's queries, counted in the table
MOST_KEPT = 25_000_000  # numbers, of all runs together: 100 MB
ACROSS = 10  # seeds in a row of the chart
CELL = 36  # pixels


class Shown(NamedTuple):
    corpus: Corpus
    settings: Settings
    seeds: int
    expression: str
    rule: str


def draw() -> Shown | None:
    # A click on a seed opens a run of the sidebar's settings.
    used = in_use(start=False, outdated=False)
    corpus, model = used.corpus, used.model
    stage.finding(
        "Training starts from random numbers, which the **seed** picks. One run may have been "
        "lucky, so train many times and count."
    )
    if not used.trained_here or corpus is None or model is None:
        with stage.picture():
            st.info("These vectors are ready-made: a single run, which cannot be repeated here.")
            link.button("Train on a corpus instead", vectors=TRAINED)
        return None
    if not switches.has_random_start(model):
        with stage.picture():
            st.info(f"{model.settings.title} computes its vectors outright, with no random start.")
            link.button("Use skip-gram instead", model=None)
        return None
    with stage.controls():
        chosen, rule = choose_sum(used), switches.choose_rule()
    # This refuses a word that fastText would make up, since the runs are kept without n-grams.
    inputs = {used.vectors.row(word) for _, word in used.vectors.terms(chosen.expression)}
    most = min(SEEDS, MOST_KEPT // (2 * used.vectors.matrix.size))
    if most < 2:
        stage.picture().info(
            "This model is too large to keep several of. Lower its dimensions, or raise min count."
        )
        return None
    runs = _need_runs(corpus, model, most)
    n = len(runs.after)
    shown = Shown(corpus, model.settings, n, chosen.expression, rule)

    answers = _answers(runs, chosen.expression, WAYS[rule])
    tally = Counter(filter(None, answers["after"]))
    if not tally:
        stage.picture().info("No run has an answer to this sum. Choose other words.")
        return shown
    wanted = chosen.expected or tally.most_common(1)[0][0]
    verb = "get it right:" if chosen.expected else "agree on"
    stage.finding(
        f"**{tally[wanted]} of {n} seeds {verb} {plain(wanted)}.** From their random starts, "
        f"before any training, it was {answers['before'].count(wanted)}."
    )
    with stage.picture():
        for column, (when, given) in zip(st.columns(2), answers.items(), strict=True):
            with column.container(gap=None):
                _draw_checkpoint(when, given, wanted)
    if getattr(model.settings, "tied", False):
        with stage.controls():
            link.button("Does it hold with two tables?", tied=False)

    candidates = len(used.vectors) - (0 if WAYS[rule].allow_inputs else len(inputs))
    st.caption(
        "Each circle is a run from another random start, or **seed**: click one to see its "
        f"analogy. A blind guess would hit a given word 1 time in {candidates:,}."
    )
    known = [query for query in chosen.menu if query.expected][:MENU_ROWS]
    if known and controls.toggle("others", "Count other analogies too"):
        _draw_menu_scores(runs, known, rule)
    return shown


@dataclass(frozen=True, eq=False)
class SeedRuns:
    """The vectors of seeds 0, 1, 2, …, kept so that any question can be put to them."""

    before: list[Vectors]
    after: list[Vectors]


def train_seeds(
    corpus: Corpus,
    settings: Settings,
    n: int,
    on_progress: Callable[[float], None] = lambda fraction: None,
) -> SeedRuns:
    """Train with seeds 0 to n − 1, and keep each run's vectors `before` and `after` training.

    `on_progress` may raise Stop, which is passed on.
    """
    runs = SeedRuns([], [])

    def report(fraction: float) -> None:
        on_progress((len(runs.after) + fraction) / n)

    for seed in range(n):
        model = train_whole(corpus, replace(settings, seed=seed), report)
        # Only words and matrix are kept: a way to compose words would hold on to every table.
        words = runs.after[0].words if runs.after else model.vectors.words
        runs.before.append(Vectors(words, initial_vectors(model).matrix))
        runs.after.append(Vectors(words, model.vectors.matrix))
        on_progress((seed + 1) / n)
    return runs


def answers_of(
    runs: Sequence[Vectors], expression: str, method: str = "add", allow_inputs: bool = False
) -> list[str | None]:
    """Each run's answer to a sum; None where the words cancel out or no other word is left."""
    terms = runs[0].terms(expression)
    barred = [] if allow_inputs else [word for _, word in terms]

    def answer(vectors: Vectors) -> str | None:
        try:
            best = vectors.best(score_words(vectors, terms, method), 1, without=barred)
        except InputError:
            return None
        return best[0][0] if best else None

    return [answer(vectors) for vectors in runs]


def _need_runs(corpus: Corpus, model: Model, most: int) -> SeedRuns:
    """Draw the number of seeds. The page ends here until they are trained."""
    settings = replace(model.settings, seed=0)  # so that every seed's visitor shares the job
    seconds = cost.training(corpus, settings)["seconds"]
    usual = min(most, max(FEW_SEEDS, int(PATIENCE_SECONDS / max(seconds, 1e-3))))
    with stage.controls():
        n = controls.number("seeds", "Seeds to try", 2, most, usual)

    def made_in_advance() -> SeedRuns | None:
        kept = recorded.result(recordings.seeds(corpus, settings, n), corpus)
        return SeedRuns(**kept) if kept else None

    task = Task(
        "Train with many seeds",
        (corpus,),
        (settings, n),
        lambda report: train_seeds(corpus, settings, n, report),
        button=f"Train {n} times",
        recorded=made_in_advance,
        **cost.retraining(corpus, settings, n, kept=2 * model.vectors.matrix.nbytes),
    )
    with stage.picture():
        return slow.need(task, about=f"{models.about(corpus, settings)} Seeds 0 to {n - 1}.")


def _answers(runs: SeedRuns, expression: str, way: Way) -> dict[str, list[str | None]]:
    """Each seed's answer, at each checkpoint."""
    return {
        when: answers_of(getattr(runs, when), expression, way.method, way.allow_inputs)
        for when in ("before", "after")
    }


def _draw_checkpoint(when: str, answers: Sequence[str | None], wanted: str) -> None:
    st.markdown(f"**{switches.CHECKPOINTS[when]}:** {answers.count(wanted)} of {len(answers)}")
    show.chart(
        seed_grid(answers, wanted),
        f"seeds-{when}",
        on_click=lambda point: link.update(
            view=None, when=when, start=None, seed=point["customdata"]
        ),
    )
    others = Counter(answer or "no answer" for answer in answers if answer != wanted)
    listed = ", ".join(f"{plain(word)} ({count})" for word, count in others.most_common(4))
    if others:
        st.caption(f"Other answers: {listed}{', …' * (len(others) > 4)}")


def _draw_menu_scores(runs: SeedRuns, menu: Sequence[AnalogyQuery], rule: str) -> None:
    rows = [
        {"analogy": f"{query.expression} = {query.expected}"}
        | {
            f"right {when}": answers.count(query.expected)
            for when, answers in _answers(runs, query.expression, WAYS[rule]).items()
        }
        for query in menu
    ]
    show.table(pd.DataFrame(rows), f"seeds-{rule}", width="content")


def seed_grid(answers: Sequence[str | None], wanted: str) -> go.Figure:
    """A mark for each seed, filled if it gave the wanted word. `customdata` is the seed."""
    traces = []
    for name, gave_it in ((style.escape(wanted), True), ("another word", False)):
        seeds = [seed for seed, answer in enumerate(answers) if (answer == wanted) == gave_it]
        traces.append(
            go.Scatter(
                x=[seed % ACROSS for seed in seeds],
                y=[seed // ACROSS for seed in seeds],
                name=name,
                mode="markers",
                marker={
                    "size": 20 if gave_it else 17,
                    "symbol": "circle" if gave_it else "circle-open",
                    "color": style.ACCENT if gave_it else style.MUTED,
                },
                customdata=seeds,
                hovertext=[
                    f"seed {seed}: {style.escape(answers[seed] or 'no answer')}" for seed in seeds
                ],
                hoverinfo="text",
            )
        )
    rows = math.ceil(len(answers) / ACROSS)
    return style.figure(
        traces,
        height=CELL * rows + 50,
        showlegend=True,
        margin={"l": 0},
        xaxis={"visible": False, "range": [-0.6, ACROSS - 0.4]},
        yaxis={"visible": False, "range": [rows - 0.4, -0.6]},
    )


def listing(shown: Shown) -> Listing:
    return [
        Listed(train_seeds, "Train once for each seed, and keep the start and the end."),
        Listed(answers_of, "Put the same sum to every run."),
        switches.SCORE_WORDS,
    ]


def script(script: Script, shown: Shown) -> None:
    preambles.corpus(script, shown.corpus)
    script.options("settings", shown.settings)
    script.add(
        """
        runs = train_seeds(corpus, settings, $n)  # seeds 0 to $last
        for word, count in Counter(answers_of(runs.after, $query)).most_common(3):
            print(word, count)
        """,
        train_seeds,
        answers_of,
        Counter,
        n=shown.seeds,
        last=shown.seeds - 1,
        query=switches.query_arguments(script, shown.expression, shown.rule),
    )


VIEW = View("seeds", "Was it luck?", draw, listing, script, place=2, main=True)
