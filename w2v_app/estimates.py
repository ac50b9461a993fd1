"""What the views' own work takes, so that a page can ask before it starts. Training has its own.

Each function gives keywords for a `Task`. The rates are rough, and taken from the State of the
Union addresses on one core.
"""

from typing import TypedDict

from scipy import sparse

from w2v_app.sources.vectors import REFERENCE, shape_available
from w2v_core.analysis.agreement import MOST_WORDS
from w2v_core.analysis.resampling import runs_at_once
from w2v_core.counts.svd import EXACT_UP_TO
from w2v_core.model import Model
from w2v_core.models.cost import (
    counting_work,
    estimate_bytes,
    estimate_seconds,
    seconds_for,
    svd_work,
)
from w2v_core.models.workload import Workload
from w2v_core.settings import Settings
from w2v_core.text.corpus import Corpus
from w2v_core.text.sampling import keep_probability
from w2v_core.text.vocabulary import WordFilter
from w2v_core.vectors import Vectors

SECONDS_A_TOKEN, BYTES_A_TOKEN = 2e-8, 14  # for one simple pass over a text
PHRASE_PASSES = 10  # what joining phrases once takes, in simple passes


class Cost(TypedDict):
    seconds: float
    memory: float  # the peak, in bytes


def total(*costs: Cost) -> Cost:
    """Of steps that each keep their result."""
    return Cost(seconds=sum(c["seconds"] for c in costs), memory=sum(c["memory"] for c in costs))


def stream(corpus: Corpus, chosen: WordFilter, passes: float = 1) -> Cost:
    """Filtering a text, and going over it so many times in all."""
    passes += PHRASE_PASSES * chosen.phrases
    memory = corpus.n_tokens * BYTES_A_TOKEN * (1 + chosen.phrases / 2)
    return Cost(seconds=corpus.n_tokens * passes * SECONDS_A_TOKEN, memory=memory)


def selecting(corpus: Corpus) -> Cost:
    """Taking some of the documents, or all."""
    return Cost(seconds=corpus.n_tokens * 3 * SECONDS_A_TOKEN, memory=corpus.n_tokens * 18)


def opening(name: str, first: int) -> Cost:
    """The first words of vectors that a visitor may choose, if they have so many."""
    if name == REFERENCE:
        return Cost(seconds=0, memory=0)
    words, dim = shape_available(name, first)
    return Cost(seconds=max(2, words * dim * 1.7e-7), memory=25e6 + words * (350 + 5 * dim))


def counting(
    corpus: Corpus, chosen: WordFilter, window: int, *, times: int = 1, dense: bool = False
) -> Cost:
    """A matrix of co-occurrences, counted so many `times`. A `dense` one has every cell filled."""
    load = Workload.of(corpus, chosen)
    cells = load.words**2 if dense else load.cells(window)
    seconds = times * seconds_for(counting_work(load, window)) + dense * cells * 3e-8
    return total(stream(corpus, chosen), Cost(seconds=seconds, memory=34.0 * cells))


def weighing(counts: sparse.csr_array) -> Cost:
    """The PMI of every cell."""
    return Cost(seconds=counts.nnz * 4e-8, memory=counts.nnz * 20)


def decomposing(matrix: sparse.csr_array) -> Cost:
    """The first thirty singular vectors, or all those of a small matrix."""
    size = matrix.shape[0]
    if size <= EXACT_UP_TO:
        return Cost(seconds=seconds_for(svd_work(size, matrix.nnz, size, 1)), memory=size**2 * 48)
    seconds = 2 * seconds_for(svd_work(size, matrix.nnz, 31, effort=8))  # in 64-bit floats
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


def mapping(words: int, dim: int, tsne_dims: int = 0) -> Cost:
    """A word map with its clusters, and with t-SNE if it has `tsne_dims`."""
    seconds = words**2 * (4e-7 + dim * 5e-10) + 0.008 * words * max(0, tsne_dims - 1)
    return Cost(seconds=seconds, memory=36 * words**2 + 32 * words * dim + 60e6 * bool(tsne_dims))


def aligning(a: Vectors, b: Vectors, words: int) -> Cost:
    """Turning one set of vectors to lie on another, by so many words."""
    dim = max(a.dim, b.dim)
    return Cost(seconds=dim**2 * (dim * 1.5e-9 + words * 2e-10), memory=dim * 32 * (words + dim))


def agreeing(a: Vectors, b: Vectors) -> Cost:
    """Every shared word's neighbors in both."""
    words = min(len(a), len(b), MOST_WORDS)
    seconds = words**2 * (12e-9 + (a.dim + b.dim) * 2e-11)
    return total(Cost(seconds=seconds, memory=words * 7000), aligning(a, b, words))


def indexing(corpus: Corpus, model: Model) -> Cost:
    """A vector for every sentence."""
    dim, block = model.vectors.dim, min(corpus.n_sentences, 20_000)
    memory = 8 * corpus.n_tokens + 20 * model.vectors.matrix.size + 8 * block * dim
    summing = Cost(seconds=corpus.n_tokens * dim * 1e-9, memory=memory)
    return total(stream(corpus, model.settings, 5), summing)


def starting(model: Model) -> Cost:
    """A model's random start, made again."""
    numbers = sum(table.size for name, table in model.tables.items() if name != "frames")
    spelling = len(model.vectors) * 4e-5 * ("buckets" in model.tables)  # fastText's n-grams
    return Cost(seconds=numbers * 2e-8 + spelling, memory=numbers * 12)


def replaying(corpus: Corpus, model: Model, epochs: float) -> Cost:
    """So many epochs of a small run again, or a search for a large run's first pairs."""
    settings = model.settings
    if model.history.trainer == "pairs":
        seconds = epochs * estimate_seconds(corpus, settings) / max(1, len(model.history.loss))
        return Cost(seconds=seconds, memory=epochs * 2 * model.vectors.matrix.nbytes)
    counts = model.vocabulary.counts
    kept = float(counts @ keep_probability(counts, settings.subsample)) / counts.sum()
    return Cost(seconds=min(corpus.n_tokens, 400 / kept**2) * 5e-7, memory=40 * corpus.n_sentences)


def retraining(
    corpus: Corpus, settings: Settings, runs: int, kept: float = 0, *, abreast: bool = False
) -> Cost:
    """Runs one after another, or `abreast` on the cores. Of each, `kept` bytes stay."""
    at_once = runs_at_once(runs) if abreast else 1
    resampled = abreast * BYTES_A_TOKEN * corpus.n_tokens
    memory = at_once * (estimate_bytes(corpus, settings) + resampled) + runs * kept
    setting_up = 0.02 + stream(corpus, settings, passes=3)["seconds"]
    return Cost(seconds=runs * (setting_up + estimate_seconds(corpus, settings)), memory=memory)
