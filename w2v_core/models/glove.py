"""GloVe: fit the dot products of vectors to the logarithms of co-occurrence counts X.

    loss = ½ Σ over the cells with X_ij > 0 of f(X_ij)·(w_i·c_j + b_i + b'_j − ln X_ij)²

A row of either table is a word's vector followed by its bias: (D + 1,). The step for one cell is
here; fast/glove.py trains on many at once.
Pennington, Socher and Manning (2014), GloVe: Global Vectors for Word Representation.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from w2v_core.errors import InputError
from w2v_core.models.count_based import count_stream, words_kept
from w2v_core.models.word2vec import Predictive
from w2v_core.options import option, with_default
from w2v_core.settings import Compose, Settings, Tables
from w2v_core.text.corpus import Corpus
from w2v_core.text.vocabulary import Stream
from w2v_core.threads import OnFraction

# (up to so many tokens, epochs)
EPOCHS_BY_SIZE = ((100_000, 100), (1_000_000, 50), (5_000_000, 25))
FEW_WORDS, MOST_WORDS_DENSE = 500, 3_000
# The factor on AdaGrad's squared gradients. The textbook's 1 slows down too soon. Stanford's
# program has rate² and steps one cell at a time; a tile's summed gradient overshoots with that.
DAMPING = 0.04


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
        epochs = next((n for most, n in EPOCHS_BY_SIZE if corpus.n_tokens <= most), cls.epochs)
        added = 0.1 if words_kept(corpus, usual) <= FEW_WORDS else cls.added_count
        return {"epochs": epochs, "subsample": cls.subsample, "added_count": added}

    @property
    def weights(self) -> np.ndarray:
        """A pair d apart counts 1/d."""
        return 1 / np.arange(1, self.window + 1)

    def check_added_count(self, words: int) -> None:
        """Refuse to fill every cell of a large matrix."""
        if self.added_count and words > MOST_WORDS_DENSE:
            raise InputError(
                f"An added count fills every cell, which is allowed for {MOST_WORDS_DENSE:,} words "
                f"and not for {words:,}. Set it to 0, or raise the min count."
            )

    def with_added(self, counts: sparse.csr_array) -> sparse.csr_array:
        """Some rows of counts, with the added count in every cell."""
        return sparse.csr_array(counts.toarray() + self.added_count) if self.added_count else counts

    def word_vectors(
        self, tables: Tables, words: Sequence[str]
    ) -> tuple[np.ndarray, Compose | None]:
        """The counts are symmetric, so both tables describe a word, and their sum is less noisy."""
        return tables["input"] + tables["output"], None


def glove_counts(
    stream: Stream, settings: GloVe, on_progress: OnFraction = lambda fraction: None
) -> sparse.csr_array:
    """The matrix that is fitted."""
    settings.check_added_count(len(stream.vocabulary))
    return settings.with_added(count_stream(stream, settings, settings.weights, on_progress))


def cell_weight(counts: ArrayLike, x_max: float, alpha: float) -> np.ndarray:
    """f(X) = min(1, (X / x_max)^α): rare pairs count less, and common ones no more than 1."""
    return np.minimum(1, np.asarray(counts) / x_max) ** alpha


def adagrad(values: np.ndarray, squares: np.ndarray, gradient: np.ndarray, rate: float) -> None:
    """AdaGrad, in place: G += DAMPING·g², then θ −= rate·g/√G. All three arrays have one shape.

    G starts at 1, so `rate` sizes the first steps, and each parameter's rate then falls by itself.
    Duchi, Hazan and Singer (2011), Adaptive Subgradient Methods.
    """
    squares += DAMPING * gradient * gradient
    values -= rate * gradient / np.sqrt(squares)


class CellStep(NamedTuple):
    """Every number of one cell's step."""

    fitted: float  # w·c + b + b'
    target: float  # ln X
    weight: float  # f(X)
    loss: float
    word_gradient: np.ndarray  # (D + 1,)
    context_gradient: np.ndarray  # (D + 1,)


def cell_step(
    word: np.ndarray, context: np.ndarray, count: float, x_max: float, alpha: float
) -> CellStep:
    """The loss of one cell, and its gradient for the two rows that it involves.

    This is the plain form, to read and to test against. Training runs `tile_step`, its sum.
    """
    fitted = float(word[:-1] @ context[:-1] + word[-1] + context[-1])
    target, weight = float(np.log(count)), float(cell_weight(count, x_max, alpha))
    residual = fitted - target
    loss = weight * residual**2 / 2
    word_gradient = weight * residual * np.append(context[:-1], 1)
    context_gradient = weight * residual * np.append(word[:-1], 1)
    return CellStep(fitted, target, weight, loss, word_gradient, context_gradient)


def initial_rows(settings: GloVe, size: int) -> np.ndarray:
    """Both tables before training, biases last, uniform in ±0.5/D: (2, V, D + 1)."""
    random = np.random.default_rng([settings.seed, 0])
    return (random.random((2, size, settings.dim + 1), np.float32) - 0.5) / settings.dim


def named_tables(rows: np.ndarray) -> Tables:
    """The (2, V, D + 1) rows as a model keeps them."""
    vectors, biases = rows[..., :-1].copy(), rows[..., -1].copy()
    return {
        "input": vectors[0],
        "output": vectors[1],
        "input_bias": biases[0],
        "output_bias": biases[1],
    }
