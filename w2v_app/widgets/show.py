"""Showing a chart or a table. Each has its download, and a key does whatever a click does."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import pandas as pd
import plotly.graph_objects as go
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from w2v_app import internals
from w2v_app.charts import numbers, style
from w2v_app.wording import WORD_JOINER, plain
from w2v_core.io.spreadsheet import table_to_csv

SCRIPT = internals.script(__file__)
LONGEST_CHOICE = 80  # letters, in the list that a keyboard chooses from
# Where a spreadsheet could start a cell with a formula: at the start, and after a separator that
# the grid's CSV leaves unquoted. A signed number is no formula.
_FORMULA = re.compile(r"""(?:^|(?<=[;\t\r\n]))(?=["\s]*[-=+@－＝＋＠])(?![-+]\d[\d.,]*%?\Z)""")

OnPoint = Callable[[numbers.Point], None]


def chart(
    figure: go.Figure, name: str, on_click: OnPoint | None = None, *, stops: Sequence[str] = ()
) -> None:
    """Draw a figure in the visitor's theme, with buttons for its table and for `name`.svg.

    `name` is unique on the page. `on_click` gets the point (x, y, customdata) that was clicked,
    or chosen in the table, as a callback, so it may change the link. `stops` name an animation's
    frames.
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
    with st.container(gap=None, key=f"figure-{name}"):
        st.plotly_chart(
            figure, key=key, config=config, on_select=on_select, selection_mode="points"
        )
        panel = st.expander(
            "Its numbers as a table",
            key=f"numbers-{name}",
            icon=":material/table:",
            on_change="rerun",
        )
    if panel.open:
        with panel:
            _numbers(figure, name, on_click, stops)


def _numbers(figure: go.Figure, name: str, on_click: OnPoint | None, stops: Sequence[str]) -> None:
    """A table for each part of a figure. An animation shows one frame, and saves all."""
    frames, at = numbers.frames_of(figure), figure.data[0].meta if figure.layout.meta else 0
    stops = stops or [f"step {step + 1}" for step in range(len(frames))]
    if frames:
        key = f"frame-of-{name}-{at}-{len(frames)}"
        at = st.select_slider("Frame", range(len(frames)), at, stops.__getitem__, key=key)
    (tables,) = numbers.tables(figure, frames[at : at + 1] or [[]])
    if not tables:
        st.caption("This chart has no numbers.")
        return
    axes = first = max(tables, key=lambda axes: tables[axes].has_customdata)
    if len(tables) > 1:
        titles = {axes: plain(each.title) for axes, each in tables.items()}
        look: Any = {"format_func": titles.__getitem__, "horizontal": True}
        axes = st.radio("Part", titles, list(titles).index(first), key=f"part-of-{name}", **look)
    if tables[first].has_customdata and not tables[axes].has_customdata:
        on_click = None  # such as the loss beside the words
    _, rows, points = tables[axes]

    def clicked(place: int, column: str) -> None:
        if on_click:
            on_click(points[place].get(column) or next(iter(points[place].values())))

    def every_frame() -> bytes:
        each = zip(stops, numbers.tables(figure, frames), strict=True)
        parts = {stop: tables[axes].rows for stop, tables in each if axes in tables}
        return table_to_csv(pd.concat(parts, names=["frame", None]).droplevel(1))

    height = 35 * min(len(rows), 8) + 38
    with _grid(rows, f"of-{name}", clicked if on_click else None, list(points[0]), height=height):
        if frames:
            download("CSV of all frames", f"{name}-chart.csv", every_frame)
        else:
            download("CSV", f"{name}-chart.csv", lambda: table_to_csv(rows))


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
    choices: Sequence[str] = (),
    **widget: Any,
) -> None:
    """Draw a table, and a button that saves all of it as `name`.csv. An index is left out.

    `shown` is drawn in its place: some of its rows, by their index, or a pandas Styler of it.
    `formats` are those of columns of numbers: "%.2f", "percent" or "localized".
    Without `csv` there is no button, for a view that offers a file of its own.
    `on_click` is a callback for the clicked row and column. A keyboard chooses among the cells of
    the columns in `choices`, or of the first. Further keywords go to `st.dataframe`.
    """
    rows = pd.DataFrame(columns)
    listed = rows.loc[shown.index] if on_click and isinstance(shown, pd.DataFrame) else rows

    def clicked(place: int, column: str) -> None:
        if on_click:
            on_click(listed.iloc[place].to_dict(), column)

    config = {name: st.column_config.NumberColumn(format=f) for name, f in (formats or {}).items()}
    widget["column_config"] = config | widget.get("column_config", {})
    with _grid(listed, name, clicked if on_click else None, choices, shown, **widget):
        if csv:
            download("CSV", f"{name}.csv", lambda: table_to_csv(rows))


def _grid(
    rows: pd.DataFrame,
    name: str,
    on_cell: Callable[[int, str], None] | None,
    choices: Sequence[str],
    shown: Any = None,
    **widget: Any,
) -> DeltaGenerator:
    """Draw `shown`, or else the rows, and give their container. `on_cell` takes row and column."""
    # A new key after each click: a cell that stayed selected could not be clicked again.
    clicks = st.session_state.setdefault("_table_clicks", {})
    key = f"table-{name}-{clicks.get(name, 0)}"

    def clicked() -> None:
        if on_cell and (cells := st.session_state[key].selection.cells):
            place, heading = cells[0]
            on_cell(place, {_inert(name): name for name in rows.columns}.get(heading, heading))
            clicks[name] = clicks.get(name, 0) + 1

    config = widget.pop("column_config", {})
    cells = _without_formulas(_rounded(rows if shown is None else shown, config))
    config = {_inert(column): each for column, each in config.items()}
    container = st.container(gap=None, key=f"clickable-{name}" if on_cell else None)
    with container:
        if on_cell:
            _list_cells(rows, f"cells-{name}", on_cell, choices or list(rows.columns[:1]))
            widget |= {"on_select": clicked, "selection_mode": "single-cell"}
        st.dataframe(cells, key=key, hide_index=True, column_config=config, **widget)
    return container


def _list_cells(
    rows: pd.DataFrame, key: str, on_cell: Callable[[int, str], None], columns: Sequence[str]
) -> None:
    """Offer these columns' cells to the keyboard, each with the other words of its row."""
    labels, cells = [], []
    for place, values in enumerate(rows.to_numpy(object).tolist()):
        row = dict(zip(rows.columns, values, strict=True))
        texts = {name: cell for name, cell in row.items() if isinstance(cell, str) and cell}
        for column in (column for column in columns if column in row):
            others = [cell for name, cell in texts.items() if name != column]
            if column in texts:
                parts = [texts[column], *others]
            elif isinstance(row[column], int | float) and not pd.isna(row[column]):
                parts = [*others, f"{column}: {row[column]:.4g}"]
            else:
                continue
            labels.append(style.shortened(" · ".join(parts), LONGEST_CHOICE))
            cells.append((place, column))

    def chosen() -> None:
        if (at := reported(key, "cell")) in range(len(cells)):
            on_cell(*cells[at])

    if cells:
        st.components.v2.component("cells", js=SCRIPT, isolate_styles=False)(
            key=key, data=labels, on_cell_change=chosen
        )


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


def reported(key: str, name: str) -> Any:
    """What a component's script sent, for its callback. None if its page has been left since."""
    return st.session_state.get(key, {}).get(name)


def file_stem(text: str) -> str:
    """Text made fit to begin a file's name on any system."""
    return re.sub(r"\W+", "-", text).strip("-")[-60:]


def download(label: str, file_name: str, make: Callable[[], bytes], **widget: Any) -> None:
    """A button that makes a file when it is pressed. `make` cannot use Streamlit."""
    widget = {"type": "tertiary", "icon": ":material/download:"} | widget
    st.download_button(
        label, make, file_name, key=f"download-{file_name}", on_click="ignore", **widget
    )
