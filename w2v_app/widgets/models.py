"""Training a model from a page."""

from functools import partial
from typing import Any

from w2v_app import wording
from w2v_app.jobs.task import ReportProgress, Task, is_public, name_source, publish
from w2v_app.recipes import for_training
from w2v_app.session import frame
from w2v_app.sources import recordings
from w2v_app.widgets import recorded, slow, text_origins
from w2v_app.widgets.sidebar import SUMMARY
from w2v_app.wording import plain
from w2v_core import Corpus, Model, train
from w2v_core.errors import counted
from w2v_core.models import cost
from w2v_core.models.start import StartingPoint
from w2v_core.movement import Start
from w2v_core.settings import Settings


def training(
    corpus: Corpus, settings: Settings, label: str = "Train", start: StartingPoint | None = None
) -> Task[Model]:
    """The task of training. Whatever its label, equal corpus, start and settings are one run."""
    begun = None if start is None else start.vectors
    sources = (corpus,) if begun is None else (corpus, begun)

    def run(report: ReportProgress) -> Model:
        model = train(corpus, settings, report, start_from=start)
        name_source(model.vectors, f"{settings.title} on {corpus.name}")
        if all(map(is_public, sources)):
            publish(publish(model).vectors)
        return model

    def locally() -> str:
        return for_training(text_origins.text_of(corpus), settings, start)

    priced = cost.training(corpus, settings, begun)
    request = recordings.training(corpus, settings)
    made = None if start else partial(recorded.result, request, corpus)
    how: dict[str, Any] = {"button": label, "locally": locally, "recorded": made}
    return Task("Train", sources, settings, run, **how, **priced)


def trained(corpus: Corpus, settings: Settings, *, label: str = "Train", **how: Any) -> Model:
    """The model, or else the page ends here with a Train button or with progress.

    The model may be a stopped or an outdated one, marked so: read settings from the model itself,
    or pass `outdated=False`. Other keywords are those of `slow.offer`. It begins at the start that
    the sidebar has chosen, if the view has that menu.
    """
    start = frame.current().start
    how = {"about": about(corpus, settings, start), "keep": True, "outdated": True} | how
    return slow.need(training(corpus, settings, label, start), **how)


def about(corpus: Corpus, settings: Settings, start: Start | StartingPoint | None = None) -> str:
    """A run in one line of Markdown."""
    begun = f", starting from **{plain(start.name)}**" if start else ""
    return (
        f"**{settings.title}** on **{plain(corpus.name)}** "
        f"({counted(corpus.n_tokens, 'word')}){begun}: {wording.describe(settings, SUMMARY)}."
    )
