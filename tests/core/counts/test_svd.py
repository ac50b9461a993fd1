import numpy as np
import pytest
from scipy import sparse

from w2v_core.counts import svd
from w2v_core.counts.svd import decompose
from w2v_core.errors import InputError

RANDOM = np.random.default_rng(0)
TABLE = RANDOM.poisson(30 / np.outer(np.arange(1, 201), np.arange(1, 201)) ** 0.5).astype(float)


@pytest.fixture
def iterating(monkeypatch):
    monkeypatch.setattr(svd, "EXACT_UP_TO", 0)


def test_the_reconstruction_is_the_truncated_product():
    u, s, vt = np.linalg.svd(TABLE)
    expected = u[:, :3] * s[:3] @ vt[:3]
    found = decompose(sparse.csr_array(TABLE), 3)
    assert np.allclose(found.reconstruction(3), expected)
    assert np.allclose(found.reconstruction(3, [7, 2]), expected[np.ix_([7, 2], [7, 2])])
    assert np.allclose(found.reconstruction(200), TABLE)
    assert found.kept(3) == pytest.approx(1 - ((TABLE - expected) ** 2).sum() / (TABLE**2).sum())
    assert np.linalg.norm(found.vectors(3, 0.5), axis=0) == pytest.approx(s[:3] ** 0.5)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_iteration_finds_what_the_dense_svd_finds(monkeypatch, dtype):
    exact = decompose(sparse.csr_array(TABLE), 6)
    monkeypatch.setattr(svd, "EXACT_UP_TO", 0)
    found = decompose(sparse.csr_array(TABLE, dtype=dtype), 6)
    assert (exact.exact, found.exact, found.left.dtype) == (True, False, dtype)
    assert found.values == pytest.approx(exact.values[:6], rel=1e-4)
    assert np.allclose(found.vectors(6), exact.vectors(6), atol=0.02)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("rank", [5, 100])
def test_iteration_copes_with_a_matrix_of_lower_rank_than_asked(iterating, dtype, rank):
    table = np.zeros((100, 100), dtype)
    table[0, 1] = table[1, 0] = 3
    found = decompose(sparse.csr_array(table), rank)
    assert found.values == pytest.approx([3, 3] + [0] * (rank - 2), abs=1e-5)
    assert np.allclose(found.reconstruction(rank), table, atol=1e-5)
    assert not found.vectors(rank, power=0)[:, 2:].any()


def test_iteration_finds_repeated_values(iterating):
    pairs = sparse.kron(sparse.eye_array(100), [[0, 1.0], [1, 0]], format="csr")
    found = decompose(pairs, 20)
    assert found.values == pytest.approx(np.ones(20))
    assert found.tie(2) == range(1, 21)


def test_refusals_name_the_remedy():
    with pytest.raises(InputError, match=r"201 dimensions from 200 words.*Ask for 1 to 200"):
        decompose(sparse.csr_array(TABLE), 201)
    with pytest.raises(InputError, match="Lower the shift"):
        decompose(sparse.csr_array((3, 3)), 2)
    with pytest.raises(InputError, match="from 1 to 200"):
        decompose(sparse.csr_array(TABLE), 2).vectors(0)


def test_the_right_factor_is_numpys_with_the_signs_of_the_left():
    u, _, vt = np.linalg.svd(TABLE)
    found = decompose(sparse.csr_array(TABLE), 3)
    signs = np.sign((found.left[:, :3] * u[:, :3]).sum(axis=0))
    assert np.allclose(found.right(3), vt[:3].T * signs)
    flat = decompose(sparse.csr_array(np.ones((2, 2))), 2)
    assert np.allclose(flat.right(2), [[0.5**0.5, 0]] * 2)


def test_the_share_that_a_rank_keeps():
    square = np.array([[9.0, 1, 4], [1, 9, 4], [4, 4, 9]])
    svd = decompose(sparse.csr_array(square), 3)
    kept = [np.square(svd.reconstruction(k)).sum() / np.square(square).sum() for k in (1, 2, 3)]
    assert svd.kept_by_rank() == pytest.approx(kept)
