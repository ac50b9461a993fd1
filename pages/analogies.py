"""Does king − man + woman really work?"""

from w2v_app.ui import shell, views
from w2v_app.ui.analogies import one_sum, score, seeds
from w2v_app.ui.views import View

VIEWS = {
    "sum": View("One analogy", one_sum.draw),
    "seeds": View("Was it luck?", seeds.draw),
    "score": View("Many questions", score.draw),
}

with shell.page("analogies"):
    views.choose(VIEWS).draw()
