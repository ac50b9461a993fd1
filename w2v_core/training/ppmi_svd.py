"""PPMI-SVD as a full model: count, weigh, decompose. The matrix is sparse throughout."""

import numpy as np

from w2v_core.counts.svd import decompose, require_rank
from w2v_core.counts.weighting import ppmi
from w2v_core.errors import Stop
from w2v_core.model import Model, Source
from w2v_core.text.sampling import window_weights
from w2v_core.text.vocabulary import Stream
from w2v_core.training.counted_run import CountedRun, count_stream
from w2v_core.training.counting_settings import SVD
from w2v_core.training.progress import OnProgress

EFFORT = 1.8  # searching further sharpens the last singular values, but gives no better vectors
COUNTING_SHARE = 0.3  # of the time
NEGLIGIBLE = 1e-5  # a row this much shorter than the longest is rounding error, not a direction


def train_svd(
    stream: Stream, settings: SVD, source: Source, on_progress: OnProgress | None
) -> Model:
    """The vectors exist only at the end. Until then, and in a stopped run, they are all 0."""
    size, dim = len(stream.vocabulary), settings.dim
    require_rank(dim, size)
    tables = {"input": np.zeros((size, dim), "f4"), "singular_values": np.zeros(dim, "f4")}
    run = CountedRun(stream, settings, source, on_progress, tables.copy)
    try:
        weights = window_weights(settings.window, settings.shrink_window)
        matrix = count_stream(stream, settings, weights, run.stage(0, COUNTING_SHARE))
        run.pairs = round(matrix.data.sum(dtype=float))
        run.report(COUNTING_SHARE)
        matrix = ppmi(matrix, settings.smoothing, settings.shift)
        run.report(COUNTING_SHARE)
        searching = run.stage(COUNTING_SHARE, 1)
        svd = decompose(matrix, dim, effort=EFFORT, seed=settings.seed, on_progress=searching)

        vectors = svd.vectors(dim, settings.singular_power).astype("f4", copy=False)
        lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
        vectors /= np.where(lengths > NEGLIGIBLE * lengths.max(), lengths, np.inf)
        tables.update(input=vectors, singular_values=svd.values[:dim].astype("f4"))
        run.report(1)
    except Stop:
        return run.model(stopped=True)
    return run.model()
