"""Finding the text that made a saved model, among the corpora that the visitor has."""

from w2v_app import links
from w2v_app.jobs.task import Task
from w2v_app.session.visitor import workspace
from w2v_app.sources.corpora import BUILT_IN
from w2v_app.widgets import linked, sidebar, slow
from w2v_core.model import Model, Source
from w2v_core.text.corpus import Corpus


def find(model: Model) -> Corpus | None:
    """The documents that the model was trained on: a whole corpus, or a part of one."""
    wholes = (sidebar.named_corpus(name) for name in sidebar.corpus_titles() if _tried(name, model))
    return next(filter(None, (within(whole, model) for whole in wholes)), None)


def within(whole: Corpus, model: Model) -> Corpus | None:
    """The same, in one corpus."""
    source = model.source
    filters = Task("Find the filter", (whole,), source, lambda _: source.conditions_on(whole))
    parts = (sidebar.filtered(whole, where) for where in slow.cached(filters))
    return next((part for part in parts if _matches(source, part)), None)


def _matches(source: Source, part: Corpus) -> bool:
    return slow.cached(Task("Match the text", (part,), source, lambda _: source.matches(part)))


def _tried(name: str, model: Model) -> bool:
    """A built-in corpus takes time to read, so it must be the one that the model names."""
    if name in BUILT_IN:
        return model.source.name.partition(" (")[0] == name
    in_link = links.is_own(name) and name not in workspace().corpora
    return not linked.origin(name).built_in if in_link else True
