"""Corpus & pairs: what does the model get to see?"""

from w2v_app.ui import controls, shell
from w2v_app.ui.corpus import counts, filters, noise, pairs, phrases, text, tokens, window

VIEWS = {
    "text": ("Your text", text.draw),
    "tokens": ("Tokens", tokens.draw),
    "window": ("Window", window.draw),
    "pairs": ("Pair table", pairs.draw),
    "counts": ("Word counts", counts.draw),
    "filters": ("Taken away", filters.draw),
    "noise": ("Noise", noise.draw),
    "phrases": ("Phrases", phrases.draw),
}

with shell.page("corpus"):
    view = controls.view({name: label for name, (label, _) in VIEWS.items()}, "window")
    VIEWS[view][1]()
