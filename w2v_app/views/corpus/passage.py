"""Finding and cutting out the few tokens that a person can look at, however long the text."""

from typing import NamedTuple

import numpy as np

from w2v_core.text.corpus import Corpus, Sentences
from w2v_core.text.windows import Pairs, sentence_pairs


class Passage(NamedTuple):
    """A stretch of one sentence: some centers, and all that their windows reach."""

    start: int  # of the stretch in its sentence
    ids: np.ndarray
    centers: range  # positions in ids
    pairs: Pairs  # of those centers, as positions in ids


def passage(sentence: np.ndarray, center: int, window: int, size: int) -> Passage:
    """Cut a sentence into runs of `size` centers, and give the run that `center` is in."""
    first = center - center % size
    last = min(first + size, len(sentence))
    start = max(first - window, 0)
    ids, centers = sentence[start : last + window], range(first - start, last - start)
    pairs = sentence_pairs(len(ids), window)
    own = (pairs.center >= centers.start) & (pairs.center < centers.stop)
    return Passage(start, ids, centers, Pairs(*(column[own] for column in pairs)))


def locate(text: Sentences, token: int) -> tuple[int, int]:
    """The sentence that a token of the text is in, and its position there."""
    sentence = int(text.sentence_starts.searchsorted(token, side="right")) - 1
    return sentence, token - int(text.sentence_starts[sentence])


def next_use(text: Sentences, word: int, after: int = -1) -> int:
    """The next token that is this word, going round to the start after the last."""
    uses = np.flatnonzero(text.ids == word)
    return int(uses[uses.searchsorted(after, side="right") % len(uses)])


def pairs_from(text: Sentences, token: int, window: int, most: int) -> Pairs:
    """The first pairs whose center is this token or a later one, as positions in the text."""
    found: list[np.ndarray] = [np.empty((3, 0), np.int64)]
    starts, left = text.sentence_starts, most
    first, position = locate(text, token)
    for sentence in first + np.flatnonzero(np.diff(starts[first:]) > 1)[:most]:
        skipped = position if sentence == first else 0
        begin = starts[sentence] + max(skipped - window, 0)
        length = min(starts[sentence + 1] - begin, left + 2 * window)
        pairs = np.array(sentence_pairs(length, window))
        pairs[:2] += begin
        found.append(pairs[:, pairs[0] >= token][:, :left])
        if not (left := left - found[-1].shape[1]):
            break
    return Pairs(*np.concatenate(found, axis=1))


def opening(corpus: Corpus, sentence: int, characters: int) -> str:
    """A sentence as written, cut short with … if it is longer."""
    start, end = corpus.written.bounds[sentence]
    pieces = corpus.written.pieces[start : min(end, start + characters + 1)].tolist()
    text = " ".join(corpus.written.spellings[piece][: characters + 1] for piece in pieces)
    return text if len(text) <= characters else text[:characters].rstrip() + "…"
