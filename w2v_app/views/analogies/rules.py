"""The choice of the rule by which an analogy is answered. It holds in all of the page's views."""

from typing import Any

from w2v_app.widgets import controls
from w2v_core.evaluate.scoring import WAYS

LABELS = {name: way.title for name, way in WAYS.items()} | {
    "add": f"Add ({WAYS['add'].title})",
    "mul": f"Multiply ({WAYS['mul'].title})",
}
MEANINGS = {
    "add": "The usual rule: the word nearest to the sum, its inputs left out.",
    "mul": "Multiplies the similarities instead of adding them, so none drowns the others.",
    "inputs": "The usual rule, but an input may win, and often does.",
    "nearest": "No arithmetic: just the word nearest to the starting word.",
}


def choose() -> str:
    """Draw the choice, and return the rule's name in WAYS."""
    look: dict[str, Any] = {"label_visibility": "collapsed", "width": "content", "wrap": True}
    return controls.choice("method", "Rule", LABELS, style="tabs", **look)
