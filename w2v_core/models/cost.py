"""The one cost model: about how much time and memory training, counting and searching take.

A time is the amount of each kind of work, times a rate. The amounts follow the trainers' loops
and the shapes of their arrays. The rates were fitted to real runs over the whole range of every
setting by benchmarks/estimates.py, which also checks them.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypedDict

import numpy as np
from scipy import sparse

from w2v_core.counts.svd import EXACT_UP_TO, krylov_shape
from w2v_core.models.fast.batches import LARGEST_GROUP
from w2v_core.models.fast.glove import n_groups
from w2v_core.models.fast.planning import (
    BATCHED_OBJECTIVES,
    FEWEST_BATCHES,
    BatchedNetwork,
    choose_batching,
)
from w2v_core.models.fast.step import RunShape
from w2v_core.models.fasttext import FastText, without_spelling
from w2v_core.models.glove import GloVe
from w2v_core.models.objectives.negative import SampledNegatives
from w2v_core.models.start import fitting
from w2v_core.models.svd import EFFORT, SVD
from w2v_core.models.train import trains_by_pairs
from w2v_core.models.word2vec import CBOW, Network, Predictive
from w2v_core.settings import Settings
from w2v_core.text.corpus import Corpus
from w2v_core.text.sampling import keep_probability
from w2v_core.text.vocabulary import Vocabulary, WordFilter
from w2v_core.threads import runs_at_once
from w2v_core.vectors import Vectors

Work = dict[str, float]  # a kind of work → how much of it

SECONDS_PER: Work = {
    "run": 0.015,
    "token filtered": 8.1e-09,
    "token searched for phrases": 2.1e-08,
    "word": 3.4e-07,
    "table number": 4.7e-08,
    "token counted": 3.1e-08,
    "pair counted": 2.5e-08,
    "cell counted": 6e-08,
    "dense SVD": 4e-10,
    "Lanczos product": 2.3e-10,
    "Lanczos QR": 5.6e-09,
    "Lanczos projection": 2.2e-10,
    "Lanczos eigenproblem": 1.5e-10,
    "tile cut": 5.1e-05,
    "tile step": 0.00016,
    "tile number": 6.1e-09,
    "GloVe cell": 2.9e-08,
    "GloVe cell number": 7.5e-10,
    "n-gram": 2.5e-07,
    "n-gram number": 4e-09,
    "tree leaf": 3.2e-06,
    "token read": 4e-09,
    "plain epoch": 0.00012,
    "plain sentence": 3.2e-06,
    "plain example": 3.5e-05,
    "plain negative": 9.5e-07,
    "plain row": 4.4e-08,
    "plain number": 1.1e-08,
    "epoch": 0.00034,
    "batch": 0.00059,
    "token": 1.9e-07,
    "token number": 1.4e-09,
    "window cell": 1.1e-08,
    "context": 4.9e-08,
    "context number": 2.1e-10,
    "input row": 1e-07,
    "input number": 8.1e-10,
    "negative score": 1.5e-08,
    "product number": 9.8e-11,
    "negative row": 5.6e-08,
    "negative number": 2.1e-09,
    "tree batch": 0.00034,
    "branch score": 2.3e-08,
    "branch number": 5.3e-10,
    "softmax target": 1.5e-08,
    "softmax score": 3.9e-09,
    "softmax number": 6e-11,
    "softmax table number": 1.8e-09,
}
SECONDS_PER_PASS = 2e-8  # for each token, in one simple pass over a text
SECONDS_PER_START_NUMBER = 1e-8
PHRASE_PASSES = 10  # what joining phrases once takes, in such passes
LETTERS_PER_WORD = 9  # with the two brackets that fastText adds
BYTES_PER_NUMBER = 4
BYTES_PER_TOKEN = 12  # the stream, and the making of it
BYTES_PER_WORD = 150  # its spelling and count, in the vocabulary or left out of it
BYTES_PER_CELL = 20  # of a count matrix, with the copies that counting makes of its bands
FULL_BATCH = 2048  # tokens, for which the figures in `_batch_bytes` hold


class Cost(TypedDict):
    seconds: float
    memory: float  # the peak, in bytes, beyond the corpus; it errs on the high side


def total(*costs: Cost) -> Cost:
    """Of steps that each keep their result."""
    return Cost(seconds=sum(c["seconds"] for c in costs), memory=sum(c["memory"] for c in costs))


def training(corpus: Corpus, settings: Settings, start: Vectors | None = None) -> Cost:
    """One run of `train`. A `start` is hashed, copied, and has an output table fitted to it."""
    if start is not None and isinstance(settings, Predictive):
        run, fit = training(corpus, settings), training(corpus, fitting(settings))
        table = BYTES_PER_NUMBER * settings.dim * Workload.of(corpus, settings).words
        return Cost(
            seconds=run["seconds"] + fit["seconds"] + start.matrix.size * SECONDS_PER_START_NUMBER,
            memory=max(run["memory"], fit["memory"]) + 6 * table + BYTES_PER_WORD * len(start),
        )
    load = Workload.of(corpus, settings, settings.subsample)
    seconds = seconds_for(training_work(corpus, load, settings))
    return Cost(seconds=seconds, memory=_training_bytes(corpus, load, settings))


def retraining(
    corpus: Corpus,
    settings: Settings,
    runs: int,
    kept: float = 0,
    *,
    parallel: bool = False,
    start: Vectors | None = None,
) -> Cost:
    """Runs one after another, or in `parallel` on resampled text. Of each, `kept` bytes stay."""
    one, drawn = training(corpus, settings, start), stream(corpus, WordFilter(), passes=3)
    each = total(one, drawn) if parallel else one
    at_once = runs_at_once(runs) if parallel else 1
    return Cost(seconds=runs * each["seconds"], memory=at_once * each["memory"] + runs * kept)


def comparing(corpus: Corpus, settings: Settings, sides: Sequence[int]) -> Cost:
    """One training on the sides, whose sizes in tokens are given, and then the scan."""
    trained, tokens = training(corpus, without_spelling(settings)), sum(sides)
    words = min(len(corpus.words), tokens**0.75 / 12)  # that are common enough to be scanned
    scanning = 0.5 + tokens * (1 + settings.dim / 100) * 1e-6 + words * len(sides) * 1.2e-3
    held = 60e6 + 3 * BYTES_PER_TOKEN * tokens
    return Cost(
        seconds=trained["seconds"] * tokens / corpus.n_tokens + scanning,
        memory=trained["memory"] + held,
    )


def selecting(corpus: Corpus) -> Cost:
    """Taking some of the documents, or all."""
    return Cost(seconds=corpus.n_tokens * 3 * SECONDS_PER_PASS, memory=corpus.n_tokens * 18)


def stream(corpus: Corpus, chosen: WordFilter, passes: float = 1) -> Cost:
    """Filtering a text, and going over it so many times in all."""
    passes += PHRASE_PASSES * chosen.phrases
    memory = corpus.n_tokens * BYTES_PER_TOKEN * (1.2 + chosen.phrases / 2)
    return Cost(seconds=corpus.n_tokens * passes * SECONDS_PER_PASS, memory=memory)


def counting(
    corpus: Corpus, chosen: WordFilter, window: int, *, times: int = 1, dense: bool = False
) -> Cost:
    """A matrix of co-occurrences, counted so many `times`. A `dense` one has every cell filled."""
    load = Workload.of(corpus, chosen)
    cells = load.words**2 if dense else load.cells(window)
    seconds = times * seconds_for(counting_work(load, window)) + dense * cells * 3e-8
    return total(stream(corpus, chosen), Cost(seconds=seconds, memory=34.0 * cells))


def weighting(counts: sparse.csr_array) -> Cost:
    """The PMI of every cell."""
    return Cost(seconds=counts.nnz * 4e-8, memory=counts.nnz * 20)


def decomposing(matrix: sparse.csr_array) -> Cost:
    """The first thirty singular vectors, or all those of a small matrix."""
    size = matrix.shape[0]
    if size <= EXACT_UP_TO:
        return Cost(seconds=seconds_for(svd_work(size, matrix.nnz, size, 1)), memory=size**2 * 48)
    seconds = 2.5 * seconds_for(svd_work(size, matrix.nnz, 31, effort=8))  # in 64-bit floats
    return Cost(seconds=seconds, memory=14 * matrix.nnz + 2800 * size)


def searching(vectors: Vectors, queries: int) -> Cost:
    """The cosines of every word with each of some directions."""
    seconds = queries * (vectors.matrix.size * 3e-10 + len(vectors) * 2e-8)
    return Cost(seconds=seconds, memory=len(vectors) * 40)


def scoring(vectors: Vectors, questions: int, top: int) -> Cost:
    """Answering analogies in one way, as if the vectors had the words for them all."""
    top = min(top, len(vectors))
    seconds = questions * (top * (2 + vectors.dim / 150) * 1e-9 + 1e-5)
    return Cost(seconds=seconds, memory=min(16e6, 8 * questions * top) + 4 * top * vectors.dim)


@dataclass(frozen=True, eq=False)
class Workload:
    """How large a run will be, from the corpus's word counts alone.

    Each figure errs on the high side: stop words, for one, are counted as if they stayed.
    """

    counts: np.ndarray  # (V,) how often each word is expected after subsampling, commonest first
    sentence_length: float  # of the sentence that an average token stands in

    @classmethod
    def of(cls, corpus: Corpus, word_filter: WordFilter, subsample: float = 0) -> "Workload":
        counts = corpus.counts[corpus.counts >= word_filter.min_count]
        if len(counts) and word_filter.phrases:
            phrases = np.full(_phrases_made(corpus, word_filter), 3 * word_filter.min_count)
            counts = np.sort(np.concatenate([counts, phrases]))[::-1]
        lengths = np.diff(corpus.sentence_starts).astype(float)
        return cls(counts * keep_probability(counts, subsample), lengths @ lengths / lengths.sum())

    @property
    def words(self) -> int:
        return len(self.counts)

    @property
    def tokens(self) -> float:
        return float(self.counts.sum())

    def contexts(self, window: float) -> float:
        """The context words of an average token, on both sides, within its sentence."""
        reach = min(window, self.sentence_length - 1)
        return reach * (2 - (reach + 1) / self.sentence_length)

    def cells(self, window: int) -> float:
        """The filled cells of the count matrix, were the words in random order.

        Of P pairs, cell (i, j) expects λ = P·pᵢ·pⱼ, and so is filled with chance 1 − e^−λ. Real
        text repeats its pairs, and fills fewer. Words of about the same count are summed together.
        """
        if not self.words:
            return 0
        bins = np.log2(self.counts / self.counts.min()).astype(int)
        sizes = np.bincount(bins)
        shares = np.bincount(bins, self.counts) / np.maximum(sizes, 1) / self.tokens
        expected = self.tokens * self.contexts(window) * np.outer(shares, shares)
        return float(sizes @ -np.expm1(-expected) @ sizes)


def _phrases_made(corpus: Corpus, word_filter: WordFilter) -> int:
    """A rule of thumb from English prose. At threshold 0, every pair above the min count joins."""
    strictness = word_filter.phrase_threshold * word_filter.min_count**0.5 / 2 / word_filter.phrases
    return int(corpus.n_tokens / (10 * word_filter.min_count) / (1 + strictness))


def seconds_for(work: Work) -> float:
    return sum(SECONDS_PER[kind] * amount for kind, amount in work.items())


def training_work(corpus: Corpus, load: Workload, settings: Settings) -> Work:
    """How much a run does of each kind of work in SECONDS_PER."""
    work: Work = {
        "run": 1,
        "token filtered": corpus.n_tokens,
        "token searched for phrases": corpus.n_tokens * settings.phrases,
        "word": len(corpus.words) + load.words * (1 + settings.phrases),
    }
    if load.words < 2:
        return work
    work["table number"] = load.words * settings.dim
    if isinstance(settings, Predictive):
        return work | _predictive_work(corpus, load, settings)
    work |= counting_work(load, settings.window)
    if isinstance(settings, GloVe):
        return work | _glove_work(load, settings)
    assert isinstance(settings, SVD)
    return work | svd_work(load.words, load.cells(settings.window), settings.dim, EFFORT)


def counting_work(load: Workload, window: int) -> Work:
    return {
        "token counted": load.tokens,
        "pair counted": load.tokens * window,
        "cell counted": load.cells(window),
    }


def svd_work(words: int, cells: float, rank: int, effort: float) -> Work:
    """The full SVD is cubic. Lanczos multiplies by each direction, and keeps all orthogonal."""
    if words <= EXACT_UP_TO:
        return {"dense SVD": words**3}
    width, directions = krylov_shape(words, rank, effort)
    return {
        "Lanczos product": cells * directions,
        "Lanczos QR": words * directions * width,
        "Lanczos projection": words * directions**2,
        "Lanczos eigenproblem": directions**3,
    }


def _glove_work(load: Workload, settings: GloVe) -> Work:
    cells = load.words**2 if settings.added_count else load.cells(settings.window)
    groups = n_groups(load.words)
    return {
        "tile cut": groups**2,
        "tile step": settings.epochs * groups**2,
        "tile number": settings.epochs * groups * load.words * (settings.dim + 1),
        "GloVe cell": (settings.epochs + 2) * cells,
        "GloVe cell number": settings.epochs * cells * settings.dim,
    }


def _predictive_work(corpus: Corpus, load: Workload, settings: Predictive) -> Work:
    reach = (settings.window + 1) / 2 if settings.shrink_window else settings.window
    contexts, work = load.contexts(reach), {}
    mixed = contexts if isinstance(settings, CBOW) else 1  # input rows in a hidden vector
    if isinstance(settings, FastText):
        lengths = range(settings.shortest_ngram, settings.longest_ngram + 1)
        mixed += sum(max(1, LETTERS_PER_WORD - length + 1) for length in lengths)
        work["n-gram"] = load.words * mixed
        work["n-gram number"] = min(load.words * mixed, settings.buckets) * settings.dim
    if not trains_by_pairs(corpus.n_tokens, settings):
        work["token read"] = corpus.n_tokens * settings.epochs
        return work | _batched_work(settings, load, mixed)
    examples = settings.epochs * load.tokens * (1 if isinstance(settings, CBOW) else contexts)
    scored = settings.objective.rows_per_example(
        load.words, np.log2(load.words), settings.negatives
    )
    drawn = settings.negatives * issubclass(settings.objective, SampledNegatives)
    return work | {
        "plain epoch": settings.epochs,
        "plain sentence": settings.epochs * corpus.n_sentences,
        "plain example": examples,
        "plain negative": examples * drawn,
        "plain row": examples * (mixed + scored),
        "plain number": examples * (mixed + scored) * settings.dim,
    }


def _batched_work(settings: Predictive, load: Workload, mixed: float) -> Work:
    network = _batched(settings)
    batching = choose_batching(network, load.counts)
    size, dim = batching.blocks * network.input_layer.block, settings.dim
    batches = settings.epochs * (load.tokens / size + 1)
    tokens = min(batches * size, settings.epochs * (load.tokens + LARGEST_GROUP))
    if isinstance(settings, CBOW):
        targets, work = 1, {"context": tokens * mixed, "context number": tokens * mixed * dim}
    else:
        distinct = float(-np.expm1(-load.counts * (size / load.tokens)).sum())  # words in a batch
        rows = batches * distinct * mixed
        targets, work = network.input_layer.block, {"input row": rows, "input number": rows * dim}
    work |= {"batch": batches, "token": tokens, "token number": tokens * dim}
    work["window cell"] = tokens * targets
    work |= network.objective.work(RunShape(batches, tokens, size, targets, load.words, dim))
    share = 1 if batching.workers == 1 else 0.7  # of the time that one thread would take
    rates = map(settings.rate_at, np.linspace(0, settings.epochs, 10, endpoint=False))
    share *= float(np.mean([network.substeps(rate) for rate in rates]))
    return {"epoch": settings.epochs} | {kind: share * amount for kind, amount in work.items()}


def _batched(settings: Predictive) -> BatchedNetwork:
    """The shapes of a batch do not depend on the words, so two stand in for them all."""
    return BatchedNetwork.of(Network.of(settings, Vocabulary(("a", "b"), np.ones(2, int))))


def _training_bytes(corpus: Corpus, load: Workload, settings: Settings) -> int:
    words, tokens = load.words, load.tokens
    text = BYTES_PER_TOKEN * corpus.n_tokens + BYTES_PER_WORD * len(corpus.words)
    row = BYTES_PER_NUMBER * settings.dim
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
    unsorted = min(40e6, 80 * tokens * settings.window)  # pairs, before equal ones are added up
    return int(text + unsorted + BYTES_PER_CELL * cells + 7 * words * row)


def _batch_bytes(words: int, tokens: float, settings: Predictive) -> float:
    """The rows that the batches in flight have gathered, and their scores."""
    full = (20e6 + 0.15e6 * settings.dim) * (1 + (settings.window + settings.negatives) / 100)
    if settings.loss in BATCHED_OBJECTIVES:
        full += _batched(settings).objective.extra_bytes(words)
    workers = settings.threads / 2
    return full * float(
        np.clip(tokens * settings.epochs / FEWEST_BATCHES / FULL_BATCH, 0.1, workers)
    )
