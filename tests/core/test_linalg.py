import numpy as np
import pytest
from sklearn.decomposition import PCA

from w2v_core.errors import InputError
from w2v_core.linalg import fit_plane, leading_signs

ROWS = np.random.default_rng(0).normal(size=(30, 6)) * np.arange(1, 7) + 3


def test_agrees_with_scikit_learn_on_rows_it_was_not_fitted_on():
    plane, peer = fit_plane(ROWS[:20]), PCA(2).fit(ROWS[:20])
    assert plane.apply(ROWS[20:]) == pytest.approx(peer.transform(ROWS[20:]))
    assert plane.kept == pytest.approx(peer.explained_variance_ratio_.sum())
    assert plane.projected


def test_places_a_stack_of_frames_at_once():
    plane = fit_plane(ROWS)
    assert plane.apply(ROWS.reshape(5, 6, 6))[2] == pytest.approx(plane.apply(ROWS[12:18]))


def test_one_or_two_dimensions_stay_where_they_are():
    flat, line = fit_plane(ROWS[:, :2]), fit_plane(ROWS[:, :1])
    assert np.array_equal(flat.apply(ROWS[:, :2]), ROWS[:, :2])
    assert np.array_equal(line.apply(ROWS[:, :1]), ROWS[:, :2] * [1, 0])
    assert (flat.projected, flat.kept, line.projected) == (False, 1, False)


def test_an_uncentered_plane_keeps_sums():
    plane = fit_plane(ROWS, center=False)
    assert plane.apply(ROWS[0] + ROWS[1]) == pytest.approx(plane.apply(ROWS[:2]).sum(axis=0))


def test_signs_depend_on_neither_row_order_nor_rounding():
    assert fit_plane(-ROWS[::-1]).axes == pytest.approx(fit_plane(ROWS).axes)
    assert leading_signs(np.array([[-1.0, 1.0], [1 + 1e-12, -1 - 1e-12]])).tolist() == [-1, 1]


def test_a_single_row_lands_on_the_origin():
    plane = fit_plane(ROWS[:1])
    assert plane.apply(ROWS[:1]).tolist() == [[0, 0]]
    assert plane.kept == 1


@pytest.mark.parametrize("rows", [np.empty((0, 3)), [[1.0, np.nan, 2.0]]])
def test_refuses_what_cannot_be_drawn(rows):
    with pytest.raises(InputError, match="draw"):
        fit_plane(rows)
