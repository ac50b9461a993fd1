"""Runs that differ in one setting: what to measure in them, and whether luck explains it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from statistics import fmean

import numpy as np

from w2v_app.widgets.default_words import rows_to_follow
from w2v_core.model import Model
from w2v_core.models.train import train
from w2v_core.settings import Settings
from w2v_core.text.corpus import Corpus
from w2v_core.vectors import Vectors

COLLAPSED = 0.9  # a mean cosine from which all words point the same way
CLEAR_GAP = 0.1  # between the mean cosines of two runs


def mean_cosine(model: Model) -> float:
    """Over all pairs of the words that a picture follows. 1 means that all point the same way."""
    unit = model.vectors.unit(rows_to_follow(model)).astype(float)
    return float((unit @ unit.T)[np.triu_indices(len(unit), 1)].clip(-1, 1).mean())


def cosines_with(vectors: Vectors, word: str, others: Sequence[str]) -> list[float]:
    """One word's cosine with each of some others."""
    return [vectors.similarity(word, other) for other in others]


def closeness(vectors: Vectors, word: str, others: Sequence[str]) -> float:
    """The mean of those cosines."""
    return fmean(cosines_with(vectors, word, others))


def over_seeds(
    corpus: Corpus,
    variants: Mapping[str, Settings],
    measure: Callable[[Model], float],
    n: int,
    on_progress: Callable[[float], None] = lambda fraction: None,
) -> dict[str, list[float]]:
    """Train each variant with seeds 0 to n − 1, and measure every run."""
    values: dict[str, list[float]] = {name: [] for name in variants}
    for seed in range(n):
        on_progress(seed / n)
        for name, settings in variants.items():
            values[name].append(measure(train(corpus, replace(settings, seed=seed))))
    return values
