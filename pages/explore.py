"""What is near this word, why, and can I trust it?"""

from w2v_app.shell import layout
from w2v_app.views.explore import focus, provenance
from w2v_app.widgets import vectors, views

with layout.page("explore"):
    view = views.choose()
    provenance.open_for(view)
    used = vectors.in_use()
    word = focus.ask(used, view)
    focus.offer_more_words(used)
    view.show(used, word)
