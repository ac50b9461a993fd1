"""`train`: a corpus and settings in, a model out."""

import numpy as np

from w2v_core.errors import InputError
from w2v_core.model import Model, Source
from w2v_core.text.corpus import Corpus
from w2v_core.text.sampling import keep_probability
from w2v_core.text.vocabulary import Stream, make_stream
from w2v_core.training.catalog import recommended
from w2v_core.training.counting_settings import SVD, GloVe
from w2v_core.training.glove import train_glove
from w2v_core.training.ppmi_svd import train_svd
from w2v_core.training.progress import OnProgress
from w2v_core.training.settings import Predictive, Settings
from w2v_core.training.word2vec import train_word2vec

FEWEST_MEETINGS = 2  # with a typical word, in a whole run, that subsampling must leave


def train(
    corpus: Corpus,
    settings: Settings | None = None,
    on_progress: OnProgress | None = None,
    *,
    one_thread: bool = False,
) -> Model:
    """Train a model; with no settings, skip-gram with those recommended for the corpus.

    `on_progress` is called several times a second. If it raises `Stop`, the model comes back as it
    then is, with `history.stopped` set. `one_thread` keeps the batched engine to one core, which
    gets most from the cores when each has a run of its own. It gives other vectors than two do.
    """
    if not isinstance(corpus, Corpus) or not isinstance(settings, Settings | None):
        raise TypeError("Call train(read_corpus(…), settings), with settings such as SkipGram().")
    settings = settings or recommended(corpus)
    stream = make_stream(corpus, settings)
    check_trainable(stream, settings)
    if isinstance(settings, GloVe):
        return train_glove(stream, settings, Source.of(corpus), on_progress)
    if isinstance(settings, SVD):
        return train_svd(stream, settings, Source.of(corpus), on_progress)
    assert isinstance(settings, Predictive)
    return train_word2vec(stream, settings, Source.of(corpus), on_progress, one_thread)


def check_trainable(stream: Stream, settings: Settings) -> None:
    words = stream.vocabulary.words
    if len(words) < 2:
        raise InputError(
            f"Training needs at least two different words, and there is only “{words[0]}”. "
            f"Add more text, or lower the minimum count."
        )
    if np.diff(stream.sentence_starts).max() < 2:
        raise InputError(
            "No sentence has two words, so no word has a context to learn from. Give running text "
            "and not a list of words, or lower the minimum count."
        )
    settings.check_table(len(words))
    counts = stream.vocabulary.counts
    keep = keep_probability(counts, settings.subsample)
    draws = settings.epochs if isinstance(settings, Predictive) else 1
    if np.median(keep) < 0.5 and np.median(counts * keep) * draws < FEWEST_MEETINGS:
        raise InputError(
            f"Subsampling with t = {settings.subsample:g} leaves almost nothing of so short a "
            f"text. Raise the subsampling t, or set it to 0."
        )
