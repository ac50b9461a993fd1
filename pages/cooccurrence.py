"""Co-occurrence & SVD: how far does counting go?"""

from w2v_app.ui import shell, views
from w2v_app.ui.cooccurrence import cells, counting, filling, one_hot, plane, svd
from w2v_app.ui.views import View

VIEWS = {
    "onehot": View("One-hot", one_hot.draw),
    "fill": View("Counting", filling.draw),
    "matrix": View("Matrix", cells.draw),
    "svd": View("SVD", svd.draw),
    "plane": View("Vectors", plane.draw),
}

with shell.page("cooccurrence"):
    view = views.choose(VIEWS, "matrix")
    view.draw(counting.count(weighted=view is not VIEWS["fill"]))
