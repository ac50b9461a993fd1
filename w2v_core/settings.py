"""The settings that every model has. Each adds its own, in its file in models/."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np

from w2v_core.errors import InputError
from w2v_core.gensim_names import refuse_keywords
from w2v_core.options import option
from w2v_core.text.corpus import Corpus
from w2v_core.text.vocabulary import WordFilter

Tables = dict[str, np.ndarray]
Compose = Callable[[str], np.ndarray]

MOST_NUMBERS = 1_000_000_000  # rows × dimensions: 4 GB a table


@dataclass(frozen=True, kw_only=True)
class Settings(WordFilter):
    """A frozen dataclass whose fields feed the sidebar, the flags and the link."""

    name: ClassVar[str]
    title: ClassVar[str]
    by_name: ClassVar[dict[str, type["Settings"]]] = {}  # every model that a saved file may name

    dim: int = option(100, "Dimensions", "How many numbers describe a word.", low=1, high=1000)
    window: int = option(
        5, "Window", "How many words on each side count as a word's context.", low=1, high=50
    )
    subsample: float = option(
        1e-3,
        "Subsampling t",
        "Words that make up more than about this share of the text are often skipped. 0 is off.",
        low=0,
        high=1,
    )
    seed: int = option(
        0, "Seed", "The same seed gives the same random choices.", low=0, high=2**31 - 1
    )

    def __new__(cls, **given: Any) -> Self:
        refuse_keywords("training", given, cls.options())
        return super().__new__(cls)

    def __init_subclass__(cls) -> None:
        if "name" in vars(cls):
            Settings.by_name.setdefault(cls.name, cls)

    @classmethod
    def suited_to(cls, corpus: Corpus, usual: dict[str, Any]) -> dict[str, Any]:
        """Where this model's advice for a corpus differs from the `usual` for its size."""
        return {}

    def check_table(self, n_rows: int, what: str = "words") -> None:
        """Refuse a table that is too large to hold."""
        if n_rows * self.dim > MOST_NUMBERS:
            raise InputError(
                f"{n_rows:,} {what} × {self.dim:,} dimensions is more than the limit of "
                f"{MOST_NUMBERS:,} numbers. Raise the minimum count, or use fewer dimensions."
            )

    def word_vectors(
        self, tables: Tables, words: Sequence[str]
    ) -> tuple[np.ndarray, Compose | None]:
        """The (V, D) word vectors that trained tables give, and a way to compose unseen words."""
        return tables["input"], None
