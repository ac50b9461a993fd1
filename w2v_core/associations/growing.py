"""Grow a word list from a few seeds, by accepting and rejecting what is suggested.

    query = mean of the accepted words' directions − γ · mean of the rejected words'

Rocchio (1971), Relevance Feedback in Information Retrieval.
"""

from dataclasses import dataclass
from typing import NamedTuple

from w2v_core.arguments import checks_types
from w2v_core.associations.lists import Words, cautions, known, required
from w2v_core.display import Result, Table, fields_of
from w2v_core.errors import InputError, counted
from w2v_core.vectors import TRUSTED_COUNT, Vectors

REJECTED_WEIGHT = 0.25  # γ: rejected words are near misses, and more would drive out their kin


class Suggestion(NamedTuple):
    word: str
    cosine: float  # with the query
    count: int | None  # type: ignore[assignment]


@dataclass(frozen=True)
class Grown(Result):
    """A list of words, and suggestions for it."""

    words: list[str]  # the list so far
    rejected: list[str]
    suggestions: list[Suggestion]
    missing: list[str]
    notes: list[str]

    def __repr__(self) -> str:
        return f"Grown({counted(len(self.words), 'word')}, {len(self.suggestions):,} suggested)"

    def to_columns(self) -> Table:
        return fields_of(Suggestion._fields, self.suggestions)


@checks_types
def grow_list(
    vectors: Vectors, words: Words, rejected: Words = (), n: int = 10, *, rare: bool = False
) -> Grown:
    """Suggest `n` more for a list of `words`: near them in the `vectors`, and not the `rejected`.

    A word that is both accepted and rejected is rejected, so that a pattern can have exceptions.
    `rare` lets in those that are too rare to trust.
    """
    seeds, barred = required(vectors, words, "The list to grow"), known(vectors, rejected)
    accepted = [word for word in seeds.words if word not in barred.words]
    if not accepted:
        raise InputError("Every word of the list is also rejected. Keep one, at least.")
    query = vectors.unit([vectors.index[word] for word in accepted]).mean(axis=0)
    if barred.words:
        away = vectors.unit([vectors.index[word] for word in barred.words]).mean(axis=0)
        query = query - REJECTED_WEIGHT * away
    judged = accepted + barred.words
    nearest = vectors.nearest(query, n, judged, rare=rare)
    missing = list(dict.fromkeys(seeds.missing + barred.missing))
    notes = cautions(vectors, accepted, missing)
    if passed := len(dict(vectors.nearest(query, n, judged, rare=True)).keys() - dict(nearest)):
        notes.append(f"Not suggested, as seen under {TRUSTED_COUNT} times: {passed} nearer words.")
    suggestions = [Suggestion(word, cosine, vectors.count(word)) for word, cosine in nearest]
    return Grown(accepted, barred.words, suggestions, missing, notes)
