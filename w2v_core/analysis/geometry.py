"""Two arrows in the plane, and what word2vec makes of them: a dot product, a cosine and a σ."""

from dataclasses import dataclass

import numpy as np

from w2v_core.models.objective import sigmoid


def arrow(degrees: float, length: float) -> np.ndarray:
    """(2,): the vector of this length, turned counterclockwise from the x axis."""
    angle = np.radians(degrees)
    return (length * np.array([np.cos(angle), np.sin(angle)])).round(12) + 0.0  # never −0


@dataclass(frozen=True, eq=False)
class TwoArrows:
    """Neither may have length 0."""

    a: np.ndarray
    b: np.ndarray

    @property
    def dot(self) -> float:
        """a·b = a₁b₁ + a₂b₂ = |a| |b| cos(angle)."""
        return round(float(self.a @ self.b), 10) + 0.0

    @property
    def cosine(self) -> float:
        """a·b / (|a| |b|)."""
        return float(np.clip(self.dot / np.linalg.norm(self.a) / np.linalg.norm(self.b), -1, 1))

    @property
    def degrees(self) -> float:
        """The angle between them, 0 to 180."""
        return float(np.degrees(np.arccos(self.cosine)))

    @property
    def probability(self) -> float:
        """σ(a·b)."""
        return float(sigmoid(np.array(self.dot)))
