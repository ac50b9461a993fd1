"""A word's sentences as they were written, each with the document that it comes from."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np

from w2v_core.text.corpus import Corpus
from w2v_core.text.tokens import PHRASE_JOINER
from w2v_core.text.vocabulary import Stream


@dataclass(frozen=True)
class Line:
    """A sentence, cut around the word that was looked for."""

    sentence: int  # its number in the corpus
    before: str
    match: str
    after: str
    document: str
    columns: dict[str, Any]  # the document's values, such as its year

    @property
    def text(self) -> str:
        return self.before + self.match + self.after


@dataclass(frozen=True)
class Concordance:
    lines: list[Line]
    total: int  # how many sentences there are in all


def concordance(
    corpus: Corpus,
    word: str,
    *,
    stream: Stream | None = None,
    near: str | None = None,
    window: int = 5,
    limit: int = 20,
) -> Concordance:
    """Up to `limit` sentences with a word or phrase, spread evenly from the first to the last.

    With `near`, only those where that word is within the window. With a model's `stream`, words
    and distances are those that the model saw: phrases joined, rare words and stop words gone.
    """
    word = _spelling(corpus, stream, word)
    starts = (stream or corpus).sentence_starts
    places = _places(corpus, stream, word)
    sentences = starts.searchsorted(places, side="right") - 1
    if near is not None:
        near = _spelling(corpus, stream, near)
        others = _places(corpus, stream, near)
        low = np.maximum(places - window, starts[sentences])
        high = np.minimum(places + window + 1, starts[sentences + 1])
        sentences = sentences[others.searchsorted(high) - others.searchsorted(low) > (near == word)]
    found = np.unique(sentences)
    chosen = found[np.linspace(0, len(found) - 1, min(limit, len(found))).round().astype(int)]
    return Concordance([quote(corpus, number, word) for number in chosen.tolist()], len(found))


def quote(corpus: Corpus, sentence: int, word: str = "") -> Line:
    """A sentence, cut at the word's first use. If it has none, all of it is `after`."""
    text, document = corpus.sentence(sentence), corpus.document_of(sentence)
    start, end = _span(corpus, text, word) if word else (0, 0)
    columns = {name: values[document] for name, values in corpus.columns.items()}
    name = corpus.document_name(document)
    return Line(sentence, text[:start], text[start:end], text[end:], name, columns)


def _spelling(corpus: Corpus, stream: Stream | None, typed: str) -> str:
    known = stream.vocabulary.index if stream else corpus.index
    return typed if typed in known else corpus.reading.normalize(typed)


def _places(corpus: Corpus, stream: Stream | None, word: str) -> np.ndarray:
    """Where the word stands among the tokens. In a corpus, a phrase is its words in a row."""
    if stream:
        return np.flatnonzero(stream.ids == stream.vocabulary.index.get(word, -1))
    first, *rest = (corpus.index.get(part, -1) for part in word.split(PHRASE_JOINER))
    places = np.flatnonzero(corpus.ids == first)
    if not rest:
        return places
    ends = corpus.sentence_starts[corpus.sentence_starts.searchsorted(places, side="right")]
    places = places[places + len(rest) < ends]
    for offset, part in enumerate(rest, 1):
        places = places[corpus.ids[places + offset] == part]
    return np.union1d(places, np.flatnonzero(corpus.ids == corpus.index.get(word, -1)))


def _span(corpus: Corpus, text: str, word: str) -> tuple[int, int]:
    """The characters of a written sentence that were read as the word."""
    wanted = word.split(PHRASE_JOINER)
    read = [
        (part, piece)
        for piece in re.finditer(r"\S+", text)
        for token in corpus.reading.split(piece[0])
        for part in token.split(PHRASE_JOINER)
    ]
    parts = [part for part, _ in read]
    for first in range(len(read)):
        if parts[first : first + len(wanted)] == wanted:
            start, end = read[first][1].start(), read[first + len(wanted) - 1][1].end()
            # Leave out the punctuation around it, unless it is spelled some other way here.
            bare = re.compile(r"[\W_]*".join(map(re.escape, wanted)), re.IGNORECASE)
            found = bare.search(text, start, end)
            return found.span() if found else (start, end)
    return 0, 0
