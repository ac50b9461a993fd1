"""A trained model: its settings, its tables, and where they came from."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from w2v_core.errors import InputError
from w2v_core.settings import Compose, Settings, Tables
from w2v_core.text.columns import matching
from w2v_core.text.corpus import Corpus
from w2v_core.text.tokens import Reading
from w2v_core.text.vocabulary import Vocabulary
from w2v_core.vectors import Vectors

MOST_BRACKETS = 6  # from the end of a corpus's name, where a filter may begin


@dataclass(frozen=True, kw_only=True)
class Source:
    """The corpus that a model was trained on. The text itself is not kept."""

    name: str
    fingerprint: str
    tokens: int
    sentences: int
    documents: int
    reading: Reading
    text: str = ""  # the fingerprint without the columns, which change with a file's name

    @classmethod
    def of(cls, corpus: Corpus) -> "Source":
        return cls(
            name=corpus.name,
            fingerprint=corpus.fingerprint,
            tokens=corpus.n_tokens,
            sentences=corpus.n_sentences,
            documents=corpus.n_documents,
            reading=corpus.reading,
            text=_text_of(corpus),
        )

    def matches(self, corpus: Corpus) -> bool:
        """Whether the corpus has the very tokens, sentences and documents that were trained on."""
        if corpus.fingerprint == self.fingerprint:
            return True
        return corpus.n_tokens == self.tokens and _text_of(corpus) == self.text

    def conditions_on(self, whole: Corpus) -> list[str]:
        """The filters that may give this text, as they keep so many documents. "" keeps all.

        `Corpus.where` ends the name with its condition, as in `letters.zip (year<1960)`. A file's
        name or a value may hold brackets too, so only `matches` can tell which reading is right.
        """
        if whole.n_documents == self.documents:
            return [""]
        parts = self.name.removesuffix(")").rsplit(" (", MOST_BRACKETS)
        tails = [" (".join(parts[at:]) for at in range(1, len(parts))]
        fitting = []
        for condition in dict.fromkeys([*tails, *(t.replace(") (", " and ") for t in tails)]):
            with suppress(InputError):
                if matching(whole.columns, condition).sum() == self.documents:
                    fitting.append(condition)
        return fitting

    def require(self, corpus: Corpus) -> Corpus:
        """Refuse any corpus but this one: another's sentences and counts would explain nothing."""
        if not self.matches(corpus):
            raise InputError(
                f"The model was not trained on {corpus.name}. Give its own corpus, {self.name}, "
                "read in the same way."
            )
        return corpus


def _text_of(corpus: Corpus) -> str:
    return replace(corpus, columns={}).fingerprint


@dataclass(frozen=True, kw_only=True)
class History:
    """How a run went."""

    trainer: str  # "pairs" (one at a time), "batched" or "counted"
    loss: tuple[float, ...] = ()  # the mean loss of a guess, for each finished epoch
    pairs: int = 0  # (center, context) pairs trained on, over all epochs
    seconds: float = 0.0
    stopped: bool = False  # ended early by the user


@dataclass(frozen=True, eq=False)
class Model:
    """`tables` holds named arrays. Those of the word2vec models are:

    input         (V, D)     the word vectors
    output        (V, D)     what they were scored against; absent with one table
    frames        (F, n, D)  the commonest n words' input vectors at F moments of the run
    frame_epochs  (F,)       how many epochs were done at each of those moments
    """

    settings: Settings
    vocabulary: Vocabulary
    tables: Tables
    history: History
    source: Source
    about: Mapping[str, Any] = field(default_factory=dict)  # any JSON: scores, source, license

    @cached_property
    def vectors(self) -> Vectors:
        matrix, compose = self.settings.word_vectors(self.tables, self.vocabulary.words)
        return vectors_of(matrix, self.vocabulary, self.settings, self.source, compose)

    def save(self, path: str | PathLike[str], *, force: bool = False) -> None:
        """Write a `.w2v` file. Only `force` replaces a file that holds something else."""
        from w2v_core.io.model_file import save_model

        if Path(path).suffix.lower() != ".w2v":
            raise InputError(
                f"A model file ends in .w2v, and {Path(path).name} does not. For a format that "
                "other programs read, use save_vectors(model.vectors, path)."
            )
        save_model(self, path, force=force)


def vectors_of(
    matrix: np.ndarray,
    vocabulary: Vocabulary,
    settings: Settings,
    source: Source,
    compose: Compose | None = None,
) -> Vectors:
    """Vectors that know how their text was read, and so why a word is missing."""
    return Vectors(
        vocabulary.words,
        matrix,
        counts=vocabulary.counts,
        reading=source.reading,
        word_filter=settings,
        left_out=vocabulary.left_out,
        compose=compose,
    )
