"""The same training from many random starts: how much of an answer was luck?"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from w2v_core.errors import InputError
from w2v_core.evaluate.analogy import score_words
from w2v_core.models.replay import initial_vectors
from w2v_core.models.svd import SVD
from w2v_core.models.train import train_whole
from w2v_core.settings import Settings
from w2v_core.text.corpus import Corpus
from w2v_core.vectors import Vectors

MOST_NUMBERS = 25_000_000  # kept of all runs together: 100 MB


@dataclass(frozen=True, eq=False)
class SeedRuns:
    """The vectors of seeds 0, 1, 2, …, kept so that any question can be put to them."""

    before: list[Vectors]
    after: list[Vectors]


def starts_at_random(settings: Settings) -> bool:
    """Whether the model has a "before training". SVD computes its vectors outright."""
    return not isinstance(settings, SVD)


def most_seeds(vectors: Vectors) -> int:
    """How many runs of this size can be kept, before and after training."""
    return MOST_NUMBERS // (2 * vectors.matrix.size)


def train_seeds(
    corpus: Corpus,
    settings: Settings,
    n: int,
    on_progress: Callable[[float], None] = lambda fraction: None,
) -> SeedRuns:
    """Train with seeds 0 to n − 1. `on_progress` may raise Stop, which is passed on."""
    runs = SeedRuns([], [])

    def report(fraction: float) -> None:
        on_progress((len(runs.after) + fraction) / n)

    for seed in range(n):
        model = train_whole(corpus, replace(settings, seed=seed), report)
        # Only words and matrix are kept: a way to compose words would hold on to every table.
        words = runs.after[0].words if runs.after else model.vectors.words
        runs.before.append(Vectors(words, initial_vectors(model).matrix))
        runs.after.append(Vectors(words, model.vectors.matrix))
        on_progress((seed + 1) / n)
    return runs


def answers_of(
    runs: Sequence[Vectors], expression: str, method: str = "add", allow_inputs: bool = False
) -> list[str | None]:
    """Each run's answer to a sum; None where the words cancel out or no other word is left."""
    terms = runs[0].terms(expression)
    barred = [] if allow_inputs else [word for _, word in terms]

    def answer(vectors: Vectors) -> str | None:
        try:
            best = vectors.best(score_words(vectors, terms, method), 1, without=barred)
        except InputError:
            return None
        return best[0][0] if best else None

    return [answer(vectors) for vectors in runs]
