"""Slow results that were made in advance, by scripts/record_sotu.py and record_seeds.py.

A recording stands in only for the very request that made it: the same tokens, settings and sides.
It is an `.npz` of arrays and JSON, with no pickle and no text: a corpus is stored as the numbers of
its sentences. Large tables are rounded to 8 bits a number. Its name begins with that corpus's.
"""

import importlib.util
import json
from dataclasses import fields, is_dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from w2v_core import Control, Corpus, Model, Vectors
from w2v_core.compare.sides import Sides
from w2v_core.compare.uses import UseSpace
from w2v_core.settings import Settings

FOLDER = Path(__file__).parent.parent / "data" / "recorded"
LARGE = 100_000  # numbers in a table
DIGITS = 7  # of a number outside an array
REMARK = (
    "The run was recorded in advance with these settings, and its vectors were rounded to 8 bits. "
    "One of your own will differ a little, and on another machine as much as seeds do."
)


def is_recorded(model: Model) -> bool:
    return "recorded" in model.about


# Requests


def training(corpus: Corpus, settings: Settings) -> str:
    return f"train {corpus.fingerprint} {settings}"


def stability(corpus: Corpus, settings: Settings, runs: int) -> str:
    """The recording maps each of the common words to its check."""
    return f"{training(corpus, settings)} on {runs} resamples"


def seeds(corpus: Corpus, settings: Settings, n: int) -> str:
    """The recording has each seed's vectors, under "before" and "after"."""
    return f"{training(corpus, settings)} from {n} seeds"


def comparison(sides: Sides, settings: Settings, control: Control) -> str:
    how = "groups" if sides.ranks is None else "drift"
    divided = dict(zip(sides.names, sides.tokens, strict=True))
    return f"compare {sides.corpus.fingerprint} {how} {divided} {settings} {control}"


@cache
def available() -> dict[str, Path]:
    """Request → recording. One whose types have changed since is left out."""
    found = {}
    for path in sorted(FOLDER.glob("*.npz")):
        with np.load(path) as stored:
            header = json.loads(stored["header"].tobytes())
        if all(_field_names(_type(name)) == then for name, then in header["types"].items()):
            found[header["request"]] = path
    return found


# The format. An object is {"type", "values"}, and one that was met before is {"same": its number}.


def save(result: object, request: str, whole: Corpus, path: Path) -> None:
    """`whole` is the corpus that any text in the result is a part of."""
    arrays: dict[str, Any] = {}
    types: dict[str, list[str] | None] = {}
    met: dict[int, tuple[int, object]] = {}  # holding each keeps its id from being used again

    def stored(array: np.ndarray) -> str:
        arrays[name := f"array{len(arrays)}"] = array
        return name

    def encode(value: Any) -> Any:
        match value:
            case float() | np.floating():
                return float(f"{value:.{DIGITS}g}")
            case np.generic():
                return value.item()
            case str() | int() | None:
                return value
            case np.ndarray() if value.dtype.kind == "f" and value.ndim > 1 and value.size > LARGE:
                scales = np.abs(value).max(axis=-1, keepdims=True) / 127
                levels = np.rint(value / np.where(scales > 0, scales, 1)).astype(np.int8)
                return {"array": stored(levels), "scales": stored(scales)}
            case np.ndarray():
                return {"array": stored(value)}
            case dict():
                return {"dict": {key: encode(each) for key, each in value.items()}}
            case list():
                return list(map(encode, value))
            case tuple() if type(value) is tuple:
                return {"tuple": list(map(encode, value))}
        if id(value) in met:
            return {"same": met[id(value)][0]}
        name = f"{type(value).__module__}.{type(value).__name__}"
        types[name] = _field_names(type(value))
        values = list(map(encode, _parts(value, whole)))
        met[id(value)] = len(met), value
        return {"type": name, "values": values}

    members = {"result": encode(result), "header": {"request": request, "types": types}}
    for name, member in members.items():
        arrays[name] = np.frombuffer(json.dumps(member, separators=(",", ":")).encode(), np.uint8)
    np.savez_compressed(path, allow_pickle=False, **arrays)


def load(path: Path, whole: Corpus) -> Any:
    made: list[object] = []

    def decode(node: Any) -> Any:
        if isinstance(node, list):
            return list(map(decode, node))
        if not isinstance(node, dict):
            return node
        if "type" in node:
            made.append(_built(_type(node["type"]), decode(node["values"]), whole))
            return made[-1]
        if "tuple" in node:
            return tuple(decode(node["tuple"]))
        if "dict" in node:
            return {key: decode(each) for key, each in node["dict"].items()}
        if "scales" in node:
            return stored[node["array"]] * stored[node["scales"]]
        return stored[node["array"]] if "array" in node else made[node["same"]]

    with np.load(path) as stored:
        return decode(json.loads(stored["result"].tobytes()))


_OF_VECTORS = ("counts", "reading", "word_filter", "left_out")


def _parts(value: Any, whole: Corpus) -> list[Any]:
    """What `_built` makes the object from."""
    match value:
        case Corpus():
            kept = np.isin(whole.written.bounds[:, 0], value.written.bounds[:, 0])
            return [kept, value.columns]
        case Vectors():
            return [value.words, value.matrix, *(getattr(value, name) for name in _OF_VECTORS)]
        case UseSpace():
            return [value.corpus, value.vectors, value.to_words]
    names = _field_names(type(value))
    if names is None:
        raise TypeError(f"A recording cannot hold a {type(value).__name__}.")
    return [getattr(value, name) for name in names]


def _built(kind: type, parts: list[Any], whole: Corpus) -> object:
    if kind is Corpus:
        return replace(whole.select_sentences(np.flatnonzero(parts[0])), columns=parts[1])
    if kind is Vectors:
        return Vectors(*parts[:2], **dict(zip(_OF_VECTORS, parts[2:], strict=True)))
    if kind is UseSpace:
        space = UseSpace(*parts[:2])
        space.to_words = parts[2]
        return space
    return kind(**dict(zip(_field_names(kind) or (), parts, strict=True)))


def _field_names(kind: Any) -> list[str] | None:
    """Of a dataclass or a named tuple, but for a corpus, whose fields are not stored."""
    if is_dataclass(kind) and kind is not Corpus:
        return [each.name for each in fields(kind)]
    return list(kind._fields) if hasattr(kind, "_fields") else None


@cache
def _type(name: str) -> Any:
    """The core's type of that name, or None if it has none now."""
    module, _, own = name.rpartition(".")
    if not module.startswith("w2v_core.") or importlib.util.find_spec(module) is None:
        return None
    return getattr(importlib.import_module(module), own, None)
