"""What GloVe and PPMI-SVD share: counting a stream, and reporting on the run."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from scipy import sparse

from w2v_core.counts.cooccurrence import count_matrix
from w2v_core.errors import InputError
from w2v_core.model import History, Model, Source
from w2v_core.models.monitor import OnProgress, Progress
from w2v_core.settings import Settings, Tables
from w2v_core.text import runs
from w2v_core.text.corpus import Corpus
from w2v_core.text.sampling import keep_probability
from w2v_core.text.vocabulary import Stream, WordFilter
from w2v_core.threads import REPORT_SECONDS


def words_kept(corpus: Corpus, usual: dict[str, Any]) -> int:
    """How many words pass the min count and the stop list."""
    kept = WordFilter(**{name: usual[name] for name in WordFilter.options() if name in usual})
    common = corpus.words[: (corpus.counts >= kept.min_count).sum()]
    return len(set(common) - set(map(corpus.reading.normalize, kept.stop_words)))


def count_stream(
    stream: Stream,
    settings: Settings,
    weights: np.ndarray,
    on_progress: Callable[[float], None] = lambda fraction: None,
    rows: np.ndarray | None = None,
) -> sparse.csr_array:
    """Subsample once, close the gaps, and count. Word i gets row `rows[i]`; by default row i."""
    ids, starts = stream.ids, stream.sentence_starts
    if settings.subsample:
        random = np.random.default_rng([settings.seed, 1])
        chances = keep_probability(stream.vocabulary.counts, settings.subsample)
        kept = np.empty(len(ids), bool)
        for block in runs.blocks(len(ids)):
            on_progress(0)
            kept[block] = random.random(len(ids[block])) < chances[ids[block]]
        ids, starts = ids[kept], np.flatnonzero(kept).searchsorted(starts)
    ids = ids if rows is None else rows[ids]
    size = len(stream.vocabulary)
    counts = count_matrix(ids, starts, size, weights, dtype=np.float32, on_progress=on_progress)
    if not counts.nnz:
        raise InputError(
            "Subsampling left no two words side by side, so there is nothing to count. Raise the "
            "subsampling t, or set it to 0."
        )
    return counts


@dataclass
class CountedRun:
    """A run under way. `tables` gives a copy of the tables as they are when it is called."""

    stream: Stream
    settings: Settings
    source: Source
    on_progress: OnProgress | None
    tables: Callable[[], Tables]
    pairs: int = 0
    epoch: int = 0
    losses: list[float] = field(default_factory=list)
    started: float = field(default_factory=time.perf_counter)
    reported: float = -math.inf

    def stage(self, start: float, end: float) -> Callable[[float], None]:
        """A callback for the part of the run that lies between two fractions of the whole."""
        return lambda done: self.report(start + done * (end - start))

    def report(self, fraction: float) -> None:
        now = time.perf_counter()
        if self.on_progress and (now - self.reported >= REPORT_SECONDS or fraction == 1):
            self.reported = now
            progress = Progress(
                fraction=fraction,
                epoch=self.epoch,
                seconds=now - self.started,
                curve=tuple(enumerate(self.losses, start=1)),
                vectors=lambda: self.model().vectors,
            )
            self.on_progress(progress)

    def model(self, stopped: bool = False) -> Model:
        history = History(
            trainer="counted",
            loss=tuple(self.losses),
            pairs=self.pairs,
            seconds=time.perf_counter() - self.started,
            stopped=stopped,
        )
        return Model(self.settings, self.stream.vocabulary, self.tables(), history, self.source)
