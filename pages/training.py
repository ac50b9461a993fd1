"""Training: what does one step do, and what do millions do?"""

from w2v_app.ui import shell, sidebar
from w2v_app.ui.training import views

with shell.page("training"):
    corpus = sidebar.corpus()
    views.draw(corpus, sidebar.settings(corpus))
