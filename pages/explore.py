"""What is near this word, why, and can I trust it?"""

from w2v_app.ui import shell, vectors, views
from w2v_app.ui.explore import axes, length, meaning, near, report, search, trust, why, word_map
from w2v_app.ui.views import View

VIEWS = {
    "near": View("Neighbors", near.draw),
    "why": View("Why?", why.draw),
    "meaning": View("Search by meaning", meaning.draw),
    "map": View("Map", word_map.draw),
    "axes": View("Axes", axes.draw),
    "length": View("Length", length.draw),
    "trust": View("Can I trust it?", trust.draw),
}

with shell.page("explore"):
    view = views.choose(VIEWS)
    used = vectors.in_use()
    search.offer_more_words(used)
    word = search.ask(used)
    report.offer(used, word)
    view.draw(used, word)
