"""The text as the sidebar's word filter leaves it."""

from w2v_app.jobs.task import Task
from w2v_app.widgets import slow
from w2v_core.models import cost
from w2v_core.text.corpus import Corpus
from w2v_core.text.vocabulary import Stream, WordFilter, make_stream


def word_filter(settings: WordFilter) -> WordFilter:
    """Just the settings that decide the vocabulary, so that the others do not repeat the work."""
    return WordFilter(**{name: getattr(settings, name) for name in WordFilter.options()})


def stream(corpus: Corpus, settings: WordFilter) -> Stream:
    chosen = word_filter(settings)
    priced = cost.stream(corpus, chosen)
    return slow.need(
        Task(
            "Make the vocabulary",
            (corpus,),
            chosen,
            lambda _: make_stream(corpus, chosen),
            **priced,
        )
    )
