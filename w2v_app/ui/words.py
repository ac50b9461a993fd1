"""Tables and charts in which a click on a word puts it in focus, on every page."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from w2v_app.ui import frame, link, show
from w2v_app.wording import plain

Changes = Mapping[str, Any] | None  # to the link, along with the word


def chart(figure: go.Figure, name: str, also: Changes = None, rows: Sequence[str] = ()) -> None:
    """Draw a figure whose points have their words as `customdata`, or are `rows` numbered by y."""
    focus = _focus(also)
    show.chart(
        figure, name, lambda point: focus(rows[point["y"]] if rows else point.get("customdata"))
    )


def table(
    columns: Any, name: str, words: Sequence[str] = ("word",), also: Changes = None, **widget: Any
) -> None:
    """Like `show.table`, with words in these columns. A click beside them takes the first."""
    focus = _focus(also)

    def clicked(row: dict[str, Any], column: str) -> None:
        focus(row[column if column in words else words[0]])

    show.table(columns, name, clicked, **widget)


def _focus(also: Changes) -> Callable[[object], None]:
    page = frame.CURRENT.get(None)

    def focus(word: object) -> None:
        if not word or not isinstance(word, str):
            return
        link.update(word=word, **also or {})
        if page and page.page != "explore":  # where the click may change nothing in sight
            st.toast(f"**{plain(word)}** is now in focus. Explore shows what is near it.")

    return focus
