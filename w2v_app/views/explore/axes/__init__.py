"""What do words go with? One view, with three things to do.

places.py    words along one or two axes made from pairs of opposites
weat.py      two lists of words against two others
growing.py   a list, grown from seeds
inputs.py    a box for a list; and what the text adds, which is intervals and groups
"""

from typing import Any, NamedTuple

from w2v_app.code import Listing, Script
from w2v_app.views.explore.axes import growing, places, weat
from w2v_app.widgets import controls, stage
from w2v_app.widgets.vectors import InUse
from w2v_app.widgets.views import View

PARTS = {part.name: part for part in (places.PART, weat.PART, growing.PART)}


class Shown(NamedTuple):
    part: View[Any]
    shown: Any


def draw(used: InUse, word: str) -> Shown | None:
    titles = {name: part.title for name, part in PARTS.items()}
    with stage.picture():
        part = PARTS[controls.tabs("do", "What to do", titles)]
    shown = part.draw(used, word)
    return None if shown is None else Shown(part, shown)


def listing(shown: Shown) -> Listing:
    return shown.part.listing(shown.shown)


def script(script: Script, shown: Shown) -> None:
    shown.part.script(script, shown.shown)


VIEW = View("axes", "Axes", draw, listing, script, place=5)
