"""An ablation: two runs side by side that differ in one setting, and the same over many seeds."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from statistics import median

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from w2v_app.charts import epochs, grids, style
from w2v_app.charts.player import Animation, together
from w2v_app.charts.timeline import Timeline
from w2v_app.code import Script
from w2v_app.jobs.task import ReportProgress, Task
from w2v_app.session import frame
from w2v_app.views.training import monitoring, playback
from w2v_app.widgets import animations, models, preambles, prose, show, slow, stage
from w2v_app.wording import number
from w2v_core import Corpus, Model, train
from w2v_core.models import cost
from w2v_core.models.word2vec import Predictive
from w2v_core.settings import Settings

SEEDS = 30
LONGEST_WAIT = 60  # seconds; more seeds are not offered on a larger run


def train_both(corpus: Corpus, variants: Mapping[str, Predictive]) -> list[Model]:
    """A model for each variant. The page ends here until both are trained."""
    trained = []
    for title, settings in variants.items():
        task = models.training(corpus, settings, f"Train with {title.lower()}")
        about = f"**{title}.** {models.about(corpus, settings)}"
        live = partial(monitoring.live_loss, settings)
        with stage.picture():
            model = slow.offer(task, about=about, keep=True, live=live)
        if model is not None:
            trained.append(model)
    if len(trained) < len(variants):
        waiting = "The other is trained, and waits for this one." if trained else "Train both."
        stage.finding(f"Two runs from the same start will play side by side. {waiting}")
        raise frame.Halt
    return trained


def in_step(first: Timeline, second: Timeline) -> tuple[Timeline, Timeline]:
    """Both at the first one's epochs. Runs in batches of other sizes take other snapshots."""
    nearest = [second.snapshot_at(epoch) for epoch in first.epochs]
    return first, replace(second, epochs=first.epochs, vectors=second.vectors[nearest])


def play_both(
    runs: Sequence[Timeline], titles: Sequence[Sequence[str]], model: Model, name: str, what: str
) -> playback.Position:
    """Both runs under one player, each with a title for every snapshot. `what` names the lesson."""

    def both(_: Timeline, shown: int) -> Animation:
        moving = partial(epochs.moving_words, shown=shown, height=stage.PLAYED_HEIGHT)
        return together(*(moving(run, titles=t) for run, t in zip(runs, titles, strict=True)))

    title, details = animations.of_model(model)
    with stage.picture():
        position = playback.play(both, runs[0], name, (f"{what}: {title}", details))
    drawn, known = len(runs[0].words), len(model.vectors)
    notes = [f"{drawn} of {known:,} words. " * (drawn < known) + prose.projection(runs[0].plane)]
    if runs[1].plane.projected:
        notes.append(f"The second picture has its own plane, which keeps {runs[1].plane.kept:.0%}.")
    if caption := " ".join(notes).strip():
        st.caption(caption)
    return position


def offer_seeds(
    corpus: Corpus,
    variants: Mapping[str, Predictive],
    measure: Callable[[Model], float],
    title: str,
) -> None:
    """Repeat both runs with other seeds. `title` names all that `measure` depends on."""
    costs = [cost.training(corpus, each) for each in variants.values()]
    seconds = SEEDS * sum(each["seconds"] for each in costs)
    if seconds > LONGEST_WAIT:
        return

    st.subheader("Was it luck?", anchor=False)
    run = partial(over_seeds, corpus, variants, measure, SEEDS)
    unseeded = tuple(replace(each, seed=0) for each in variants.values())
    memory = max(each["memory"] for each in costs)
    # Never started unasked, however small the corpus: it would hold up the pictures above.
    task = Task(
        f"Try {SEEDS} seeds", (corpus,), (unseeded, title), run, max(2.0, seconds), memory=memory
    )
    values = slow.offer(task, about="Another seed gives another random start and other negatives.")
    if values:
        middles = (f"{number(median(v), 2)} with {name.lower()}" for name, v in values.items())
        st.markdown(f"Each dot is a run. The median is {' and '.join(middles)}.")
        show.chart(seed_strips(values, title), "seeds")


def over_seeds(
    corpus: Corpus,
    variants: Mapping[str, Settings],
    measure: Callable[[Model], float],
    n: int,
    report: ReportProgress,
) -> dict[str, list[float]]:
    """Train each variant with seeds 0 to n − 1, and measure every run."""
    values: dict[str, list[float]] = {name: [] for name in variants}
    for seed in range(n):
        report(seed / n)
        for name, settings in variants.items():
            values[name].append(measure(train(corpus, replace(settings, seed=seed))))
    return values


def seed_strips(values: Mapping[str, Sequence[float]], title: str) -> go.Figure:
    """A strip of dots for each kind of run, with a dot for each seed, from 0."""
    strips = [
        go.Scatter(
            x=list(each),
            y=place + np.linspace(-0.2, 0.2, len(each)),
            mode="markers",
            marker={"size": 9, "opacity": 0.7},
            hovertemplate="seed %{pointNumber}: %{x:.2f}<extra></extra>",
        )
        for place, each in enumerate(values.values())
    ]
    return style.figure(
        strips,
        height=220,
        showlegend=False,
        xaxis={"title": title, "range": [-1.05, 1.05], "zeroline": True},
        yaxis=grids.down(list(values)),
    )


def write_runs(script: Script, corpus: Corpus, runs: Mapping[str, Model]) -> None:
    """Give a script `corpus`, the last run's `settings`, and a command for each run, by name."""
    preambles.corpus(script, corpus)
    script.options("settings", list(runs.values())[-1].settings)
    for name, model in runs.items():
        preambles.train_command(script, corpus, model, f"{name}.w2v")
