"""The bootstrap for word vectors: draw n of a text's n units with replacement, and retrain.

units.py chooses the unit: an author's documents, a document, or a block of sentences.
Another seed alone shows only the noise of training. Resampling shows that of the text as well.
Efron (1979), Bootstrap Methods. Antoniak and Mimno (2018), Evaluating the Stability of
Embedding-based Word Similarities.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

import numpy as np

from w2v_core.errors import InputError
from w2v_core.evaluate.units import BootstrapUnits, bootstrap_units
from w2v_core.model import Model
from w2v_core.models.fast.lockstep import runs_in_lockstep, train_in_lockstep
from w2v_core.models.fasttext import without_spelling
from w2v_core.models.start import StartingPoint
from w2v_core.models.train import train_whole, with_workers
from w2v_core.settings import Settings
from w2v_core.text.copies import Copies, distinct
from w2v_core.text.corpus import Corpus
from w2v_core.text.units import BLOCK, DOCUMENT
from w2v_core.threads import OnFraction, parallel_runs
from w2v_core.vectors import Vectors

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Bootstrap:
    """What the runs draw from: a text without its copies, in units."""

    corpus: Corpus
    units: BootstrapUnits
    copies: Copies

    @classmethod
    def of(cls, corpus: Corpus, unit: str | None = None) -> "Bootstrap":
        once, copies = distinct(corpus)
        units = bootstrap_units(once, unit)
        bootstrap = cls(once, units, copies)
        if len(units) < 2:
            one, remedy = {
                BLOCK: ("One sentence", "Add more text"),
                DOCUMENT: ("One document", f"Choose the unit {BLOCK}"),
            }.get(units.unit, (f"Text with only one {units.unit}", "Choose another unit"))
            raise bootstrap.too_little(
                f"{one} cannot be resampled: every draw is the same. {remedy}."
            )
        return bootstrap

    def draw(self, random: np.random.Generator) -> Corpus:
        """As many units as there are, with replacement."""
        chosen = random.integers(len(self.units), size=len(self.units))
        return self.corpus.select_sentences(self.units.sentences(chosen))

    def too_little(self, message: str) -> InputError:
        """A refusal for lack of text, which says so if copies made it look like more."""
        return InputError(f"{message} {self.copies.note}".strip())


def trainings(settings: Settings) -> list[Settings]:
    """What is trained on each draw: the model and, for fastText, its twin without n-grams."""
    twin = without_spelling(settings)
    return [settings] if twin is settings else [settings, twin]


def retrain(
    bootstrap: Bootstrap,
    model: Model,
    runs: int,
    keep: Callable[[Vectors], T],
    on_progress: OnFraction,
) -> tuple[list[T], list[T]]:
    """What is kept of the runs, and of their twins. Each run has a draw and a seed of its own."""
    if model.history.stopped:
        raise InputError("This model's training was stopped early. Train it to the end first.")
    whole, start = model.vectors, StartingPoint.kept_in(model)

    def drawn(settings: Settings, number: int) -> tuple[Corpus, Settings]:
        random = np.random.default_rng([settings.seed, number])
        return bootstrap.draw(random), replace(settings, seed=int(random.integers(2**31)))

    def run(settings: Settings, numbers: range, report: OnFraction) -> list[T]:
        draws = [drawn(settings, number) for number in numbers]
        try:
            if len(draws) > 1:
                models = train_in_lockstep(draws, report)
            else:
                text, own = draws[0]  # The cores are best used by a run each.
                alone = with_workers(own, text.n_tokens, 1)
                models = [train_whole(text, alone, report, start_from=start)]
        except InputError as error:
            message = f"A resample of the text could not be trained. {error}"
            raise bootstrap.too_little(message) from error
        return [keep(_among(whole.words, each.vectors)) for each in models]

    size = 1 if start else runs_in_lockstep(bootstrap.corpus.n_tokens, model.settings, runs)
    groups = [range(runs)[first : first + size] for first in range(0, runs, size)]
    jobs = [partial(run, each, group) for each in trainings(model.settings) for group in groups]
    kept = [each for group in parallel_runs(jobs, on_progress) for each in group]
    return kept[:runs], kept[runs:]


def _among(words: Sequence[str], vectors: Vectors) -> Vectors:
    """A run's vectors for the whole text's words, with zeros for those that it lacks.

    A rare word may pass the min count only by being drawn twice. It is no candidate.
    """
    rows = np.array([vectors.index.get(word, -1) for word in words])
    return Vectors(words, np.where(rows[:, None] < 0, 0, vectors.matrix[rows]))
