import numpy as np
import pytest

from w2v_core.text import ragged


@pytest.mark.parametrize("n_runs", [0, 1, 2, 3, 50])
@pytest.mark.parametrize("seed", range(5))
def test_spans_and_shares_are_those_of_a_loop_even_with_empty_runs(n_runs, seed):
    random = np.random.default_rng(seed)
    starts, lengths = random.integers(100, size=n_runs), random.integers(3, size=n_runs)
    runs = [range(start, start + n) for start, n in zip(starts, lengths, strict=True)]
    assert ragged.spans(starts, lengths).tolist() == [at for run in runs for at in run]
    assert ragged.equal_shares(lengths).tolist() == [1 / len(run) for run in runs for _ in run]
