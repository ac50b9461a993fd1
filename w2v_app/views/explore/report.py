"""The sidebar's button that downloads the report on the word in focus."""

from functools import partial

from w2v_app import recipes
from w2v_app.report.word import word_report
from w2v_app.session import frame, link
from w2v_app.views.explore import trust
from w2v_app.widgets import downloads
from w2v_app.widgets.vectors import InUse, vector_file
from w2v_core.options import Option

NEIGHBORS = Option(default=10, label="Neighbors", help="", low=1, high=200)


def offer(used: InUse, word: str) -> None:
    """It includes the stability check if that has been run."""
    word, n = used.vectors.spelling(word), link.read("neighbors", NEIGHBORS)
    checked, again = trust.finished(used, word), ""
    if checked and used.model and used.corpus:
        again = trust.command(used.corpus, used.model, word, checked.runs)
    file = vector_file(used, used.link_name, "model.w2v")
    recipe = recipes.for_word(file, word, n, again)
    report = partial(word_report, model=used.model, corpus=used.corpus, stability=checked)
    with frame.current().data:
        downloads.report(f"{word}-report", lambda: report(used.name, used.vectors, word, n, recipe))
