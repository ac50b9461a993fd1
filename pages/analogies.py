"""Does king − man + woman really work?"""

from w2v_app.shell import layout
from w2v_app.widgets import views

with layout.page("analogies"):
    views.choose().show()
