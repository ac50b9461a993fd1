"""The corpora, vector files and questions that one visitor has brought.

A file has a name, made from its contents, by which links and menus know it; and a title, by which
the visitor does. It is given its title once, on arrival, and no other file of theirs has the same.
"""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, TypeVar

from w2v_app import link_format, wording
from w2v_app.jobs.memory import Blocks, Footprint, merged, total
from w2v_app.jobs.task import name_source
from w2v_app.sources.corpora import BUILT_IN
from w2v_app.sources.origins import origin_of, renamed
from w2v_app.sources.questions import QuestionSet
from w2v_app.sources.vectors import REFERENCE
from w2v_core import Corpus, InputError
from w2v_core.errors import byte_size
from w2v_core.io.vectors.load import Opened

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
    footprint: Footprint

    @property
    def parts(self) -> list[object]:
        """What a task that reads this file may have among its sources."""
        item = self.item
        return [item.vectors, item.model] if isinstance(item, Opened) else [item]


class Kind(NamedTuple):
    one: str
    several: str
    most: int


KINDS = {
    Corpus: Kind("text", "corpora", MAX_CORPORA),
    Opened: Kind("vectors", "vector files", MAX_OPENED),
    QuestionSet: Kind("questions", "question files", MAX_QUESTIONS),
}


class Files:
    """The oldest comes first. `by_name` is copy-on-write, as another tab may be reading it."""

    def __init__(self) -> None:
        self.by_name: Mapping[str, File] = {}
        self.removed: dict[str, str] = {}  # name → title, to explain a link that still has it

    @property
    def titles(self) -> dict[str, str]:
        return {name: file.title for name, file in self.by_name.items()}

    @property
    def footprints(self) -> list[Footprint]:
        return [file.footprint for file in self.by_name.values()]

    @property
    def blocks(self) -> Blocks:
        return merged(footprint.blocks for footprint in self.footprints)

    def of(self, kind: type[Item]) -> dict[str, Item]:
        files = self.by_name.items()
        return {name: file.item for name, file in files if isinstance(file.item, kind)}

    def name_for(self, corpus: Corpus) -> str:
        """Its fingerprint, unless another has the same tokens written or read in another way."""
        name, written = link_format.own_name(corpus.fingerprint), _as_written(corpus)
        longer, known = f"{name}-{written[:6]}", self.of(Corpus)
        is_taken = name in known and _as_written(known[name]) != written
        return longer if is_taken or longer in known else name

    def admit(self, item: Item, title: str, allowance: int, replacing: str = "") -> File:
        """The file as it would be kept, unless it is one too many or past `allowance` in bytes."""
        kind = KINDS[type(item)]
        if len(self.of(type(item)).keys() - {replacing}) >= kind.most:
            raise InputError(
                f"You have {kind.most} {kind.several} open, which is the limit. "
                "Remove one under Your workspace in the sidebar."
            )
        others: list[str] = [each for name, each in self.titles.items() if name != replacing]
        file = _file(item, wording.distinct(title, [*others, *BUILT_IN, REFERENCE]))
        size = total(file.footprint.blocks)
        freed = total(self.by_name[replacing].footprint.blocks) if replacing else 0
        if size - freed > allowance:
            raise InputError(
                f"This takes {byte_size(size, 2)} of memory, and the server has room for "
                f"{byte_size(allowance, 2)} more of your files. Remove some under Your workspace "
                "in the sidebar, give a part of it, or run `w2v app` on your own computer."
            )
        return file

    def add(self, name: str, file: File) -> None:
        self.by_name = {**self.by_name, name: file}
        self.removed.pop(name, None)

    def remove(self, name: str) -> None:
        removed = self.removed | {name: self.by_name[name].title}
        self.removed = dict(list(removed.items())[-MAX_REMOVED:])
        self.by_name = {each: file for each, file in self.by_name.items() if each != name}


def _as_written(corpus: Corpus) -> str:
    digest = hashlib.sha256(ascii([corpus.reading.language, corpus.written.spellings]).encode())
    digest.update(corpus.written.pieces.tobytes())
    return digest.hexdigest()


def _file(item: Corpus | Opened | QuestionSet, title: str) -> File:
    if isinstance(item, Corpus):  # which keeps the text that it was read from
        corpus = renamed(item, title)
        return File(corpus, title, item.name, Footprint(corpus, origin_of(corpus)))
    if isinstance(item, Opened):
        opened = item if item.name == title else replace(item, name=title)
        for part in filter(None, (opened.vectors, opened.model)):
            name_source(part, title)
        return File(opened, title, item.name, Footprint(opened))
    questions = replace(item, title=title, origin=f"From {title}.")
    return File(questions, title, item.title, Footprint(questions))
