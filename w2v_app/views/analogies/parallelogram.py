"""A sum of words as a figure in the plane."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from w2v_core.evaluate.analogy import Analogy
from w2v_core.linalg import Plane, fit_plane
from w2v_core.vectors import Vectors

Arrow = tuple[np.ndarray, np.ndarray]  # from one point (2,) to another


@dataclass(frozen=True, eq=False)
class Drawing:
    """Words at length 1, as the sum uses them, and the arrows that lead to the sum's end.

    For `king − man + woman` the arrows are man → woman, and the same step taken from king: two
    sides of a parallelogram. Any other sum is drawn tip to tail from the origin.
    """

    words: list[str]  # the inputs, then the answers, best first
    points: np.ndarray  # (len(words), 2)
    n_inputs: int
    answer: str | None
    target: np.ndarray  # (2,)
    arrows: list[Arrow]
    is_parallelogram: bool
    plane: Plane


def draw_sum(vectors: Vectors, analogy: Analogy, expected: str | None = None) -> Drawing:
    """Lay out a sum with its answer, in the plane of its inputs: three of them lie in it exactly.

    Runners-up are drawn only if nothing is projected away: they would look nearer than they are.
    """
    inputs = list(dict.fromkeys(word for _, word in analogy.terms))
    answers = [each.word for each in analogy.answers[: None if vectors.dim <= 2 else 1]]
    words = list(dict.fromkeys([*inputs, *answers, *filter(None, [expected])]))
    rows = np.array([vectors.direction(word) for word in words])
    is_parallelogram = len(inputs) == 3 and sorted(sign for sign, _ in analogy.terms) == [-1, 1, 1]
    plane = fit_plane([*rows[: len(inputs)], analogy.target], center=is_parallelogram)
    points, target = plane.apply(rows), plane.apply(analogy.target)
    at = dict(zip(words, points, strict=True))

    if is_parallelogram:
        start, plus, minus = (
            at[word] for _, word in sorted(analogy.terms, key=lambda term: -term.sign)
        )
        arrows = [(minus, plus), (start, target)]
    else:
        stops = np.cumsum([(0, 0), *(sign * at[word] for sign, word in analogy.terms)], axis=0)
        arrows = list(pairwise(stops))
    return Drawing(
        words, points, len(inputs), analogy.answer, target, arrows, is_parallelogram, plane
    )
