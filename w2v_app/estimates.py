"""What the views' own work takes, in the terms of w2v_core/models/cost.py."""

from w2v_app.sources.vectors import REFERENCE, shape_available
from w2v_core import Corpus, Vectors
from w2v_core.models.cost import SECONDS_PER_PASS, Cost


def selecting(corpus: Corpus) -> Cost:
    """Taking some of the documents, or all."""
    return Cost(seconds=corpus.n_tokens * 3 * SECONDS_PER_PASS, memory=corpus.n_tokens * 18)


def opening(name: str, first: int) -> Cost:
    """The first words of vectors that a visitor may choose, if they have so many."""
    if name == REFERENCE:
        return Cost(seconds=0, memory=0)
    words, dim = shape_available(name, first)
    return Cost(seconds=max(2, words * dim * 1.7e-7), memory=25e6 + words * (350 + 5 * dim))


def searching(vectors: Vectors, queries: int) -> Cost:
    """The cosines of every word with each of some directions."""
    seconds = queries * (vectors.matrix.size * 3e-10 + len(vectors) * 2e-8)
    return Cost(seconds=seconds, memory=len(vectors) * 40)


def scoring(vectors: Vectors, questions: int, top: int) -> Cost:
    """Answering analogies in one way, as if the vectors had the words for them all."""
    top = min(top, len(vectors))
    seconds = questions * (top * (2 + vectors.dim / 150) * 1e-9 + 1e-5)
    return Cost(seconds=seconds, memory=min(16e6, 8 * questions * top) + 4 * top * vectors.dim)
