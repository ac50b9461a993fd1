"""Analogy queries: a is to b as c is to what? Every word x is scored, and the best wins.

    3CosAdd   cos(x, b − a + c), each word at length 1
    3CosMul   s(x, b)·s(x, c) / (s(x, a) + ε), with s = (1 + cos)/2
    nearest   cos(x, c): a baseline with no arithmetic

Mikolov, Yih and Zweig (2013), Linguistic Regularities in Continuous Space Word Representations.
Levy and Goldberg (2014), Linguistic Regularities in Sparse and Explicit Word Representations.
Linzen (2016), Issues in Evaluating Semantic Spaces Using Word Analogies, on the baseline.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from w2v_core.arguments import checks_types
from w2v_core.display import Result, Table, fields_of
from w2v_core.errors import InputError, quoted
from w2v_core.expression import Term, write_sum
from w2v_core.text.ragged import blocks
from w2v_core.vectors import Vectors

METHODS = {"add": "3CosAdd", "mul": "3CosMul", "nearest": "Nearest neighbor"}
EPSILON = 1e-6  # Keeps 3CosMul from dividing by zero; gensim's value.
QUESTIONS_AT_ONCE = 1024
CANDIDATES_AT_ONCE = 4096  # so that the work stays in the processor's cache
GENSIM_TOP = 5  # gensim gives up if this many other spellings of the inputs come first.


@dataclass(frozen=True)
class Candidate:
    """A word's place when all words are ranked, the inputs too. Rank 1 is the best."""

    word: str
    score: float
    rank: int
    is_input: bool


@dataclass(frozen=True)
class Analogy(Result):
    """A sum of words and its answers."""

    terms: list[Term]
    method: str
    allow_inputs: bool
    target: np.ndarray  # (D,): the sum of the signed unit vectors
    answers: list[Candidate]  # best first; the inputs are among them only if allowed
    inputs: list[Candidate]  # the inputs at their true ranks
    baseline_word: str  # the first word added: king in king − man + woman
    baseline: tuple[str, float] | None  # the allowed word nearest to it, with the cosine

    @property
    def expression(self) -> str:
        """The sum as it was understood."""
        return write_sum(self.terms)

    @property
    def answer(self) -> str | None:
        """The best word that is allowed; None if the vocabulary has none."""
        return self.answers[0].word if self.answers else None

    @property
    def margin(self) -> float | None:
        """How far the answer's score is above the runner-up's."""
        return self.answers[0].score - self.answers[1].score if len(self.answers) > 1 else None

    @property
    def measure(self) -> str:
        """What the candidates' scores are."""
        return "score" if self.method == "mul" else "cosine"

    @property
    def barred(self) -> list[Candidate]:
        """The words that may not be the answer."""
        return [] if self.allow_inputs else self.inputs

    @property
    def ranking(self) -> list[Candidate]:
        """Answers and inputs together, by rank."""
        once = {candidate.word: candidate for candidate in self.inputs + self.answers}
        return sorted(once.values(), key=lambda candidate: candidate.rank)

    def __repr__(self) -> str:
        return f"Analogy({quoted(self.expression)} → {quoted(self.answer or '')})"

    def to_columns(self) -> Table:
        return fields_of(("word", "score", "rank", "is_input"), self.answers)


@checks_types
def solve_analogy(
    vectors: Vectors, expression: str, n: int = 10, method: str = "add", allow_inputs: bool = False
) -> Analogy:
    """The `n` best answers in the `vectors` to an `expression` such as "king - man + woman".

    At least two are given, for the margin. The `method` is "add", "mul" or "nearest". With
    `allow_inputs`, the sum's own words may be the answer, which is usually forbidden.
    """
    check_method(method)
    terms = vectors.terms(expression)
    words = list(dict.fromkeys(word for _, word in terms))
    barred = [] if allow_inputs else words
    target, scores = vectors.add_up(terms), score_words(vectors, terms, method)
    has_direction = vectors.lengths > 0

    def rank_of(row: int) -> int:
        ahead = scores > scores[row]
        ahead[:row] |= scores[:row] == scores[row]
        return 1 + int(np.count_nonzero(ahead & has_direction))

    rows = [vectors.index[word] for word in words if word in vectors.index]
    inputs = [Candidate(vectors.words[row], float(scores[row]), rank_of(row), True) for row in rows]
    wanted = 2 if n == 1 else n
    ranked = enumerate(vectors.best(scores, wanted + len(rows) * (wanted > 0)), start=1)
    answers = [
        Candidate(word, score, at, word in words)
        for at, (word, score) in ranked
        if word not in barred
    ]
    start = _first_added(terms)
    baseline = next(iter(vectors.nearest(vectors.direction(start), 1, without=barred)), None)
    return Analogy(terms, method, allow_inputs, target, answers[:wanted], inputs, start, baseline)


def score_words(vectors: Vectors, terms: Sequence[Term], method: str) -> np.ndarray:
    """(V,): how well each word answers a sum, by 3CosAdd, 3CosMul or the baseline."""
    if method == "mul":
        return three_cos_mul(vectors, terms)
    aim = vectors.add_up(terms) if method == "add" else vectors.direction(_first_added(terms))
    return vectors.cosines(aim).clip(-1, 1)


