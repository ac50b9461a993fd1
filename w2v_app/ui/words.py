"""Tables and charts in which a click on a word puts it in focus, on every page."""

from collections.abc import Sequence
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from w2v_app.ui import controls, show


def chart(figure: go.Figure, name: str) -> None:
    """Draw a figure whose points have their words as `customdata`."""

    def clicked(point: dict[str, Any]) -> None:
        if isinstance(word := point.get("customdata"), str):
            controls.focus(word)

    show.chart(figure, name, clicked)


def table(columns: Any, name: str, words: Sequence[str] = ("word",), **widget: Any) -> None:
    """Draw a table with words in these columns. A click beside them takes the first."""

    def clicked(row: dict[str, Any]) -> None:
        key = f"table-{name}"
        column = st.session_state[key].selection.cells[0][1]
        controls.focus(row[column if column in words else words[0]])
        # The rows may change now, and a cell that stayed selected could not be clicked again.
        st.session_state[key] = {"selection": {"cells": []}}

    show.table(columns, name, clicked, **widget)
