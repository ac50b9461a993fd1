"""All that the app takes from the private parts of Streamlit and plotly. Check it on an upgrade.

    selectors.css   names for their elements, which our stylesheets and scripts use as `:--name`
    draw_frame.js   drawing a frame on a chart that Streamlit owns
    hold_charts.js  keeping a chart in sight until the one that replaces it is drawn
    word_labels.js  measuring a chart's labels, and moving them
    this module     the same in Python

tests/browser/test_internals.py fails, naming the hook, when one of them no longer holds.
A `.st-key-…` class is public, and may be used anywhere.
"""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

DRAW_FRAME = Path(__file__).with_name("draw_frame.js").read_text("utf-8")
HOLD_CHARTS = Path(__file__).with_name("hold_charts.js").read_text("utf-8")
WORD_LABELS = Path(__file__).with_name("word_labels.js").read_text("utf-8")
SELECTORS: dict[str, str] = dict(
    re.findall(
        r"^@custom-selector (:--\S+) (.+?);",
        Path(__file__).with_name("selectors.css").read_text("utf-8"),
        re.MULTILINE,
    )
)


def script(beside: str) -> str:
    """The script with the same name as a Python file, ready for a browser."""
    return expand(Path(beside).with_suffix(".js").read_text("utf-8"))


def expand(source: str) -> str:
    """A stylesheet or a script with each `:--name` spelled out. No browser does that itself."""
    return re.sub(r":--[a-z-]+", lambda name: SELECTORS[name[0]], source)


def is_fragment_run() -> bool:
    """Whether only a fragment is being redrawn. A widget's callback has no public way to tell."""
    from streamlit.runtime.scriptrunner import get_script_run_ctx  # Charts alone need none of it.

    run = get_script_run_ctx()
    return bool(run and run.fragment_ids_this_run)


def column_step(column: Mapping[str, Any]) -> float | None:
    """The `step` that was given to one of `st.column_config`, which has no way to read it back."""
    return column["type_config"].get("step")
