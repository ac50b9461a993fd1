"""Intrinsic evaluation, by gensim's rules: accuracy on analogies, and word similarity.

Only the first `top` words exist. Case is ignored, and the commonest spelling supplies the vector.
An item with an unknown word is not asked, so always read a score beside its coverage.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from w2v_core.arguments import as_list, checks_types, shown
from w2v_core.display import Result, Rows, Table, columns_of, fields_of, rounded
from w2v_core.errors import InputError
from w2v_core.evaluate.analogy import METHODS, answer_all, check_method
from w2v_core.threads import IMPORTING, OnFraction
from w2v_core.vectors import Vectors

TOP = 30_000
OR = "/"  # between several right answers, as in BATS
FEWEST_IN_ALL = 50  # questions asked, for an accuracy to mean something
FEWEST_IN_A_RELATION = 10
_FIGURES = ("accuracy", "right", "asked", "total")


class Question(NamedTuple):
    """a is to b as c is to d, so that b − a + c ≈ d.

    b and d may list several words, as in `calf/heifer`. The first known b is used; any d is right.
    """

    section: str
    a: str
    b: str
    c: str
    d: str


class Outcome(NamedTuple):
    """What became of one question."""

    question: Question
    missing: tuple[str, ...]  # its unknown words; it was asked only if there are none
    predicted: str | None
    right: bool


@dataclass(frozen=True)
class AnalogyScore(Result):
    """The outcomes of some questions, in their order."""

    outcomes: Sequence[Outcome]

    def __repr__(self) -> str:
        counts = f"right={self.right}, asked={self.asked}, total={self.total}"
        return f"AnalogyScore(accuracy={rounded(self.accuracy)}, {counts})"

    @property
    def total(self) -> int:
        return len(self.outcomes)

    @cached_property
    def asked(self) -> int:
        return sum(not outcome.missing for outcome in self.outcomes)

    @cached_property
    def right(self) -> int:
        return sum(outcome.right for outcome in self.outcomes)

    @property
    def accuracy(self) -> float | None:
        """Right / asked, or None where nothing could be asked."""
        return self.right / self.asked if self.asked else None

    @property
    def coverage(self) -> float:
        """Asked / total."""
        return self.asked / self.total if self.total else 0.0

    @property
    def failures(self) -> Rows[Outcome]:
        """The questions that were asked and answered wrongly."""
        return Rows((one for one in self.outcomes if not (one.missing or one.right)), _answers)

    @cached_property
    def sections(self) -> dict[str, "AnalogyScore"]:
        """A score for each section."""
        groups: dict[str, list[Outcome]] = {}
        for outcome in self.outcomes:
            groups.setdefault(outcome.question.section, []).append(outcome)
        return {name: AnalogyScore(group) for name, group in groups.items()}

    def summary(self) -> dict[str, Any]:
        """The figures, ready for JSON."""
        sections = {name: score._figures() for name, score in self.sections.items()}
        return {**self._figures(), "sections": sections}

    def _figures(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _FIGURES}

    def to_columns(self) -> Table:
        figures = fields_of(_FIGURES, list(self.sections.values()))
        return {"section": list(self.sections), **figures}


def _answers(outcomes: Sequence[Outcome]) -> Table:
    rows = [(*outcome.question, outcome.predicted) for outcome in outcomes]
    return columns_of((*Question._fields, "predicted"), rows)


@checks_types
def score_analogies(
    vectors: Vectors,
    questions: Iterable[Question],
    top: int | None = TOP,
    method: str = "add",
    allow_inputs: bool = False,
) -> AnalogyScore:
    """Answer the `questions` with the first `top` words of the `vectors`, or with all for None.

    They come from `read_questions`, or are tuples of four words.

    The `method` is "add" (3CosAdd), "mul" (3CosMul) or "nearest" (c's neighbor). With
    `allow_inputs`, a, b and c may be the answer, which is usually forbidden.
    """
    check_method(method)
    questions = _as_questions(questions)
    found, accepted, canonical = look_up_questions(vectors, questions, top)
    rows = np.array([[found[word] for word in one[1:]] for one in questions], int).reshape(-1, 4)
    asked = rows.min(axis=1) >= 0
    answers = np.full(len(rows), -1)
    answers[asked] = answer_all(vectors, rows[asked, :3], canonical, method, allow_inputs)
    given = np.append(canonical, -1)[answers].tolist()
    outcomes = []
    for question, answer, row in zip(questions, answers.tolist(), given, strict=True):
        missing = tuple(word for word in question[1:] if found[word] < 0)
        predicted = vectors.words[answer] if answer >= 0 else None
        outcomes.append(Outcome(question, missing, predicted, row in accepted[question.d]))
    return AnalogyScore(outcomes)


class Way(NamedTuple):
    """A scoring rule: how words are ranked, and whether an input may be the answer."""

    title: str
    method: str
    allow_inputs: bool = False


WAYS = {
    "add": Way(METHODS["add"], "add"),
    "mul": Way(METHODS["mul"], "mul"),
    "inputs": Way("Inputs allowed", "add", allow_inputs=True),
    "nearest": Way(METHODS["nearest"], "nearest"),
}


class Scorecard(Result, dict[str, AnalogyScore]):
    """A dictionary with a score for each way: "add", "mul", "inputs" and "nearest"."""

    def __repr__(self) -> str:
        each = (f"{way}={rounded(score.accuracy)}" for way, score in self.items())
        return f"Scorecard({', '.join(each)})"

    def to_columns(self) -> Table:
        return {"way": list(self), **fields_of(_FIGURES, list(self.values()))}


@checks_types
def score_every_way(
    vectors: Vectors,
    questions: Iterable[Question],
    top: int | None = TOP,
    on_progress: OnFraction = lambda fraction: None,
) -> Scorecard:
    """`score_analogies` by each rule, so that no flattering number stands alone.

    `vectors`, `questions` and `top` are as there. `on_progress` is told the fraction done.
    """
    card, questions = Scorecard(), _as_questions(questions)
    for name, (_, method, allow_inputs) in WAYS.items():
        card[name] = score_analogies(vectors, questions, top, method, allow_inputs)
        on_progress(len(card) / len(WAYS))
    return card


def is_informative(score: AnalogyScore, fewest: int = FEWEST_IN_ALL) -> bool:
    """Whether enough was asked for an accuracy to mean something: `fewest`, or half of all."""
    return score.asked >= fewest or score.coverage >= 0.5


def missing_words(score: AnalogyScore) -> list[tuple[str, int]]:
    """The unknown words, each with the number of questions that need it, most needed first."""
    needs = (word for outcome in score.outcomes for word in dict.fromkeys(outcome.missing))
    return Counter(needs).most_common()


class Pair(NamedTuple):
    """Two words, and how similar people judged them."""

    a: str
    b: str
    score: float


@dataclass(frozen=True)
class PairScore(Result):
    """How well cosines follow people's judgments. A correlation is None where it is undefined."""

    spearman: float | None
    pearson: float | None
    compared: list[tuple[Pair, float]]  # each pair asked, with its cosine
    total: int

    @property
    def asked(self) -> int:
        return len(self.compared)

    def summary(self) -> dict[str, Any]:
        """The figures, ready for JSON."""
        return {name: getattr(self, name) for name in ("spearman", "pearson", "asked", "total")}

    def __repr__(self) -> str:
        both = f"spearman={rounded(self.spearman)}, pearson={rounded(self.pearson)}"
        return f"PairScore({both}, asked={self.asked}, total={self.total})"

    def to_columns(self) -> Table:
        rows = [(*pair, cosine) for pair, cosine in self.compared]
        return columns_of((*Pair._fields, "cosine"), rows)


@checks_types
def score_pairs(vectors: Vectors, pairs: Iterable[Pair], top: int | None = TOP) -> PairScore:
    """Word similarity: Spearman's ρ and Pearson's r between the cosines and scores of `pairs`.

    Only the first `top` words of the `vectors` take part, or all for None. As with WordSim-353:
    Finkelstein et al. (2002), Placing Search in Context.
    """
    with IMPORTING:
        from scipy.stats import pearsonr, spearmanr

    pairs = _as_pairs(pairs)
    found, _ = look_up(vectors, {word for pair in pairs for word in pair[:2]}, top)
    asked = [pair for pair in pairs if found[pair.a] >= 0 and found[pair.b] >= 0]
    cosines = [float(np.dot(*vectors.unit([found[a], found[b]]))) for a, b, _ in asked]
    judged = [pair.score for pair in asked]
    compared = list(zip(asked, cosines, strict=True))
    if len(set(cosines)) < 2 or len(set(judged)) < 2:
        return PairScore(None, None, compared, len(pairs))
    spearman, pearson = spearmanr(judged, cosines)[0], pearsonr(judged, cosines)[0]
    return PairScore(float(spearman), float(pearson), compared, len(pairs))


def _as_questions(given: Iterable[Any]) -> list[Question]:
    questions = as_list(given, "questions, as from read_questions(path)")
    for at, item in enumerate(questions):
        match item:
            case Question():
                pass
            case [str(a), str(b), str(c), str(d)]:
                questions[at] = Question("questions", a, b, c, d)
            case _:
                raise InputError(f"A question is four words, a : b :: c : d, not {shown(item)}.")
    return questions


def _as_pairs(given: Iterable[Any]) -> list[Pair]:
    pairs = []
    for item in as_list(given, "pairs, as from read_pairs(path)"):
        match item:
            case [str(a), str(b), Real() as score] if np.isfinite(float(score)):
                pairs.append(Pair(a, b, float(score)))
            case _:
                raise InputError(f"A pair is two words and a score, not {shown(item)}.")
    return pairs


def look_up_questions(
    vectors: Vectors, questions: Sequence[Question], top: int | None
) -> tuple[dict[str, int], dict[str, list[int]], np.ndarray]:
    """`look_up` for the questions' words, and between its two parts the rows that each accepts."""
    words = {word for one in questions for word in one[1:]}
    lists = {word: word.split(OR) for one in questions for word in (one.b, one.d) if OR in word}
    found, canonical = look_up(vectors, words.union(*lists.values()), top)
    accepted = {}
    for word in words:
        members = lists.get(word, ()) if found[word] < 0 else [word]  # `km/h` may be one word.
        accepted[word] = [found[member] for member in members if found[member] >= 0]
    return {word: next(iter(rows), -1) for word, rows in accepted.items()}, accepted, canonical


def look_up(
    vectors: Vectors, words: set[str], top: int | None
) -> tuple[dict[str, int], np.ndarray]:
    """Each word's row (−1 if unknown), and for every row the first that differs only in case."""
    if top is not None and top < 1:
        raise InputError(f"The number of words to score with must be 1 or more, not {top}.")
    first: dict[str, int] = {}
    canonical = [
        first.setdefault(word.upper(), row) for row, word in enumerate(vectors.words[:top])
    ]

    def row_of(word: str) -> int:
        forms = map(str.upper, vectors.forms(word))
        return next((first[form] for form in forms if form in first), -1)

    return {word: row_of(word) for word in words}, np.array(canonical, int)
