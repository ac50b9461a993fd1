"""word2vec's two models, skip-gram and CBOW: their settings, and the network that they share.

The network is two tables. An input layer averages some rows of the first into a hidden vector h,
and an objective scores h against rows of the second. The models differ only in the input layer.
Mikolov et al. (2013), Efficient Estimation of Word Representations in Vector Space.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from w2v_core.errors import InputError
from w2v_core.models.objectives import OBJECTIVES
from w2v_core.models.objectives.base import Objective
from w2v_core.options import option, with_default
from w2v_core.settings import Settings, Tables
from w2v_core.text.corpus import Corpus
from w2v_core.text.vocabulary import Vocabulary
from w2v_core.threads import usable_cores

LONG_SENTENCE = 60  # tokens; most often a paragraph with no punctuation
VARIED_WORDS = 2_000
MOST_WORKERS = 8  # by default; more would mostly wait for Python's global lock


class InputLayer(ABC):
    """Turns a window into examples. Unless a subclass adds more, its table has one row a word."""

    def __init__(self, n_words: int) -> None:
        self.n_rows = n_words

    @abstractmethod
    def examples(self, center: int, contexts: list[int]) -> Iterator[tuple[np.ndarray, int]]:
        """(input rows, target): which rows are averaged to predict which word."""

    def word_vectors(self, table: np.ndarray, n_words: int) -> np.ndarray:
        """The commonest words' vectors, as a new array, from the input table."""
        return table[:n_words].copy()

    def derived_tables(self, table: np.ndarray) -> Tables:
        """What a model must keep, beside its trained tables, to give its word vectors."""
        return {}


class CenterWord(InputLayer):
    def examples(self, center: int, contexts: list[int]) -> Iterator[tuple[np.ndarray, int]]:
        """Skip-gram: h is the center word's row, and it predicts each context word in turn."""
        inputs = np.array([center])
        for context in contexts:
            yield inputs, context


class ContextMean(InputLayer):
    def examples(self, center: int, contexts: list[int]) -> Iterator[tuple[np.ndarray, int]]:
        """CBOW: h is the mean of the context words' rows, and it predicts the center word."""
        if contexts:
            yield np.array(contexts), center


@dataclass(frozen=True, kw_only=True)
class Predictive(Settings):
    """The settings of the models that learn by predicting nearby words."""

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
        choices=tuple(OBJECTIVES),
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
    workers: int = option(
        0,
        "Workers",
        f"Threads that share the work; 0 is one a core, up to {MOST_WORKERS}. The same number "
        "gives the same vectors on any number of cores.",
        low=0,
        high=64,
    )
    asynchronous: bool = option(
        False,
        "Asynchronous",
        "Let the workers update the tables without waiting. Faster, but no two runs are the same.",
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.tied and not self.objective.rows_are_words:
            raise InputError(
                f"{self.objective.why_two_tables} Turn off One table, or choose another loss."
            )

    @property
    def objective(self) -> type[Objective]:
        return OBJECTIVES[self.loss]

    @property
    def threads(self) -> int:
        """`workers`, or what 0 stands for in this process."""
        return self.workers or min(usable_cores(), MOST_WORKERS)

    def input_layer(self, words: Sequence[str]) -> InputLayer:
        return CenterWord(len(words))

    def rate_at(self, epochs_done: float) -> float:
        """The learning rate after a number of epochs, which may be fractional."""
        if self.schedule == "inverse":
            return self.learning_rate / (1 + int(epochs_done) / 5)
        return self.learning_rate * max(1e-4, 1 - epochs_done / self.epochs)


@dataclass(frozen=True, kw_only=True)
class SkipGram(Predictive):
    """From a word, predict each word around it."""

    name = "skipgram"
    title = "Skip-gram"

    @classmethod
    def suited_to(cls, corpus: Corpus, usual: dict[str, Any]) -> dict[str, Any]:
        """Little text yields more with a wide window, if its sentences are long enough to fill it.

        In short sentences, it loses more similarity than it gains relatedness. A small
        vocabulary has no common words to spare. benchmarks/little_text.py measures the choice.
        """
        if not 50_000 <= corpus.n_tokens <= 1_000_000 or len(corpus.words) < VARIED_WORDS:
            return {}
        lengths = np.diff(corpus.sentence_starts)
        if 2 * lengths[lengths >= LONG_SENTENCE].sum() < corpus.n_tokens:
            return {}
        dim = 50 if corpus.n_tokens <= 100_000 else 80
        return {"dim": dim, "window": 10, "subsample": 1e-4, "noise_exponent": 0.5}


@dataclass(frozen=True, kw_only=True)
class CBOW(Predictive):
    """Continuous bag of words: from the mean of the words around a gap, predict the word in it."""

    name = "cbow"
    title = "CBOW"

    learning_rate: float = with_default(Predictive, "learning_rate", 0.05)

    def input_layer(self, words: Sequence[str]) -> InputLayer:
        return ContextMean(len(words))


@dataclass(frozen=True, eq=False)
class Network:
    """An input layer and an objective, made for one vocabulary. The tables are kept apart."""

    settings: Predictive
    input_layer: InputLayer
    objective: Objective

    @classmethod
    def of(cls, settings: Predictive, vocabulary: Vocabulary) -> "Network":
        inputs = settings.input_layer(vocabulary.words)
        return cls(settings, inputs, settings.objective(settings, vocabulary.counts))

    def initial_tables(self, kept: Tables | None = None) -> Tables:
        """Input rows start small and random, within ±1/D. Output rows start at zero.

        Where a model's tables have `kept` a start, they begin there instead.
        """
        dim = self.settings.dim
        if kept and "start" in kept:
            output = kept.get("start_output", np.zeros((self.objective.n_rows, dim), np.float32))
            return {"input": kept["start"].copy(), "output": output.copy()}
        random = np.random.default_rng(self.settings.seed)
        start = random.random((self.input_layer.n_rows, dim), dtype=np.float32)
        start -= 0.5
        start *= 2 / dim
        if self.settings.tied:
            return {"input": start}
        return {"input": start, "output": np.zeros((self.objective.n_rows, dim), np.float32)}

    def completed(self, tables: Tables) -> Tables:
        """The trained tables, with whatever else a model needs to give its word vectors."""
        return tables | self.input_layer.derived_tables(tables["input"])

    def random_for(self, epoch: int, chunk: int = 0) -> np.random.Generator:
        """Each epoch has random numbers of its own, so that it can be replayed alone."""
        return np.random.default_rng([self.settings.seed, 1 + epoch, chunk])


def both_tables(tables: Tables) -> tuple[np.ndarray, np.ndarray]:
    """The input and the output table: the same array, if there is only one."""
    return tables["input"], tables.get("output", tables["input"])
