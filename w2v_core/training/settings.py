"""What a model can be told: one frozen dataclass a model."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from w2v_core.errors import InputError
from w2v_core.options import option, with_default
from w2v_core.text.corpus import Corpus
from w2v_core.text.vocabulary import WordFilter

Tables = dict[str, np.ndarray]
Compose = Callable[[str], np.ndarray]

MOST_NUMBERS = 1_000_000_000  # rows × dimensions: 4 GB a table


@dataclass(frozen=True, kw_only=True)
class Settings(WordFilter):
    """What every model has."""

    name: ClassVar[str]
    title: ClassVar[str]

    dim: int = option(100, "Dimensions", "How many numbers describe a word.", low=1, high=1000)
    window: int = option(
        5, "Window", "How many words on each side count as a word's context.", low=1, high=50
    )
    subsample: float = option(
        1e-3,
        "Subsampling t",
        "Words that make up more than about this share of the text are often skipped. 0 is off.",
        low=0,
        high=1,
    )
    seed: int = option(
        0, "Seed", "The same seed gives the same random choices.", low=0, high=2**31 - 1
    )

    @classmethod
    def suited_to(cls, corpus: Corpus, usual: dict[str, Any]) -> dict[str, Any]:
        """Where this model's advice for a corpus differs from the `usual` for its size."""
        return {}

    def check_table(self, n_rows: int, what: str = "words") -> None:
        if n_rows * self.dim > MOST_NUMBERS:
            raise InputError(
                f"{n_rows:,} {what} × {self.dim:,} dimensions is more than the limit of "
                f"{MOST_NUMBERS:,} numbers. Raise the minimum count, or use fewer dimensions."
            )

    def word_vectors(
        self, tables: Tables, words: Sequence[str]
    ) -> tuple[np.ndarray, Compose | None]:
        """The (V, D) word vectors that trained tables give, and a way to compose unseen words."""
        return tables["input"], None


@dataclass(frozen=True, kw_only=True)
class Predictive(Settings):
    """What the models that learn by guessing nearby words have."""

    epochs: int = option(5, "Epochs", "How many times to read the text.", low=1, high=1000)
    negatives: int = option(
        5,
        "Negatives k",
        "Random words pushed away for each real pair (negative sampling only).",
        low=0,
        high=50,
    )
    learning_rate: float = option(
        0.025, "Learning rate", "The size of the first steps.", low=1e-6, high=100
    )
    tied: bool = option(
        False, "One table", "Use the same vector for a word as center and as context."
    )
    loss: str = option(
        "negative",
        "Loss",
        "Score a guess against a few random words, along a path down a tree, or against all words.",
        choices=("negative", "hierarchical", "softmax"),
    )
    schedule: str = option(
        "linear",
        "Rate schedule",
        "linear falls to almost 0 over the run; inverse is rate / (1 + epoch / 5).",
        choices=("linear", "inverse"),
    )
    shrink_window: bool = option(
        True, "Shrinking window", "Draw each window's size from 1 up, so near words count more."
    )
    noise_exponent: float = option(
        0.75,
        "Noise exponent",
        "Negatives are drawn in proportion to count to this power.",
        low=0,
        high=1,
    )
    asynchronous: bool = option(
        False,
        "Asynchronous",
        "Let every core update the tables without waiting. Faster, but no two runs are the same.",
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.tied and self.loss == "hierarchical":
            raise InputError(
                "Hierarchical softmax needs two tables, since its second one holds the branches "
                "of a tree and not words. Turn off One table, or choose another loss."
            )

    def rate_at(self, epochs_done: float) -> float:
        """The learning rate after a number of epochs, which may be fractional."""
        if self.schedule == "inverse":
            return self.learning_rate / (1 + int(epochs_done) / 5)
        return self.learning_rate * max(1e-4, 1 - epochs_done / self.epochs)


@dataclass(frozen=True, kw_only=True)
class SkipGram(Predictive):
    """From a word, guess each word around it."""

    name = "skipgram"
    title = "Skip-gram"


@dataclass(frozen=True, kw_only=True)
class CBOW(Predictive):
    """From the mean of the words around a gap, guess the word in it."""

    name = "cbow"
    title = "CBOW"

    learning_rate: float = with_default(Predictive, "learning_rate", 0.05)
