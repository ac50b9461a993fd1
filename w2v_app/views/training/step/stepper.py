"""The controls that choose a step of a run, and the replay that finds it."""

from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

import numpy as np
import streamlit as st

from w2v_app.jobs.task import T, Task
from w2v_app.session import frame, link
from w2v_app.widgets import controls, slow, stage
from w2v_core import Corpus, Model, Replay
from w2v_core.models import cost
from w2v_core.models.objectives.softmax import FullSoftmax
from w2v_core.models.replay import Moment
from w2v_core.models.step import Step
from w2v_core.models.word2vec import both_tables
from w2v_core.text.sampling import keep_probability

LISTING_SHARE = 0.3  # of an epoch's time, to list its examples
CANDIDATES = 16  # first steps, among which the clearest is shown first


class EpochSteps(NamedTuple):
    """What the controls need to know of an epoch."""

    total: int
    opening: int  # the step to show first
    before: dict[str, int] | None  # the link to the last step of the epochs before


def replay_of(corpus: Corpus, model: Model) -> Replay:
    priced = cost.stream(corpus, model.settings)
    task = Task("Replay", (corpus, model), None, lambda _: Replay(corpus, model), **priced)
    return slow.need(task)


def choose_step(corpus: Corpus, model: Model, replay: Replay) -> tuple[int, int, Moment]:
    """Draw the controls, which count from 1. Returns the epoch and step, from 0, and its moment."""

    def replayed(name: str, place: Hashable, epochs: float, run: Callable[[], T]) -> T:
        priced = _replay_cost(corpus, model, replay, epochs)
        task = Task(name, (corpus, model), place, lambda _: run(), **priced)
        with stage.picture():
            return slow.need(task, about="A step is found by taking all the steps before it again.")

    buttons, epoch = stage.controls().container(horizontal=True), 1
    if replay.epochs > 1:
        with stage.controls():
            epoch = controls.number("epoch", "Epoch", 1, replay.epochs, 1)
    count, opening, before = replayed(
        "Go to the epoch", epoch, epoch, lambda: _epoch_steps(replay, epoch)
    )
    tip = "The page opens on a step that makes a clear picture." if opening > 1 else None
    with stage.controls():
        step = controls.slider("step", f"Step, of {count:,}", 1, count, opening, help=tip)

    back = {"epoch": epoch, "step": step - 1} if step > 1 else before
    onward = {"epoch": epoch, "step": step + 1} if step < count else None
    if onward is None and epoch < replay.epochs:
        onward = {"epoch": epoch + 1, "step": 1}
    with buttons:
        _button("Back", back, icon=":material/chevron_left:")
        _button("Next step", onward, icon=":material/chevron_right:", type="primary")
    if not count:
        stage.picture().info(
            "Subsampling left no two words side by side in this epoch, so it has no step. Go to "
            "another epoch, or set the subsampling t to 0."
        )
        raise frame.Halt
    part = LISTING_SHARE + step / count
    moment = replayed(
        "Go to the step", (epoch, step), part, lambda: replay.moment(epoch - 1, step - 1)
    )
    return epoch - 1, step - 1, moment


def _epoch_steps(replay: Replay, epoch: int) -> EpochSteps:
    replay.tables_before(epoch - 1)  # which the replay keeps, for each of the epoch's steps
    earlier = ({"epoch": e, "step": len(replay.examples(e - 1))} for e in range(epoch - 1, 0, -1))
    return EpochSteps(
        len(replay.examples(epoch - 1)),
        1 + _clearest_step(replay) if epoch == 1 else 1,
        next((place for place in earlier if place["step"]), None),
    )


def _button(label: str, place: dict[str, int] | None, **look: Any) -> None:
    st.button(
        label, disabled=place is None, on_click=link.update, kwargs=place, width="stretch", **look
    )


def _clearest_step(replay: Replay) -> int:
    """Which of an exact run's first steps to show first. In a projection, simply the first."""
    start = replay.moment(0, 0) if replay.exact and replay.examples(0) else None
    if start is None or len(start.step.hidden) > 2 or issubclass(start.step.objective, FullSoftmax):
        return 0
    clarities = []
    for example in replay.examples(0)[:CANDIDATES]:
        step = example.compute_step(replay.network, start.tables)
        step.apply(*both_tables(start.tables))
        clarities.append(round(_clarity(step), 3))
    return int(np.argmax(clarities))


def _clarity(step: Step) -> float:
    """How plainly a picture shows a step: 0 if two of its vectors lie on one line through zero.

    It is the least area that any two of them span, over the longest one's length squared.
    """
    vectors = np.concatenate([step.input_vectors, step.row_vectors]).astype(float)
    products = vectors @ vectors.T
    squares = products.diagonal()
    areas = (np.outer(squares, squares) - products**2)[np.triu_indices(len(vectors), 1)]
    return float(np.sqrt(max(areas.min(), 0)) / (squares.max() or 1))


def _replay_cost(corpus: Corpus, model: Model, replay: Replay, epochs: float) -> cost.Cost:
    """So many epochs of a small run again, or a search for a large run's first pairs."""
    if replay.exact:
        seconds = epochs * cost.training(corpus, model.settings)["seconds"] / replay.epochs
        return cost.Cost(seconds=seconds, memory=epochs * 2 * model.vectors.matrix.nbytes)
    counts = model.vocabulary.counts
    kept = float(counts @ keep_probability(counts, model.settings.subsample)) / counts.sum()
    tokens = min(corpus.n_tokens, 400 / kept**2)
    return cost.Cost(seconds=tokens * 5e-7, memory=40 * corpus.n_sentences)
