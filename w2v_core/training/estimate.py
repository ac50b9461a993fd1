"""About how long training takes: the amount of each kind of work, times its rate.

The amounts follow the trainers' loops and the shapes of their arrays. The rates were fitted to real
runs over the whole range of every setting by benchmarks/estimates.py, which also checks them.
"""

import numpy as np

from w2v_core.counts.lanczos import search_shape
from w2v_core.counts.svd import EXACT_UP_TO
from w2v_core.text.corpus import Corpus
from w2v_core.text.vocabulary import Vocabulary
from w2v_core.training.counting_settings import SVD, GloVe
from w2v_core.training.fasttext import FastText
from w2v_core.training.glove import n_groups
from w2v_core.training.network import Network, build_network
from w2v_core.training.objectives.negative import NegativeSampling
from w2v_core.training.pace import choose_pace
from w2v_core.training.ppmi_svd import EFFORT
from w2v_core.training.settings import CBOW, Predictive, Settings
from w2v_core.training.word2vec import trains_by_pairs
from w2v_core.training.workload import Workload

Work = dict[str, float]  # a kind of work → how much of it

SECONDS_PER: Work = {
    "run": 0.015,
    "token filtered": 8.1e-09,
    "token searched for phrases": 2.1e-08,
    "word": 3.4e-07,
    "table number": 4.7e-08,
    "token counted": 3.1e-08,
    "pair counted": 1e-08,
    "cell counted": 7.5e-08,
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
LETTERS_PER_WORD = 9  # with the two brackets that fastText adds
_TWO_WORDS = Vocabulary(("a", "b"), np.ones(2, int))  # enough to learn the shapes of a batch


def estimate_seconds(corpus: Corpus, settings: Settings) -> float:
    return seconds_for(training_work(corpus, settings))


def seconds_for(work: Work) -> float:
    return sum(SECONDS_PER[kind] * amount for kind, amount in work.items())


def training_work(corpus: Corpus, settings: Settings) -> Work:
    load = Workload.of(corpus, settings, settings.subsample)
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
    width, directions = search_shape(words, rank, effort)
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
    network, work = build_network(settings, _TWO_WORDS), {}
    contexts = load.contexts(
        (settings.window + 1) / 2 if settings.shrink_window else settings.window
    )
    mixed = contexts if isinstance(settings, CBOW) else 1  # input rows in a hidden vector
    if isinstance(settings, FastText):
        lengths = range(settings.shortest_ngram, settings.longest_ngram + 1)
        mixed += sum(max(1, LETTERS_PER_WORD - length + 1) for length in lengths)
        work["n-gram"] = load.words * mixed
        work["n-gram number"] = min(load.words * mixed, settings.buckets) * settings.dim
    scored = {
        "negative": 1 + settings.negatives,
        "hierarchical": np.log2(load.words),
        "softmax": load.words,
    }[settings.loss]
    if settings.loss == "hierarchical":
        work["tree leaf"] = load.words
    if not trains_by_pairs(corpus.n_tokens, settings):
        read = {"token read": corpus.n_tokens * settings.epochs}
        return work | read | _batched_work(network, load, mixed, scored)
    examples = settings.epochs * load.tokens * (1 if isinstance(settings, CBOW) else contexts)
    return work | {
        "plain epoch": settings.epochs,
        "plain sentence": settings.epochs * corpus.n_sentences,
        "plain example": examples,
        "plain negative": examples * settings.negatives * (settings.loss == "negative"),
        "plain row": examples * (mixed + scored),
        "plain number": examples * (mixed + scored) * settings.dim,
    }


def _batched_work(network: Network, load: Workload, mixed: float, scored: float) -> Work:
    """A hidden vector is the mean of `mixed` input rows, and one example scores `scored` rows."""
    settings, objective, block = network.settings, network.objective, network.inputs.block
    pace = choose_pace(network, load.counts, one_thread=False)
    size, dim = pace.blocks * block, settings.dim
    batches = settings.epochs * (load.tokens / size + 1)
    tokens = min(batches * size, settings.epochs * (load.tokens + 256))
    targets = 1 if isinstance(settings, CBOW) else block  # that a hidden vector is scored against
    distinct = float(-np.expm1(-load.counts * (size / load.tokens)).sum())  # words in a batch
    inputs = tokens * mixed if isinstance(settings, CBOW) else batches * distinct * mixed
    work = {
        "batch": batches,
        "token": tokens,
        "token number": tokens * dim,
        "window cell": tokens * targets,
    }
    if isinstance(settings, CBOW):
        work |= {"context": inputs, "context number": inputs * dim}
    else:
        work |= {"input row": inputs, "input number": inputs * dim}
    if isinstance(objective, NegativeSampling):
        group = block if targets > 1 else 1
        group *= objective.blocks_per_group(size // group, group)
        work["negative score"] = tokens * objective.n_shared
        work["product number"] = tokens * (objective.n_shared + targets) * dim
        work["negative row"] = tokens / group * objective.n_shared
        work["negative number"] = tokens / group * objective.n_shared * dim
    elif settings.loss == "hierarchical":
        branches = min(load.words, max(targets, 2) * scored / 2)  # that a block's targets pass
        work["tree batch"] = batches
        work["branch score"] = tokens * branches
        work["branch number"] = tokens * scored * dim
        work["product number"] = tokens * branches * (dim + targets)
    else:
        work["softmax target"] = tokens * targets
        work["softmax score"] = tokens * load.words
        work["softmax number"] = tokens * load.words * dim
        work["softmax table number"] = (batches + tokens * load.words / 5e5) * load.words * dim
    share = 1 if pace.lanes == 1 else 0.7  # of the time that one thread would take
    return {"epoch": settings.epochs} | {kind: share * amount for kind, amount in work.items()}
