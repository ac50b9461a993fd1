"""What all charts share.

The colors are mid-tones that stand out on white and on near-black, and that stay apart for
color-blind readers. Text, grids and backgrounds are left unset, so that they follow the theme.
"""

import html
from collections.abc import Iterable
from typing import Any

import plotly.graph_objects as go

CENTER = "#3B82E0"  # in Markdown, :blue[…]
CONTEXT = "#009E73"  # :green[…]
NEGATIVE = "#E0661A"  # :orange[…]
ACCENT = "#8478E8"  # data that plays none of those three parts
MUTED = "#8A8D9B"
FAINT = "rgba(138, 141, 155, 0.25)"

SERIES = (ACCENT, "#C99700", "#2BA6C4", "#CC79A7", "#7F9A2E", "#A9714B", MUTED)
DIVERGING = ((0.0, "#C99700"), (0.5, "rgba(138, 141, 155, 0.06)"), (1.0, ACCENT))  # use zmid=0
DASHED = {"color": MUTED, "dash": "dash", "width": 1.5}  # a line to compare with
# For a legend that can grow long enough to reach the camera, at the top right.
LEGEND_BELOW: dict[str, Any] = {"yref": "container", "y": 0}

LONGEST_LABEL = 24  # letters


def escape(word: object) -> str:
    """A user's word as plotly shows it literally, in labels, ticks and hover text."""
    # A dollar sign would start a formula, and %{ a field of a hover template.
    return html.escape(str(word), quote=False).replace("$", "&#36;").replace("%{", "%&#123;")


def shortened(word: str, longest: int = LONGEST_LABEL) -> str:
    """A word cut short with … where it would crowd a chart out."""
    return word[:longest] + "…" * (len(word) > longest)


def label(word: str, longest: int = LONGEST_LABEL) -> str:
    """A user's word, shortened and escaped."""
    return escape(shortened(word, longest))


def tint(color: str, opacity: float) -> str:
    """A see-through version of a #RRGGBB color."""
    red, green, blue = bytes.fromhex(color.removeprefix("#"))
    return f"rgba({red}, {green}, {blue}, {opacity})"


def clickable(words: Iterable[str | int]) -> dict[str, Any]:
    """Keywords for a trace whose points report these words when clicked. "" reports nothing."""
    return {"customdata": list(words), "unselected": {"marker": {"opacity": 1}}}


def line(x: Any, y: Any, name: str = "", **look: Any) -> dict[str, Any]:
    """A trace: a line that the pointer ignores. Only one with a name is in the legend."""
    trace = {"type": "scatter", "x": x, "y": y, "mode": "lines", "line": look, "hoverinfo": "skip"}
    return trace | ({"name": name} if name else {"showlegend": False})


def upright(x: float) -> dict[str, Any]:
    """A shape: a dashed line from the bottom of a chart to its top."""
    return {"type": "line", "x0": x, "x1": x, "yref": "paper", "y0": 0, "y1": 1, "line": DASHED}


def log_axis(title: str, low: float, high: float) -> dict[str, Any]:
    """A logarithmic axis. `low` and `high` are powers of ten."""
    steps = (1,) if high - low > 2.5 else (1, 2, 5)
    ticks = [step * 10.0**power for power in range(int(low) - 1, int(high) + 1) for step in steps]
    labels = [f"{tick:,.10g}" for tick in ticks]
    scale = {"type": "log", "range": [float(low), float(high)]}
    return scale | {"title": title, "tickvals": ticks, "ticktext": labels}


def figure(traces: Any = None, *, height: int = 380, **layout: Any) -> go.Figure:
    """A figure with the app's margins and a legend on top. Keywords are those of its layout."""
    usual: dict[str, Any] = {
        "height": height,
        "margin": {"l": 8, "r": 30, "t": 32, "b": 8},
        "modebar": {"orientation": "v"},  # in the right margin, clear of the legend
        "colorway": SERIES,
        "dragmode": False,  # so that a finger on a chart scrolls the page
        "hoverdistance": 32,  # pixels, so that a click on a label reaches its point
        "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
        "xaxis": {"automargin": True},
        "yaxis": {"automargin": True},
    }
    # Merged here, since plotly's update_layout takes longer than making the figure.
    merged = {
        name: usual[name] | value if name in usual and isinstance(value, dict) else value
        for name, value in layout.items()
    }
    return go.Figure(traces, usual | merged)
