"""Co-occurrence & SVD: how far does counting go?"""

from w2v_app.shell import layout
from w2v_app.views.cooccurrence import counts
from w2v_app.widgets import views

with layout.page("cooccurrence"):
    view = views.choose("matrix")
    view.show(counts.count(with_weighting=view.name != "fill"))
