"""Controls whose values live in the link. A control's name is its key and its name in the URL.

Each draws where it is called, and passes further keywords on to its Streamlit widget.
"""

import csv
import math
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, TypeVar

import streamlit as st

from w2v_app import internals, link_format
from w2v_app.recipes import comma_list
from w2v_app.session import frame, link
from w2v_app.wording import plain
from w2v_core.options import Option

N = TypeVar("N", int, float)
Choices = Mapping[str, str] | Sequence[str]  # short value → label, or values that label themselves


def choice(
    name: str,
    label: str,
    choices: Choices,
    default: str | None = None,
    *,
    style: str = "menu",
    **widget: Any,
) -> str:
    """One of several values, as a "menu", "radio" or "tabs". The default is the first."""
    labels = dict(choices) if isinstance(choices, Mapping) else {each: each for each in choices}
    values = list(labels)
    option = Option(default=default or values[0], label=label, help="", choices=tuple(values))
    value = link.read(name, option)
    widget |= bind(name, value, option.default, among=values)
    if style == "menu":
        # The browser keeps a choice's old label until the value is sent again.
        drawn = st.session_state.setdefault("_menu_labels", {})
        if name in st.session_state and drawn.get(name) != labels[value]:
            st.session_state[name] = value
        drawn[name] = labels[value]
        st.selectbox(label, values, values.index(value), labels.__getitem__, **widget)
        return value
    widget["format_func"] = lambda each: plain(labels[each])  # these labels are Markdown
    if style == "radio":
        st.radio(label, values, values.index(value), **widget)
    else:
        st.segmented_control(label, values, default=value, required=True, **widget)
    return value


def tabs(name: str, label: str, choices: Choices, default: str | None = None, **widget: Any) -> str:
    """A choice as a row of tabs, which need no label in sight."""
    widget |= {"label_visibility": "collapsed", "width": "content"}
    return choice(name, label, choices, default, style="tabs", **widget)


def several(
    name: str, label: str, choices: Choices, default: Sequence[str], **widget: Any
) -> tuple[str, ...]:
    """Any number of values from a menu, as a row of CSV in the link.

    One that the menu lacks is kept in sight, for the caller to use or refuse.
    """
    labels = dict(choices) if isinstance(choices, Mapping) else {each: each for each in choices}
    row = st.query_params.get(name, comma_list(default))[: csv.field_size_limit()]
    cells = next(csv.reader([" ".join(row.splitlines())], skipinitialspace=True))
    chosen = list(dict.fromkeys(filter(None, cells)))
    labels |= {each: each for each in chosen if each not in labels}
    widget |= {"wrap": True} | bind(name, chosen, None, comma_list)
    st.multiselect(label, list(labels), chosen, lambda each: labels.get(each, each), **widget)
    return tuple(chosen)


def slider(name: str, label: str, low: N, high: N, default: N, **widget: Any) -> N:
    """A whole number or a float, as the default is. A range of one value draws nothing."""
    if low >= high:
        return low
    option = Option(default=default, label=label, help="", low=low, high=high)
    return setting(name, option, as_slider=True, **widget)


def number(name: str, label: str, low: N, high: N, default: N, **widget: Any) -> N:
    return setting(
        name, Option(default=default, label=label, help="", low=low, high=high), **widget
    )


def toggle(name: str, label: str, default: bool = False, **widget: Any) -> bool:
    return setting(name, Option(default=default, label=label, help=""), **widget)


def text(name: str, label: str, default: str = "", **widget: Any) -> str:
    return setting(name, Option(default=default, label=label, help=""), **widget).strip()


def word(default: str, label: str = "Word", **widget: Any) -> str:
    """The word in focus, as typed. It follows the visitor from page to page."""
    shown = link.read("word", Option(default="", label=label, help="")).strip() or default
    st.text_input(label, shown, **widget, **bind("word", shown, default="", convert=str.strip))
    return shown


def setting(name: str, option: Option, *, as_slider: bool = False, **widget: Any) -> Any:
    """The control that suits an option's type."""
    widget.setdefault("help", option.help or None)
    if option.choices:
        return choice(name, option.label, option.choices, option.default, **widget)
    value, kind = link.read(name, option), type(option.default)
    if kind is tuple:
        widget |= bind(name, ", ".join(value), option.default, _words)
        st.text_area(option.label, ", ".join(value), height=68, **widget)
        return value
    widget |= bind(name, value, option.default, _rounded if kind is float else kind)
    if kind is bool:
        st.toggle(option.label, value, **widget)
    elif kind is str:
        st.text_input(option.label, value, **widget)
    elif as_slider:
        st.slider(option.label, kind(option.low), kind(option.high), value, **widget)
    else:
        if kind is float:
            step = 10.0 ** math.floor(math.log10(abs(option.default) or 0.001))
            widget = {"format": "%g", "step": step} | widget
        st.number_input(option.label, kind(option.low), kind(option.high), value, **widget)
    return value


def bind(
    name: str,
    shown: Any,
    default: Any,
    convert: Callable[[Any], Any] = lambda value: value,
    also: Callable[[Any], dict[str, Any]] = lambda value: {},
    among: Collection[str] | None = None,
) -> dict[str, Any]:
    """Keywords that make a widget show the link's value, and write its changes to the link.

    `also` gives further changes that go with a new value. A value not `among` a menu's is
    ignored: after a restart, the browser may send the label of a choice that is lost.
    """
    frame.in_effect(name, shown)
    if name in st.session_state and st.session_state[name] != shown:
        st.session_state[name] = shown

    def write() -> None:
        if internals.is_fragment_run():  # a true change has a request of its own, still to come
            st.session_state[name] = shown
            return
        sent = st.session_state[name]
        if sent is None or (among is not None and sent not in among):
            return
        value = convert(sent)
        is_default = link_format.encode(value) == link_format.encode(default)
        link.update(**{name: None if is_default else value}, **also(value))

    return {"key": name, "on_change": write}


def _words(typed: str) -> list[str]:
    return sorted(set(typed.replace(",", " ").replace(";", " ").split()))


def _rounded(value: float) -> float:
    """Stepping leaves floats such as 0.30000000000000004."""
    return float(f"{value:.10g}")
