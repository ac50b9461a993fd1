"""Does king − man + woman really work?"""

from w2v_app.ui import controls, shell, vectors
from w2v_app.ui.analogies import one_sum, score, seeds

VIEWS = {
    "sum": ("One analogy", one_sum.draw),
    "seeds": ("Was it luck?", seeds.draw),
    "score": ("Many questions", score.draw),
}

with shell.page("analogies"):
    view = controls.view({name: label for name, (label, _) in VIEWS.items()})
    VIEWS[view][1](vectors.in_use())
