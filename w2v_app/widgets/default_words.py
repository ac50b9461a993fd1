"""The words that a view opens on, until the visitor chooses: common ones that carry meaning."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from w2v_core import Corpus, Vectors
from w2v_core.lookup import STAR
from w2v_core.settings import Settings
from w2v_core.text.stop_words import function_words
from w2v_core.text.tokens import Reading
from w2v_core.text.vocabulary import stop_set

EXAMPLES = {"toy": "king", "village": "king", "sotu": "army", "reference": "king"}
SEARCHED = 1000  # of the commonest words


def of_corpus(corpus: Corpus, settings: Settings) -> str:
    """A word that these settings keep, for when there are no vectors yet."""
    stopped = stop_set(corpus, settings)

    def is_kept(word: str) -> bool:
        is_seen = word in corpus.index and corpus.counts[corpus.index[word]] >= settings.min_count
        return is_seen and word not in stopped

    common = corpus.words[: SEARCHED + len(stopped)]
    kept = filter(is_kept, [EXAMPLES.get(corpus.name, ""), *common])
    return next(content_first(kept, corpus.reading), corpus.words[0])


def of_vectors(vectors: Vectors, name: str = "") -> str:
    """A word with a direction that is no number, sign or letter. `name` is the vectors' source."""
    if (example := EXAMPLES.get(name, "")) in vectors.index:
        return example
    common = list(islice(with_direction(vectors), SEARCHED))
    plain = (word for word in common if word.isalpha() and len(word) > 1)
    return next(chain(content_first(plain, vectors.reading), common, vectors.words))


def is_function_word(word: str, reading: Reading | None) -> bool:
    """Whether it is one of the, of, and…, which every text is full of."""
    return word.lower() in function_words(reading)


def content_first(words: Iterable[str], reading: Reading | None = None) -> Iterator[str]:
    """The words in their order, but with the function words put off to the end."""
    put_off = []
    for word in words:
        if is_function_word(word, reading):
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
