"""What stop words, min count, subsampling and the shrinking window each take from a text."""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from w2v_core.text import runs
from w2v_core.text.corpus import Corpus
from w2v_core.text.phrases import Tokens
from w2v_core.text.sampling import keep_probability
from w2v_core.text.vocabulary import WordFilter, joined_tokens, stop_set
from w2v_core.text.windows import count_pairs


class Fate(IntEnum):
    """What becomes of a token, in the order in which it is decided."""

    STOPPED = 0
    RARE = 1
    SKIPPED = 2  # by subsampling, in this one draw
    KEPT = 3


class Stage(NamedTuple):
    """What is left after a step."""

    name: str
    words: int
    tokens: int
    pairs: float


@dataclass(frozen=True, eq=False)
class Thinning:
    """One epoch's worth of choices. Training draws its own, afresh for each epoch."""

    text: Tokens  # phrases joined, nothing left out
    chances: np.ndarray  # (words,) of staying; 0 for a word outside the vocabulary
    fates: np.ndarray  # (tokens,) Fate
    radii: np.ndarray  # (tokens,) how far each token's window reaches
    stages: tuple[Stage, ...]  # all the text, then one after each of the four steps


def thin(
    corpus: Corpus, word_filter: WordFilter, *, t: float, window: int, shrink: bool, seed: int
) -> Thinning:
    """Decide each token's fate, and count what each step leaves."""
    text = joined_tokens(corpus, word_filter, word_filter.phrases)
    stop_words = stop_set(corpus, word_filter)
    word_fates = np.where(text.counts < word_filter.min_count, Fate.RARE, Fate.KEPT)
    word_fates[[word in stop_words for word in text.words]] = Fate.STOPPED
    known = word_fates == Fate.KEPT
    chances = np.zeros(len(text.words))
    chances[known] = keep_probability(text.counts[known], t)

    random = np.random.default_rng(seed)
    fates = np.empty(len(text.ids), np.int8)
    for block in runs.blocks(len(fates)):
        ids = text.ids[block]
        skipped = known[ids] & (random.random(len(ids)) >= chances[ids])
        fates[block] = np.where(skipped, Fate.SKIPPED, word_fates[ids])
    radii = random.integers(1 if shrink else window, window + 1, len(fates), np.int8)

    def stage(name: str, least: Fate, shrinking: bool = False) -> Stage:
        starts = runs.totals_before(text.sentence_starts, fates, np.array(list(Fate)) >= least)
        words = np.count_nonzero(text.counts[word_fates >= least])
        return Stage(name, int(words), int(starts[-1]), count_pairs(starts, window, shrinking))

    stages = (
        stage("All the text", Fate.STOPPED),
        stage("Stop words", Fate.RARE),
        stage("Min count", Fate.SKIPPED),
        stage("Subsampling", Fate.KEPT),
        stage("Shrinking window", Fate.KEPT, shrink),
    )
    return Thinning(text, chances, fates, radii, stages)


def neighborhood(fates: np.ndarray, center: int, window: int) -> tuple[np.ndarray, np.ndarray]:
    """The kept tokens within a window of a kept one, once the gaps in its sentence are closed.

    Returns their positions, the center's included, and their distances from it.
    """
    kept = np.flatnonzero(fates == Fate.KEPT)
    at = int(kept.searchsorted(center))
    near = np.arange(max(at - window, 0), min(at + window + 1, len(kept)))
    return kept[near], np.abs(near - at)
