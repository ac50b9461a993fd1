"""Roughly how long training will take on a laptop, from what a token costs in each model."""

import numpy as np

from w2v_core.text.corpus import Corpus
from w2v_core.text.sampling import keep_probability
from w2v_core.training.counting_settings import GloVe
from w2v_core.training.fasttext import FastText
from w2v_core.training.settings import CBOW, Predictive, Settings
from w2v_core.training.word2vec import trains_by_pairs

SECONDS_A_TOKEN_READ = 30e-9  # into the stream
SECONDS_A_TOKEN_JOINED = 200e-9  # in one search for phrases
SECONDS_A_TABLE_NUMBER = 15e-9  # to draw, and to check at the end
SECONDS_AN_NGRAM = 500e-9
SECONDS_A_PAIR = 60e-6  # one at a time
SECONDS_A_PAIR_NUMBER = 8e-9  # more, for each number of the rows that a pair scores
SECONDS_A_TOKEN = 1e-6  # batched, at 100 dimensions, window 5 and 5 negatives
SECONDS_A_SOFTMAX_CELL = 10e-9
SECONDS_A_COUNTED_PAIR = 40e-9
SECONDS_A_GLOVE_CELL = 100e-9  # an epoch, at 100 dimensions
SECONDS_AN_SVD_CELL = 250e-9
SMALL_TEXT = 100_000  # tokens; below it batches are small and run in one lane


def estimate_seconds(corpus: Corpus, settings: Settings) -> float:
    counts = corpus.counts[corpus.counts >= settings.min_count]
    preparing = corpus.n_tokens * (SECONDS_A_TOKEN_READ + settings.phrases * SECONDS_A_TOKEN_JOINED)
    preparing += len(counts) * settings.dim * SECONDS_A_TABLE_NUMBER
    if not len(counts):
        return preparing
    if isinstance(settings, FastText):
        ngrams = len(counts) * 8 * (settings.longest_ngram - settings.shortest_ngram + 1)
        preparing += ngrams * (SECONDS_AN_NGRAM + settings.dim * SECONDS_A_TABLE_NUMBER / 2)
    if isinstance(settings, Predictive):
        return preparing + _guessing_seconds(corpus, counts, settings)
    return preparing + _counting_seconds(counts, settings)


def _guessing_seconds(corpus: Corpus, counts: np.ndarray, settings: Predictive) -> float:
    tokens = float(counts @ keep_probability(counts, settings.subsample)) * settings.epochs
    guesses = 1 if isinstance(settings, CBOW) else settings.window + 1
    if trains_by_pairs(corpus.n_tokens, settings):
        scored = settings.negatives + 1 if settings.loss == "negative" else len(counts)
        scored = np.log2(scored + 1) if settings.loss == "hierarchical" else scored
        return tokens * guesses * (SECONDS_A_PAIR + scored * settings.dim * SECONDS_A_PAIR_NUMBER)
    cost = SECONDS_A_TOKEN * (0.7 + 0.06 * settings.window)
    if settings.loss == "negative":
        cost *= 0.8 + 0.04 * settings.negatives
    elif settings.loss == "hierarchical":
        cost *= np.log2(len(counts) + 1) / 10 * (1.1 + 0.15 * guesses)
    else:
        cost += len(counts) * SECONDS_A_SOFTMAX_CELL
    cost *= 3 if isinstance(settings, FastText) else 1
    cost *= (0.3 + 0.007 * settings.dim) * (3 if corpus.n_tokens < SMALL_TEXT else 1)
    return float(tokens * cost + settings.epochs * 1e-3)


def _counting_seconds(counts: np.ndarray, settings: Settings) -> float:
    pairs = float(counts @ keep_probability(counts, settings.subsample)) * settings.window
    cells = min(len(counts) ** 2, pairs * (0.7 if settings.subsample else 0.3))  # pairs repeat
    if isinstance(settings, GloVe):
        cells = len(counts) ** 2 if settings.added_count else cells
        epoch = cells * SECONDS_A_GLOVE_CELL * (0.3 + 0.007 * settings.dim) + 3e-3
        return pairs * SECONDS_A_COUNTED_PAIR + settings.epochs * epoch
    return pairs * SECONDS_A_COUNTED_PAIR + cells * SECONDS_AN_SVD_CELL * (settings.dim + 40) / 140
