"""What changes between the toy and the real thing?"""

from w2v_app.ui import controls, shell
from w2v_app.ui.real import sizes

# Name in the link → label, and the function that draws the view with its own sidebar.
VIEWS = {
    "sizes": ("Side by side", sizes.draw),
}

with shell.page("real"):
    labels = {name: label for name, (label, _) in VIEWS.items()}
    view = controls.view(labels) if len(VIEWS) > 1 else next(iter(VIEWS))
    VIEWS[view][1]()
