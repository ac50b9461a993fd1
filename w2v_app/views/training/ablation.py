"""Two runs side by side that differ in one setting, and the same contrast over many seeds."""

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
from w2v_app.jobs.task import Report, Task
from w2v_app.session import frame
from w2v_app.views.training import monitoring, playback
from w2v_app.views.training.playback import rows_to_follow
from w2v_app.widgets import models, prose, show, slow
from w2v_app.wording import number
from w2v_core.model import Model
from w2v_core.models import cost
from w2v_core.models.train import train
from w2v_core.models.word2vec import Predictive
from w2v_core.settings import Settings
from w2v_core.text.corpus import Corpus

SEEDS = 30
LONGEST_WAIT = 60  # seconds; more seeds are not offered on a larger run
COLLAPSED = 0.9  # a mean cosine from which all words point the same way
CLEAR_GAP = 0.1  # between the mean cosines of two runs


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


def draw_run(run: Timeline, model: Model, name: str) -> playback.Held:
    """Both sides are held at one epoch, so pausing either brings the other along."""
    held = playback.play(partial(epochs.moving_words, height=370), run, model, name)
    cut = f"{len(run.words)} of {len(model.vectors):,} words." * (
        len(run.words) < len(model.vectors)
    )
    if caption := f"{cut} {prose.projection(run.plane)}".strip():
        st.caption(caption)
    return held


def offer_seeds(
    corpus: Corpus,
    variants: Mapping[str, Predictive],
    measure: Callable[[Model], float],
    title: str,
) -> None:
    """Repeat both runs with other seeds. `title` names all that `measure` depends on."""
    seconds = SEEDS * sum(cost.training(corpus, each)["seconds"] for each in variants.values())
    if seconds > LONGEST_WAIT:
        return

    def run(report: Report) -> dict[str, list[float]]:
        return over_seeds(corpus, variants, measure, SEEDS, report)

    st.subheader("Was it luck?", anchor=False)
    unseeded = tuple(replace(each, seed=0) for each in variants.values())
    memory = max(cost.training(corpus, each)["memory"] for each in variants.values())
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
    on_progress: Callable[[float], None] = lambda fraction: None,
) -> dict[str, list[float]]:
    """Train each variant with seeds 0 to n − 1, and measure every run."""
    values: dict[str, list[float]] = {name: [] for name in variants}
    for seed in range(n):
        on_progress(seed / n)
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


def mean_cosine(model: Model) -> float:
    """Over all pairs of the words that a picture follows. 1 means that all point the same way."""
    unit = model.vectors.unit(rows_to_follow(model)).astype(float)
    return float((unit @ unit.T)[np.triu_indices(len(unit), 1)].clip(-1, 1).mean())
