"""A description of slow work, and what makes two descriptions the same request."""

import itertools
import threading
import weakref
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from w2v_app import wording
from w2v_app.sources.questions import QuestionSet
from w2v_core import Corpus
from w2v_core.settings import Settings

T = TypeVar("T")
ReportProgress = Callable[[Any], None]  # takes a fraction, or anything that has a `.fraction`

QUICK_SECONDS = 1.5
SMALL_BYTES = 20_000_000  # work that takes no more runs in the memory set aside for the app
TITLE_SETTINGS = ("dim", "window", "negatives", "epochs", "min_count", "seed")

# What is known of each source, for as long as it lives. Equal sources are still two sources.
_numbers: dict[int, int] = {}  # id() → a serial number, by which the next two go
_public: set[int] = set()
_names: dict[int, str] = {}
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
    memory    an estimate of the most bytes that it takes, its result included
    locally   gives the commands that do it on the visitor's computer, should the server refuse
    recorded  gives the result as it was made in advance, if it was; the page shows that meanwhile
    """

    name: str
    sources: tuple[object, ...]
    settings: Hashable
    run: Callable[[ReportProgress], T]
    seconds: float = 0.0
    button: str = ""
    memory: float = 0
    locally: Callable[[], str] | None = None
    recorded: Callable[[], T | None] | None = None

    @property
    def label(self) -> str:
        return self.button or self.name

    @property
    def title(self) -> str:
        """The label with the data and the main settings, for a list of runs."""
        names = ", ".join(dict.fromkeys(filter(None, map(_name_of, self.sources))))
        title = f"{self.label} ({names})" if names else self.label
        if isinstance(self.settings, Settings):
            title += f": {self.settings.title}, {wording.describe(self.settings, TITLE_SETTINGS)}"
        return title

    @property
    def reserved(self) -> float:
        """The memory that must be free before it starts."""
        return self.memory if self.memory > SMALL_BYTES else 0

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

    def without_functions(self) -> "Task[T]":
        """The description alone, without whatever its functions keep alive."""
        return replace(self, run=_ended, locally=None, recorded=None)


def _ended(_: ReportProgress) -> Any:
    raise RuntimeError("An ended job's task cannot be run again.")


def publish(source: T) -> T:
    """Declare data to be no visitor's own, so that all visitors share the work done on it."""
    _public.add(_number(source))
    return source


def is_public(source: object) -> bool:
    return _number(source) in _public


def name_source(source: object, name: str) -> None:
    """Say what the titles of runs call data that has no name of its own, such as vectors."""
    _names[_number(source)] = name


def _name_of(source: object) -> str:
    if isinstance(source, QuestionSet):
        return source.title
    return source.name if isinstance(source, Corpus) else _names.get(_number(source), "")


def _identity(source: object) -> Hashable:
    if isinstance(source, Corpus):
        return source.name, source.fingerprint, source.reading
    return _number(source)


def _number(source: object) -> int:
    """A number for this very object. Unlike its id(), it never passes to a later one."""
    with _lock:
        if id(source) not in _numbers:
            _numbers[id(source)] = next(_next_number)
            weakref.finalize(source, _forget, id(source))
        return _numbers[id(source)]


def _forget(address: int) -> None:
    _public.discard(number := _numbers.pop(address))
    _names.pop(number, None)
