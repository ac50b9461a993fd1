"""A figure's numbers as tables, read from the figure itself so that the two cannot disagree.

A column is named by its axis's title, or else by the word before its field in the hover text, as
in "epoch %{x}". A trace that the pointer skips is decoration, and left out, unless it has a name
and its `meta` is not "decoration".
"""

import html
import json
import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import plotly.graph_objects as go

Trace = dict[str, Any]
Point = dict[str, Any]  # x, y and customdata, as a click reports them


class Table(NamedTuple):
    """The numbers on one pair of axes: a matrix, or a row for each point or bar."""

    title: str
    rows: pd.DataFrame
    points: list[dict[str, Point]]  # for each row, the point that a column's cell stands for

    @property
    def has_customdata(self) -> bool:
        return any(point["customdata"] is not None for row in self.points for point in row.values())


def frames_of(figure: go.Figure) -> list[list[Trace]]:
    """An animation's frames, where `Animation.paused_at` left them. A still picture has none."""
    return json.loads(figure.layout.meta or "[]")


def tables(figure: go.Figure, frames: Sequence[Sequence[Trace]] = ((),)) -> list[dict[str, Table]]:
    """For each frame, a table for each pair of axes that has numbers, by the axes' names."""
    layout = figure.layout.to_plotly_json()
    traces = [trace.to_plotly_json() for trace in figure.data]
    found = []
    for frame in frames:
        panels: dict[tuple[str, str], list[Trace]] = {}
        for place, trace in enumerate(traces):
            axes = trace.get("xaxis", "x"), trace.get("yaxis", "y")
            panels.setdefault(axes, []).append(trace | (frame[place] if place < len(frame) else {}))
        made = {x + y: _table(drawn, _axes(layout, x, y)) for (x, y), drawn in panels.items()}
        found.append({name: table for name, table in made.items() if len(table.rows)})
    return found


def _axes(layout: dict[str, Any], *names: str) -> dict[str, dict[str, Any]]:
    return {name[0]: layout.get(f"{name[0]}axis{name[1:]}", {}) for name in names}


def _table(traces: list[Trace], axes: dict[str, dict[str, Any]]) -> Table:
    if heatmaps := [trace for trace in traces if trace["type"] == "heatmap"]:
        return _matrix(heatmaps[0], traces, axes)
    traces = [trace for trace in traces if _is_data(trace)]
    rows, points, seen = [], [], set()
    for trace in traces:
        for row, point in _rows(trace, traces, axes):
            # An unnamed trace may draw points again, to mark or to label them.
            place = (point["x"], point["y"], point["customdata"])
            if row["series"] or place not in seen:
                rows.append(row)
                points.append(point)
            seen.add(place)
    frame = pd.DataFrame(rows).dropna(axis=1, how="all")
    if "series" in frame and len({row["series"] for row in rows}) == 1:
        frame = frame.drop(columns="series")
    numbers = [name for name in frame if frame[name].dtype.kind in "if"]
    names = [name for name in frame if name not in (*numbers, "note")]
    frame = frame[names + numbers + ["note"] * ("note" in frame)]
    title = " and ".join(name for name in numbers if name not in ("low", "high"))
    return Table(title, frame, [{frame.columns[0]: point} for point in points])


def _is_data(trace: Trace) -> bool:
    is_named = trace.get("name") and trace.get("meta") != "decoration"
    is_decoration = trace.get("hoverinfo") == "skip" and not is_named
    return trace["type"] == "bar" or not (is_decoration or trace.get("mode") == "text")


