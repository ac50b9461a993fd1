"""Tables and charts in which a click on a word puts it in focus, on every page."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from w2v_app import internals
from w2v_app.session import frame, link
from w2v_app.widgets import show
from w2v_app.wording import plain

SCRIPT = internals.script(__file__)

Clicked = dict[str, Any]  # a chart's point, or a table's row
# What else a click changes in the link: always the same, or worked out from what was clicked.
Also = Mapping[str, Any] | Callable[[Clicked], Mapping[str, Any]] | None


def focus(word: str) -> None:
    """Put a word in focus, from a callback."""
    link.update(word=word)


def chart(figure: go.Figure, name: str, also: Also = None, stops: Sequence[str] = ()) -> None:
    """Draw a figure whose points have their words as `customdata`.

    A click on such a word on a label, an axis or in 3-D counts too, as a point with no x and y.
    """
    take, key = _taking(also), f"axis-words-{name}"

    def clicked(point: Clicked) -> None:
        take(point.get("customdata"), point)

    with st.container(gap=None):
        show.chart(figure, name, clicked, stops=stops)
        if (
            figure.layout.yaxis.ticktext
            or figure.layout.xaxis.ticktext
            or "yaxis2" in figure.layout
            or any(trace.type == "scatter3d" or trace.meta == "words" for trace in figure.data)
        ):
            st.components.v2.component("axis_words", js=SCRIPT)(
                key=key,
                data=f"chart-{name}",
                on_word_change=lambda: clicked({"customdata": show.reported(key, "word")}),
            )


def table(
    columns: Any,
    name: str,
    words: Sequence[str] = ("word",),
    also: Also = None,
    *,
    lists: Sequence[str] = (),
    shown: Any = None,
    live: bool = False,
    **widget: Any,
) -> None:
    """Like `show.table`, with words in these columns. A click beside them takes the first.

    A cell of the columns in `lists` has several words between commas, and gives its first.
    A `live` table is one under a progress bar.
    """
    take = _taking(also, live)

    def clicked(row: Clicked, column: str) -> None:
        column = column if column in (*words, *lists) else (*words, *lists)[0]
        take(row[column].partition(", ")[0] if column in lists else row[column], row)

    show.table(columns, name, clicked, shown=shown, choices=(*words, *lists), **widget)


def buttons(label: str, some: Sequence[str], choose: Callable[[str], None]) -> None:
    """A row of words to choose from, which a keyboard reaches. `label` is for screen readers."""
    key = label.lower()

    def clicked() -> None:
        word, st.session_state[key] = st.session_state[key], None
        if word is not None:
            choose(word)

    if some:
        st.pills(
            label,
            some,
            format_func=plain,
            key=key,
            on_change=clicked,
            wrap=True,
            label_visibility="collapsed",
        )


def _taking(also: Also, live: bool = False) -> Callable[[object, Clicked], None]:
    page = frame.CURRENT.get(None)

    def take(word: object, clicked: Clicked) -> None:
        if not word or not isinstance(word, str):  # a tree's branch, or an empty cell
            return
        if internals.is_fragment_run() and not live:
            return
        is_new = word != st.query_params.get("word")
        link.write({"word": word, **(also(clicked) if callable(also) else also or {})})
        if is_new and page and page.page != "explore":  # the click may change nothing in sight
            st.toast(f"**{plain(word)}** is now in focus. Explore shows what is near it.")

    return take
