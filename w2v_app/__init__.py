"""Everything that faces a person: the pages' parts and the command line.

It also gives Python their charts, and their data by the names that the command line takes.
The imports wait for the first call, because every module of the package passes through here.
"""

from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

    from w2v_core.evaluate.scoring import Pair, Question
    from w2v_core.io.questions.read import EvaluationSet
    from w2v_core.model import Model
    from w2v_core.text.corpus import Corpus
    from w2v_core.vectors import Vectors

__all__ = [
    "chart",
    "named_corpus",
    "named_model",
    "named_pairs",
    "named_questions",
    "named_vectors",
]

# Where app.py, pages/ and .streamlit/ are: inside this package in a wheel, else beside it.
_PACKAGED = Path(__file__).parent / "site"
APP_FOLDER = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parents[1]


def chart(result: object, word: str = "") -> "Figure":
    """The app's chart of a `result`, as a plotly figure: `chart(vectors.neighbors("king"))`.

    `word` is put in focus on a map, an axis, a comparison or a chart of lengths. With vectors, or
    with two models' agreement, it gives a map of that word's neighbors.
    """
    from w2v_app.charts.results import standalone

    return standalone(result, word)


def named_corpus(name: str, **reading: Any) -> "Corpus":
    """A corpus by `name`: toy, glitters, village or sotu.

    Its `reading` takes `tokens`, `keep_case`, `lemmas` and `variants` of `read_corpus`.
    """
    from dataclasses import replace

    from w2v_app.sources.corpora import BUILT_IN, load_built_in

    usual = BUILT_IN.get(name)
    return load_built_in(name, replace(usual.reading, **reading) if usual else None)


def named_vectors(name: str, first: int | None = None) -> "Vectors":
    """Vectors by `name`: reference, a set of `w2v download`, `hf:OWNER/MODEL`, or a path.

    `first` keeps only that many words from the top.
    """
    from w2v_app.sources.vectors import resolve_vectors

    return resolve_vectors(name, first).vectors


def named_model(name: str) -> "Model":
    """A whole model by `name`, with its settings and `about`: reference, or a `.w2v` path."""
    from w2v_app.sources.vectors import resolve_vectors
    from w2v_core.errors import InputError

    if (model := resolve_vectors(name).model) is None:
        raise InputError(f"{name} holds vectors alone, and no model. Open it with named_vectors.")
    return model


def named_questions(name: str) -> "EvaluationSet[Question]":
    """Analogy questions by `name`: built-in, toy, village, or google after `w2v download`."""
    from w2v_app.sources.questions import load_questions
    from w2v_core.io.questions.read import EvaluationSet

    found = load_questions(name)
    return EvaluationSet(found.title, list(found.questions), [found.origin])


def named_pairs(name: str) -> "EvaluationSet[Pair]":
    """Word pairs by `name`: wordsim353 or simlex999, after `w2v download`."""
    from w2v_app.sources.questions import load_pairs

    return load_pairs(name)
