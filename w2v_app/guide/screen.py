"""What a check is given, and what it gives back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from w2v_core.text.corpus import Corpus

T = TypeVar("T")


class NoResult(Exception):
    """The page has not got its result: it waits for a button, is at work, or has refused."""


class Finding(NamedTuple):
    choice: str | None  # the key of the choice that came true; None if none of them did
    evidence: str  # Markdown, with the run's own numbers


@dataclass(frozen=True)
class Screen:
    """What a page has just drawn."""

    results: Sequence[object]  # the values of its tasks
    controls: Mapping[str, Any] = field(default_factory=dict)  # by their names in links
    corpus: Corpus | None = None

    def every(self, kind: type[T]) -> list[T]:
        if found := [each for each in self.results if isinstance(each, kind)]:
            return found
        raise NoResult

    def result(self, kind: type[T]) -> T:
        return self.every(kind)[0]

    def control(self, name: str) -> Any:
        if name not in self.controls:
            raise NoResult
        return self.controls[name]
