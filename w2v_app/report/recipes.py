"""The commands that reproduce a report or a run."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from w2v_app.cli.reproduce import command, train_command
from w2v_app.sources.origins import Origin
from w2v_core.compare.control import Control
from w2v_core.files.streams import Upload
from w2v_core.settings import Settings
from w2v_core.text.tokens import Reading

PASTED = "pasted.txt"
SECOND = "side-b"  # a folder
SAME_MACHINE = "On the same machine the numbers are the same; on another they differ as seeds do."
ASYNCHRONOUS = "Training was asynchronous, so no two runs give quite the same numbers."


@dataclass(frozen=True)
class Recipe:
    """The commands that give a report's numbers, and what must be in place for them."""

    commands: Sequence[str] = ()
    remarks: Sequence[str] = ()


@dataclass(frozen=True)
class Text:
    """A corpus as the command line names it."""

    paths: tuple[str, ...]
    reading: Reading
    column: str | None = None
    encoding: str | None = None
    where: str | None = None
    remark: str = ""

    @classmethod
    def of(cls, origin: Origin, where: str | None = None, pasted: str = PASTED) -> "Text":
        """Files go by their names alone: a report is passed on, and a path says who made it."""
        names = [
            PurePosixPath(file.name).parts[0] if isinstance(file, Upload) else file.name
            for file in origin.files
        ]
        paths, remark = tuple(dict.fromkeys(names)), "Run this in the folder that holds the text."
        if origin.built_in:
            paths, remark = (origin.built_in,), ""
        elif not paths:
            paths, remark = (pasted,), f"First save the pasted text as {pasted}."
        return cls(paths, origin.reading, origin.column, origin.encoding, where, remark)

    def apart_from(self, other: "Text") -> "Text":
        """Other files that have the names of `other`'s go in a folder of their own."""
        if set(self.paths).isdisjoint(other.paths):
            return self
        path = f"{SECOND}/{self.paths[0]}" if len(self.paths) == 1 else SECOND
        return replace(self, paths=(path,), remark=_moved("the second corpus", self.paths))

    @property
    def flags(self) -> dict[str, str | None]:
        return {"column": self.column, "encoding": self.encoding, "where": self.where}


@dataclass(frozen=True)
class VectorFile:
    """Vectors as the command line names them, and how to get that file."""

    path: str
    recipe: Recipe
    first: int | None = None

    @classmethod
    def trained(cls, text: Text, settings: Settings, path: str) -> "VectorFile":
        line = train_command(text.paths, text.reading, settings, out=path, **text.flags)
        return cls(path, Recipe([line], [text.remark, _exactness(settings)]))

    def apart_from(self, *others: "VectorFile") -> "VectorFile":
        """Likewise for a file whose name one of the others has."""
        if self.path not in (other.path for other in others):
            return self
        remark = _moved("model B", [self.path])
        return replace(self, path=f"{SECOND}/{self.path}", recipe=Recipe(remarks=[remark]))


def for_training(text: Text, settings: Settings) -> str:
    """The lines of shell that train a model and then open the app on it."""
    remark = [f"# {text.remark}"] if text.remark else []
    train = train_command(text.paths, text.reading, settings, out="model.w2v", **text.flags)
    return "\n".join([*remark, train, "w2v app --vectors model.w2v"])


def for_texts(
    texts: Sequence[Text], flags: Mapping[str, object], settings: Settings, control: Control
) -> Recipe:
    """`w2v compare` on one corpus, which `flags` divide, or on two."""
    remarks = [text.remark for text in texts]
    if len(texts) == 1:
        paths, own = list(texts[0].paths), texts[0].flags
    else:
        paths, own = [], {}
        for side, text in zip("ab", texts, strict=True):
            own |= {f"{name}_{side}": value for name, value in text.flags.items()}
            paths.append(text.paths[0] if len(text.paths) == 1 else f"side-{side}")
            if len(text.paths) > 1:
                remarks.append(f"Put these in a folder side-{side}: {', '.join(text.paths)}.")
    line = command("compare", paths, {**own, **flags}, control, settings, texts[0].reading)
    return _joined(Recipe([line], [*remarks, _exactness(settings)]))


def for_models(a: VectorFile, others: Sequence[VectorFile], word: str | Sequence[str]) -> Recipe:
    """`w2v compare --vectors` of `a` with each of the others."""
    lines = [
        command(
            "compare",
            [a.path, b.path],
            {"vectors": True, "first_a": a.first, "first_b": b.first, "word": word},
        )
        for b in others
    ]
    return _joined(a.recipe, *(b.recipe for b in others), Recipe(lines))


def for_word(vectors: VectorFile, word: str, n: int, stability: str = "") -> Recipe:
    lines = [query_command("neighbors", vectors, word, n), stability]
    return _joined(vectors.recipe, Recipe(lines))


def query_command(verb: str, file: VectorFile, asked: str, n: int = 10, **flags: object) -> str:
    """`w2v neighbors` or `w2v analogy`."""
    shown = {"first": file.first, **flags, "n": None if n == 10 else n}
    return command(verb, [file.path], shown, asked=asked)


def stability_command(text: Text, settings: Settings, word: str, runs: int) -> str:
    flags = {**text.flags, "word": word, "runs": runs}
    return command("stability", text.paths, flags, settings, text.reading)


def _moved(kind: str, names: Sequence[str]) -> str:
    return f"File names repeat, so put those of {kind} in a folder {SECOND}: {', '.join(names)}."


def _exactness(settings: Settings) -> str:
    return ASYNCHRONOUS if getattr(settings, "asynchronous", False) else SAME_MACHINE


def _joined(*recipes: Recipe) -> Recipe:
    commands = [line for recipe in recipes for line in recipe.commands]
    remarks = [remark for recipe in recipes for remark in recipe.remarks]
    return Recipe(*(list(dict.fromkeys(filter(None, each))) for each in (commands, remarks)))
