"""The corpora, vector files and questions that one visitor has brought.

A file has a name, made from its contents, by which links and menus know it; and a title, by which
the visitor does. It is given its title once, on arrival, and no other file of theirs has the same.
"""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from w2v_app import links
from w2v_app.jobs.memory import Blocks, Weight, merged, total
from w2v_app.jobs.task import call
from w2v_app.names import distinct
from w2v_app.sources.corpora import BUILT_IN
from w2v_app.sources.origins import origin_of, renamed
from w2v_app.sources.questions import QuestionSet
from w2v_app.sources.vectors import REFERENCE
from w2v_core.errors import InputError, byte_size
from w2v_core.io.vectors.load import Opened
from w2v_core.text.corpus import Corpus

MAX_CORPORA = 8
MAX_OPENED = 4
MAX_QUESTIONS = 4
MAX_REMOVED = 100  # the latest are remembered

Item = TypeVar("Item", Corpus, Opened, QuestionSet)


@dataclass(frozen=True)
class File:
    item: Any  # which goes by `title` wherever it is shown
    title: str
    brought_as: str  # what the visitor's computer calls it
    weight: Weight

    @property
    def parts(self) -> list[object]:
        """What a task that reads this file may have among its sources."""
        item = self.item
        return [item.vectors, item.model] if isinstance(item, Opened) else [item]


@dataclass(frozen=True)
class Kind(Generic[Item]):
    holds: type[Item]
    one: str
    several: str
    most: int


CORPORA = Kind(Corpus, "text", "corpora", MAX_CORPORA)
OPENED = Kind(Opened, "vectors", "vector files", MAX_OPENED)
QUESTIONS = Kind(QuestionSet, "questions", "question files", MAX_QUESTIONS)
KINDS: dict[type, Kind[Any]] = {Corpus: CORPORA, Opened: OPENED, QuestionSet: QUESTIONS}


class Files:
    """The oldest comes first. `by_name` is replaced and never changed: another tab may be in it."""

    def __init__(self) -> None:
        self.by_name: Mapping[str, File] = {}
        self.removed: dict[str, str] = {}  # name → title, to explain a link that still has it

    @property
    def titles(self) -> dict[str, str]:
        return {name: file.title for name, file in self.by_name.items()}

    @property
    def weights(self) -> list[Weight]:
        return [file.weight for file in self.by_name.values()]

    @property
    def blocks(self) -> Blocks:
        return merged(weight.blocks for weight in self.weights)

    def of(self, kind: Kind[Item]) -> dict[str, Item]:
        files = self.by_name.items()
        return {name: file.item for name, file in files if isinstance(file.item, kind.holds)}

    def name_for(self, corpus: Corpus) -> str:
        """Its fingerprint, unless another has the same tokens with other commas or capitals."""
        name, written = links.own_name(corpus.fingerprint), _as_written(corpus)
        longer, known = f"{name}-{written[:6]}", self.of(CORPORA)
        is_taken = name in known and _as_written(known[name]) != written
        return longer if is_taken or longer in known else name

    def admit(self, item: Item, title: str, allowance: int, replacing: str = "") -> File:
        """The file as it would be kept, unless it is one too many or past `allowance` in bytes."""
        kind = KINDS[type(item)]
        if len(self.of(kind).keys() - {replacing}) >= kind.most:
            raise InputError(
                f"You have {kind.most} {kind.several} open, which is the limit. "
                "Remove one under Your workspace in the sidebar."
            )
        file = _file(item, distinct(title, self._taken(replacing)))
        size = total(file.weight.blocks)
        if size - (total(self.by_name[replacing].weight.blocks) if replacing else 0) > allowance:
            raise InputError(
                f"This takes {byte_size(size, 2)} of memory, and the server has room for "
                f"{byte_size(allowance, 2)} more of your files. Remove some under Your workspace "
                "in the sidebar, give a part of it, or run `w2v app` on your own computer."
            )
        return file

    def _taken(self, replacing: str) -> list[str]:
        own = [title for name, title in self.titles.items() if name != replacing]
        return [*own, *BUILT_IN, REFERENCE]

    def add(self, name: str, file: File) -> None:
        self.by_name = {**self.by_name, name: file}
        self.removed.pop(name, None)

    def remove(self, name: str) -> None:
        removed = self.removed | {name: self.by_name[name].title}
        self.removed = dict(list(removed.items())[-MAX_REMOVED:])
        self.by_name = {each: file for each, file in self.by_name.items() if each != name}


def _as_written(corpus: Corpus) -> str:
    digest = hashlib.sha256(ascii(corpus.written.spellings).encode())
    digest.update(corpus.written.pieces.tobytes())
    return digest.hexdigest()


def _file(item: Corpus | Opened | QuestionSet, title: str) -> File:
    if isinstance(item, Corpus):  # which keeps the text that it was read from
        corpus = renamed(item, title)
        return File(corpus, title, item.name, Weight(corpus, origin_of(corpus)))
    if isinstance(item, Opened):
        opened = item if item.name == title else replace(item, name=title)
        for part in filter(None, (opened.vectors, opened.model)):
            call(part, title)
        return File(opened, title, item.name, Weight(opened))
    questions = replace(item, title=title, origin=f"From {title}.")
    return File(questions, title, item.title, Weight(questions))
