"""One analogy, answered with all that is needed to judge the answer."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from w2v_core.errors import InputError
from w2v_core.expression import Term, write_sum
from w2v_core.vectors import Vectors

METHODS = {"add": "3CosAdd", "mul": "3CosMul", "nearest": "Nearest neighbor"}
EPSILON = 1e-6  # Keeps 3CosMul from dividing by zero; gensim's value.


@dataclass(frozen=True)
class Candidate:
    """A word's place when all words are ranked, the inputs too. Rank 1 is the best."""

    word: str
    score: float
    rank: int
    is_input: bool


@dataclass(frozen=True)
class Analogy:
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


def solve_analogy(
    vectors: Vectors, expression: str, n: int = 10, method: str = "add", allow_inputs: bool = False
) -> Analogy:
    """Rank every word against a typed sum. At least two answers are given, for the margin.

    With `allow_inputs`, the sum's own words may be the answer, which is usually forbidden.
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
    start = _start_of(terms)
    baseline = next(iter(vectors.nearest(vectors.direction(start), 1, without=barred)), None)
    return Analogy(terms, method, allow_inputs, target, answers[:wanted], inputs, start, baseline)


def score_words(vectors: Vectors, terms: Sequence[Term], method: str) -> np.ndarray:
    """(V,): how well each word x answers king − man + woman.

    add      cos(x, king − man + woman), each word scaled to length 1           (3CosAdd)
    mul      s(x, king)·s(x, woman) / (s(x, man) + ε), where s = (1 + cos)/2    (3CosMul)
    nearest  cos(x, king), the baseline with no arithmetic
    """
    if method == "mul":
        return _multiplied(vectors, terms)
    aim = vectors.add_up(terms) if method == "add" else vectors.direction(_start_of(terms))
    return vectors.cosines(aim).clip(-1, 1)


def check_method(method: str) -> None:
    """Refuse a way of answering that does not exist."""
    if method not in METHODS:
        raise InputError(f"The method must be one of {', '.join(METHODS)}, not {method!r}.")


def _start_of(terms: Sequence[Term]) -> str:
    """The first word that is added."""
    return next((word for sign, word in terms if sign > 0), terms[0].word)


def _multiplied(vectors: Vectors, terms: Sequence[Term]) -> np.ndarray:
    """3CosMul, (V,): Π s(x, added word) / (Π s(x, subtracted word) + ε), s = (1 + cos)/2."""
    above, below = np.ones(len(vectors)), np.ones(len(vectors))
    for sign, word in terms:
        product = above if sign > 0 else below
        product *= (1 + vectors.cosines(vectors.direction(word)).clip(-1, 1)) / 2
    return above / (below + EPSILON)
