"""What a program passes as words, vectors and numbers, checked where it comes in."""

import inspect
import reprlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import wraps
from numbers import Integral
from types import NoneType, UnionType
from typing import Any, ParamSpec, TypeVar, get_args

import numpy as np

from w2v_core.errors import InputError

Key = str | int  # a word, or the id of an item
P = ParamSpec("P")
T = TypeVar("T")
_SOURCES = {
    "Vectors": "Vectors, such as model.vectors or load_vectors(path)",
    "Corpus": "a Corpus, as from read_corpus(…)",
    "Model": "a Model, as from train(…)",
}


def shown(value: object) -> str:
    """A wrong argument, in brief, for a message."""
    return " ".join(reprlib.repr(value).split())


def is_id(value: object) -> bool:
    """Whether it is a whole number, of Python's or numpy's. True and False are not."""
    return isinstance(value, Integral) and not isinstance(value, bool)


def as_list(items: Any, what: str) -> list[Any]:
    """The items of a list, a set, an array, a column or a generator, but not a string's letters."""
    return list(each_of(items, what))


def each_of(items: Any, what: str) -> Iterable[Any]:
    """The same, one at a time."""
    plain = items.tolist() if hasattr(items, "tolist") else items
    if isinstance(plain, str | bytes) or not isinstance(plain, Iterable):
        raise InputError(f"Give a list of {what}, not {shown(items)}.")
    return plain


def as_words(words: Any) -> tuple[str, ...]:
    """Plain strings. An id becomes its digits."""
    given = tuple(words if isinstance(words, str | tuple) else each_of(words, "words"))
    if set(map(type, given)) <= {str}:
        return given
    for word in given:
        if not isinstance(word, str) and not is_id(word):
            raise InputError(f"A word is a string or a whole number, and {shown(word)} is neither.")
    return tuple(map(str, given))


def as_numbers(numbers: Any, what: str) -> np.ndarray:
    """An array of float32 or float64, which is not copied if it is one already."""
    with suppress(TypeError, ValueError):
        array = np.asarray(numbers)
        if array.dtype.kind in "biufO":
            return array if array.dtype == np.float64 else array.astype("f4", copy=False)
    raise InputError(f"{what} must be numbers, in rows of one length, not {shown(numbers)}.")


def as_counts(counts: Any, n_words: int) -> np.ndarray | None:
    """A number for each word, if there are counts."""
    if counts is None:
        return None
    with suppress(ValueError):
        numbers = np.asarray(counts)
        fits = numbers.shape == (n_words,) and numbers.dtype.kind in "iuf"
        if fits and (np.isfinite(numbers) & (numbers >= 0)).all():
            return numbers
    raise InputError(f"Give a count for each of {n_words:,} words, not {shown(counts)}.")


def check_how_many(n: Any) -> None:
    """Refuse a number of words that is not 1, 2, 3, …"""
    if not is_id(n) or n < 1:
        raise InputError(f"The number of words must be 1 or more, and whole, not {shown(n)}.")


def checks_types(function: Callable[P, T]) -> Callable[P, T]:
    """A decorator that refuses anything else where the annotation names only classes of ours."""
    signature = inspect.signature(function)
    wanted = {}
    for name, parameter in signature.parameters.items():
        hint = parameter.annotation
        kinds = get_args(hint) if isinstance(hint, UnionType) else (hint,)
        if all(kind is NoneType or kind.__module__.startswith("w2v_core.") for kind in kinds):
            wanted[name] = kinds

    @wraps(function)
    def checked(*arguments: P.args, **keywords: P.kwargs) -> T:
        for name, value in (
            dict(zip(signature.parameters, arguments, strict=False)) | keywords
        ).items():
            if name in wanted and not isinstance(value, wanted[name]):
                kind = wanted[name][0].__name__
                given = type(value).__name__
                raise InputError(f"`{name}` must be {_SOURCES.get(kind, kind)}, not {given}.")
        return function(*arguments, **keywords)

    return checked
