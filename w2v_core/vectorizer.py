"""A scikit-learn transformer from texts to their vectors. Only asking for it imports this file."""

from collections.abc import Mapping
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from w2v_core.arguments import shown
from w2v_core.embedding.texts import as_texts
from w2v_core.errors import InputError
from w2v_core.gensim_names import explains_keywords, refuse_keywords
from w2v_core.io.documents.read import read_corpus, read_documents
from w2v_core.settings import Settings
from w2v_core.text.corpus import Corpus
from w2v_core.text.tokens import Reading
from w2v_core.training import train
from w2v_core.vectors import Vectors

_KEYWORDS = ("model", "dim", "window", "min_count", "epochs", "seed")


class TextVectorizer(TransformerMixin, BaseEstimator):
    """Texts → `Vectors.embed(texts)`, as a step of a pipeline.

    With `vectors`, it uses those and needs no fitting. Without, `fit` trains on its texts, and
    keeps the result in `vectors_`.

    `model`, `dim`, `window`, `min_count`, `epochs`, `seed` and `settings` go to `train`. None
    leaves a setting as it is in `settings`, or as recommended for the texts. `reading` holds
    `read_corpus`'s choices of how text becomes tokens, as in `{"keep_case": True}`.
    """

    @explains_keywords("training")
    def __init__(
        self,
        vectors: Vectors | None = None,
        *,
        model: str | None = None,
        dim: int | None = None,
        window: int | None = None,
        min_count: int | None = None,
        epochs: int | None = None,
        seed: int | None = None,
        settings: Settings | None = None,
        reading: Mapping[str, Any] | None = None,
    ) -> None:
        self.vectors = vectors
        self.model = model
        self.dim = dim
        self.window = window
        self.min_count = min_count
        self.epochs = epochs
        self.seed = seed
        self.settings = settings
        self.reading = reading

    def set_params(self, **params: Any) -> Self:
        """Change the `params` that the constructor takes."""
        refuse_keywords("training", params)
        return super().set_params(**params)

    def fit(self, X: Any, y: Any = None) -> Self:
        """Train on the texts `X`, unless vectors were given. The labels `y` are not used."""
        texts = as_texts(X)
        if self.vectors is None:
            given = {name: getattr(self, name) for name in self._chosen(*_KEYWORDS)}
            self.vectors_ = train(self._corpus(texts), self.settings, **given).vectors
        else:
            self.vectors_ = self._in_use()
        return self

    def transform(self, X: Any) -> np.ndarray:
        """(n, D) for the texts `X`: strings or lists of tokens, in a list or a column."""
        return self._in_use().embed(as_texts(X))

    def fit_transform(self, X: Any, y: Any = None) -> np.ndarray:
        """`fit` and `transform`, with the texts `X` read once. The labels `y` are not used."""
        texts = as_texts(X)
        return self.fit(texts)._in_use().embed(texts)

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        """d1, d2, …, as in `Vectors.to_frame`. The `input_features` are not used."""
        return np.array([f"d{number + 1}" for number in range(self._in_use().dim)], object)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        tags.transformer_tags.preserves_dtype = []
        tags.requires_fit = self.vectors is None
        return tags

    def _in_use(self) -> Vectors:
        if self.vectors is None:
            check_is_fitted(self)
            return self.vectors_
        if not isinstance(self.vectors, Vectors):
            raise InputError(
                "vectors takes Vectors, such as model.vectors or load_vectors(path), not "
                f"{shown(self.vectors)}."
            )
        if unused := self._chosen(*_KEYWORDS, "settings", "reading"):
            raise InputError(
                f"Given vectors are not trained, so {unused[0]} has no use. Leave it out."
            )
        return self.vectors

    def _chosen(self, *names: str) -> list[str]:
        return [name for name in names if getattr(self, name) is not None]

    def _corpus(self, texts: list[Any]) -> Corpus:
        """A string is never taken for a path."""
        reading = {} if self.reading is None else self.reading
        if not isinstance(reading, Mapping) or not reading.keys() <= Reading.options().keys():
            known = ", ".join(Reading.options())
            raise InputError(f"reading takes a dict with any of {known}, not {shown(reading)}.")
        if texts and not isinstance(texts[0], str):
            return read_corpus(texts, **reading)
        return read_documents(texts, Reading(**reading), name="The list of texts")
