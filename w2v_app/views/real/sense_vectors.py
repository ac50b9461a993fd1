"""One vector for two senses, and how the words around it can tell them apart again."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from w2v_core.errors import InputError
from w2v_core.vectors import Ranking, Vectors

SEARCHED = 200  # neighbors among which cues are looked for
SHARPNESS = 5  # how strongly attention prefers the words most like the one that attends


@dataclass(frozen=True)
class Senses:
    """A word between two cues, each a word that stands for one of its senses."""

    word: str
    cues: tuple[str, str]
    to_cues: tuple[float, float]  # the word's cosine with each
    between_cues: float
    sides: tuple[list[str], list[str]]  # the words near both the word and each cue
    nearest: tuple[list[str], list[str]]  # its nearest neighbors, by the cue that each is nearer

    @property
    def bridges(self) -> bool:
        """Whether the word is nearer to both cues than they are to each other."""
        return min(self.to_cues) > max(self.between_cues, 0)


def find_cues(vectors: Vectors, word: str, dull: Collection[str] = ()) -> tuple[str, str]:
    """The two neighbors whose sum is most like the word: both near it, and far from each other.

    `dull` words are taken only if there are no others.
    """
    near = vectors.neighbors(word, SEARCHED)
    telling = [each for each in near if each[0] not in dull]
    near = telling if len(telling) >= 2 else near
    if len(near) < 2:
        raise InputError("Two senses take at least three words to show. Use a larger vocabulary.")
    rows = vectors.unit([vectors.index[each] for each, _ in near])
    cosines = np.array([cosine for _, cosine in near])
    lengths = np.sqrt(np.maximum(2 + 2 * rows @ rows.T, 1e-6))  # of each sum of two
    first, second = np.triu_indices(len(near), 1)
    best = np.argmax((cosines[first] + cosines[second]) / lengths[first, second])
    return near[first[best]][0], near[second[best]][0]


def senses(vectors: Vectors, word: str, one: str, other: str, n: int = 10) -> Senses:
    """Where a word stands between two cues, and how its `2n` nearest neighbors divide."""
    own, to_one, to_other = (vectors.cosines(vectors.direction(w)) for w in (word, one, other))
    word, one, other = named = [vectors.spelling(each) for each in (word, one, other)]
    if len(set(named)) < 3:
        raise InputError("The word and its two cues must be three different words. Change one.")
    leans = (to_one >= to_other, to_one < to_other)
    near = [each for each, _ in vectors.neighbors(word, 2 * n)]

    def side(to_cue: np.ndarray, leaning: np.ndarray) -> list[str]:
        scores = np.where(leaning, np.minimum(own, to_cue), -np.inf)
        return [each for each, _ in vectors.best(scores, n, without=named)]

    def nearest(leaning: np.ndarray) -> list[str]:
        return [each for each in near if leaning[vectors.index[each]]]

    return Senses(
        word,
        (one, other),
        (vectors.similarity(word, one), vectors.similarity(word, other)),
        vectors.similarity(one, other),
        (side(to_one, leans[0]), side(to_other, leans[1])),
        (nearest(leans[0]), nearest(leans[1])),
    )


def between_cues(vectors: Vectors, cues: Sequence[str], rows: Sequence[np.ndarray]) -> np.ndarray:
    """(n, 2): each row's cosines with the two cues."""
    lengths = np.linalg.norm(rows, axis=1, keepdims=True)
    directions = np.array([vectors.direction(cue) for cue in cues])
    return rows @ directions.T / np.where(lengths > 0, lengths, 1)


def in_context(
    vectors: Vectors, word: str, around: Sequence[str], ignored: Collection[str] = ()
) -> tuple[np.ndarray, Ranking]:
    """One step of attention with nothing learned: v + Σ a_i·u_i, a = softmax(SHARPNESS · v·u).

    v and the u_i are unit vectors. Returns the sum and each word's attention a_i, largest first.
    Unknown and ignored words get none.
    """
    own = vectors.direction(word)
    known = dict.fromkeys(vectors.spelling(each) for each in around if each in vectors)
    others = [each for each in known if each not in ignored and each != vectors.spelling(word)]
    if not others:
        return own, []
    rows = vectors.unit([vectors.index[each] for each in others])
    attention = np.exp(SHARPNESS * rows @ own)
    attention /= attention.sum()
    ranking = sorted(zip(others, attention.tolist(), strict=True), key=lambda each: -each[1])
    return own + attention @ rows, ranking