def _rows(
    trace: Trace, beside: list[Trace], axes: dict[str, dict[str, Any]]
) -> Iterable[tuple[dict[str, Any], Point]]:
    count = max(len(_listed(trace.get(letter))) for letter in "xy")
    counted = {each: [trace.get(f"{each}0", 0) + at for at in range(count)] for each in "xy"}
    places = counted | {each: _listed(trace[each]) for each in "xyz" if each in trace}
    hidden = [letter for letter, axis in axes.items() if axis.get("visible") is False]
    clickable = {word for each in beside for word in _listed(each.get("customdata"))}
    # Dots along a hidden axis are only spread out on it, but words on two such axes are a map.
    is_map = len(hidden) == 2 and not any(isinstance(each, int) for each in clickable)
    spread = [] if is_map or trace["type"] == "bar" else hidden
    titles = {each: _title(each, axes.get(each, {}), beside) for each in places}
    ticks = {letter: _ticks(axes.get(letter, {}), beside, letter) for letter in places}
    words, notes = _listed(trace.get("customdata")), _listed(trace.get("hovertext"))
    notes = notes or _listed(trace.get("text") if not words or trace["type"] == "bar" else None)
    sizes = _listed(trace.get("marker", {}).get("size"))
    for at in range(count):
        place = {letter: values[at] for letter, values in places.items()}
        if any(pd.isna(value) for value in place.values()) or (sizes and not sizes[at]):
            continue  # a gap in a line, or the tail of an arrow
        given = words[at] if words else None
        word = given if isinstance(given, str) else None
        row: dict[str, Any] = {"word": word, "series": _plain(trace.get("name", "")) or None}
        for letter, value in place.items():
            if ticks[letter] or isinstance(value, str):
                name = ticks[letter][round(value)] if ticks[letter] else _plain(value)
                if word is None or name.removesuffix("…") not in word:
                    row[titles[letter] or ("word" if name in clickable else "name")] = name
            elif letter not in spread:
                row[titles[letter] or letter] = value
            row |= _interval(trace.get(f"error_{letter}", {}), at, value)
        note = _plain(notes[at]) if notes else ""
        said = {f"{cell:g}" if isinstance(cell, float) else str(cell) for cell in row.values()}
        row["note"] = note if note and note not in said else None
        yield row, {"x": place["x"], "y": place["y"], "customdata": given}


def _matrix(heatmap: Trace, traces: list[Trace], axes: dict[str, dict[str, Any]]) -> Table:
    cells = np.asarray(heatmap["z"], dtype=float)
    height, width = cells.shape
    words = [word for each in traces for word in _listed(each.get("customdata"))[::width]]
    ticks = _ticks(axes["y"], [], "y")
    down = [(words[row] if words else "") or ticks.get(row, str(row)) for row in range(height)]
    ticks, title = _ticks(axes["x"], [], "x"), _title("x", axes["x"], traces)
    xs = _listed(heatmap.get("x")) or [heatmap.get("x0", 0) + each for each in range(width)]
    across = [f"{title} {_whole(ticks.get(x, str(x)), down, x)}".strip() for x in xs]
    names = _distinct(["word", *across])
    frame = pd.DataFrame(cells, columns=names[1:])
    frame.insert(0, names[0], down)
    points = [
        {name: {"x": x, "y": y, "customdata": word} for x, name in zip(xs, names[1:], strict=True)}
        for y, word in enumerate(words or [None] * height)
    ]
    return Table(heatmap.get("name", "matrix"), frame, points)


def _title(letter: str, axis: dict[str, Any], traces: list[Trace]) -> str:
    hovers = "\n".join(str(trace.get("hovertemplate", "")) for trace in traces)
    hovered = re.search(rf"(\w+) %\{{{letter}\b", hovers)
    # Of "cosine · times seen", the second is only in the bars' labels.
    title = re.split(r"\b · ", _plain(axis.get("title", {}).get("text", "")))[0]
    return title or (hovered[1] if hovered else "")


def _ticks(axis: dict[str, Any], traces: list[Trace], letter: str) -> dict[int, str]:
    """An axis's names by place, if it has names and not a scale."""
    places, texts = list(map(round, _listed(axis.get("tickvals")))), _listed(axis.get("ticktext"))
    drawn = (each for trace in traces for each in _listed(trace.get(letter)) if pd.notna(each))
    if not texts or axis.get("type") == "log" or not {round(each) for each in drawn} <= {*places}:
        return {}
    return dict(zip(places, map(_plain, texts), strict=True))


def _whole(tick: str, rows: list[str], place: int) -> str:
    """A column's word, which the axis may have cut short, if the row of that number has it."""
    row = rows[place] if place < len(rows) else ""
    return row if tick.endswith("…") and row.startswith(tick[:-1]) else tick


def _distinct(names: Iterable[str]) -> list[str]:
    """A table takes no heading twice, so a second one gets a space after it."""
    found: dict[str, None] = {}
    for name in names:
        while name in found:
            name += " "
        found[name] = None
    return list(found)


def _interval(bars: dict[str, Any], at: int, value: Any) -> dict[str, float]:
    if "array" not in bars:
        return {}
    above, below = bars["array"][at], bars.get("arrayminus", bars["array"])[at]
    return {} if above is None else {"low": value - below, "high": value + above}


def _listed(values: Any) -> list[Any]:
    """A trace's array as a list of plain values. One value for all its points gives none."""
    if not isinstance(values, list | tuple | np.ndarray):
        return []
    return [each.item() if isinstance(each, np.generic) else each for each in values]


def _plain(text: object) -> str:
    """Plotly's markup as the text that it shows."""
    return html.unescape(re.sub("<[^>]*>", "", str(text).replace("<br>", " "))).strip()
