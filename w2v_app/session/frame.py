"""The page being drawn: its name, and the places on it that shared parts write to."""

from collections.abc import Hashable
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from w2v_app.jobs.queue import Job
from w2v_core import Corpus
from w2v_core.models.start import StartingPoint
from w2v_core.settings import Settings


class Halt(Exception):
    """Ends a page early, once it has shown why. The shell still finishes the sidebar."""


@dataclass
class Stage:
    """A view's places. Views reach them through widgets/stage.py."""

    finding: DeltaGenerator
    picture: DeltaGenerator
    controls: DeltaGenerator
    shape: DeltaGenerator  # unseen; what is in it tells the stylesheet how to arrange the others


@dataclass
class Frame:
    page: str
    switcher: DeltaGenerator  # beside the title
    notes: DeltaGenerator  # under the title
    data: DeltaGenerator  # the top of the sidebar: which corpus or vectors
    settings: DeltaGenerator  # the sidebar's settings
    stage: Stage | None = None
    view: str = ""  # set by the page's view switcher
    unasked: dict[object, float] = field(default_factory=dict)  # work with no button → seconds
    noted: set[str] = field(default_factory=set)
    watched: list[Job[Any]] = field(default_factory=list)  # their progress is on the page itself
    results: list[Job[Any]] = field(default_factory=list)  # whose values the page was given
    shown: object = None  # what the view returned
    controls: dict[str, object] = field(default_factory=dict)  # see `in_effect`
    # What the sidebar has already returned.
    corpus: Corpus | None = None
    corpus_name: str = ""  # in links
    chosen_settings: Settings | None = None
    start: StartingPoint | None = None  # what those settings begin at
    # The data on the page, for Copy link and for notices.
    chosen: dict[str, str] = field(default_factory=dict)  # a menu's name in links → its choice
    menus: dict[str, str] = field(default_factory=dict)  # a menu's label → its choice's title
    vectors_shown: dict[str, None] = field(default_factory=dict)  # in order, by name in links
    animations: dict[str, Any] = field(default_factory=dict)  # name → the frame that it shows
    # Where the result on screen stands in for the one that was asked for.
    stopped: bool = False
    recorded: DeltaGenerator | None = None  # the label that says so
    outdated: Hashable = None  # the settings of the earlier run
    verdict: tuple[str, DeltaGenerator] | None = (
        None  # the guide's step, and the slot for its check
    )


CURRENT: ContextVar[Frame] = ContextVar("frame")


def current() -> Frame:
    return CURRENT.get()


def in_effect(name: str, value: object) -> None:
    """Record a control's value as the page understood it, by its name in links."""
    if frame := CURRENT.get(None):  # a fragment runs without its page
        frame.controls[name] = value


def note(text: str) -> None:
    """Tell the visitor something, in Markdown, under the page's title."""
    frame = CURRENT.get(None)  # a fragment runs without its page
    if frame is None:
        st.info(text, icon=":material/info:")
    elif text not in frame.noted:
        frame.noted.add(text)
        frame.notes.info(text, icon=":material/info:")


def provisional(name: str) -> DeltaGenerator:
    """A container for saying that something is absent.

    After a refresh the workspace takes a moment to come back. Until then this is hidden, and it is
    shown only if the browser has no other workspace to bring back: see `visitor.py`.
    """
    unsure = "_adopted" not in st.session_state
    return st.container(key=f"{'unsure' if unsure else 'sure'}-{name}")
