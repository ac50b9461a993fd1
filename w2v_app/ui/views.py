"""How a page declares its views, and how one of them is chosen."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from w2v_app.ui import controls, frame, link
from w2v_core.settings import Settings


class View(NamedTuple):
    title: str
    draw: Callable[..., None]  # takes whatever its page hands to all of its views
    models: tuple[str, ...] = ()  # those that it applies to, by name; none means all

    def suits(self, settings: Settings | None) -> bool:
        return settings is None or not self.models or settings.name in self.models


Views = Mapping[str, View]  # by their names in links, in the order of the switcher


def choose(views: Views, default: str | None = None, settings: Settings | None = None) -> View:
    """Draw the switcher, with the views that suit these settings. The default is the first."""
    asked = st.query_params.get("view")
    titles = {name: v.title for name, v in views.items() if v.suits(settings) or name == asked}
    name = controls.view(titles, default)
    if settings and not views[name].suits(settings):
        unsuited, name = titles[name], default or next(iter(titles))
        frame.note(
            f"**{unsuited}** does not apply to {settings.title}. Here is **{titles[name]}**."
        )
        frame.current().view = name
    return views[name]


def onward() -> DeltaGenerator:
    """The place for a view's closing "Next: …". The guided path hides it, having its own."""
    return st.container(key="next-view")


def link_to_next(views: Views, settings: Settings) -> None:
    """For a page whose views are a lesson, in order."""
    page = frame.current()
    suited = [name for name, view in views.items() if view.suits(settings)]
    for name in suited[suited.index(page.view) + 1 :][:1]:
        with onward():
            link.to(
                page.page, f"Next: {views[name].title}", icon=":material/arrow_forward:", view=name
            )
