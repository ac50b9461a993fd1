"""Check that the parts of a model read from a file fit together, before anything relies on them."""

from dataclasses import fields
from numbers import Real
from typing import Any

from w2v_core.io.arrays import is_sound
from w2v_core.model import Model


def check_model(model: Model) -> None:
    """Raise ValueError, naming the fault, unless the model is one that training could have made."""
    words, counts = model.vocabulary.words, model.vocabulary.counts
    left_out, tables = model.vocabulary.left_out, model.tables
    _need(all(isinstance(word, str) for word in words), "words")
    _need(0 < len(words) == len(set(words)), "words")
    "".join([*words, model.source.name]).encode()  # JSON can spell halves of characters.
    _need(
        counts.shape == (len(words),) and counts.dtype.kind in "iu" and counts.min() >= 0, "counts"
    )
    _need(all(isinstance(count, int) for count in left_out.values()), "left-out words")
    _need(_has_its_types(model.source), "source")
    _need(_has_its_types(model.history), "history")
    _need(all(isinstance(loss, Real) for loss in model.history.loss), "history")
    for name, table in tables.items():
        _need(is_sound(table), name)
    dim = model.vectors.dim
    _need(0 < dim <= model.settings.dim, "dimensions")
    if "output" in tables:  # A Huffman tree has one branch fewer than it has words.
        _need(tables["output"].ndim == 2 and len(tables["output"]) >= len(words) - 1, "output")
    if "frames" in tables:
        moments, shown, _ = tables["frames"].shape
        _need(shown <= len(words) and tables["frame_epochs"].shape == (moments,), "frames")


def _has_its_types(record: Any) -> bool:
    kinds: dict[Any, type] = {str: str, int: int, bool: bool, float: Real}
    return all(
        isinstance(getattr(record, item.name), kinds.get(item.type, object))
        for item in fields(record)
    )


def _need(holds: bool, part: str) -> None:
    if not holds:
        raise ValueError(f"wrong {part}")
