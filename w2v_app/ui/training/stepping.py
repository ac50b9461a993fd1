"""Back and Next through the steps of a run."""

from typing import Any

import streamlit as st

from w2v_app.ui import controls, frame, link
from w2v_core.analysis.effect import clearest_step
from w2v_core.training.replay import Moment, Replay


def choose_moment(replay: Replay) -> Moment:
    """Draw the controls, and return the step that they point to. Both count from 1."""
    with st.container(horizontal=True, vertical_alignment="bottom"):
        buttons = st.container(horizontal=True, width="content")
        epoch = 1
        if replay.epochs > 1:
            epoch = controls.number("epoch", "Epoch", 1, replay.epochs, 1, width=140)
        count = len(replay.guesses(epoch - 1))
        opening = 1 + clearest_step(replay) if epoch == 1 else 1
        tip = "The page opens on a step that makes a clear picture." if opening > 1 else None
        step = controls.slider("step", f"Step, of {count:,}", 1, count, opening, help=tip)

    back = {"epoch": epoch, "step": step - 1} if step > 1 else None
    for earlier in range(epoch - 1, 0, -1) if back is None else ():
        if steps := len(replay.guesses(earlier - 1)):
            back = {"epoch": earlier, "step": steps}
            break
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
    return replay.moment(epoch - 1, step - 1)


def _button(label: str, place: dict[str, int] | None, **look: Any) -> None:
    st.button(label, disabled=place is None, on_click=link.update, kwargs=place, **look)
