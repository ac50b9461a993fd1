"""A description of slow work, and what makes two descriptions the same request."""

import itertools
import threading
import weakref
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from w2v_core.text.corpus import Corpus

T = TypeVar("T")
Report = Callable[[Any], None]  # takes a fraction, or anything that has a `.fraction`

QUICK_SECONDS = 1.5

_numbers: dict[int, int] = {}  # by id(), for as long as the object lives
_public: set[int] = set()
_next_number = itertools.count()
_lock = threading.Lock()


@dataclass(frozen=True)
class Task(Generic[T]):
    """`run(report)` computes a result that depends on `sources` and `settings` and nothing else.

    name      says what the work is, as a button would: "Count the pairs"
    sources   the corpora, models or vectors that it reads
    settings  everything else that changes the result
    run       must not touch Streamlit; `report` raises Stop once no one is waiting
    seconds   an estimate; about a second or less starts without a button
    button    another wording for the button, where one page offers the same work twice
    """

    name: str
    sources: tuple[object, ...]
    settings: Hashable
    run: Callable[[Report], T]
    seconds: float = 0.0
    button: str = ""

    @property
    def label(self) -> str:
        return self.button or self.name

    @property
    def quick(self) -> bool:
        return self.seconds <= QUICK_SECONDS

    @property
    def public(self) -> bool:
        """Whether it reads only data that every visitor has."""
        return all(is_public(source) for source in self.sources)

    @property
    def subject(self) -> Hashable:
        """The work and its data, whatever the settings."""
        return (self.name, *map(_identity, self.sources))


def publish(source: T) -> T:
    """Declare data to be no visitor's own, so that all visitors share the work done on it."""
    _public.add(_number(source))
    return source


def is_public(source: object) -> bool:
    return _number(source) in _public


def _identity(source: object) -> Hashable:
    if isinstance(source, Corpus):
        return source.name, source.fingerprint
    return _number(source)


def _number(source: object) -> int:
    """A number for this very object. Unlike its id(), it never passes to a later one."""
    with _lock:
        if id(source) not in _numbers:
            _numbers[id(source)] = next(_next_number)
            weakref.finalize(source, _forget, id(source))
        return _numbers[id(source)]


def _forget(address: int) -> None:
    _public.discard(_numbers.pop(address))
