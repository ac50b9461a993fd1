"""Vectors as students type them, and the gradient check."""

import math

import numpy as np
import pytest

from w2v_app.views.training.homework import (
    before_and_after,
    check_gradients,
    parse_vectors,
    typed_step,
)
from w2v_core.errors import InputError
from w2v_core.models.objectives.negative import NegativeSampling
from w2v_core.models.step import step_on


@pytest.mark.parametrize(
    "text",
    [
        "0.5, -0.25\n1, 2",
        "0.5 -0.25\r\n\r\n1\t2\r\n",
        "0.5,-0.25;1,2",
        "[[0.5, -0.25], [1, 2]]",
        "[[ 0.5  -0.25]\n [ 1.    2.  ]]",
        "(.5, −0.25) (1, +2)",
        "[1/2 -1/4; 1e0 2]",
        "[0.5, -0.25],\n[1, 2],",
    ],
)
def test_every_usual_way_of_typing_gives_the_same_vectors(text):
    assert parse_vectors(text, "Input") == [[0.5, -0.25], [1, 2]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0,5 -0,25", "decimal mark"),
        ("0,5, -0,25", "decimal mark"),
        ("0.5, x", "“x” is not a number"),
        ("nan 1", "not a number"),
        ("1e999", "not a number"),
        ("1/0", "not a number"),
        ("1;" * 21, "at most 20"),
    ],
)
def test_what_cannot_be_read_is_named(text, cause):
    with pytest.raises(InputError, match=f"Input: .*{cause}"):
        parse_vectors(text, "Input")


@pytest.mark.parametrize(
    ("inputs", "right", "cause"),
    [([], [[1]], "no input"), ([[1]], [], "one real word"), ([[1]], [[1, 2]], "another has 2")],
)
def test_vectors_that_make_no_step(inputs, right, cause):
    with pytest.raises(InputError, match=cause):
        typed_step(inputs, right, [], 0.1)


def test_losses_worked_by_hand():
    vectors = [[2, 0], [0, 2]], [[1, 1]], [[1, 0]]  # h = (1, 1), so the scores are 2 and 1
    sampled = math.log(1 + math.exp(-2)) + math.log(1 + math.exp(1))
    assert typed_step(*vectors, 0.1).loss == pytest.approx(sampled)
    assert typed_step(*vectors, 0.1, "softmax").loss == pytest.approx(math.log(1 + math.exp(-1)))


def test_a_step_goes_down_its_numerical_gradient():
    random = np.random.default_rng(0)
    step = step_on(
        NegativeSampling, random.normal(size=(1, 3)), random.normal(size=(3, 3)), np.eye(3)[0], 0.1
    )
    found, (before, after) = check_gradients(step), before_and_after(step)
    assert found.agrees
    assert after == pytest.approx(before - 0.1 * found.numerical, abs=1e-7)
