"""The page's views, in the order of the lesson. A new one is a module and a line in VIEWS."""

from collections.abc import Callable
from typing import Any, NamedTuple

import streamlit as st

from w2v_app.ui import controls, frame, link
from w2v_app.ui.training import (
    bridge,
    cost,
    epochs,
    fasttext,
    glove,
    homework,
    negatives,
    primer,
    step,
    svd,
    tables,
)
from w2v_core.text.corpus import Corpus
from w2v_core.training.settings import Settings

WORD2VEC = ("skipgram", "cbow")
SHORT_TEXT = 200  # tokens; a longer text opens on the whole run, not on one step


class View(NamedTuple):
    title: str
    draw: Callable[[Corpus, Any], None]  # takes the settings of one of its models
    models: tuple[str, ...] = ()  # by name; none means all

    def suits(self, settings: Settings) -> bool:
        return not self.models or settings.name in self.models


VIEWS = {
    "primer": View("Primer", primer.draw),
    "step": View("One step", step.draw, WORD2VEC),
    "epochs": View("The whole run", epochs.draw),
    "fasttext": View("Pieces of words", fasttext.draw, ("fasttext",)),
    "glove": View("Fitting the counts", glove.draw, ("glove",)),
    "svd": View("Three settings", svd.draw, ("svd",)),
    "negatives": View("No negatives", negatives.draw, WORD2VEC),
    "tables": View("One table or two", tables.draw, WORD2VEC),
    "cost": View("Cost", cost.draw, WORD2VEC),
    "homework": View("Check by hand", homework.draw, WORD2VEC),
    "bridge": View("Hidden counts", bridge.draw, ("skipgram", "fasttext")),
}


def draw(corpus: Corpus, settings: Settings) -> None:
    """Offer the views that suit the model, and draw the chosen one."""
    suited = [name for name, view in VIEWS.items() if view.suits(settings)]
    asked = st.query_params.get("view")
    titles = {name: view.title for name, view in VIEWS.items() if name in (*suited, asked)}
    default = "step" if "step" in suited and corpus.n_tokens <= SHORT_TEXT else "epochs"
    name = controls.view(titles, default)
    if name not in suited:
        frame.note(f"**{titles[name]}** does not apply to {settings.title}. Here is its whole run.")
        name = "epochs"
    VIEWS[name].draw(corpus, settings)
    for following in suited[suited.index(name) + 1 :][:1]:
        label = f"Next: {titles[following]}"
        link.to("training", label, icon=":material/arrow_forward:", view=following)
