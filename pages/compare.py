"""What differs between two models, or two corpora?"""

from w2v_app.shell import layout
from w2v_app.views.compare import opening
from w2v_app.widgets import views

with layout.page("compare"):
    views.choose(opening.usual_view()).show()
