"""The words that a view opens on, until the visitor chooses: common ones that carry meaning."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain, islice

from w2v_core import Corpus, Vectors
from w2v_core.lookup import STAR
from w2v_core.settings import Settings
from w2v_core.text.stop_words import english_stop_words

EXAMPLES = {"toy": "king", "village": "king", "sotu": "army", "reference": "king"}
SEARCHED = 1000  # of the commonest words


def of_corpus(corpus: Corpus, settings: Settings) -> str:
    """A word that these settings keep, for when there are no vectors yet."""
    stopped = set(settings.stop_words)

    def is_kept(word: str) -> bool:
        is_seen = word in corpus.index and corpus.counts[corpus.index[word]] >= settings.min_count
        return is_seen and word not in stopped

    common = corpus.words[: SEARCHED + len(stopped)]
    return _best(filter(is_kept, [EXAMPLES.get(corpus.name, ""), *common]), corpus.words[0])


def of_vectors(vectors: Vectors, name: str = "") -> str:
    """A word with a direction that is no number, sign or letter. `name` is the vectors' source."""
    if (example := EXAMPLES.get(name, "")) in vectors.index:
        return example
    common = list(islice(with_direction(vectors), SEARCHED))
    return _best(
        (w for w in common if w.isalpha() and len(w) > 1), next(chain(common, vectors.words))
    )


def is_function_word(word: str) -> bool:
    """Whether it is one of the, of, and…, which every text is full of."""
    return word.lower() in _function_words()


def content_first(words: Iterable[str]) -> Iterator[str]:
    """The words in their order, but with the function words put off to the end."""
    put_off = []
    for word in words:
        if is_function_word(word):
            put_off.append(word)
        else:
            yield word
    yield from put_off


def has_direction(vectors: Vectors, word: str) -> bool:
    """Whether `vectors.direction` would succeed. This is quicker: it seeks no near spellings."""
    if (row := vectors.find(word)) is not None:
        return bool(vectors.lengths[row])
    if not vectors.compose or not word.strip() or STAR in word:
        return False
    composed = vectors.compose(vectors.normalize(word))
    return composed is not None and bool(composed.any())


def with_direction(vectors: Vectors) -> Iterator[str]:
    """The words whose vectors are not zero, the commonest first."""
    return (word for word, length in zip(vectors.words, vectors.lengths, strict=True) if length)


def _best(words: Iterable[str], otherwise: str) -> str:
    return next(content_first(words), otherwise)


@cache
def _function_words() -> frozenset[str]:
    return frozenset(english_stop_words())
