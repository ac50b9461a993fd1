"""Training: what does one step do, and what do millions do?"""

from w2v_app.shell import layout
from w2v_app.widgets import sidebar, vectors, views

SHORT_TEXT = 200  # tokens; a longer text opens on the whole run, not on one step


with layout.page("training"):
    corpus = sidebar.corpus()
    # The other views are lessons on learning from nothing.
    whole_run = views.asked("epochs" if corpus.n_tokens > SHORT_TEXT else "step") == "epochs"
    settings = sidebar.settings(corpus, start_menu=vectors.start_menu if whole_run else None)
    by_steps = corpus.n_tokens <= SHORT_TEXT and views.views_of("training")["step"].suits(settings)
    views.choose("step" if by_steps else "epochs", settings).show(corpus, settings)
    views.link_to_next(settings)
