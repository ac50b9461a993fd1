"""`train`: a corpus and settings in, a model out. Also the settings that suit a corpus's size."""

from collections.abc import Sequence
from dataclasses import replace
from difflib import get_close_matches
from typing import Any

import numpy as np

from w2v_core.arguments import checks_types, shown
from w2v_core.errors import InputError, Stop
from w2v_core.gensim_names import refuse_keywords
from w2v_core.model import Model, Source
from w2v_core.models.fast.engine import Engine
from w2v_core.models.fast.glove import train_glove
from w2v_core.models.fast.planning import BATCHED_OBJECTIVES
from w2v_core.models.fasttext import FastText
from w2v_core.models.glove import GloVe
from w2v_core.models.monitor import LossMonitor, OnProgress
from w2v_core.models.sgd import epoch_examples, train_by_pairs
from w2v_core.models.start import StartFrom, StartingPoint, fitting, starting_tables
from w2v_core.models.svd import SVD, train_svd
from w2v_core.models.word2vec import CBOW, Network, Predictive, SkipGram
from w2v_core.settings import Settings, Tables
from w2v_core.text.corpus import Corpus
from w2v_core.text.sampling import keep_probability
from w2v_core.text.vocabulary import Stream, WordFilter, make_stream
from w2v_core.threads import OnFraction
from w2v_core.vectors import Vectors

MODELS: dict[str, type[Settings]] = {
    kind.name: kind for kind in (SkipGram, CBOW, FastText, GloVe, SVD)
}

FEWEST_OCCURRENCES = 2  # of a typical word, in a whole run, that subsampling must leave
MOST_PAIR_WORK = 50_000  # tokens × epochs × window
MOST_REPLAY_NUMBERS = 5_000_000  # tokens × epochs × dimensions

# Less text supports fewer dimensions, cannot spare its rare words, and needs more epochs.
BY_SIZE: tuple[tuple[int, dict[str, Any]], ...] = (
    (200, {"min_count": 1, "dim": 10, "window": 2, "epochs": 100, "subsample": 0.0}),
    (5_000, {"min_count": 1, "dim": 20, "epochs": 100, "subsample": 1e-2}),
    (100_000, {"min_count": 2, "dim": 30, "epochs": 40, "subsample": 1e-3}),
    (1_000_000, {"min_count": 3, "dim": 50, "epochs": 20, "subsample": 1e-3}),
    (5_000_000, {"epochs": 10}),
)


def train(
    corpus: Corpus,
    settings: Settings | None = None,
    on_progress: OnProgress | None = None,
    *,
    start_from: StartFrom | None = None,
) -> Model:
    """Train a model; with no settings, skip-gram with those recommended for the corpus.

    `on_progress` is called several times a second. If it raises `Stop`, the model comes back as it
    then is, with `history.stopped` set.

    `start_from` is vectors to begin at, or a model to continue: see start.py. Settings that leave
    `dim` at its default take the start's.
    """
    point = None if start_from is None else StartingPoint.of(start_from)
    settings = settings or recommended(corpus, start_from=point)
    if point:
        if settings.dim == settings.options()["dim"].default:
            settings = replace(settings, dim=point.advice(settings.name)["dim"])
        point.check(settings)
    settings = with_workers(settings, corpus.n_tokens)
    source = Source.of(corpus)
    if isinstance(settings, GloVe):  # The stream is handed over, so that it can be let go.
        return train_glove(trainable_stream(corpus, settings), settings, source, on_progress)
    if isinstance(settings, SVD):
        return train_svd(trainable_stream(corpus, settings), settings, source, on_progress)
    assert isinstance(settings, Predictive)
    return train_word2vec(trainable_stream(corpus, settings), settings, source, on_progress, point)


@checks_types
def recommended(
    corpus: Corpus, model: str = "skipgram", *, start_from: StartFrom | None = None, **given: Any
) -> Settings:
    """Settings for the `model` of this name that suit the size of the `corpus`.

    They also suit any vectors to `start_from`. A setting that is `given` as a keyword is kept.
    """
    if not isinstance(corpus, Corpus):
        raise InputError(f"Give a Corpus, from read_corpus(…), not {shown(corpus)}.")
    kind = model_named(model)
    options = kind.options()
    given = checked_settings(kind, given)
    suited = next((row for most, row in BY_SIZE if corpus.n_tokens <= most), {})
    suited = suited | kind.suited_to(corpus, suited | given)
    if start_from is not None:
        suited |= StartingPoint.of(start_from).advice(model)
    chosen = kind(**{name: suited[name] for name in suited if name in options} | given)
    return with_workers(chosen, corpus.n_tokens)


def with_workers(settings: Settings, n_tokens: int, workers: int = 0) -> Settings:
    """With the number of workers written out, by default their own, if the run uses any."""
    if not isinstance(settings, Predictive) or trains_by_pairs(n_tokens, settings):
        return settings
    return replace(settings, workers=workers or settings.threads)


