"""PPMI-SVD as a full model: count, weigh, decompose. The matrix is sparse throughout.

    PPMI = U·Σ·Vᵀ      vectors = the first D columns of U·Σ^p

Its settings carry word2vec's tricks over to counting: Levy, Goldberg and Dagan (2015), Improving
Distributional Similarity with Lessons Learned from Word Embeddings.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from w2v_core.counts.cooccurrence import count_matrix
from w2v_core.counts.svd import decompose, require_rank
from w2v_core.counts.weighting import Weighting, ppmi
from w2v_core.errors import Stop
from w2v_core.model import Model, Source
from w2v_core.models.count_based import CountMonitor, subsampled, words_kept
from w2v_core.models.monitor import OnProgress
from w2v_core.options import option, with_default
from w2v_core.settings import Settings
from w2v_core.text.corpus import Corpus
from w2v_core.text.vocabulary import Stream
from w2v_core.text.windows import window_weights

SUBSAMPLED_FROM = 200  # occurrences; subsampling rarer words would leave only noise to count
EFFORT = 1.8  # a larger Krylov subspace sharpens the last singular values, but not the vectors
COUNTING_SHARE = 0.3  # of the time
NEGLIGIBLE = 1e-5  # a row this much shorter than the longest is rounding error, not a direction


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
        words = max(1, words_kept(corpus, usual))
        t = max(cls.subsample, float(f"{SUBSAMPLED_FROM / corpus.n_tokens:.1g}"))
        return {"dim": min(usual.get("dim", cls.dim), words), "subsample": t if t < 0.1 else 0.0}


def train_svd(
    stream: Stream, settings: SVD, source: Source, on_progress: OnProgress | None
) -> Model:
    """The vectors exist only at the end. Until then, and in a stopped run, they are all 0."""
    size, dim = len(stream.vocabulary), settings.dim
    require_rank(dim, size)
    tables = {"input": np.zeros((size, dim), "f4"), "singular_values": np.zeros(dim, "f4")}
    monitor = CountMonitor(stream, settings, source, on_progress, tables.copy)
    try:
        weights = window_weights(settings.window, settings.shrink_window)
        ids, starts = subsampled(stream, settings, monitor.stage(0, 0))
        del stream
        counting = monitor.stage(0, COUNTING_SHARE)
        matrix = count_matrix(ids, starts, size, weights, dtype=np.float32, on_progress=counting)
        del ids
        monitor.pairs = float(matrix.data.sum(dtype=float))
        monitor.report(COUNTING_SHARE)
        matrix = ppmi(matrix, settings.smoothing, settings.shift, in_place=True)
        monitor.report(COUNTING_SHARE)
        decomposing = monitor.stage(COUNTING_SHARE, 1)
        svd = decompose(matrix, dim, effort=EFFORT, seed=settings.seed, on_progress=decomposing)

        vectors = svd.vectors(dim, settings.singular_power).astype("f4", copy=False)
        lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
        vectors /= np.where(lengths > NEGLIGIBLE * lengths.max(), lengths, np.inf)
        tables.update(input=vectors, singular_values=svd.values[:dim].astype("f4"))
        monitor.report(1)
    except Stop:
        return monitor.model(stopped=True)
    return monitor.model()
