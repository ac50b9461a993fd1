"""A warm start: training that begins at given vectors, and not at random ones.

1. Each word of the text that the start has takes its vector. Plain vectors come at any scale, so
   they are brought to one length; a model that is continued keeps both its tables as they are.
2. A new word begins at the mean of its contexts' vectors, less the mean of all contexts.
3. train.py fits the output table with the input frozen. An unfitted one would send large and
   meaningless gradients into the vectors, and wreck them in the first steps.
"""

import hashlib
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy import sparse

from w2v_core.errors import InputError, counted
from w2v_core.model import Model
from w2v_core.models.word2vec import CBOW, Network, Predictive, SkipGram
from w2v_core.movement import Start
from w2v_core.settings import Settings, Tables
from w2v_core.text.sampling import keep_probability
from w2v_core.text.vocabulary import Stream
from w2v_core.vectors import Vectors

STARTABLE = (SkipGram.name, CBOW.name)
# Chosen with benchmarks/start.py.
LENGTH = 3.0  # of plain vectors
EPOCHS = 5
LEARNING_RATE = 0.025
FITTING_EPOCHS = 2  # of the output table alone
CONTEXT_SUBSAMPLE = 1e-4  # common words count for less in a new word's mean


@dataclass(frozen=True, eq=False)
class StartingPoint:
    """Vectors to begin at, with the output table and the settings of their model if it has them."""

    name: str
    vectors: Vectors
    output: np.ndarray | None = None
    settings: Settings | None = None
    first: int | None = None  # if only so many of its words were opened

    @classmethod
    def of(cls, given: "StartFrom") -> "StartingPoint":
        if isinstance(given, StartingPoint):
            return given
        if isinstance(given, Vectors):
            return cls("given vectors", given)
        if not isinstance(given, Model):
            raise InputError(
                "start_from takes Vectors or a Model: see load_vectors and load_model."
            )
        name = f"{given.settings.title} on {given.source.name}"
        return cls(name, given.vectors, given.tables.get("output"), given.settings)

    @classmethod
    def kept_in(cls, model: Model) -> "StartingPoint | None":
        """A model's own start, as far as its words go, for training again."""
        if model.start is None or model.vectors.start is None:
            return None
        output = model.tables.get("start_output")
        return cls(model.start.name, model.vectors.start, output, model.settings)

    def continues(self, settings: Predictive) -> bool:
        """Whether the output table means the same under these settings. A tree's rows never do."""
        own = self.settings
        alike = isinstance(own, Predictive) and (own.name, own.loss) == (
            settings.name,
            settings.loss,
        )
        return alike and self.output is not None and settings.objective.rows_are_words

    def advice(self, model: str) -> dict[str, Any]:
        """The settings that a run from here takes, unless it is given others."""
        _require_startable(model)
        most = Settings.options()["dim"].high
        if most and self.vectors.dim > most:
            raise InputError(
                f"The start has {self.vectors.dim:,} dimensions, and training takes at most "
                f"{most:,}. Start from smaller vectors."
            )
        advice: dict[str, Any] = {"epochs": EPOCHS, "learning_rate": LEARNING_RATE}
        if isinstance(self.settings, Predictive) and self.settings.name == model:
            advice["loss"] = self.settings.loss
        return advice | {"dim": self.vectors.dim, "tied": False}

    def check(self, settings: Settings) -> None:
        """Refuse settings that cannot begin here."""
        dim = self.advice(settings.name)["dim"]
        if settings.dim != dim:
            raise InputError(
                f"The start has {counted(dim, 'dimension')}, and the settings ask for "
                f"{settings.dim}. Leave the dimensions out, or make them {dim}."
            )
        if getattr(settings, "tied", False):
            raise InputError(
                "A start is protected by fitting the second table first, so it needs two tables. "
                "Turn off One table."
            )

    @property
    def fingerprint(self) -> str:
        digest = hashlib.sha256(ascii(self.vectors.words).encode())
        digest.update(np.ascontiguousarray(self.vectors.matrix, "<f4").data)
        return digest.hexdigest()


StartFrom = Vectors | Model | StartingPoint


def _require_startable(model: str) -> None:
    if model not in STARTABLE:
        why = {
            "svd": "SVD computes its vectors outright, so a start means nothing to it.",
            "fasttext": "fastText builds its vectors from pieces of words, which a start lacks.",
        }.get(model, f"{Settings.by_name[model].title} cannot begin at given vectors.")
        raise InputError(f"{why} Choose skip-gram or CBOW, or leave out the start.")


def starting_tables(point: StartingPoint, network: Network, stream: Stream) -> tuple[Start, Tables]:
    """The record of a start, and the arrays that a model keeps of it: see `Model`."""
    settings, vectors = network.settings, point.vectors
    rows = np.array([_row_for(vectors, word) for word in stream.vocabulary.words])
    known = rows >= 0
    if known.sum() < 2:
        raise InputError(
            f"The start has {known.sum()} of the text's {len(rows):,} words, which is too few to "
            "begin at. Choose vectors of the text's language, or leave out the start."
        )
    continued, table = point.continues(settings), network.initial_tables()["input"]
    table[known] = vectors.matrix[rows[known]] if continued else LENGTH * vectors.unit(rows[known])
    table[~known] += context_means(stream, table, known, settings.window)
    kept = {"start": table, "start_known": known.astype(np.uint8)}
    if continued and point.output is not None:
        kept["start_output"] = np.where(known[:, None], point.output[rows], 0).astype(np.float32)
    start = Start(
        name=point.name,
        fingerprint=point.fingerprint,
        words=len(vectors),
        used=len(np.unique(rows[known])),
        continued=continued,
        first=point.first,
    )
    return start, kept


def _row_for(vectors: Vectors, word: str) -> int:
    """The word's row, or its capitalized form's; −1 if there is none that has a direction."""
    row = vectors.find(word)
    row = vectors.index.get(word.title()) if row is None else row
    return row if row is not None and 0 < vectors.lengths[row] < np.inf else -1


def context_means(stream: Stream, table: np.ndarray, known: np.ndarray, window: int) -> np.ndarray:
    """For each new word, the weighted mean of the known words around it, centered: (new, D)."""
    counts = stream.vocabulary.counts
    weights = known * keep_probability(counts, CONTEXT_SUBSAMPLE)
    places = np.flatnonzero(~known[stream.ids])
    starts, ends = stream.bounds_of(places)
    beside = sparse.csr_array((len(table), len(table)))
    for offset in (*range(-window, 0), *range(1, window + 1)):
        centers = places[(places + offset >= starts) & (places + offset < ends)]
        words, contexts = stream.ids[centers], stream.ids[centers + offset]
        beside += sparse.csr_array((weights[contexts], (words, contexts)), beside.shape)
    beside = beside[np.flatnonzero(~known)]
    centered = table - np.average(table, axis=0, weights=counts * weights)
    totals = beside.sum(axis=1)
    return beside @ centered / np.where(totals > 0, totals, 1)[:, None]


def fitting(settings: Predictive) -> Predictive:
    """The settings for fitting the output table, whatever the run's own length and rate."""
    rate = type(settings).options()["learning_rate"].default
    return replace(settings, epochs=FITTING_EPOCHS, learning_rate=rate, schedule="linear")
