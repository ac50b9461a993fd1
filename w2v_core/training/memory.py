"""About how much memory training takes at its peak, beyond the corpus. It errs on the high side."""

import numpy as np

from w2v_core.cores import usable_cores
from w2v_core.text.corpus import Corpus
from w2v_core.training.counting_settings import GloVe
from w2v_core.training.fasttext import FastText
from w2v_core.training.pace import FEWEST_BATCHES
from w2v_core.training.settings import Predictive, Settings
from w2v_core.training.workload import Workload

BYTES_A_NUMBER = 4
BYTES_A_TOKEN = 12  # the stream, and the making of it
BYTES_A_WORD = 150  # its spelling and count, in the vocabulary or left out of it
BYTES_A_CELL = 28  # of a count matrix, with the copies that adding and weighing make
FULL_BATCH = 2048  # tokens, for which the figures in `_batch_bytes` hold


def estimate_bytes(corpus: Corpus, settings: Settings) -> int:
    load = Workload.of(corpus, settings, settings.subsample)
    words, tokens = load.words, load.tokens
    text = BYTES_A_TOKEN * corpus.n_tokens + BYTES_A_WORD * len(corpus.words)
    row = BYTES_A_NUMBER * settings.dim
    if isinstance(settings, Predictive):
        rows = 4.0 * words  # two tables, and copies for whoever watches
        if isinstance(settings, FastText):
            lengths = settings.longest_ngram - settings.shortest_ngram + 1
            text += 100 * words * lengths  # each word's list of n-grams
            rows += min(settings.buckets, (1.6 * words + 4000) * lengths)
        return int(text + rows * row + _batch_bytes(words, tokens, settings))
    cells = load.cells(settings.window)
    if isinstance(settings, GloVe) and settings.added_count:
        cells = 1.3 * words**2
    unsorted = min(30e6, 40 * tokens * settings.window)  # pairs, before equal ones are added up
    return int(text + unsorted + BYTES_A_CELL * cells + 7 * words * row)


def _batch_bytes(words: float, tokens: float, settings: Predictive) -> float:
    """The rows that the batches in flight have gathered, and their scores."""
    full = (20e6 + 0.15e6 * settings.dim) * (1 + (settings.window + settings.negatives) / 100)
    full += {"negative": 0, "hierarchical": 30e6, "softmax": 4000 * words}[settings.loss]
    lanes = usable_cores() / 2 if settings.asynchronous else 1
    return full * float(np.clip(tokens * settings.epochs / FEWEST_BATCHES / FULL_BATCH, 0.1, lanes))
