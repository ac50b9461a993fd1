"""Training: what does one step do, and what do millions do?"""

from w2v_app.ui import shell, sidebar, views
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
from w2v_app.ui.views import View

WORD2VEC = ("skipgram", "cbow")
SHORT_TEXT = 200  # tokens; a longer text opens on the whole run, not on one step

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

with shell.page("training"):
    corpus = sidebar.corpus()
    settings = sidebar.settings(corpus)
    by_steps = corpus.n_tokens <= SHORT_TEXT and VIEWS["step"].suits(settings)
    views.choose(VIEWS, "step" if by_steps else "epochs", settings).draw(corpus, settings)
    views.link_to_next(VIEWS, settings)
