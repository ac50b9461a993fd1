"""Second-order similarity: the contexts that two words share, and those that tell them apart.

A model sees nothing but which words share a window, so that is where the reasons are. Each word
gets a profile p with a number for every context c, PPMI(word, c) · ln(1 + count), at length 1:

    cosine of the profiles = Σ pa[c]·pb[c]        a term for each shared context
    1 − that cosine        = Σ (pa[c] − pb[c])²/2  a term for each difference
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from w2v_core.arguments import checks_types
from w2v_core.display import Result, Table, columns_of
from w2v_core.errors import InputError, quoted
from w2v_core.model import Model
from w2v_core.models.fasttext import shared_letters
from w2v_core.text import ragged
from w2v_core.text.corpus import Corpus
from w2v_core.text.vocabulary import Stream, make_stream
from w2v_core.text.windows import context_counts
from w2v_core.vectors import top_rows

SENTENCES_AT_ONCE = 20_000


class Context(NamedTuple):
    word: str
    share: float  # of the profiles' cosine, or of what it lacks to 1
    with_a: int  # how often it stands within the window of each word
    with_b: int


@dataclass(frozen=True)
class Explanation(Result):
    """The contexts that make two words alike, and those that set them apart."""

    a: str
    b: str
    cosine: float  # of the model's vectors
    profile_cosine: float  # of the counted profiles, which is what the contexts add up to
    n_shared: int
    shared: list[Context]
    only_a: list[Context]  # those that lean most to a
    only_b: list[Context]
    letters: str  # the longest piece that fastText has in both: a likeness that no context explains

    def __repr__(self) -> str:
        words = f"{quoted(self.a)} and {quoted(self.b)}"
        return f"Explanation({words}: cosine {self.cosine:.3f}, {self.n_shared:,} contexts shared)"

    def to_columns(self) -> Table:
        groups = {"shared": self.shared, "only_a": self.only_a, "only_b": self.only_b}
        rows = [(name, *context) for name, contexts in groups.items() for context in contexts]
        return columns_of(("group", *Context._fields), rows)


@dataclass(frozen=True, eq=False)
class Contexts:
    """A model's text, ready to give any word's contexts without a whole V × V matrix."""

    model: Model
    stream: Stream
    shares: np.ndarray  # (V,) how likely each context is by chance

    def counts(self, row: int) -> np.ndarray:
        """(V,): how often each word stands within the window of this one."""
        return context_counts(self.stream, row, self.model.settings.window, len(self.shares))

    def profile(self, counts: np.ndarray) -> np.ndarray:
        """(V,) at length 1. The logarithm keeps contexts seen once by luck from leading."""
        seen, profile = counts > 0, np.zeros(len(counts))
        pmi = np.log(counts[seen] / (counts.sum() * self.shares[seen]))
        profile[seen] = np.maximum(pmi, 0) * np.log1p(counts[seen])
        return profile / (np.linalg.norm(profile) or 1)

    def explain(self, a: str, b: str, n: int = 12) -> Explanation:
        """The largest terms of pa·pb (shared contexts) and of (pa − pb)² (each word's own)."""
        vectors = self.model.vectors
        row_a, row_b = vectors.row(a), vectors.row(b)
        if row_a == row_b:
            raise InputError("A word shares every context with itself. Choose two different words.")
        with_a, with_b = self.counts(row_a), self.counts(row_b)
        profile_a, profile_b = self.profile(with_a), self.profile(with_b)

        def ranked(terms: np.ndarray, total: float) -> list[Context]:
            return [
                Context(vectors.words[c], float(terms[c] / total), int(with_a[c]), int(with_b[c]))
                for c in top_rows(terms, n).tolist()
                if terms[c] > 1e-12
            ]

        both, lean = profile_a * profile_b, profile_a - profile_b
        return Explanation(
            vectors.words[row_a],
            vectors.words[row_b],
            vectors.similarity(a, b),
            float(both.sum()),
            int(np.count_nonzero(both)),
            ranked(both, both.sum()),
            ranked(np.maximum(lean, 0) ** 2, lean @ lean),
            ranked(np.minimum(lean, 0) ** 2, lean @ lean),
            shared_letters(vectors, vectors.words[row_a], vectors.words[row_b]),
        )


def stream_of(corpus: Corpus, model: Model) -> Stream:
    """The text as the model read it. Any other corpus than the model's own is refused."""
    stream = make_stream(model.source.require(corpus), model.settings)
    if stream.vocabulary.words != model.vectors.words:
        raise InputError(
            "This model keeps only some of its corpus's words, so its text cannot be retraced. "
            "Train it again, or open the whole model file."
        )
    return stream


def contexts(corpus: Corpus, model: Model) -> Contexts:
    """Prepare a model's text for `explain`."""
    stream, window = stream_of(corpus, model), model.settings.window
    totals = np.zeros(len(stream.vocabulary))  # how many windows each word stands in
    for block in ragged.blocks(stream.n_sentences, SENTENCES_AT_ONCE):
        starts = stream.sentence_starts[block.start : block.stop + 1]
        left, right = (np.minimum(side, window) for side in ragged.room(starts))
        totals += np.bincount(stream.ids[starts[0] : starts[-1]], left + right, len(totals))
    return Contexts(model, stream, totals / totals.sum())


@checks_types
def explain(corpus: Corpus, model: Model, a: str, b: str, n: int = 12) -> Explanation:
    """Why the words `a` and `b` are alike in a `model`, by the `corpus` that it was trained on.

    It gives the `n` contexts that they most share, and the `n` most typical of each alone.
    """
    return contexts(corpus, model).explain(a, b, n)
