"""What changes between the toy and the real thing?"""

from w2v_app.shell import layout
from w2v_app.widgets import views

with layout.page("real"):
    views.choose().show()
