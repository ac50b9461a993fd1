"""An animation as one HTML file that plays offline and fills the window."""

from pathlib import Path

from w2v_app.charts.player import Animation

TEMPLATE = Path(__file__).with_suffix(".html")


def slide(figure: Animation, title: str, details: str) -> bytes:
    """The page holds plotly itself, the frames, and Play and a slider."""
    from jinja2 import Environment, StrictUndefined
    from markupsafe import Markup
    from plotly.io.json import to_json_plotly
    from plotly.offline import get_plotlyjs

    whole, reel = figure.to_dict(), figure.reel
    # The template has Streamlit's stand-in colors.
    layout = {name: value for name, value in whole["layout"].items() if name != "template"}
    layout["margin"] = {"l": 24, "r": 24, "t": 32, "b": 24}
    stops, frames = reel.stops, reel.frames
    playing = {
        "data": whole["data"],
        "layout": layout,
        "frames": frames,
        "stops": stops or [f"step {step + 1} of {len(frames)}" for step in range(len(frames))],
        "milliseconds": reel.milliseconds,
    }
    template = Environment(autoescape=True, undefined=StrictUndefined).from_string(
        TEMPLATE.read_text("utf-8")
    )
    page = template.render(
        title=title,
        details=details,
        playing=Markup(to_json_plotly(playing)),  # plotly escapes its data for a script
        plotly=Markup(get_plotlyjs()),
    )
    return page.encode(errors="replace")