def model_named(name: str) -> type[Settings]:
    """The class of a model's settings."""
    if not isinstance(name, str) or name not in MODELS:
        raise InputError(f"There is no model {shown(name)}. Choose one of {', '.join(MODELS)}.")
    return MODELS[name]


def checked_settings(kind: type[Settings], given: dict[str, Any]) -> dict[str, Any]:
    """Refuse a setting that this kind of model lacks, or a value out of its range."""
    options = kind.options()
    refuse_keywords("training", given, options)
    if foreign := [name for name in given if name not in options]:
        near = "".join(f", or write {name}" for name in get_close_matches(foreign[0], options, 1))
        raise InputError(f"{kind.title} has no setting {foreign[0]!r}. Leave it out{near}.")
    return {name: options[name].check(value) for name, value in given.items()}


def train_whole(
    corpus: Corpus,
    settings: Settings,
    report: OnFraction,
    *,
    start_from: StartFrom | None = None,
) -> Model:
    """Train to the end. A `Stop` is passed on, since half a run would count as a whole one."""
    model = train(corpus, settings, lambda each: report(each.fraction), start_from=start_from)
    if model.history.stopped:
        raise Stop
    return model


def trainable_stream(corpus: Corpus, settings: Settings) -> Stream:
    """The words that training reads, if it can learn from them."""
    check_trainable(stream := make_stream(corpus, settings), settings)
    return stream


def check_trainable(stream: Stream, settings: Settings) -> None:
    """Refuse a text that is too small to learn from, or tables that are too large."""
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
    if np.median(keep) < 0.5 and np.median(counts * keep) * draws < FEWEST_OCCURRENCES:
        raise InputError(
            f"Subsampling with t = {settings.subsample:g} leaves almost nothing of so short a "
            f"text. Raise the subsampling t, or set it to 0."
        )


def stand_in_vectors(corpus: Corpus, word_filter: WordFilter) -> Vectors:
    """The words that training would keep, with random vectors: to check words before it."""
    kept = make_stream(corpus, word_filter).vocabulary
    matrix = np.random.default_rng(0).normal(size=(len(kept), 8))
    return Vectors(
        kept.words, matrix, reading=corpus.reading, word_filter=word_filter, left_out=kept.left_out
    )


def require_known_words(corpus: Corpus, word_filter: WordFilter, words: Sequence[str]) -> None:
    """Refuse a word that would get no vector, before the training and not after it."""
    vectors = stand_in_vectors(corpus, word_filter)
    for word in words:
        vectors.row(word)


def trains_by_pairs(n_tokens: int, settings: Predictive) -> bool:
    """A small run is quick pair by pair, and replayable. Some objectives have no other way."""
    return is_small_run(n_tokens, settings) or settings.loss not in BATCHED_OBJECTIVES


def is_small_run(n_tokens: int, settings: Predictive) -> bool:
    """Whether plain SGD is quick enough, and every epoch's tables can be kept for `Replay`."""
    read = n_tokens * settings.epochs
    return read * settings.window <= MOST_PAIR_WORK and read * settings.dim <= MOST_REPLAY_NUMBERS


def train_word2vec(
    stream: Stream,
    settings: Predictive,
    source: Source,
    on_progress: OnProgress | None,
    point: StartingPoint | None = None,
) -> Model:
    """Skip-gram, CBOW or fastText: by plain SGD if the run is small, and else in batches."""
    network = Network.of(settings, stream.vocabulary)
    start, kept = starting_tables(point, network, stream) if point else (None, {})
    tables = network.initial_tables(kept)
    by_pairs = trains_by_pairs(source.tokens, settings)
    monitor = LossMonitor(stream, network, tables, source, on_progress)
    stopped = False
    try:
        with np.errstate(all="ignore"):  # overflow is divergence, which the monitor names
            if start:
                fit_output(settings, stream, tables, source, lambda _: monitor.send(0, 0))
            if by_pairs:
                train_by_pairs(network, stream, tables, monitor)
            else:
                monitor.send(0, 0)  # large tables are slow to make, so Stop may be waiting
                Engine(network, stream, tables, monitor).train()
    except Stop:
        stopped = True
    monitor.check_result()
    if not stopped:
        monitor.check_learned()
    trainer = "pairs" if by_pairs else "batched"
    return replace(
        monitor.model_of(network.completed(tables) | kept, trainer, stopped), start=start
    )


def fit_output(
    settings: Predictive,
    stream: Stream,
    tables: Tables,
    source: Source,
    on_progress: OnProgress | None = None,
) -> None:
    """Train the output table alone, in place: the input's updates go to a copy that is not read."""
    network = Network.of(fitting(settings), stream.vocabulary)
    written = tables | {"input": tables["input"].copy()}
    monitor = LossMonitor(stream, network, tables, source, on_progress)
    if not trains_by_pairs(source.tokens, network.settings):
        return Engine(network, stream, tables, monitor, written).train()
    for epoch in range(network.settings.epochs):
        for example in epoch_examples(network, stream, epoch):
            example.compute_step(network, tables).apply(written["input"], written["output"])
            monitor.send(0, epoch)
