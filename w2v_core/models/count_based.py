"""What the count-based models, GloVe and PPMI-SVD, share: counting a stream, and their monitor."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import sparse

from w2v_core.counts.cooccurrence import count_matrix
from w2v_core.errors import InputError
from w2v_core.model import Model, Source
from w2v_core.models.monitor import Monitor, OnProgress
from w2v_core.settings import Settings, Tables
from w2v_core.text import ragged
from w2v_core.text.corpus import Corpus
from w2v_core.text.sampling import keep_probability
from w2v_core.text.vocabulary import Stream, WordFilter
from w2v_core.threads import OnFraction, part_of
from w2v_core.vectors import Vectors


def words_kept(corpus: Corpus, usual: dict[str, Any]) -> int:
    """How many words pass the min count and the stop list."""
    kept = WordFilter(**{name: usual[name] for name in WordFilter.options() if name in usual})
    common = corpus.words[: (corpus.counts >= kept.min_count).sum()]
    return len(set(common) - set(map(corpus.reading.normalize, kept.stop_words)))


def subsampled(
    stream: Stream, settings: Settings, on_progress: OnFraction
) -> tuple[np.ndarray, np.ndarray]:
    """The ids that one draw of subsampling keeps, and where their sentences start."""
    ids, starts = stream.ids, stream.sentence_starts
    if settings.subsample:
        random = np.random.default_rng([settings.seed, 1])
        chances = keep_probability(stream.vocabulary.counts, settings.subsample)
        kept = np.empty(len(ids), bool)
        for block in ragged.blocks(len(ids)):
            on_progress(0)
            kept[block] = random.random(len(ids[block])) < chances[ids[block]]
        ids, starts = ids[kept], np.flatnonzero(kept).searchsorted(starts)
    if np.diff(starts).max(initial=0) < 2:
        raise InputError(
            "Subsampling left no two words side by side, so there is nothing to count. Raise the "
            "subsampling t, or set it to 0."
        )
    return ids, starts


def count_stream(
    stream: Stream,
    settings: Settings,
    weights: np.ndarray,
    on_progress: OnFraction = lambda fraction: None,
) -> sparse.csr_array:
    """The (V, V) co-occurrence matrix, after subsampling. A pair d apart adds `weights[d − 1]`."""
    ids, starts = subsampled(stream, settings, on_progress)
    size = len(stream.vocabulary)
    return count_matrix(ids, starts, size, weights, dtype=np.float32, on_progress=on_progress)


class CountMonitor(Monitor):
    """A count-based run goes in stages. `tables` gives a copy of its tables as they are."""

    def __init__(
        self,
        stream: Stream,
        settings: Settings,
        source: Source,
        on_progress: OnProgress | None,
        tables: Callable[[], Tables],
    ) -> None:
        super().__init__(stream, settings, source, on_progress)
        self.tables, self.epoch = tables, 0

    def snapshot(self) -> Vectors:
        return self.model().vectors

    def stage(self, start: float, end: float) -> OnFraction:
        return part_of(self.report, start, end)

    def report(self, fraction: float) -> None:
        self.send(fraction, self.epoch)

    def model(self, stopped: bool = False) -> Model:
        return self.model_of(self.tables(), "counted", stopped)
