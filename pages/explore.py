"""What is near this word, why, and can I trust it?"""

from w2v_app.shell import layout
from w2v_app.views.explore import focus
from w2v_app.widgets import vectors, views

with layout.page("explore"):
    view = views.choose()
    used = vectors.in_use()
    focus.offer_more_words(used)
    word = focus.ask(used)
    focus.offer_report(used, word)
    view.show(used, word)
