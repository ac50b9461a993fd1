"""The idea behind GloVe: a ratio of probabilities picks out what tells two words apart.

P(k | a) = X_ak / X_a is large for every common k. In P(k | a) / P(k | b) that cancels.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from w2v_app.views.training.fit import glove_logs
from w2v_core.errors import InputError
from w2v_core.model import Model

DOUBT = 10  # counts of even evidence added when contexts are chosen, so that no fluke is chosen
EVEN = 1.25  # a ratio within this factor of 1 tells nothing


class Ratio(NamedTuple):
    context: str
    given_a: float  # P(context | a)
    given_b: float
    counted: float  # their ratio
    learned: float  # the same from GloVe's tables


def probability_ratios(
    model: Model, counts: sparse.csr_array, a: str, b: str, n: int = 4, also: Sequence[str] = ()
) -> list[Ratio]:
    """Up to n contexts that point to a, n to neither and n to b, and `also`; by falling ratio.

    Only a context that was counted with both words has a ratio.
    """
    rows = [model.vectors.row(a), model.vectors.row(b)]
    if rows[0] == rows[1]:
        raise InputError("A word's ratio to itself is always 1. Choose two different words.")
    seen = counts[rows].toarray().astype(float)  # (2, V)
    shared = np.flatnonzero(seen.min(axis=0) > 0)
    if not len(shared):
        raise InputError(f"“{a}” and “{b}” have no context in common. Choose commoner words.")
    asked = [model.vectors.row(word) for word in also]
    for word, row in zip(also, asked, strict=True):
        if row not in shared:
            raise InputError(
                f"“{word}” was not counted with both “{a}” and “{b}”, so it has no ratio. "
                "Choose a commoner context."
            )

    totals = seen.sum(axis=1, keepdims=True)
    others = np.setdiff1d(shared, rows) if len(shared) > 2 else shared
    chosen = np.union1d(others[_telling(seen[:, others], totals, n)], asked).astype(int)
    given_a, given_b = seen[:, chosen] / totals
    logs = [glove_logs(model, np.full(len(chosen), row), chosen) for row in rows]
    learned = np.exp(logs[0] - logs[1]) * totals[1] / totals[0]
    figures = np.column_stack([given_a, given_b, given_a / given_b, learned]).tolist()
    ratios = [Ratio(model.vectors.words[k], *row) for k, row in zip(chosen, figures, strict=True)]
    return sorted(ratios, key=lambda ratio: -ratio.counted)


def _telling(seen: np.ndarray, totals: np.ndarray, n: int) -> np.ndarray:
    """The columns that lean most each way, and the commonest of those that lean neither way."""
    given = seen / totals
    order = np.argsort(np.divide(*given + DOUBT / totals.sum()), kind="stable")
    even = np.flatnonzero(np.abs(np.log(given[0] / given[1])) < np.log(EVEN))
    common = even[np.argsort(-given[:, even].sum(axis=0), kind="stable")]
    return np.concatenate([order[:n], order[-n:], common[:n]])
