"""Search by meaning: sentences ranked by the cosine of their embeddings, beside keyword search.

The embeddings are those of `Vectors.embed`: see embedding/sif.py.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from w2v_core.arguments import checks_types
from w2v_core.display import Result, Table, columns_of
from w2v_core.embedding.sif import Bags
from w2v_core.embedding.texts import Texts
from w2v_core.errors import InputError
from w2v_core.explore.concordance import Line, quote
from w2v_core.lookup import STAR, normalize_pattern, pattern_matcher
from w2v_core.model import Model
from w2v_core.text.corpus import Corpus
from w2v_core.vectors import top_rows

MOST_FITTING = 100  # words for one pattern
REPEATS = 20  # times as many sentences as were asked for are looked at, since some are the same


class Hit(NamedTuple):
    line: Line  # cut at the rarest of the query's words, if it has any
    score: float


@dataclass(frozen=True)
class Search(Result):
    """The sentences that best fit a query."""

    by_meaning: list[Hit]  # scored by cosine
    by_keyword: list[Hit]  # scored by the share of the query that they hold, rare words first
    n_keyword: int  # sentences with any of the query's words
    unknown: list[str]  # the query's words that have no vector

    def __repr__(self) -> str:
        return f"Search({len(self.by_meaning):,} by meaning, {len(self.by_keyword):,} by keyword)"

    def to_columns(self) -> Table:
        ways = {"meaning": self.by_meaning, "keyword": self.by_keyword}
        rows = [(by, score, line.document, line.text) for by in ways for line, score in ways[by]]
        return columns_of(("by", "score", "document", "sentence"), rows)


@dataclass(frozen=True, eq=False)
class SentenceIndex:
    """Of a sentence's vector, only its words' weights and its length are stored."""

    corpus: Corpus
    model: Model
    bags: Bags
    lengths: np.ndarray  # (sentences,)

    def search(self, query: str, n: int = 10) -> Search:
        """The `n` best sentences each way. One that is repeated word for word is listed once."""
        tokens = [token for piece in query.split() for token in self._tokens(piece)]
        if not tokens:
            raise InputError("The query has no words. Type a few, or a whole sentence.")
        held, rarest_first = self._keyword_scores(tokens)
        vectors = self.model.vectors
        asked = vectors.phrases.join(Texts.of([tokens]))
        words = list(dict.fromkeys(asked.words[word] for word in asked.ids))
        weights = vectors.bags(Texts.of([[word] for word in words])).totals
        [(_, [total])] = vectors.bags(Texts.of([tokens])).sums()
        cosines = np.full(len(self.lengths), -np.inf)
        if total.any():
            dots = self.bags.dots(total / np.linalg.norm(total))
            np.divide(dots, self.lengths, out=cosines, where=self.lengths > 0)
        shortest_first = held - 1e-12 * np.diff(self.corpus.sentence_starts)
        return Search(
            self._hits(cosines, cosines.clip(-1, 1), rarest_first, n),
            self._hits(np.where(held > 0, shortest_first, -np.inf), held, rarest_first, n),
            int(np.count_nonzero(held)),
            [word for word, weight in zip(words, weights, strict=True) if not weight],
        )

    def _tokens(self, piece: str) -> list[str]:
        """A piece of the query as tokens. A pattern such as `immigra*` is the words that fit it."""
        corpus = self.corpus
        pattern = normalize_pattern(piece, corpus.reading.normalize)
        if STAR not in piece or not piece.strip(STAR) or pattern in corpus.index:
            return corpus.reading.split(piece)
        words = list(filter(pattern_matcher(pattern), corpus.words))
        if len(words) > MOST_FITTING:
            raise InputError(
                f"“{piece}” fits {len(words):,} words, and the limit is {MOST_FITTING}. Give more "
                "of its letters."
            )
        return words or [pattern]

    def _keyword_scores(self, tokens: list[str]) -> tuple[np.ndarray, list[str]]:
        """Inverse document frequency: a word is worth ln(1 + sentences / sentences with it)."""
        corpus = self.corpus
        known = sorted({*tokens} & corpus.index.keys(), key=corpus.index.__getitem__, reverse=True)
        scores, total = np.zeros(corpus.n_sentences), 0.0
        for word in known:
            found = corpus.sentences_with(np.flatnonzero(corpus.ids == corpus.index[word]))
            idf = np.log1p(corpus.n_sentences / len(found))
            scores[found] += idf
            total += idf
        return scores / (total or 1), known

    def _hits(self, order: np.ndarray, scores: np.ndarray, words: list[str], n: int) -> list[Hit]:
        hits: dict[tuple[str, ...], Hit] = {}
        for sentence in top_rows(order, REPEATS * n).tolist():
            if len(hits) == n or order[sentence] == -np.inf:
                break
            tokens = tuple(self.corpus.sentence_tokens(sentence))
            if tokens not in hits:
                word = next((word for word in words if word in tokens), "")
                hits[tokens] = Hit(quote(self.corpus, sentence, word), float(scores[sentence]))
        return list(hits.values())


def index_sentences(corpus: Corpus, model: Model) -> SentenceIndex:
    """Prepare a model's text for `search`: the SIF weights, and each embedding's length."""
    corpus = model.source.require(corpus)
    starts = corpus.sentence_starts
    bags = model.vectors.bags(Texts(corpus.words, corpus.ids, starts, starts))
    lengths = np.concatenate([np.linalg.norm(sums, axis=1) for _, sums in bags.sums()])
    return SentenceIndex(corpus, model, bags, lengths)


@checks_types
def search_sentences(corpus: Corpus, model: Model, query: str, n: int = 10) -> Search:
    """The `n` sentences of a `corpus` that best fit a `query`: by its `model`, and by keyword."""
    return index_sentences(corpus, model).search(query, n)
