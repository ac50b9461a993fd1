"""Two runs side by side that differ in one setting, and the same contrast over many seeds."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import replace
from functools import partial
from statistics import median

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from w2v_app.charts import epochs, runs
from w2v_app.jobs.task import Report, Task
from w2v_app.ui import frame, models, show, slow
from w2v_app.ui.training import prose, watching
from w2v_core.analysis.timeline import Timeline
from w2v_core.model import Model
from w2v_core.text.corpus import Corpus
from w2v_core.training.estimate import estimate_seconds
from w2v_core.training.settings import Predictive
from w2v_core.training.train import train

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
                live=partial(watching.live_loss, settings),
            )
        if model is not None:
            sides.append((column, model))
    if len(sides) < len(variants):
        for column, _ in sides:
            column.success("Trained. Waiting for the other run.", icon=":material/check:")
        raise frame.Halt
    return sides


def draw_run(run: Timeline, model: Model, name: str) -> None:
    show.chart(epochs.moving_words(run, height=440), name)
    cut = f"{len(run.words)} of {len(model.vectors):,} words." * (
        len(run.words) < len(model.vectors)
    )
    if caption := f"{cut} {prose.projection(run.plane)}".strip():
        st.caption(caption)


def offer_seeds(
    corpus: Corpus,
    variants: Mapping[str, Predictive],
    measure: Callable[[Model], float],
    title: str,
    key: Hashable = None,
) -> None:
    """Repeat both runs with other seeds. `key` is whatever else `measure` depends on."""
    seconds = SEEDS * sum(estimate_seconds(corpus, each) for each in variants.values())
    if seconds > LONGEST_WAIT:
        return

    def run(report: Report) -> dict[str, list[float]]:
        values: dict[str, list[float]] = {name: [] for name in variants}
        for seed in range(SEEDS):
            report(seed / SEEDS)
            for name, settings in variants.items():
                values[name].append(measure(train(corpus, replace(settings, seed=seed))))
        return values

    st.subheader("Was it luck?", anchor=False)
    unseeded = tuple(replace(each, seed=0) for each in variants.values())
    # Never started unasked, however small the corpus: it would hold up the pictures above.
    task = Task(f"Try {SEEDS} seeds", (corpus,), (unseeded, title, key), run, max(2.0, seconds))
    values = slow.offer(task, about="Another seed gives another random start and other negatives.")
    if values:
        middles = (
            f"{prose.number(median(v), 2)} with {name.lower()}" for name, v in values.items()
        )
        st.markdown(f"Each dot is a run. The median is {' and '.join(middles)}.")
        show.chart(runs.over_seeds(values, title), "seeds")
