"""What a view declares of itself, and how a page finds its views and chooses one."""

import importlib
import pkgutil
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, Generic, TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from w2v_app.code import Listing, Script
from w2v_app.session import frame, link
from w2v_app.widgets import controls
from w2v_core.options import Option
from w2v_core.settings import Settings

Shown = TypeVar("Shown")


@dataclass(frozen=True)
class View(Generic[Shown]):
    """A module or a folder in views/<page>/ that has one of these, as `VIEW`, is on that page."""

    name: str  # in links
    title: str
    # Takes what its page hands to all its views. Returns what it showed, or None if only a message.
    draw: Callable[..., Shown | None]
    listing: Callable[[Shown], Listing]  # the functions that computed that
    script: Callable[[Script, Shown], None]  # writes the lines that repeat it
    place: int = 100  # in the switcher
    main: bool = False  # one of the page's few tabs; the other views are under More
    models: tuple[str, ...] = ()  # those that it applies to, by name; none means all

    def suits(self, settings: Settings | None) -> bool:
        return settings is None or not self.models or settings.name in self.models

    def show(self, *given: Any) -> None:
        """Draw it, and leave its result for Show the code and the guide."""
        page = frame.current()
        page.view, page.shown = self.name, self.draw(*given)


@cache
def views_of(page: str) -> dict[str, View[Any]]:
    """A page's views by name, in the order of its switcher."""
    package = importlib.import_module(f"w2v_app.views.{page}")
    names = (each.name for each in pkgutil.iter_modules(package.__path__, f"{package.__name__}."))
    found = [view for name in names if (view := vars(importlib.import_module(name)).get("VIEW"))]
    return {view.name: view for view in sorted(found, key=lambda view: (view.place, view.name))}


def asked(default: str) -> str:
    """The name of the view that the link asks for, before the switcher is drawn."""
    return st.query_params.get("view", default)


def choose(default: str | None = None, settings: Settings | None = None) -> View[Any]:
    """Draw the switcher, with the views that suit these settings. The default is the first."""
    page, named = frame.current(), asked("")
    views = views_of(page.page)
    offered = {name: view for name, view in views.items() if view.suits(settings)}
    default = default or next(iter(offered))
    known = tuple(name for name in views if name in offered or name == named)
    name = link.read("view", Option(default=default, label="View", help="", choices=known))
    if settings and name not in offered:
        frame.note(
            f"**{views[name].title}** does not apply to {settings.title}. "
            f"Here is **{views[default].title}**."
        )
        name = default
    with page.switcher:
        _draw_switcher(offered, name, default)
    page.view = page.controls["view"] = name
    return views[name]


def _draw_switcher(views: dict[str, View[Any]], current: str, default: str) -> None:
    """Tabs for the main views, and a menu of the others that is named after the one in sight."""
    tabs = [name for name, view in views.items() if view.main]
    folded = [name for name in views if name not in tabs]
    tab = current if current in tabs else None
    st.segmented_control(
        "View",
        tabs,
        default=tab,
        required=True,
        format_func=lambda name: views[name].title,
        label_visibility="collapsed",
        wrap=True,
        **controls.bind("view", tab, default, among=tabs),
    )

    def unfold() -> None:
        chosen = st.session_state["more-views"]
        link.update(view=None if chosen == default else chosen)

    if folded:
        with st.container(key="folded" if tab else "folded-here", width="content"):
            st.menu_button(
                "More" if tab else views[current].title,
                folded,
                key="more-views",
                format_func=lambda name: views[name].title,
                on_click=unfold,
            )


def onward() -> DeltaGenerator:
    """The place for a view's closing "Next: …". The guided path hides it, having its own."""
    return st.container(key="next-view")


def next_button(label: str, view: str) -> None:
    """Close a view with a button to another of its page, which keeps all the choices made."""
    with onward():
        link.button(f"Next: {label}", view=view)


def link_to_next(settings: Settings) -> None:
    """For a page whose views are a lesson, in order."""
    page = frame.current()
    views = views_of(page.page)
    suited = [name for name, view in views.items() if view.suits(settings)]
    for name in suited[suited.index(page.view) + 1 :][:1]:
        with onward():
            link.to(
                page.page, f"Next: {views[name].title}", icon=":material/arrow_forward:", view=name
            )
