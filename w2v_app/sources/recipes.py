"""The settings that a corpus opens with."""

from typing import Any

from w2v_app.sources.corpora import load_built_in
from w2v_core.models.train import MODELS, recommended
from w2v_core.models.word2vec import Predictive
from w2v_core.settings import Settings
from w2v_core.text.corpus import Corpus

# The worked example: small enough to draw without projecting, and to follow by hand.
TOY_RECIPE: dict[str, Any] = {
    "dim": 2,
    "window": 1,
    "shrink_window": False,
    "tied": True,
    "negatives": 2,
    "learning_rate": 0.3,
    "schedule": "inverse",
    "epochs": 80,
    "subsample": 0.0,
    "min_count": 1,
    "seed": 14,  # one that shows each lesson clearly; the pages also say how other seeds fare
}


def settings_for(corpus: Corpus, model: str = "skipgram", **given: Any) -> Settings:
    """The recommended settings, or on `toy` the worked example's. What is given is kept exactly."""
    if corpus.fingerprint != load_built_in("toy").fingerprint or model not in MODELS:
        return recommended(corpus, model, **given)
    kind = MODELS[model]
    learns_alike = issubclass(kind, Predictive)
    names = TOY_RECIPE if learns_alike else ("dim", "window", "subsample", "min_count")
    recipe = {name: TOY_RECIPE[name] for name in names}
    if learns_alike:  # one table suits only a word scored against negatives
        recipe["tied"] = model == "skipgram" and given.get("loss", "negative") == "negative"
    return recommended(corpus, model, **recipe | given)
