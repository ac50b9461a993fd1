"""Training a model from a page."""

from typing import Any

from w2v_app import wording
from w2v_app.jobs.task import ReportProgress, Task, is_public, name_source, publish
from w2v_app.recipes import for_training
from w2v_app.widgets import slow, text_origins
from w2v_app.widgets.sidebar import SUMMARY
from w2v_app.wording import plain
from w2v_core import Corpus, Model, train
from w2v_core.models import cost
from w2v_core.settings import Settings


def training(corpus: Corpus, settings: Settings, label: str = "Train") -> Task[Model]:
    """The task of training. Whatever its label, equal corpus and settings are one run."""

    def run(report: ReportProgress) -> Model:
        model = train(corpus, settings, report)
        name_source(model.vectors, f"{settings.title} on {corpus.name}")
        if is_public(corpus):
            publish(publish(model).vectors)
        return model

    def locally() -> str:
        return for_training(text_origins.text_of(corpus), settings)

    priced = cost.training(corpus, settings)
    return Task("Train", (corpus,), settings, run, button=label, locally=locally, **priced)


def trained(corpus: Corpus, settings: Settings, *, label: str = "Train", **how: Any) -> Model:
    """The model, or else the page ends here with a Train button or with progress.

    The model may be a stopped or an outdated one, marked so: read settings from the model itself,
    or pass `outdated=False`. Other keywords are those of `slow.offer`.
    """
    how = {"about": about(corpus, settings), "keep": True, "outdated": True} | how
    return slow.need(training(corpus, settings, label), **how)


def about(corpus: Corpus, settings: Settings) -> str:
    """A run in one line of Markdown."""
    return (
        f"**{settings.title}** on **{plain(corpus.name)}** ({corpus.n_tokens:,} words): "
        f"{wording.describe(settings, SUMMARY)}."
    )
