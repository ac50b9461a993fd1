"""What the two models that start from counts can be told."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from w2v_core.counts.weighting import Weighting
from w2v_core.options import option, with_default
from w2v_core.text.corpus import Corpus
from w2v_core.text.vocabulary import WordFilter
from w2v_core.training.settings import Compose, Predictive, Settings, Tables

GLOVE_EPOCHS = ((100_000, 100), (1_000_000, 50), (5_000_000, 25))  # (up to so many tokens, epochs)
FEW_WORDS, MOST_WORDS_DENSE = 500, 3_000
SVD_THINS_FROM = 200  # occurrences; subsampling rarer words would leave only noise to count


@dataclass(frozen=True, kw_only=True)
class GloVe(Settings):
    """Fit the dot products of vectors to the logarithms of distance-weighted counts.

    Tables: `input` and `output` (V, D), `input_bias` and `output_bias` (V,).
    """

    name = "glove"
    title = "GloVe"

    window: int = with_default(Settings, "window", 10)
    subsample: float = with_default(Settings, "subsample", 0.0)
    epochs: int = option(15, "Epochs", "How many times to visit every cell.", low=1, high=1000)
    learning_rate: float = with_default(Predictive, "learning_rate", 0.05)
    x_max: float = option(
        10.0, "Full-weight count", "Pairs seen less often than this weigh less.", low=0.1, high=1e4
    )
    weight_exponent: float = option(
        0.75,
        "Weight exponent",
        "A rare pair weighs (count / full-weight count) to this power.",
        low=0,
        high=1,
    )
    added_count: float = option(
        0.0,
        "Added count",
        "GloVe ignores pairs that were never seen. Add this to every cell, and it learns from "
        f"them too. For up to {MOST_WORDS_DENSE:,} words; 0 is the published model.",
        low=0,
        high=10,
    )

    @classmethod
    def suited_to(cls, corpus: Corpus, usual: dict[str, Any]) -> dict[str, Any]:
        """A small matrix takes more epochs to make as many steps, and its empty cells matter."""
        epochs = next((n for most, n in GLOVE_EPOCHS if corpus.n_tokens <= most), cls.epochs)
        added = 0.1 if _words_kept(corpus, usual) <= FEW_WORDS else cls.added_count
        return {"epochs": epochs, "subsample": cls.subsample, "added_count": added}

    def word_vectors(
        self, tables: Tables, words: Sequence[str]
    ) -> tuple[np.ndarray, Compose | None]:
        """The counts are symmetric, so both tables describe a word, and their sum is less noisy."""
        return tables["input"] + tables["output"], None


@dataclass(frozen=True, kw_only=True)
class SVD(Settings):
    """Count, weigh by PPMI, and keep the strongest directions. Nothing is learned step by step.

    Tables: `input` (V, D), the rows of U·Σ^p at length 1, and `singular_values` (D,).
    """

    name = "svd"
    title = "PPMI-SVD"

    subsample: float = with_default(Settings, "subsample", 1e-4)
    smoothing: float = with_default(Weighting, "smoothing", 0.75)
    shift: float = with_default(Weighting, "shift", 1.0)
    singular_power: float = option(
        0.5,
        "Singular value power p",
        "Vectors are U·Σ^p. With 0 all dimensions count alike; with 1 the strongest dominate.",
        low=0,
        high=1,
    )
    shrink_window: bool = option(
        True, "Shrinking window", "Let near words count more, as skip-gram's window does."
    )

    @classmethod
    def suited_to(cls, corpus: Corpus, usual: dict[str, Any]) -> dict[str, Any]:
        """No more dimensions than words, and less subsampling: the text is read only once."""
        words = max(1, _words_kept(corpus, usual))
        t = max(cls.subsample, float(f"{SVD_THINS_FROM / corpus.n_tokens:.1g}"))
        return {"dim": min(usual.get("dim", cls.dim), words), "subsample": t if t < 0.1 else 0.0}


def _words_kept(corpus: Corpus, usual: dict[str, Any]) -> int:
    """How many words pass the min count and the stop list."""
    kept = WordFilter(**{name: usual[name] for name in WordFilter.options() if name in usual})
    common = corpus.words[: (corpus.counts >= kept.min_count).sum()]
    return len(set(common) - set(map(corpus.reading.normalize, kept.stop_words)))
