"""Vectors as a student types them, and the step that they make."""

import re

import numpy as np

from w2v_core.errors import InputError
from w2v_core.models.objectives import OBJECTIVES
from w2v_core.models.step import Step, step_on

MOST_VECTORS = 20
MOST_NUMBERS = 20  # in a vector
LARGEST = 1000

_BETWEEN_VECTORS = re.compile(r"[;\r\n]|[\])]\s*,?\s*[\[(]")
_MINUS = str.maketrans("−–", "--")


def parse_vectors(text: str, what: str) -> list[list[float]]:
    """Vectors on separate lines, in brackets or between semicolons. `what` names them in errors."""
    rows = [re.sub(r"[\[\]()]", " ", row).strip() for row in _BETWEEN_VECTORS.split(text)]
    vectors = [_numbers(row, what) for row in rows if row.strip(", ")]
    if len(vectors) > MOST_VECTORS or any(len(vector) > MOST_NUMBERS for vector in vectors):
        raise InputError(f"{what}: type at most {MOST_VECTORS} vectors of {MOST_NUMBERS} numbers.")
    return vectors


def typed_step(
    inputs: list[list[float]],
    right: list[list[float]],
    wrong: list[list[float]],
    learning_rate: float,
    loss: str = "negative",
) -> Step:
    """The mean of `inputs`, scored against `right` (label 1) and `wrong` (label 0)."""
    if not inputs:
        raise InputError("There is no input vector. Type its numbers, such as 0.5, -0.2.")
    if OBJECTIVES[loss].rows_are_words and len(right) != 1:
        raise InputError(f"A step guesses one real word. Type one vector for it, not {len(right)}.")
    if not right + wrong:
        raise InputError("The path has no branch. Type a vector for at least one.")
    sizes = sorted({len(vector) for vector in inputs + right + wrong})
    if len(sizes) > 1:
        raise InputError(
            f"One vector has {sizes[0]} numbers and another has {sizes[-1]}. Give them all the "
            "same number, with each vector on a line of its own."
        )
    labels = np.repeat([1.0, 0.0], [len(right), len(wrong)])
    rows = np.array(right + wrong)
    return step_on(OBJECTIVES[loss], np.array(inputs), rows, labels, learning_rate)


def _numbers(row: str, what: str) -> list[float]:
    if "." not in row and re.search(r"\d,\d", row) and re.search(r"\d,?\s+[-−–+.\d]", row):
        raise InputError(
            f"{what}: in “{row[:40]}” a comma could be a decimal mark. Write decimals with a "
            "point, such as 0.5, -0.2."
        )
    return [_number(piece, what) for piece in row.replace(",", " ").split()]


def _number(piece: str, what: str) -> float:
    above, slash, below = piece.translate(_MINUS).partition("/")
    try:
        value = float(above) / (float(below) if slash else 1)
    except (ValueError, ZeroDivisionError):
        value = np.nan
    if not abs(value) <= LARGEST:
        raise InputError(
            f"{what}: “{piece[:20]}” is not a number from -{LARGEST} to {LARGEST}. Type only "
            "numbers, such as 0.5, -1/3."
        )
    return value
