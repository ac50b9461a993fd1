"""What differs between two models, or two corpora?"""

from w2v_app.ui import controls, shell
from w2v_app.ui.compare import periods, two_models, two_texts

VIEWS = {
    "models": ("Two models", two_models.draw),
    "corpora": ("Two corpora", two_texts.draw),
    "periods": ("One word over time", periods.draw),
}

with shell.page("compare"):
    view = controls.view({name: label for name, (label, _) in VIEWS.items()})
    VIEWS[view][1]()