def three_cos_mul(vectors: Vectors, terms: Sequence[Term]) -> np.ndarray:
    """3CosMul, (V,): Π s(x, added word) / (Π s(x, subtracted word) + ε), s = (1 + cos)/2."""
    above, below = np.ones(len(vectors)), np.ones(len(vectors))
    for sign, word in terms:
        product = above if sign > 0 else below
        product *= (1 + vectors.cosines(vectors.direction(word)).clip(-1, 1)) / 2
    return above / (below + EPSILON)


def check_method(method: str) -> None:
    """Refuse a method that is not in METHODS."""
    if method not in METHODS:
        raise InputError(f"The method must be one of {', '.join(METHODS)}, not {method!r}.")


def _first_added(terms: Sequence[Term]) -> str:
    """The first word that is added."""
    return next((word for sign, word in terms if sign > 0), terms[0].word)


def answer_all(
    vectors: Vectors, inputs: np.ndarray, canonical: np.ndarray, method: str, allow_inputs: bool
) -> np.ndarray:
    """The row of the best answer to each (a, b, c) of (Q, 3) rows, or −1 if there is none.

    The candidates are the first len(canonical) rows; canonical[x] is the row of x's commonest case.
    """
    answers = np.full(len(inputs), -1)
    order = np.lexsort((inputs[:, 1], inputs[:, 0]))  # Questions that share a and b go together.
    for some in blocks(len(order), QUESTIONS_AT_ONCE):
        batch = order[some]
        answers[batch] = answer_batch(vectors, inputs[batch], canonical, method, allow_inputs)
    if method == "add" and not allow_inputs:
        _give_up_as_gensim_does(vectors, inputs, canonical, answers)
    return answers


def answer_batch(
    vectors: Vectors, inputs: np.ndarray, canonical: np.ndarray, method: str, allow_inputs: bool
) -> np.ndarray:
    """(Q,): for each (a, b, c), the candidate x with the highest sum of three terms.

        add      −cos(x, a)        + cos(x, b)   + cos(x, c)
        mul      −log(s(x, a) + ε) + log s(x, b) + log s(x, c)
        nearest                                    cos(x, c)

    Questions reuse a few hundred words, so their cosines are computed once, and a question costs
    one addition for each candidate in place of a dot product.
    """
    words, places = np.unique(inputs.ravel(), return_inverse=True)
    a, b, c = places.reshape(-1, 3).T
    starts = np.flatnonzero(np.diff(a, prepend=-1) | np.diff(b, prepend=-1)).tolist()
    runs = list(pairwise([*starts, len(a)]))
    directions = vectors.unit(words)
    place_of = np.full(len(canonical), -1)
    place_of[words] = np.arange(len(words))

    best, answers = np.full(len(a), -np.inf), np.full(len(a), -1)
    winners = np.empty(len(a), np.intp)
    for tile in blocks(len(canonical), CANDIDATES_AT_ONCE):
        lengths = vectors.lengths[tile]
        cosines = directions @ vectors.matrix[tile].T  # (words, candidates)
        cosines /= np.where(lengths > 0, lengths, 1)
        as_a, as_b, as_c = _terms(cosines, method)
        as_c[:, lengths == 0] = -np.inf
        if not allow_inputs:
            columns = np.flatnonzero(place_of[canonical[tile]] >= 0)
            for term in (as_a, as_b, as_c):
                term[place_of[canonical[tile][columns]], columns] = -np.inf
        for start, end in runs:
            scores = as_c[c[start:end]]
            scores += as_a[a[start]] + as_b[b[start]]
            scores.argmax(axis=1, out=winners[start:end])
        highest = as_c[c, winners] + (as_a[a, winners] + as_b[b, winners])
        better = highest > best
        best[better], answers[better] = highest[better], tile.start + winners[better]
    return answers


def _terms(cosines: np.ndarray, method: str) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """What each word adds to each candidate's score when it stands as a, as b and as c."""
    if method == "add":
        return -cosines, cosines, cosines
    if method == "nearest":
        nothing = np.zeros_like(cosines)
        return nothing, nothing, cosines
    shifted = np.maximum((1 + cosines) / 2, 1e-30)
    logs = np.log(shifted)
    return -np.log(shifted + EPSILON), logs, logs


def _give_up_as_gensim_does(
    vectors: Vectors, inputs: np.ndarray, canonical: np.ndarray, answers: np.ndarray
) -> None:
    """Where five other spellings of the inputs (King, KING, …) beat the answer, the fifth is it."""
    others: dict[int, list[int]] = {}
    for row in np.flatnonzero(canonical != np.arange(len(canonical))).tolist():
        others.setdefault(int(canonical[row]), []).append(row)
    counts = np.bincount(canonical, minlength=1) - 1
    for at in np.flatnonzero((counts[inputs].sum(axis=1) >= GENSIM_TOP) & (answers >= 0)):
        rows = [answers[at], *(row for word in set(inputs[at]) for row in others.get(word, ()))]
        a, b, c = vectors.unit(inputs[at])
        order = np.argsort(-vectors.unit(rows) @ (b - a + c), kind="stable")[:GENSIM_TOP]
        if 0 not in order:
            answers[at] = rows[order[-1]]
