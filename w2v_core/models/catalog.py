"""The models on offer, and settings that suit a corpus's size."""

from typing import Any

from w2v_core.errors import InputError
from w2v_core.models.fasttext import FastText
from w2v_core.models.glove import GloVe
from w2v_core.models.svd import SVD
from w2v_core.models.word2vec import CBOW, SkipGram
from w2v_core.settings import Settings
from w2v_core.text.corpus import Corpus

MODELS: dict[str, type[Settings]] = {
    kind.name: kind for kind in (SkipGram, CBOW, FastText, GloVe, SVD)
}

# Less text supports fewer dimensions, cannot spare its rare words, and needs more readings.
BY_SIZE: tuple[tuple[int, dict[str, Any]], ...] = (
    (200, {"min_count": 1, "dim": 10, "window": 2, "epochs": 100, "subsample": 0.0}),
    (5_000, {"min_count": 1, "dim": 20, "epochs": 100, "subsample": 1e-2}),
    (100_000, {"min_count": 2, "dim": 30, "epochs": 40, "subsample": 1e-3}),
    (1_000_000, {"min_count": 3, "dim": 50, "epochs": 20, "subsample": 1e-3}),
    (5_000_000, {"epochs": 10}),
)


def recommended(corpus: Corpus, model: str = "skipgram", **given: Any) -> Settings:
    """Settings that suit the corpus's size. Whatever is given is kept exactly."""
    if model not in MODELS:
        raise InputError(f"There is no model {model!r}. Choose one of {', '.join(MODELS)}.")
    kind = MODELS[model]
    options = kind.options()
    if foreign := [name for name in given if name not in options]:
        raise InputError(f"{kind.title} has no setting {foreign[0]!r}. Leave it out.")
    suited = next((row for most, row in BY_SIZE if corpus.n_tokens <= most), {})
    suited = suited | kind.suited_to(corpus, suited | given)
    return kind(**{name: suited[name] for name in suited if name in options} | given)
