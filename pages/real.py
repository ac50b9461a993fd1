"""What changes between the toy and the real thing?"""

from w2v_app.ui import shell, views
from w2v_app.ui.real import ladder, lineup, question, senses, sizes
from w2v_app.ui.views import View

VIEWS = {
    "ladder": View("The ladder", ladder.draw),
    "sizes": View("Sizes", sizes.draw),
    "question": View("The same question", question.draw),
    "models": View("All the models", lineup.draw),
    "senses": View("What none can do", senses.draw),
}

with shell.page("real"):
    views.choose(VIEWS).draw()
