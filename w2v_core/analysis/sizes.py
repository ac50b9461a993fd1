"""How big a model is, in terms that can be set beside the published Google News vectors."""

from dataclasses import dataclass

from w2v_core.model import Model
from w2v_core.training.settings import Predictive
from w2v_core.vectors import Vectors

BYTES_A_NUMBER = 4
_RECORDS = ("frames", "frame_epochs", "buckets", "composed", "singular_values")  # not parameters


@dataclass(frozen=True, kw_only=True)
class Size:
    """None stands for what a file does not record, or a model does not have."""

    words: int
    dim: int
    parameters: int  # the numbers in all of its tables
    tokens: int | None = None
    pairs: int | None = None  # (center, context) pairs in one epoch

    @property
    def memory(self) -> int:
        """Bytes that the parameters take as 32-bit floats."""
        return BYTES_A_NUMBER * self.parameters


# Tokens, words and dimensions are published; the rest follows. There are two tables, and a
# window drawn from 1 to 5 reaches 3 words on each side on average, if subsampling drops none.
GOOGLE_NEWS = Size(
    tokens=100 * 10**9,
    words=3_000_000,
    dim=300,
    parameters=2 * 3_000_000 * 300,
    pairs=100 * 10**9 * 2 * 3,
)


def size_of(vectors: Vectors, model: Model | None = None) -> Size:
    """The size of a model, or without one, of the single table that a vector file holds."""
    if model is None:
        return Size(words=len(vectors), dim=vectors.dim, parameters=vectors.matrix.size)
    learned = (table for name, table in model.tables.items() if name not in _RECORDS)
    epochs = len(model.history.loss) if isinstance(model.settings, Predictive) else 0
    return Size(
        tokens=model.source.tokens,
        words=len(vectors),
        dim=vectors.dim,
        parameters=sum(table.size for table in learned),
        pairs=round(model.history.pairs / epochs) if epochs else None,
    )
