"""An animation as one HTML file that plays offline and fills the window."""

from pathlib import Path

from w2v_app.charts.player import CONTROLS, Animation

TEMPLATE = Path(__file__).with_suffix(".html")


def slide(figure: Animation, title: str, details: str) -> bytes:
    """The page has controls of its own, since plotly's cannot be reached by keyboard."""
    from jinja2 import Environment, StrictUndefined
    from markupsafe import Markup
    from plotly.io.json import to_json_plotly
    from plotly.offline import get_plotlyjs

    whole, reel = figure.to_dict(), figure.reel
    dropped = ("sliders", "updatemenus", "template")  # the template has Streamlit's stand-in colors
    layout = {name: value for name, value in whole["layout"].items() if name not in dropped}
    if layout["margin"]["b"] == CONTROLS:
        layout["height"] -= CONTROLS
    layout["margin"] = {"l": 24, "r": 24, "t": 32, "b": 24}
    stops = [reel.prefix + label for label in reel.labels]
    frames = reel.frames if stops else reel.frames[:-1]  # with no slider, the last only goes back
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
