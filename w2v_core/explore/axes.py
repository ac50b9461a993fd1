"""Semantic axes: a direction made from pairs of opposites, such as he–she, and words along it.

    direction = the mean of unit(b − a) over the pairs (a, b)      place(w) = cos(w, direction)

Kozlowski, Taddy and Evans (2019), The Geometry of Culture.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from w2v_core.arguments import checks_types
from w2v_core.display import Result, Table, columns_of
from w2v_core.errors import InputError, counted, quoted
from w2v_core.vectors import Vectors, top_rows

Opposites = tuple[str, str]

COMMON_WORDS = 20_000  # the ends of an axis are looked for among these: rarer vectors are noisy


@dataclass(frozen=True, eq=False)
class Axis(Result):
    """A word's place is its cosine with `direction`: below 0 toward the pairs' first words."""

    vectors: Vectors
    pairs: list[Opposites]
    direction: np.ndarray  # (D,) the mean of the pairs' offsets, at length 1
    agreement: float | None  # the mean cosine between two pairs' offsets; None for a single pair
    common: np.ndarray  # the places of the commonest words

    @property
    def name(self) -> str:
        return "–".join(self.pairs[0])

    @property
    def usual(self) -> tuple[float, float]:
        """The stretch that holds the middle 90% of common words."""
        low, high = np.quantile(self.common, [0.05, 0.95])
        return float(low), float(high)

    def place(self, words: Sequence[str]) -> np.ndarray:
        """(n,): each word's cosine with the axis."""
        return np.array([self.vectors.direction(word) @ self.direction for word in words])

    def ends(self, n: int = 10) -> tuple[list[str], list[str]]:
        """The common words farthest toward each end, without the pairs' own."""
        own = {word for pair in self.pairs for word in pair}

        def farthest(places: np.ndarray) -> list[str]:
            rows = [row for row in top_rows(places, n + len(own)).tolist() if places[row] > 0]
            return [word for row in rows if (word := self.vectors.words[row]) not in own][:n]

        return farthest(-self.common), farthest(self.common)

    def __repr__(self) -> str:
        return f"Axis({quoted(self.name)}, {counted(len(self.pairs), 'pair')})"

    def to_columns(self) -> Table:
        words = list(dict.fromkeys(word for end in self.ends() for word in end))
        places = zip(words, self.place(words).tolist(), strict=True)
        return columns_of(("word", "place"), sorted(places, key=lambda row: row[1]))


@checks_types
def word_axis(vectors: Vectors, pairs: str | Sequence[Opposites]) -> Axis:
    """The axis in the `vectors` of some `pairs` of words, listed or typed: "he–she, man–woman"."""
    pairs = parse_pairs(vectors, pairs) if isinstance(pairs, str) else pairs
    if not pairs:
        raise InputError("An axis needs a pair of words. Type one, such as he–she.")
    offsets = np.array([vectors.direction(b) - vectors.direction(a) for a, b in pairs])
    lengths = np.linalg.norm(offsets, axis=1, keepdims=True)
    if lengths.min() < 1e-6:
        a, b = pairs[int(lengths.argmin())]
        raise InputError(f"“{a}” and “{b}” point the same way. Choose two words that differ.")
    offsets /= lengths
    total, n = offsets.sum(axis=0), len(offsets)
    if np.linalg.norm(total) < 1e-6:
        raise InputError("These pairs cancel out. Write each with the same end first.")
    agreement = float((total @ total - n) / (n * (n - 1))) if n > 1 else None
    direction = total / np.linalg.norm(total)
    spelled = [(vectors.spelling(a), vectors.spelling(b)) for a, b in pairs]
    common = vectors.unit(slice(COMMON_WORDS)) @ direction.astype(vectors.matrix.dtype)
    return Axis(vectors, spelled, direction, agreement, common)


def parse_pairs(vectors: Vectors, typed: str) -> list[Opposites]:
    """Pairs between commas, their words parted by a dash, slash, colon or space."""
    items = [item.strip() for item in re.split(r"[,;\n]", typed) if item.strip()]
    if len(items) == 2 and not any(re.search(r"[-–—−/:\s]", item) for item in items):
        return [(items[0], items[1])]  # "he, she"
    return [_pair(vectors, item) for item in items]


def _pair(vectors: Vectors, typed: str) -> Opposites:
    """Cut at the surest kind of mark. Of several places, the vocabulary must single one out."""
    for mark in (r"\s*[–—−]\s*|\s+(?:-|vs\.?)\s+", r"\s*[/:]\s*", r"\s+", "-"):
        cuts = [(typed[: at.start()], typed[at.end() :]) for at in re.finditer(mark, typed)]
        cuts = [(a, b) for a, b in cuts if a and b]
        known = [(a, b) for a, b in cuts if a in vectors and b in vectors]
        if len(known) == 1 or len(cuts) == 1:
            return (known or cuts)[0]
        if cuts:
            break
    raise InputError(
        f"“{typed}” is not clearly two words. Put a slash between the two, and a comma between "
        "pairs: he/she, man/woman."
    )
