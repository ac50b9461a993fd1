"""Back and Next through the steps of a run."""

from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

import streamlit as st

from w2v_app import estimates
from w2v_app.jobs.task import T, Task
from w2v_app.session import frame, link
from w2v_app.views.training.step.effect import clearest_step
from w2v_app.widgets import controls, slow
from w2v_core.model import Model
from w2v_core.models import cost
from w2v_core.models.replay import Moment, Replay
from w2v_core.text.corpus import Corpus

LISTING = 0.3  # the share of an epoch's time that it takes to list its steps


class Steps(NamedTuple):
    """What the controls need to know of an epoch."""

    total: int
    opening: int  # the step to show first
    before: dict[str, int] | None  # the link to the last step of the epochs before


def replay_of(corpus: Corpus, model: Model) -> Replay:
    priced = cost.stream(corpus, model.settings)
    return slow.need(
        Task("Replay", (corpus, model), None, lambda _: Replay(corpus, model), **priced)
    )


def choose_moment(corpus: Corpus, model: Model, replay: Replay) -> Moment:
    """Draw the controls, and return the step that they point to. Both count from 1."""

    def replayed(name: str, place: Hashable, epochs: float, run: Callable[[], T]) -> T:
        priced = estimates.replaying(corpus, model, epochs)
        task = Task(name, (corpus, model), place, lambda _: run(), **priced)
        return slow.need(task, about="A step is found by taking all the steps before it again.")

    bar = st.container(horizontal=True, vertical_alignment="bottom")
    buttons, epoch = bar.container(horizontal=True, width="content"), 1
    if replay.epochs > 1:
        with bar:
            epoch = controls.number("epoch", "Epoch", 1, replay.epochs, 1, width=140)
    count, opening, before = replayed(
        "Go to the epoch", epoch, epoch, lambda: _steps(replay, epoch)
    )
    tip = "The page opens on a step that makes a clear picture." if opening > 1 else None
    with bar:
        step = controls.slider("step", f"Step, of {count:,}", 1, count, opening, help=tip)

    back = {"epoch": epoch, "step": step - 1} if step > 1 else before
    onward = {"epoch": epoch, "step": step + 1} if step < count else None
    if onward is None and epoch < replay.epochs:
        onward = {"epoch": epoch + 1, "step": 1}
    with buttons:
        _button("Back", back, icon=":material/chevron_left:")
        _button("Next step", onward, icon=":material/chevron_right:", type="primary")
    if not count:
        st.info(
            "Subsampling left no two words side by side in this epoch, so it has no step. Go to "
            "another epoch, or set the subsampling t to 0."
        )
        raise frame.Halt
    part = LISTING + step / count
    return replayed(
        "Go to the step", (epoch, step), part, lambda: replay.moment(epoch - 1, step - 1)
    )


def _steps(replay: Replay, epoch: int) -> Steps:
    replay.tables_before(epoch - 1)  # which the replay keeps, for each of the epoch's steps
    earlier = ({"epoch": e, "step": len(replay.examples(e - 1))} for e in range(epoch - 1, 0, -1))
    return Steps(
        len(replay.examples(epoch - 1)),
        1 + clearest_step(replay) if epoch == 1 else 1,
        next((place for place in earlier if place["step"]), None),
    )


def _button(label: str, place: dict[str, int] | None, **look: Any) -> None:
    st.button(label, disabled=place is None, on_click=link.update, kwargs=place, **look)
