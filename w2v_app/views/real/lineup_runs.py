"""Several models trained on one corpus, one after another so that their times compare."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from w2v_core.errors import InputError
from w2v_core.models import cost
from w2v_core.models.train import train_whole
from w2v_core.settings import Settings
from w2v_core.text.corpus import Corpus
from w2v_core.vectors import Vectors


@dataclass(frozen=True, eq=False)
class Entry:
    """One model's result."""

    settings: Settings
    seconds: float = 0.0
    vectors: Vectors | None = None
    refusal: str = ""  # why there are no vectors


def train_each(
    corpus: Corpus,
    lineup: Sequence[Settings],
    on_progress: Callable[[float], None] = lambda fraction: None,
) -> list[Entry]:
    """A model that cannot be trained does not hold up the others. `Stop` ends them all."""
    costs = [cost.training(corpus, settings)["seconds"] + 1e-3 for settings in lineup]
    entries: list[Entry] = []

    def report(fraction: float) -> None:
        done = len(entries)
        on_progress((sum(costs[:done]) + fraction * costs[done]) / sum(costs))

    for settings in lineup:
        try:
            model = train_whole(corpus, settings, report)
        except InputError as error:
            entries.append(Entry(settings, refusal=str(error)))
        else:
            entries.append(Entry(settings, model.history.seconds, model.vectors))
    return entries
