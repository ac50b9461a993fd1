"""The methods paragraph of a report on one word's neighbors."""

from w2v_core import Model, Vectors
from w2v_core.errors import counted
from w2v_core.evaluate.bootstrap import trainings
from w2v_core.evaluate.stability import STABLE, TOP, Stability
from w2v_core.methods import model_sentences, with_references
from w2v_core.text.units import BLOCK, DOCUMENT
from w2v_core.vectors import TRUSTED_COUNT


def of_word(
    name: str,
    vectors: Vectors,
    model: Model | None,
    stability: Stability | None,
    rare: bool = False,
) -> list[str]:
    """The paragraph, then its references. Of bare vectors, only the size is known."""
    words = counted(len(vectors), "word")
    if model is None:
        sentences = [f"We used the vectors {name}: {words} in {counted(vectors.dim, 'dimension')}."]
    else:
        sentences = [*model_sentences(model), f"We used the vectors of {words}."]
    barred = not rare and bool(vectors.too_rare.any())
    among = f", among the words that occur at least {TRUSTED_COUNT} times" * barred
    sentences.append(f"Neighbors were ranked by cosine similarity{among}.")
    if stability is None:
        return with_references([*sentences, "Their stability was not checked."])
    return with_references([*sentences, *_stability_sentences(stability, model)])


def _stability_sentences(found: Stability, model: Model | None) -> list[str]:
    clustered = "; Field & Welsh, 2007" * (found.unit not in (DOCUMENT, BLOCK))
    has_start = model is not None and model.start is not None
    has_twins = model is not None and len(trainings(model.settings)) > 1
    return [
        f"To check their stability, we retrained the model on {found.runs} bootstrap resamples "
        f"(Antoniak & Mimno, 2018; Efron, 1979{clustered}), each with a seed of its own. Each "
        f"resample drew, with replacement, as many units as the corpus has: {found.resampled}.",
        f"Before that, we left out {found.copies}." * bool(found.copies),
        "These units are few or unequal, so the check is only a rough guide." * found.too_few_units,
        f"A neighbor counted as stable if it was among the {TOP} nearest words in at least "
        f"{STABLE:.0%} of the runs"
        + ", unless runs without character n-grams showed that it owed its place to its spelling"
        * has_twins
        + ".",
        "One that was already near in the starting vectors did not count." * has_start,
        "The vocabulary was too small for any to count as stable." * (not found.telling),
        "Intervals are 95% prediction intervals for the cosine in a further run.",
    ]
