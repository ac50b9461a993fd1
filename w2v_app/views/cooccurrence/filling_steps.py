"""The matrix filling up as the window slides, for watching."""

from typing import NamedTuple

import numpy as np

from w2v_core.counts.cooccurrence import Cooccurrence
from w2v_core.text.windows import sentence_pairs


class Window(NamedTuple):
    """One stop of the sliding window."""

    sentence: int
    center: int  # a position in the sentence
    contexts: list[int]  # positions
    so_far: np.ndarray  # the counts after this stop, for `Filling.rows` only


class Filling(NamedTuple):
    """The matrix of a stretch of text, growing one center at a time."""

    rows: np.ndarray  # the words of that stretch, in the order of the matrix
    windows: list[Window]


def filling(counts: Cooccurrence, first_sentence: int = 0, most: int = 30) -> Filling:
    """Slide the window over at most `most` centers, from the start of a sentence on."""
    starts, reach = counts.sentence_starts, counts.counting.window
    begin = int(starts[first_sentence])
    end = min(begin + most, len(counts.ids))
    last = int(starts.searchsorted(end - 1, side="right")) - 1
    rows = np.unique(counts.ids[begin : min(end + reach, starts[last + 1])])
    so_far, windows = np.zeros((len(rows), len(rows))), []
    for position in range(begin, end):
        sentence = int(starts.searchsorted(position, side="right")) - 1
        cells = rows.searchsorted(counts.sentence_ids(sentence)[: most + reach])
        center = position - int(starts[sentence])
        pairs = sentence_pairs(len(cells), reach)
        own = pairs.center == center
        weights = counts.counting.distance_weights[pairs.distance[own] - 1]
        np.add.at(so_far[cells[center]], cells[pairs.context[own]], weights)
        windows.append(Window(sentence, center, pairs.context[own].tolist(), so_far.copy()))
    return Filling(rows, windows)
