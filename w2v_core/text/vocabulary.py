"""Which words a model learns, and the corpus as a stream of only those."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from w2v_core.arguments import checks_types
from w2v_core.display import Result, Table
from w2v_core.errors import InputError, counted
from w2v_core.options import Options, option
from w2v_core.text import phrases, ragged
from w2v_core.text.corpus import Corpus, Sentences
from w2v_core.text.languages import ELISIONS, UNSPACED
from w2v_core.text.stop_words import function_words


@dataclass(frozen=True, kw_only=True)
class WordFilter(Options):
    """How a vocabulary is made of a corpus: phrases are joined, then words are left out."""

    min_count: int = option(
        5, "Min count", "Leave out words seen fewer times than this.", low=1, high=1_000_000
    )
    stop_words: tuple[str, ...] = option((), "Stop words", "Words to leave out, however common.")
    phrases: int = option(
        0,
        "Phrase passes",
        "Join words that belong together, as in new_york. Each pass allows longer phrases.",
        low=0,
        high=4,
    )
    phrase_threshold: float = option(
        10.0,
        "Phrase threshold",
        "The score that a pair must beat to be joined. Higher gives fewer phrases.",
        low=0.0,
        high=1_000_000.0,
    )


@dataclass(frozen=True, eq=False, repr=False)
class Vocabulary(Result):
    """The words that are kept, by falling count and then spelling."""

    words: tuple[str, ...]
    counts: np.ndarray  # (words,) int64
    left_out: dict[str, int] = field(default_factory=dict)  # rare words and stop words → count

    def __len__(self) -> int:
        return len(self.words)

    def __contains__(self, word: object) -> bool:
        return word in self.index

    @cached_property
    def index(self) -> dict[str, int]:
        """Word → id."""
        return {word: number for number, word in enumerate(self.words)}

    def __repr__(self) -> str:
        return f"Vocabulary({counted(len(self), 'word')}, {len(self.left_out):,} left out)"

    def to_columns(self) -> Table:
        return {"word": self.words, "count": self.counts}


@dataclass(frozen=True, eq=False)
class Stream(Result, Sentences):
    """What a model reads. Sentences keep their numbers in the corpus, so some may be empty."""

    vocabulary: Vocabulary
    ids: np.ndarray  # (tokens,) int32 vocabulary ids, with the gaps closed
    sentence_starts: np.ndarray  # (sentences + 1,) int64

    def __post_init__(self) -> None:
        object.__setattr__(self, "words", self.vocabulary.words)

    def __repr__(self) -> str:
        return f"Stream({counted(self.n_tokens, 'token')} of {counted(len(self.words), 'word')})"

    def to_columns(self) -> Table:
        return self.vocabulary.to_columns()


@checks_types
def make_stream(corpus: Corpus, word_filter: WordFilter) -> Stream:
    """A `corpus` as a model reads it, by a `word_filter`: phrases joined, some words left out."""
    stop_words = stop_set(corpus, word_filter)
    text = joined_tokens(corpus, word_filter, word_filter.phrases)
    words, counts, ids, starts = text.words, text.counts, text.ids, text.sentence_starts
    allowed = np.array([word not in stop_words for word in words])
    kept = allowed & (counts >= word_filter.min_count)
    if not allowed[counts > 0].any():
        raise InputError("Every word of the text is a stop word. Shorten the stop list.")
    if not kept.any():
        most = counts[allowed].max()
        raise InputError(
            f"No word is left: the min count is {word_filter.min_count:,}, and the commonest word "
            f"has a count of {most:,}. Lower the min count, or give more text."
        )
    ranked, ranked_counts, ranks = ragged.rank(words, counts * kept)
    dropped = np.flatnonzero(~kept & (counts > 0))
    left_out = zip(map(words.__getitem__, dropped.tolist()), counts[dropped].tolist(), strict=True)
    vocabulary = Vocabulary(ranked, ranked_counts, dict(left_out))
    if ids is corpus.ids and kept.all():
        return Stream(vocabulary, ids, starts)

    new_ids, new_starts = np.empty(vocabulary.counts.sum(), np.int32), np.zeros_like(starts)
    done = 0
    for block in ragged.blocks(len(ids)):
        mapped = ranks.take(ids[block])
        gaps = np.flatnonzero(mapped < 0)
        low, high = starts.searchsorted([block.start, block.stop], side="right")
        inside = starts[low:high] - block.start
        new_starts[low:high] = done + inside - gaps.searchsorted(inside)
        new_ids[done : done + len(mapped) - len(gaps)] = mapped[mapped >= 0]
        done += len(mapped) - len(gaps)
    return Stream(vocabulary, new_ids, new_starts)


def phrase_candidates(
    corpus: Corpus, word_filter: WordFilter, limit: int = 100_000
) -> list[phrases.Phrase]:
    """The pairs that the last pass (the first, with phrases off) chooses from, best first.

    Those that score above the threshold are joined, except where two overlap.
    """
    tokens = joined_tokens(corpus, word_filter, max(word_filter.phrases - 1, 0))
    barred = stop_set(corpus, word_filter)
    return phrases.candidates(tokens, word_filter.min_count, barred, limit)


def joined_tokens(corpus: Corpus, word_filter: WordFilter, passes: int) -> phrases.Tokens:
    """The corpus after some passes of joining phrases, with no word left out yet."""
    tokens = phrases.Tokens(corpus.words, corpus.counts, corpus.ids, corpus.sentence_starts)
    barred = stop_set(corpus, word_filter)
    for _ in range(passes):
        tokens = phrases.join(tokens, word_filter.min_count, barred, word_filter.phrase_threshold)
    return tokens


def stop_set(corpus: Corpus, word_filter: WordFilter) -> frozenset[str]:
    """The corpus's spellings of the stop words. `the` also stops `The` where case is kept."""
    stop_words = {corpus.reading.normalize(word) for word in word_filter.stop_words}
    if corpus.reading.language in UNSPACED:  # Alone, a word may be broken as it is not in a text.
        stop_words |= set(word_filter.stop_words)
    if corpus.reading.language in ELISIONS:  # qu'il is two tokens, but l'eau does not stop eau.
        parts = {part for word in word_filter.stop_words for part in corpus.reading.split(word)}
        stop_words |= parts & function_words(corpus.reading)
    if corpus.reading.keep_case:
        stop_words |= {word.capitalize() for word in stop_words if word.islower()}
    return frozenset(stop_words)
