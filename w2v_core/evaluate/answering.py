"""Answer thousands of analogies at once.

Each method scores a candidate x as a sum of three terms, one for each input:

    add      −cos(x, a)        + cos(x, b)   + cos(x, c)
    mul      −log(s(x, a) + ε) + log s(x, b) + log s(x, c)     with s = (1 + cos)/2
    nearest                                    cos(x, c)

Questions reuse a few hundred words, so their cosines are computed once, and a question costs one
addition for each candidate in place of a dot product.
"""

import numpy as np

from w2v_core.evaluate.analogy import EPSILON
from w2v_core.vectors import Vectors

_QUESTIONS = 1024  # at a time,
_CANDIDATES = 4096  # against this many words, so that the work stays in the processor's cache
_LOOKED_AT = 5  # gensim gives up if this many other spellings of the inputs come first.


def answer_all(
    vectors: Vectors, inputs: np.ndarray, same: np.ndarray, method: str, allow_inputs: bool
) -> np.ndarray:
    """The row of the best answer to each (a, b, c) of (Q, 3) rows, or −1 if there is none.

    The candidates are the first len(same) rows; same[x] is the row of x's commonest spelling.
    """
    answers = np.full(len(inputs), -1)
    order = np.lexsort((inputs[:, 1], inputs[:, 0]))  # Questions that share a and b go together.
    for start in range(0, len(order), _QUESTIONS):
        batch = order[start : start + _QUESTIONS]
        answers[batch] = _answer_batch(vectors, inputs[batch], same, method, allow_inputs)
    if method == "add" and not allow_inputs:
        _give_up_as_gensim_does(vectors, inputs, same, answers)
    return answers


def _answer_batch(
    vectors: Vectors, inputs: np.ndarray, same: np.ndarray, method: str, allow_inputs: bool
) -> np.ndarray:
    """(Q,): for each (a, b, c), the candidate with the highest sum of the three terms."""
    words, places = np.unique(inputs.ravel(), return_inverse=True)
    a, b, c = places.reshape(-1, 3).T
    starts = np.flatnonzero(np.diff(a, prepend=-1) | np.diff(b, prepend=-1)).tolist()
    runs = list(zip(starts, [*starts[1:], len(a)], strict=True))
    directions = vectors.unit(words)
    place_of = np.full(len(same), -1)
    place_of[words] = np.arange(len(words))

    best, answers = np.full(len(a), -np.inf), np.full(len(a), -1)
    winners = np.empty(len(a), np.intp)
    for low in range(0, len(same), _CANDIDATES):
        tile = slice(low, min(low + _CANDIDATES, len(same)))
        lengths = vectors.lengths[tile]
        cosines = directions @ vectors.matrix[tile].T  # (words, candidates)
        cosines /= np.where(lengths > 0, lengths, 1)
        as_a, as_b, as_c = _terms(cosines, method)
        as_c[:, lengths == 0] = -np.inf
        if not allow_inputs:
            columns = np.flatnonzero(place_of[same[tile]] >= 0)
            for term in (as_a, as_b, as_c):
                term[place_of[same[tile][columns]], columns] = -np.inf
        for start, end in runs:
            scores = as_c[c[start:end]]
            scores += as_a[a[start]] + as_b[b[start]]
            scores.argmax(axis=1, out=winners[start:end])
        highest = as_c[c, winners] + (as_a[a, winners] + as_b[b, winners])
        better = highest > best
        best[better], answers[better] = highest[better], low + winners[better]
    return answers


def _terms(cosines: np.ndarray, method: str) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """What each word adds to each candidate's score when it stands as a, as b and as c."""
    if method == "add":
        return -cosines, cosines, cosines
    if method == "nearest":
        nothing = np.zeros_like(cosines)
        return nothing, nothing, cosines
    shifted = np.maximum((1 + cosines) / 2, 1e-30)
    logs = np.log(shifted)
    return -np.log(shifted + EPSILON), logs, logs


def _give_up_as_gensim_does(
    vectors: Vectors, inputs: np.ndarray, same: np.ndarray, answers: np.ndarray
) -> None:
    """Where five other spellings of the inputs (King, KING, …) beat the answer, the fifth is it."""
    others: dict[int, list[int]] = {}
    for row in np.flatnonzero(same != np.arange(len(same))).tolist():
        others.setdefault(int(same[row]), []).append(row)
    counts = np.bincount(same, minlength=1) - 1
    for at in np.flatnonzero((counts[inputs].sum(axis=1) >= _LOOKED_AT) & (answers >= 0)):
        rows = [answers[at], *(row for word in set(inputs[at]) for row in others.get(word, ()))]
        a, b, c = vectors.unit(inputs[at])
        order = np.argsort(-vectors.unit(rows) @ (b - a + c), kind="stable")[:_LOOKED_AT]
        if 0 not in order:
            answers[at] = rows[order[-1]]
