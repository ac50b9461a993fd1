"""The choice between the vectors after training and those before it."""

import streamlit as st

from w2v_app import estimates
from w2v_app.jobs.task import Task, is_public, publish
from w2v_app.session import frame
from w2v_app.sources import downloads
from w2v_app.views.analogies.reseeding import starts_at_random
from w2v_app.widgets import controls, slow
from w2v_app.widgets.vectors import InUse
from w2v_core.model import Model
from w2v_core.models.replay import initial_vectors
from w2v_core.vectors import Vectors

LABELS = {"after": "After training", "before": "Before training"}


def on_record(used: InUse) -> list[str]:
    """There is a moment before training only if it began at random, with a known seed."""
    return list(LABELS) if used.model and starts_at_random(used.model.settings) else ["after"]


def vectors(used: InUse, when: str) -> Vectors:
    if when == "before" and used.model:
        return slow.need(_recalling(used.model))
    return used.vectors


def choose(used: InUse) -> str:
    """Draw the choice, and in the sidebar the downloads of the chosen vectors."""
    when = "after"
    if "before" in on_record(used):
        when = controls.choice(
            "when", "When", LABELS, style="tabs", label_visibility="collapsed", width="content"
        )
    elif st.query_params.get("when") == "before":
        frame.note("These vectors keep no record of a random start, so they are shown as they are.")
    chosen = vectors(used, when)
    with frame.current().settings:
        if when == "before":
            downloads.vectors_menu(chosen, f"{used.saved_as} before training")
        else:
            downloads.vectors_menu(chosen, used.saved_as, used.model)
    return when


def _recalling(model: Model) -> Task[Vectors]:
    def run(_: object) -> Vectors:
        start = initial_vectors(model)
        return publish(start) if is_public(model) else start

    return Task("Recall the start", (model,), None, run, **estimates.starting(model))
