"""Corpus & pairs: what does the model get to see?"""

from w2v_app.ui import shell, views
from w2v_app.ui.corpus import counts, filters, noise, pairs, phrases, text, tokens, window
from w2v_app.ui.views import View

VIEWS = {
    "text": View("Your text", text.draw),
    "tokens": View("Tokens", tokens.draw),
    "window": View("Window", window.draw),
    "pairs": View("Pair table", pairs.draw),
    "counts": View("Word counts", counts.draw),
    "filters": View("Taken away", filters.draw),
    "noise": View("Noise", noise.draw),
    "phrases": View("Phrases", phrases.draw),
}

with shell.page("corpus"):
    views.choose(VIEWS, "window").draw()
