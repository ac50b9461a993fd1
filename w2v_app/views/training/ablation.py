"""An ablation: two runs side by side that differ in one setting, and the same over many seeds."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from statistics import median

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from w2v_app.charts import epochs, grids, style
from w2v_app.charts.timeline import Timeline
from w2v_app.code import Script
from w2v_app.jobs.task import ReportProgress, Task
from w2v_app.session import frame
from w2v_app.views.training import monitoring, playback
from w2v_app.widgets import models, preambles, prose, show, slow
from w2v_app.wording import number
from w2v_core import Corpus, Model, train
from w2v_core.models import cost
from w2v_core.models.word2vec import Predictive
from w2v_core.settings import Settings

SEEDS = 30
LONGEST_WAIT = 60  # seconds; more seeds are not offered on a larger run


def train_both(
    corpus: Corpus, variants: Mapping[str, Predictive]
) -> list[tuple[DeltaGenerator, Model]]:
    """A titled column and a model for each variant. The page ends here until both are trained."""
    sides = []
    for column, (title, settings) in zip(st.columns(2, gap="large"), variants.items(), strict=True):
        with column:
            st.subheader(title, anchor=False)
            task = models.training(corpus, settings, f"Train with {title.lower()}")
            model = slow.offer(
                task,
                about=models.about(corpus, settings),
                keep=True,
                live=partial(monitoring.live_loss, settings),
            )
        if model is not None:
            sides.append((column, model))
    if len(sides) < len(variants):
        for column, _ in sides:
            column.success("Trained. Waiting for the other run.", icon=":material/check:")
        raise frame.Halt
    return sides


def draw_run(run: Timeline, model: Model, name: str) -> playback.Position:
    """Both sides are paused at one epoch, so pausing either brings the other along."""
    position = playback.play(partial(epochs.moving_words, height=370), run, model, name)
    drawn, known = len(run.words), len(model.vectors)
    cut = f"{drawn} of {known:,} words." if drawn < known else ""
    if caption := f"{cut} {prose.projection(run.plane)}".strip():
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
