"""Opening a recording, for the `recorded` of a task. `slow.offer` labels what it gives."""

from pathlib import Path
from typing import Any

from w2v_app.jobs.task import Task, name_source, publish
from w2v_app.session import frame
from w2v_app.session.visitor import workspace
from w2v_app.sources import recordings
from w2v_app.sources.corpora import load_built_in
from w2v_app.widgets import slow
from w2v_core import Corpus, Model


def result(request: str, corpus: Corpus) -> Any:
    """What was recorded for this request, if anything. All visitors share it, and work on it."""
    if (path := recordings.available().get(request)) is None:
        return None
    # A visitor's copy can have the same tokens, and still another name or language.
    shared = load_built_in(path.stem.partition("-")[0])
    if (corpus.name, corpus.reading) != (shared.name, shared.reading):
        return None
    task = Task("Open the recording", (), path, lambda _: _opened(path, shared))
    value = slow.cached(task)
    if job := workspace().find(task):  # so that a run that is made from it keeps it
        frame.current().results.append(job)
    return value


def _opened(path: Path, corpus: Corpus) -> object:
    value = recordings.load(path, corpus)
    if isinstance(value, Model):
        name_source(publish(value.vectors), f"{value.settings.title} on {corpus.name}")
    return value if isinstance(value, dict) else publish(value)
