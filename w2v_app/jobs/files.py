"""The corpora, vector files and questions that one visitor has brought, by their names in links."""

from collections.abc import Mapping
from typing import Any, Generic, TypeVar

from w2v_app.jobs.memory import Blocks, Weight, merged, total
from w2v_app.sources.origins import origin_of
from w2v_app.sources.questions import QuestionSet
from w2v_core.errors import InputError, byte_size
from w2v_core.formats.load import Opened
from w2v_core.text.corpus import Corpus

MAX_CORPORA = 8
MAX_OPENED = 4

File = TypeVar("File", Corpus, Opened, QuestionSet)


class Shelf(Generic[File]):
    """Files of one kind. `items` is replaced and never changed, since another tab may be in it."""

    def __init__(self, kind: str, most: int) -> None:
        self.items: Mapping[str, File] = {}
        self.weights: dict[str, Weight] = {}
        self._kind, self._most = kind, most

    def add(self, item: File, digest: str, weight: Weight, allowance: int) -> str:
        """Keep a file that takes at most `allowance` more bytes. Equal digests get one name."""
        name, size = f"my-{digest[:10]}", total(weight.blocks)
        if name not in self.items and len(self.items) >= self._most:
            raise InputError(
                f"You have {self._most} {self._kind} open, which is the limit. "
                "Remove one under Your workspace in the sidebar."
            )
        if size - (total(self.weights[name].blocks) if name in self.items else 0) > allowance:
            raise InputError(
                f"This takes {byte_size(size, 2)} of memory, and the server has room for "
                f"{byte_size(allowance, 2)} more of your files. Remove some under Your workspace "
                "in the sidebar, give a part of it, or run `w2v app` on your own computer."
            )
        self.items, self.weights[name] = {**self.items, name: item}, weight
        return name

    def remove(self, name: str) -> None:
        self.items = {each: item for each, item in self.items.items() if each != name}
        self.weights.pop(name, None)


class Files:
    def __init__(self) -> None:
        self.corpora: Shelf[Corpus] = Shelf("corpora", MAX_CORPORA)
        self.opened: Shelf[Opened] = Shelf("vector files", MAX_OPENED)
        self.questions: Shelf[QuestionSet] = Shelf("question file", 1)
        self._shelves: list[Shelf[Any]] = [self.corpora, self.opened, self.questions]

    @property
    def names(self) -> list[str]:
        return [name for shelf in self._shelves for name in shelf.items]

    @property
    def weights(self) -> list[Weight]:
        return [weight for shelf in self._shelves for weight in shelf.weights.values()]

    @property
    def blocks(self) -> Blocks:
        return merged(weight.blocks for weight in self.weights)

    def data(self, name: str) -> list[object]:
        """The parts of a file that a task may have among its sources."""
        if opened := self.opened.items.get(name):
            return [opened.vectors, opened.model]
        return [self.corpora.items.get(name), self.questions.items.get(name)]

    def remove(self, name: str) -> None:
        for shelf in self._shelves:
            shelf.remove(name)


def weight_of(file: object) -> Weight:
    """A corpus keeps the text that it was read from."""
    return Weight(file, origin_of(file)) if isinstance(file, Corpus) else Weight(file)
