"""`train` as a program calls it: on any text, with keywords. models/train.py does the training."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from os import PathLike
from typing import Any

from w2v_core.arguments import shown
from w2v_core.errors import InputError
from w2v_core.io.documents.read import read_corpus
from w2v_core.model import Model
from w2v_core.models import train as trainer
from w2v_core.models.monitor import OnProgress, Progress
from w2v_core.models.start import StartFrom
from w2v_core.settings import Settings
from w2v_core.text.corpus import Corpus
from w2v_core.text.tokens import Reading

_BAR = "Training {percentage:3.0f}% |{bar}| {elapsed}<{remaining}{postfix}"


def train(
    corpus: Corpus | str | PathLike[str] | Iterable[Any] | None = None,
    settings: Settings | None = None,
    on_progress: OnProgress | None = None,
    *,
    model: str | None = None,
    progress: bool = False,
    start_from: StartFrom | None = None,
    **given: Any,
) -> Model:
    """Train a model: `train(corpus, dim=16, seed=1)`.

    `corpus` is a Corpus, or whatever `read_corpus` takes: a path, sentences, or lists of tokens or
    of ids. A generator is read once.

    `model` is "skipgram" (the default), "cbow", "fasttext", "glove" or "svd". Any of its settings
    may be `given` as a keyword, and the rest are those recommended for the corpus. With `settings`,
    such as `CBOW()`, the rest are those instead.

    `progress` shows a bar, in a notebook or a terminal. `on_progress` is called with a `Progress`
    several times a second. If it raises `Stop`, the model comes back as it then is, with
    `history.stopped` set.

    `start_from` is vectors to begin at, or a model to continue.
    """
    if not isinstance(settings, Settings | None):
        raise InputError(
            f'Give settings such as CBOW(), or keywords like model="cbow", not {shown(settings)}.'
        )
    kind = trainer.model_named("skipgram" if model is None else model)
    if settings and model not in (None, settings.name):
        raise InputError(f"These settings are for {settings.name}, not {model}. Leave one out.")
    if on_progress is not None and not callable(on_progress):
        raise InputError("on_progress takes a function. For a bar, write progress=True.")
    if reading := [name for name in given if name in Reading.options()]:
        raise InputError(f"{reading[0]} says how text is read. Give it to read_corpus(…).")
    kind = type(settings) if settings else kind
    given = trainer.checked_settings(kind, given)  # before a generator is used up
    if corpus is None or getattr(corpus, "ndim", 1) == 0:
        raise InputError("Give a text to train on: a Corpus, a path, or a list of sentences.")
    if not isinstance(corpus, Corpus):
        corpus = read_corpus(corpus)
    if settings is None:
        settings = trainer.recommended(corpus, kind.name, start_from=start_from, **given)
    elif given:
        settings = replace(settings, **given)
    with _with_bar(on_progress) if progress else nullcontext(on_progress) as report:
        return trainer.train(corpus, settings, report, start_from=start_from)


@contextmanager
def _with_bar(on_progress: OnProgress | None) -> Iterator[OnProgress]:
    """A callback that moves a bar of plain text, which a notebook shows without widgets."""
    from tqdm import tqdm

    with tqdm(total=100, bar_format=_BAR) as bar:

        def report(progress: Progress) -> None:
            if progress.curve:
                bar.set_postfix(loss=f"{progress.curve[-1][1]:.3f}", refresh=False)
            bar.update(round(100 * progress.fraction) - bar.n)
            if on_progress:
                on_progress(progress)

        yield report
