"""Corpus & pairs: what does the model get to see?"""

from w2v_app.shell import layout
from w2v_app.widgets import views

with layout.page("corpus"):
    views.choose("window").show()
