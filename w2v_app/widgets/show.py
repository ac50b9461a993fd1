"""Showing a chart or a table, each with its download."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from w2v_app import internals
from w2v_app.wording import WORD_JOINER
from w2v_core.io.spreadsheet import table_to_csv

# Where a spreadsheet could start a cell with a formula: at the start, and after a separator that
# the grid's CSV leaves unquoted. A signed number is no formula.
_FORMULA = re.compile(r"""(?:^|(?<=[;\t\r\n]))(?=["\s]*[-=+@－＝＋＠])(?![-+]\d[\d.,]*%?\Z)""")


def chart(
    figure: go.Figure, name: str, on_click: Callable[[dict[str, Any]], None] | None = None
) -> None:
    """Draw a figure in the visitor's theme. Its camera button saves `name`.svg.

    `name` is unique on the page. `on_click` gets the clicked point (x, y, customdata) as a
    callback, so it may change the link.
    """
    key = f"chart-{name}"
    zooming = [] if figure.layout.dragmode is False else ["zoomIn2d", "zoomOut2d", "resetViews"]
    config = {
        "displaylogo": False,
        "displayModeBar": True,  # a phone cannot hover
        "modeBarButtons": [[*zooming, "toImage"]],
        "toImageButtonOptions": {"format": "svg", "filename": name},
    }

    def clicked() -> None:
        if on_click and (points := st.session_state[key].selection.points):
            on_click(points[0])

    on_select: Any = clicked if on_click else "ignore"
    st.plotly_chart(figure, key=key, config=config, on_select=on_select, selection_mode="points")


def picture_pixels(usual: float, phone: float = 280) -> float:
    """How wide a picture will be, for spacing its labels. A phone is known only by name."""
    return phone if "Mobi" in st.context.headers.get("User-Agent", "") else usual


def table(
    columns: Mapping[str, Sequence[Any]] | pd.DataFrame,
    name: str,
    on_click: Callable[[dict[str, Any], str], None] | None = None,
    *,
    shown: Any = None,
    formats: Mapping[str, str] | None = None,
    csv: bool = True,
    **widget: Any,
) -> None:
    """Draw a table, and a button that saves all of it as `name`.csv. An index is left out.

    `shown` is drawn in its place: some of its rows, by their index, or a pandas Styler of it.
    `formats` are those of columns of numbers: "%.2f", "percent" or "localized".
    Without `csv` there is no button, for a view that offers a file of its own.
    `on_click` is a callback for the clicked row and column. Further keywords go to `st.dataframe`.
    """
    # A new key after each click: a cell that stayed selected could not be clicked again.
    clicks = st.session_state.setdefault("_table_clicks", {})
    rows, key = pd.DataFrame(columns), f"table-{name}-{clicks.get(name, 0)}"

    def clicked() -> None:
        if on_click and (cells := st.session_state[key].selection.cells):
            row, heading = cells[0]
            column = {_inert(name): name for name in rows.columns}.get(heading, heading)
            row = shown.index[row] if isinstance(shown, pd.DataFrame) else row
            on_click(rows.loc[row].to_dict(), column)
            clicks[name] = clicks.get(name, 0) + 1

    if on_click:
        widget |= {"on_select": clicked, "selection_mode": "single-cell"}
    config = {name: st.column_config.NumberColumn(format=f) for name, f in (formats or {}).items()}
    config |= widget.pop("column_config", {})
    cells = _without_formulas(_rounded(rows if shown is None else shown, config))
    config = {_inert(column): each for column, each in config.items()}
    with st.container(gap=None, key=f"clickable-{name}" if on_click else None):
        st.dataframe(cells, key=key, hide_index=True, column_config=config, **widget)
        if csv:
            download("CSV", f"{name}.csv", lambda: table_to_csv(rows))


def _without_formulas(cells: Any) -> Any:
    """The same table to the eye, but safe against CSV injection.

    Streamlit's grid exports and copies cells as they are. Its option `client.disableDataExport`
    would stop that, but also take the Copy button from every block of code.
    """
    if type(cells).__name__ == "Styler":  # importing that class would slow the first page
        cells.data = _without_formulas(cells.data)
        return cells
    safe = pd.DataFrame(cells).rename(columns=_inert)
    for place, (_, column) in enumerate(safe.items()):
        if column.dtype.kind == "O" and any(_inert(cell) != cell for cell in column.dropna()):
            safe.isetitem(place, column.map(_inert))
    return safe


def _inert(cell: Any) -> Any:
    """Text with an invisible character before whatever a spreadsheet would run."""
    return _FORMULA.sub(WORD_JOINER, cell) if isinstance(cell, str) else cell


def _rounded(cells: Any, column_config: Mapping[str, Any]) -> Any:
    """Round each column that has a `step`: Streamlit cuts off the rest, and shows ⅔ as 66.6%."""
    digits = {
        name: -round(math.log10(step))
        for name, column in column_config.items()
        if (step := internals.column_step(column))
    }
    if not digits:
        return cells
    return pd.DataFrame(cells).astype(dict.fromkeys(digits, float)).round(digits)


def file_stem(text: str) -> str:
    """Text made fit to begin a file's name on any system."""
    return re.sub(r"\W+", "-", text).strip("-")[-60:]


def download(label: str, file_name: str, make: Callable[[], bytes], **widget: Any) -> None:
    """A button that makes a file when it is pressed. `make` cannot use Streamlit."""
    widget = {"type": "tertiary", "icon": ":material/download:"} | widget
    st.download_button(
        label, make, file_name, key=f"download-{file_name}", on_click="ignore", **widget
    )
