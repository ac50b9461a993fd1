"""A model that began at other vectors, in plain words: for the page, terminal and report."""

from collections.abc import Collection
from statistics import median
from typing import Any

from w2v_core import Model, Vectors
from w2v_core.errors import counted
from w2v_core.movement import inherited

INHERITED_CAPTION = (
    "An inherited neighbor was already near in the vectors that training started from, so it is no "
    "finding about this text."
)
MOVED_CAPTION = (
    "Moved is 1 − the cosine of a word's vector with its starting one: 0 is the same direction, "
    "and 1 is unrelated. Common words take more steps and so move more, so each is set beside "
    "words of about its count. Function words are ranked last. This is no test of a "
    "change in meaning."
)


def inherited_column(
    vectors: Vectors, word: str, neighbors: Collection[str]
) -> dict[str, list[Any]]:
    """To go beside a list of neighbors. It is left out unless the vectors had a start."""
    if vectors.start is None:
        return {}
    brought = inherited(vectors, word, neighbors)
    return {"inherited": ["yes" if each in brought else "no" for each in neighbors]}


def most_moved_table(model: Model) -> dict[str, list[Any]]:
    words = list(dict(model.most_moved()))
    return {
        "word": words,
        "moved": [round(model.moved[word], 3) for word in words],
        "usual for its count": [round(model.usually_moved[word], 3) for word in words],
    }


def typical(model: Model) -> float:
    return median(model.moved.values())


def of_word(model: Model, word: str) -> str:
    """How far one word has moved, beside the others."""
    word, moved = model.vectors.spelling(word), model.moved
    if word not in moved:
        return f"“{word}” is new: the start lacks it, so it began among its contexts in this text."
    return (
        f"“{word}” has moved {moved[word]:.3f} from its start, where words of about its count "
        f"moved {model.usually_moved[word]:.3f}."
    )


def most_moved_sentence(model: Model) -> str:
    return f"Moved most, for their counts (content words first): {_most_moved(model)}."


def _most_moved(model: Model) -> str:
    return ", ".join(f"{word} {distance:.3f}" for word, distance in model.most_moved())


def of_vocabulary(model: Model) -> str:
    """Which words the start gave, which are new, and which were left behind."""
    assert model.start
    known, total = len(model.moved), len(model.vocabulary)
    text = f"{known:,} of the text's {total:,} words began there, and {total - known:,} were new."
    if behind := model.start.words - model.start.used:
        text += (
            f" Not in this model: {counted(behind, 'word')} of the start that the text lacks or "
            "its filters leave out."
        )
    return text


def rows(model: Model) -> list[tuple[str, str]]:
    """The start as labeled lines, if there was one."""
    if (start := model.start) is None:
        return []
    how = "continued with both its tables" if start.continued else "its word vectors"
    return [
        ("Start", f"{start.name}, {how} (fingerprint {start.fingerprint[:12]})"),
        ("Its words", of_vocabulary(model)),
        ("Moved", f"median {typical(model):.3f}, as 1 − the cosine with the starting vector"),
        ("Moved most", f"for their counts (content words first): {_most_moved(model)}"),
    ]


def summary(model: Model) -> dict[str, Any]:
    """The same for JSON."""
    if model.start is None:
        return {}
    figures = {
        "new": len(model.vocabulary) - len(model.moved),
        "left_behind": model.start.words - model.start.used,
        "median_moved": typical(model),
        "most_moved": model.most_moved(),
    }
    return {"start": vars(model.start) | figures}
