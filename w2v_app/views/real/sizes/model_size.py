"""Parameter counts of a model, in terms that can be set beside the Google News vectors."""

from dataclasses import dataclass

from w2v_core import SVD, GloVe, Model, Vectors
from w2v_core.models.word2vec import Predictive

BYTES_PER_PARAMETER = 4


@dataclass(frozen=True, kw_only=True)
class Size:
    """None stands for what a file does not record, or a model does not have."""

    words: int
    dim: int
    tables: int | None  # in training, however many a file keeps
    rows: dict[str, int]  # of those tables, by what they stand for
    biased: bool = False  # each row has a bias beside its vector
    tokens: int | None = None
    pairs: int | None = None  # (center, context) pairs in one epoch

    @property
    def parameters(self) -> int:
        """rows × (dim + bias). If the tables are not known, this is a lower bound."""
        return sum(self.rows.values()) * (self.dim + self.biased)

    @property
    def memory(self) -> int:
        """Bytes that the parameters take as 32-bit floats."""
        return BYTES_PER_PARAMETER * self.parameters


# Tokens, words and dimensions are published; the rest follows. There are two tables, and a
# window drawn from 1 to 5 reaches 3 words on each side on average, if subsampling drops none.
GOOGLE_NEWS = Size(
    tokens=100 * 10**9,
    words=3_000_000,
    dim=300,
    tables=2,
    rows={"input": 3_000_000, "output": 3_000_000},
    pairs=100 * 10**9 * 2 * 3,
)


def size_of(vectors: Vectors, model: Model | None = None) -> Size:
    """The size of a model in training, or without one, of the table that a vector file holds."""
    words, dim = len(vectors), vectors.dim
    rows = {"input": words}
    if model is None:
        return Size(words=words, dim=dim, tables=None, rows=rows)
    settings = model.settings
    if "buckets" in model.tables:
        rows["n-gram"] = len(model.tables["buckets"])
    tables = 1 if isinstance(settings, SVD) or getattr(settings, "tied", False) else 2
    if isinstance(settings, Predictive) and not settings.objective.rows_are_words:
        output = model.tables.get("output")  # a file may have kept only the vectors
        rows[settings.objective.row_name] = words - 1 if output is None else len(output)
    elif tables == 2:
        rows["output"] = words
    epochs = len(model.history.loss) if isinstance(settings, Predictive) else 0
    return Size(
        tokens=model.source.tokens,
        words=words,
        dim=dim,
        tables=tables,
        rows=rows,
        biased=isinstance(settings, GloVe),
        pairs=round(model.history.pairs / epochs) if epochs else None,
    )
