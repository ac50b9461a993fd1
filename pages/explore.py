"""What is near this word, why, and can I trust it?"""

from w2v_app.ui import controls, frame, shell, vectors
from w2v_app.ui.explore import axes, length, meaning, near, report, search, trust, why, word_map

VIEWS = {
    "near": ("Neighbors", near.draw),
    "why": ("Why?", why.draw),
    "meaning": ("Search by meaning", meaning.draw),
    "map": ("Map", word_map.draw),
    "axes": ("Axes", axes.draw),
    "length": ("Length", length.draw),
    "trust": ("Can I trust it?", trust.draw),
}

with shell.page("explore"):
    view = controls.view({name: label for name, (label, _) in VIEWS.items()})
    used = vectors.in_use()
    search.offer_more_words(used)
    word = search.ask(used)
    with frame.current().data:
        report.offer(used, word)
    VIEWS[view][1](used, word)
