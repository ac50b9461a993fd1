"""Training again on other samples of a text: what is drawn, and how the runs share the cores."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from w2v_core.errors import Stop
from w2v_core.importing import IMPORTING
from w2v_core.model import Model
from w2v_core.models.monitor import REPORT_SECONDS
from w2v_core.models.train import train
from w2v_core.settings import Settings
from w2v_core.text import runs
from w2v_core.text.corpus import Corpus, Indices
from w2v_core.threads import one_blas_thread, usable_cores

T = TypeVar("T")
Report = Callable[[float], object]  # takes the fraction done, and may raise Stop

FEWEST_DOCUMENTS = 10
BLOCKS = 100
MOST_AT_ONCE = 4  # each run holds its own copy of the text and its own tables


@dataclass(frozen=True, eq=False)
class Units:
    """The stretches of a text that are drawn whole, because their sentences belong together."""

    starts: np.ndarray  # (units + 1,) indices into the sentences
    kind: str  # "documents" or "blocks"

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __str__(self) -> str:
        return f"{len(self):,} {self.kind}{' of sentences' * (self.kind == 'blocks')}"

    def sentences(self, chosen: Indices) -> np.ndarray:
        """The sentences of these units, in this order. Repeats are allowed."""
        chosen = np.asarray(chosen, np.int64)
        return runs.spans(self.starts[chosen], np.diff(self.starts)[chosen])


def units(corpus: Corpus) -> Units:
    """The documents or, where there are few, blocks of consecutive sentences of like size.

    Documents of n tokens each count as (Σn)² / Σn²: a book among postcards is about one.
    """
    sizes = np.diff(corpus.sentence_starts[corpus.document_starts]).astype(float)
    if round(sizes.sum() ** 2 / (sizes @ sizes)) >= FEWEST_DOCUMENTS:
        return Units(corpus.document_starts, "documents")
    cuts = np.linspace(0, corpus.n_tokens, BLOCKS + 1)
    return Units(np.unique(corpus.sentence_starts.searchsorted(cuts)), "blocks")


def train_whole(
    corpus: Corpus, settings: Settings, report: Report, *, one_thread: bool = False
) -> Model:
    """Train to the end. A `Stop` is passed on, since half a run would count as a whole one."""
    model = train(
        corpus, settings, lambda progress: report(progress.fraction), one_thread=one_thread
    )
    if model.history.stopped:
        raise Stop
    return model


def runs_at_once(jobs: int) -> int:
    """How many of so many jobs `repeat` runs together."""
    return max(1, min(jobs, MOST_AT_ONCE, usable_cores()))


def repeat(jobs: Sequence[Callable[[Report], T]], on_progress: Report | None = None) -> list[T]:
    """The results of the jobs, in order. As many run at once as there are cores for.

    They run on joblib's threads, so nothing is copied and a script needs no main guard. The
    caller's thread only reports: `Stop`, Ctrl-C or one job's failure ends them all promptly.
    """
    with IMPORTING:
        from joblib import Parallel, delayed

    done = [0.0] * len(jobs)
    halted, reporting = threading.Event(), threading.Lock()

    def run(number: int) -> T:
        def report(fraction: float) -> None:
            with reporting:  # the jobs stand still for as long as `on_progress` takes
                if halted.is_set():
                    raise Stop
            done[number] = fraction

        report(0)
        result = jobs[number](report)
        report(1)
        return result

    parallel = Parallel(runs_at_once(len(jobs)), backend="threading")
    with one_blas_thread(), ThreadPoolExecutor(1, "repeat") as pool:
        try:
            results = pool.submit(parallel, map(delayed(run), range(len(jobs))))
            while True:
                running = wait([results], REPORT_SECONDS).not_done
                if on_progress and jobs:
                    with reporting:
                        on_progress(sum(done) / len(jobs))
                if not running:
                    return results.result()
        finally:
            halted.set()
