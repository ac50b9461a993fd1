"""Gathering what the view has just drawn into a `Screen`."""

from dataclasses import replace

from w2v_app.code.screen import NamedText, NamedVectors, Screen
from w2v_app.recipes import Text
from w2v_app.session import frame
from w2v_app.sources.origins import origin_of, whole_of
from w2v_app.sources.vectors import REFERENCE
from w2v_app.widgets import sidebar, text_origins
from w2v_app.widgets.vectors import InUse, vector_file
from w2v_core.model import Model
from w2v_core.text.corpus import Corpus


def on_screen() -> Screen:
    page = frame.current()
    shown = page.noted_values
    used: InUse | None = shown.get("used")
    values = [job.value for job in page.results]
    read = [source for job in page.results for source in job.task.sources]
    text = None
    if page.corpus:
        text = _named(text_origins.text_in_use(), sidebar.corpus())
    elif used and used.corpus:
        text = _named(text_origins.text_of(used.corpus), used.corpus)
    return Screen(
        shown,
        [*values, *(each for each in read if not isinstance(each, Model))],
        text,
        page.chosen_settings,
        _named_vectors(used, used.link_name) if used else None,
    )


def _named(text: Text, corpus: Corpus) -> NamedText:
    origin = origin_of(whole_of(corpus)[0])
    return NamedText(text, corpus.fingerprint, origin.text if origin else "")


def _named_vectors(used: InUse, link_name: str) -> NamedVectors:
    file = None if used.trained_here else vector_file(used, link_name, "")
    if file and link_name == REFERENCE:  # always opened whole
        file = replace(file, first=None)
    return NamedVectors(used.vectors, used.model, file)
