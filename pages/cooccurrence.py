"""Co-occurrence & SVD: how far does counting go?"""

from w2v_app.ui import controls, shell
from w2v_app.ui.cooccurrence import cells, filling, one_hot, plane, setup, svd

VIEWS = {
    "onehot": ("One-hot", one_hot.draw),
    "fill": ("Counting", filling.draw),
    "matrix": ("Matrix", cells.draw),
    "svd": ("SVD", svd.draw),
    "plane": ("Vectors", plane.draw),
}

with shell.page("cooccurrence"):
    view = controls.view({name: title for name, (title, _) in VIEWS.items()}, default="matrix")
    VIEWS[view][1](setup.count(weighted=view != "fill"))
