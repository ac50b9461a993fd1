import math

import numpy as np
import pytest

from w2v_core.models.objectives import OBJECTIVES
from w2v_core.models.objectives.base import sigmoid
from w2v_core.models.objectives.negative import NegativeSampling
from w2v_core.models.step import analytic_gradients, compute_step, numerical_gradients, step_on


def plain_loss(inputs, rows, labels, softmax):
    """The loss as the textbook writes it, sharing no code with the step."""
    hidden = sum(inputs) / len(inputs)
    scores = [float(row @ hidden) for row in rows]
    if softmax:
        return -math.log(math.exp(scores[labels.argmax()]) / sum(map(math.exp, scores)))
    signed = [score if label else -score for score, label in zip(scores, labels, strict=True)]
    return -sum(math.log(1 / (1 + math.exp(-score))) for score in signed)


def finite_differences(loss, table):
    slopes = np.zeros_like(table)
    for place in np.ndindex(table.shape):
        nudge = np.zeros_like(table)
        nudge[place] = 1e-6
        slopes[place] = (loss(table + nudge) - loss(table - nudge)) / 2e-6
    return slopes


@pytest.mark.parametrize("n_inputs", [1, 3])
@pytest.mark.parametrize(
    ("loss", "labels"),
    [("negative", [1, 0, 0]), ("hierarchical", [0, 1, 1, 0]), ("softmax", [0, 0, 1, 0, 0])],
)
def test_updates_are_the_gradient(n_inputs, loss, labels):
    softmax = loss == "softmax"
    random, labels = np.random.default_rng(0), np.array(labels, dtype=float)
    inputs, rows = random.normal(size=(n_inputs, 4)), random.normal(size=(len(labels), 4))
    step = step_on(OBJECTIVES[loss], inputs, rows, labels, 0.1)
    by_input = finite_differences(lambda x: plain_loss(x, rows, labels, softmax), inputs)
    by_row = finite_differences(lambda u: plain_loss(inputs, u, labels, softmax), rows)

    assert step.loss == pytest.approx(plain_loss(inputs, rows, labels, softmax))
    assert step.row_updates == pytest.approx(-0.1 * by_row, abs=1e-8)
    assert step.input_update == pytest.approx(-0.1 * n_inputs * by_input[0], abs=1e-8)
    assert step.g == pytest.approx(0.1 * (labels - step.probabilities))
    for found in analytic_gradients(step), numerical_gradients(step):
        assert found[:n_inputs] == pytest.approx(by_input, abs=1e-7)
        assert found[n_inputs:] == pytest.approx(by_row, abs=1e-7)


def test_one_table_with_repeated_rows_takes_one_sgd_step():
    table = np.random.default_rng(1).normal(size=(4, 2))
    inputs, rows, labels = np.array([0]), np.array([1, 0, 2, 2]), np.array([1.0, 0, 0, 0])
    slopes = finite_differences(lambda t: plain_loss(t[inputs], t[rows], labels, False), table)
    expected = table - 0.3 * slopes
    compute_step(NegativeSampling, table, table, inputs, rows, labels, 0.3).apply(table, table)
    assert table == pytest.approx(expected, abs=1e-8)


def test_a_step_is_large_when_wrong_and_near_zero_when_right():
    right = step_on(NegativeSampling, np.array([[3.0, 0]]), np.array([[3.0, 0]]), np.ones(1), 0.3)
    wrong = step_on(NegativeSampling, np.array([[3.0, 0]]), np.array([[-3.0, 0]]), np.ones(1), 0.3)
    assert right.g[0] == pytest.approx(0, abs=1e-4)
    assert wrong.g[0] == pytest.approx(0.3, abs=1e-4)


def test_extreme_scores_stay_finite():
    assert sigmoid(np.array([-1e4, 0, 1e4])).tolist() == [0, 0.5, 1]
    assert (
        step_on(NegativeSampling, np.array([[100.0]]), np.array([[-100.0]]), np.ones(1)).loss == 1e4
    )
