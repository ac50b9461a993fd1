"""What differs between two models, or two corpora?"""

from w2v_app.ui import shell, views
from w2v_app.ui.compare import periods, two_models, two_texts
from w2v_app.ui.views import View

VIEWS = {
    "models": View("Two models", two_models.draw),
    "corpora": View("Two corpora", two_texts.draw),
    "periods": View("One word over time", periods.draw),
}

with shell.page("compare"):
    views.choose(VIEWS).draw()
