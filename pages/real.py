"""What changes between the toy and the real thing?"""

from w2v_app.ui import controls, shell
from w2v_app.ui.real import ladder, lineup, question, senses, sizes

# Name in the link → label, and the function that draws the view with its own sidebar.
VIEWS = {
    "ladder": ("The ladder", ladder.draw),
    "sizes": ("Sizes", sizes.draw),
    "question": ("The same question", question.draw),
    "models": ("All the models", lineup.draw),
    "senses": ("What none can do", senses.draw),
}

with shell.page("real"):
    VIEWS[controls.view({name: label for name, (label, _) in VIEWS.items()})][1]()
