"""The same questions answered in four ways, so that one flattering number cannot stand alone."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from w2v_core.evaluate.analogy import METHODS
from w2v_core.evaluate.scoring import AnalogyScore, Question, score_analogies
from w2v_core.vectors import Vectors


class Way(NamedTuple):
    """A rule for answering: how words are ranked, and whether an input may be the answer."""

    title: str
    method: str
    allow_inputs: bool = False


WAYS = {
    "add": Way(METHODS["add"], "add"),
    "mul": Way(METHODS["mul"], "mul"),
    "inputs": Way("Inputs allowed", "add", allow_inputs=True),
    "nearest": Way(METHODS["nearest"], "nearest"),
}
FEWEST_IN_ALL = 50
FEWEST_IN_A_RELATION = 10

Scorecard = dict[str, AnalogyScore]  # by the names of WAYS


def score_every_way(
    vectors: Vectors,
    questions: Sequence[Question],
    top: int,
    on_progress: Callable[[float], None] = lambda fraction: None,
) -> Scorecard:
    """Score the questions in each of the WAYS, with the first `top` words."""
    card = {}
    for name, (_, method, allow_inputs) in WAYS.items():
        card[name] = score_analogies(vectors, questions, top, method, allow_inputs)
        on_progress(len(card) / len(WAYS))
    return card


def is_telling(score: AnalogyScore, fewest: int = FEWEST_IN_ALL) -> bool:
    """Whether enough was asked for an accuracy to mean something: `fewest`, or half of all."""
    return score.asked >= fewest or score.coverage >= 0.5


def missing_words(score: AnalogyScore) -> list[tuple[str, int]]:
    """The unknown words, each with the number of questions that need it, most needed first."""
    needs = (word for outcome in score.outcomes for word in dict.fromkeys(outcome.missing))
    return Counter(needs).most_common()
