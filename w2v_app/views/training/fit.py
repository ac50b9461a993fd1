"""What a trained model's dot products say of each pair, beside what the counts say.

GloVe is told to fit      w·c + b + b' = ln X
skip-gram ends up near    w·c = PMI(w, c) − ln k      (Levy and Goldberg, 2014)
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

from w2v_core.errors import InputError
from w2v_core.model import Model
from w2v_core.models.count_based import count_stream
from w2v_core.models.word2vec import Predictive, both_tables
from w2v_core.text.sampling import noise_distribution
from w2v_core.text.vocabulary import Stream
from w2v_core.text.windows import window_weights

MOST_CELLS = 20_000  # a random sample this large gives a correlation to about two decimals
MOST_DRAWN_TOKENS = 5_000_000


@dataclass(frozen=True, eq=False)
class Fit:
    """Cells of a count matrix in random order, so that the first few are a fair sample."""

    words: np.ndarray  # (n,) rows of the vocabulary
    contexts: np.ndarray  # (n,)
    counts: np.ndarray  # (n,)
    counted: np.ndarray  # (n,) what the counts ask for
    learned: np.ndarray  # (n,) what the vectors give
    total: int  # how many cells these were drawn from

    @property
    def correlation(self) -> float | None:
        """Pearson's r, or None where either side does not vary."""
        if len(self.counts) < 3 or min(np.ptp(self.counted), np.ptp(self.learned)) < 1e-6:
            return None
        return float(np.corrcoef(self.counted, self.learned)[0, 1])

    @property
    def miss(self) -> float:
        """The mean distance between the two."""
        return float(np.abs(self.learned - self.counted).mean())


def glove_fit(model: Model, counts: sparse.csr_array, least: float = 0) -> Fit:
    """For the cells of `glove_counts` that hold at least `least`."""
    words, contexts, seen, total = _cells(counts, least)
    return Fit(words, contexts, seen, np.log(seen), glove_logs(model, words, contexts), total)


def glove_logs(model: Model, words: np.ndarray, contexts: np.ndarray) -> np.ndarray:
    """The log counts that GloVe's tables give for these cells: w·c + b + b'."""
    tables = model.tables
    dots = np.vecdot(tables["input"][words], tables["output"][contexts])
    return dots + tables["input_bias"][words] + tables["output_bias"][contexts]


def counts_as_trained(
    stream: Stream,
    settings: Predictive,
    on_progress: Callable[[float], None] = lambda fraction: None,
) -> sparse.csr_array:
    """How often an epoch meets each pair: after subsampling, and with the shrinking window.

    Every epoch skips other tokens, so a short text is subsampled several times, for the mean.
    """
    weights = window_weights(settings.window, settings.shrink_window)
    draws = subsamplings(stream.n_tokens, settings)
    total = sparse.csr_array((len(stream.vocabulary),) * 2, dtype=np.float32)
    for draw in range(draws):

        def report(fraction: float, draw: int = draw) -> None:
            on_progress((draw + fraction) / draws)

        total += count_stream(stream, replace(settings, seed=draw), weights, report)
    return total / draws


def subsamplings(tokens: int, settings: Predictive) -> int:
    """How many times `counts_as_trained` counts a text of this length."""
    draws = min(settings.epochs, 20, max(1, MOST_DRAWN_TOKENS // tokens))
    return draws if settings.subsample else 1


def pmi_fit(model: Model, counts: sparse.csr_array, least: float = 0) -> Fit:
    """For the cells of `counts_as_trained` that hold at least `least`.

    A pair is pulled X_wc times and pushed k·X_w·P(c) times, where P is the noise distribution.
    The two balance at w·c = ln(X_wc / (X_w·P(c))) − ln k, and that logarithm is the PMI.
    """
    settings = model.settings
    if not (
        isinstance(settings, Predictive) and settings.loss == "negative" and settings.negatives
    ):
        raise InputError(
            "Only negative sampling aims at PMI − ln k. Train with 1 negative or more."
        )
    words, contexts, seen, total = _cells(counts, least)
    noise = noise_distribution(model.vocabulary.counts, settings.noise_exponent)
    pushes = settings.negatives * counts.sum(axis=1)[words] * noise[contexts]
    outputs = both_tables(model.tables)[1]
    dots = np.vecdot(model.vectors.matrix[words], outputs[contexts])
    return Fit(words, contexts, seen, np.log(seen / pushes), dots, total)


def _cells(
    counts: sparse.csr_array, least: float
) -> tuple[np.ndarray, np.ndarray, np.ndarray, int]:
    """Rows, columns and counts of some of the cells that hold enough, and how many there are."""
    enough = np.flatnonzero(counts.data >= least)
    if not len(enough):
        raise InputError(f"No pair was counted {least:g} times. Ask for fewer.")
    chosen = np.random.default_rng(0).choice(enough, min(len(enough), MOST_CELLS), replace=False)
    rows = counts.indptr.searchsorted(chosen, side="right") - 1
    return rows, counts.indices[chosen], counts.data[chosen], len(enough)
