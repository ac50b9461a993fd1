"""From a result back to the `w2v` commands that repeat it, for reports and for Show the code.

Every setting is spelled out, so that a command does not depend on what is recommended.
"""

import csv
import io
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

import regex

from w2v_app.sources import recordings
from w2v_app.sources.origins import Origin
from w2v_app.sources.vectors import REFERENCE
from w2v_core import Control
from w2v_core.files.streams import Upload
from w2v_core.models.start import StartingPoint
from w2v_core.movement import Start
from w2v_core.options import Options
from w2v_core.settings import Settings
from w2v_core.text.languages import NAMES, NONE
from w2v_core.text.stop_words import built_in_part
from w2v_core.text.tokens import Reading

PASTED = "pasted.txt"
SECOND = "side-b"  # a folder, for the second of two files of one name
SAME_MACHINE = "On the same machine the numbers are the same; on another they differ as seeds do."
ASYNCHRONOUS = "Training was asynchronous, so no two runs give quite the same numbers."
LONGEST_LIST = 200  # characters; in `as_flags`, a longer list of words is only counted

Begun = Start | StartingPoint | None  # what a run began at, or will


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
    def trained(
        cls, text: Text, settings: Settings, path: str, start: Begun = None
    ) -> "VectorFile":
        if start and start.name == path:  # which is never written over
            path = f"continued-{path}"
        line = train_command(text, settings, path, start)
        return cls(path, Recipe([line], [text.remark, *start_remarks(start), _exactness(settings)]))

    def apart_from(self, *others: "VectorFile") -> "VectorFile":
        """A file that has the name of one of the others goes in a folder of its own."""
        if self.path not in (other.path for other in others):
            return self
        remark = _moved("model B", [self.path])
        return replace(self, path=f"{SECOND}/{self.path}", recipe=Recipe(remarks=[remark]))


def for_training(text: Text, settings: Settings, start: Begun = None) -> str:
    """The lines of shell that train a model and then open the app on it."""
    remark = [f"# {text.remark}"] if text.remark else []
    file = VectorFile.trained(text, settings, "model.w2v", start)
    return "\n".join([*remark, *file.recipe.commands, f"w2v app --vectors {file.path}"])


def for_texts(
    texts: Sequence[Text], flags: Mapping[str, object], settings: Settings, control: Control
) -> Recipe:
    """`w2v compare` on one corpus, which `flags` divide, or on two.

    `flags` may have split, against, by, groups, breaks, periods, period_count, along and word.
    The groups and the breaks may be lists. The named words are one.
    """
    flags = {
        name: comma_list(value)
        if name in ("groups", "breaks") and isinstance(value, list | tuple)
        else value
        for name, value in flags.items()
    }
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
    # A text whose language is not known is read as the other is.
    reading = min((text.reading for text in texts), key=lambda each: each.language == NONE)
    line = command("compare", paths, {**own, **flags}, control, settings, reading)
    return _joined(Recipe([line], [*remarks, _exactness(settings)]))


def for_models(a: VectorFile, others: Sequence[VectorFile], word: str | Sequence[str]) -> Recipe:
    """`w2v compare --vectors` of `a` with each of the others."""
    flags = {"vectors": True, "first_a": a.first}
    lines = [
        command("compare", [a.path, b.path], flags | {"first_b": b.first, "word": word})
        for b in others
    ]
    return _joined(a.recipe, *(b.recipe for b in others), Recipe(lines))


def for_association(
    source: Text | VectorFile, flags: Mapping[str, object], *settings: Settings
) -> Recipe:
    """`w2v associate` on vectors, or on a text with the `settings` that train it."""
    if isinstance(source, VectorFile):
        line = command("associate", [source.path], {**flags, "first": source.first})
        return _joined(source.recipe, Recipe([line]))
    line = command("associate", source.paths, {**source.flags, **flags}, *settings, source.reading)
    return _joined(Recipe([line], [source.remark, *map(_exactness, settings)]))


def for_word(
    vectors: VectorFile, word: str, n: int, stability: str = "", rare: bool = False
) -> Recipe:
    """`w2v neighbors`, and then the `stability_command` if there is one."""
    lines = [query_command("neighbors", vectors, word, n, rare=rare), stability]
    return _joined(vectors.recipe, Recipe(lines))


def train_command(text: Text, settings: Settings, out: str, start: Begun = None) -> str:
    flags = {"o": _as_path(out), **text.flags, **start_flags(start)}
    return command("train", text.paths, flags, settings, text.reading)


def start_flags(start: Begun) -> dict[str, object]:
    return {"start_from": _as_path(start.name), "start_first": start.first} if start else {}


def start_remarks(start: Begun) -> list[str]:
    if start is None or start.name == REFERENCE:
        return []
    return [f"The start, {start.name}, must be in the working folder, or downloaded."]


def query_command(verb: str, file: VectorFile, asked: str, n: int = 10, **flags: object) -> str:
    """`w2v neighbors` or `w2v analogy`."""
    shown = {"first": file.first, **flags, "n": None if n == 10 else n}
    return command(verb, [file.path], shown, asked=asked)


def stability_command(
    text: Text,
    settings: Settings,
    word: str,
    runs: int,
    rare: bool = False,
    start: Begun = None,
    unit: str | None = None,
) -> str:
    flags = {
        **text.flags,
        "word": word,
        "runs": runs,
        "unit": unit,
        "rare": rare,
        **start_flags(start),
    }
    return command("stability", text.paths, flags, settings, text.reading)


def recorded_remarks(remarks: Sequence[str]) -> list[str]:
    """The remarks for a result that rests on a recording, which no run repeats exactly."""
    return [*(each for each in remarks if each != SAME_MACHINE), recordings.REMARK]


def _moved(kind: str, names: Sequence[str]) -> str:
    return f"File names repeat, so put those of {kind} in a folder {SECOND}: {', '.join(names)}."


def _exactness(settings: Settings) -> str:
    return ASYNCHRONOUS if getattr(settings, "asynchronous", False) else SAME_MACHINE


def _joined(*recipes: Recipe) -> Recipe:
    commands = [line for recipe in recipes for line in recipe.commands]
    remarks = [remark for recipe in recipes for remark in recipe.remarks]
    return Recipe(*(list(dict.fromkeys(filter(None, each))) for each in (commands, remarks)))


# Writing a command


def command(
    verb: str, paths: Sequence[str], flags: Mapping[str, object], *groups: Options, asked: str = ""
) -> str:
    """Any `w2v` line: the flags that have a value, every setting, then any word or sum `asked`.

    True stands for a switch, and a list for the flag once with each item.
    """
    words = list(map(_as_path, paths))
    for name, value in flags.items():
        for item in filter(None, value if isinstance(value, list | tuple) else [value]):
            words += [flag_name(name)] if item is True else [flag_name(name), str(item)]
    words += (word for group in groups for word in _flags(group))
    if asked:
        words += ["--", asked] if asked.startswith("-") else [asked]
    return f"w2v {verb} {shell_join(words)}"


def comma_list(values: Iterable[object]) -> str:
    """As a row of CSV, so that a value may hold a comma."""
    row = io.StringIO()
    csv.writer(row, lineterminator="").writerow(values)
    return row.getvalue()


def flag_name(setting: str) -> str:
    return ("-" if len(setting) == 1 else "--") + setting.replace("_", "-")


def as_flags(*groups: Options) -> str:
    """Settings as flags, for a reader and not for a shell."""
    return shell_join(word for group in groups for word in _flags(group, LONGEST_LIST))


def flags_for(values: Mapping[str, object]) -> str:
    """Some settings as flags, for a shell."""
    return shell_join(_value_flags(values))


def _flags(group: Options, longest: float = math.inf) -> list[str]:
    """The flags that give every setting of the group its present value."""
    words = ["--model", group.name] if isinstance(group, Settings) else []
    return words + _value_flags({name: getattr(group, name) for name in group.options()}, longest)


def _value_flags(values: Mapping[str, object], longest: float = math.inf) -> list[str]:
    words = []
    for name, value in values.items():
        if isinstance(value, bool):
            words.append(flag_name(name if value else f"no_{name}"))
        elif isinstance(value, tuple):
            listed = _list_flags(name, value)
            fits = sum(map(len, listed)) <= longest
            words += listed if fits else [flag_name(name), f"({len(value):,} of them)"]
        else:
            words += [flag_name(name), str(value).removesuffix(".0")] if value != "" else []
    return words


def _list_flags(name: str, items: tuple[str, ...]) -> list[str]:
    """The plural flag takes a list; the singular one takes any one item letter for letter."""
    words = []
    if name == "stop_words":
        language, items = built_in_part(items)
        if language:
            words += ["--stop-words", NAMES[language].lower()]
        if len(items) > 1 and all(map(str.isalpha, items)):
            return [*words, "--stop-words", ",".join(items)]
    return words + [f"{flag_name(name.removesuffix('s'))}={item}" for item in items]


def _as_path(name: str) -> str:
    return f"./{name}" if name.startswith("-") else name


# Quoting, so that POSIX shells, cmd.exe and PowerShell all read a command alike
#
# Double quotes are the only quotes that the three share, and inside them each still obeys a few
# characters. No escape is shared, so `w2v` has its own: after `--escaped`, `\x24` stands for `$`.

ESCAPED = "--escaped"

_BARE = regex.compile(r"(?!-[^-].*[.:])[\p{L}\p{M}\p{N}_./+=:-]+")  # PowerShell splits -a.b
# PowerShell takes curly quotes for straight ones; on Windows, click expands * and a leading ~.
_OBEYED = regex.compile(r'["“”„$`\\%*\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}]|!(?![= ])|^~')
_ESCAPE = re.compile(r"\\(?:x([0-9a-f]{2})|u([0-9a-f]{4}))")


def shell_join(arguments: Iterable[str]) -> str:
    """What follows `w2v COMMAND` on a line that is shown. It is `shlex.join` for every shell."""
    plain = list(arguments)
    escaped = [_OBEYED.sub(_escape, argument) for argument in plain]
    quoted = (each if _BARE.fullmatch(each) else f'"{each}"' for each in escaped)
    return " ".join([*[ESCAPED] * (escaped != plain), *quoted])


def unescaped(arguments: Sequence[str]) -> list[str]:
    """The arguments that `shell_join` was given, from those that a shell passes on."""
    plain: list[str] = []
    escaping = False
    for argument in arguments:
        if argument == ESCAPED and "--" not in plain:
            escaping = True
        else:
            plain.append(_ESCAPE.sub(_character, argument) if escaping else argument)
    return plain


def _escape(found: regex.Match[str]) -> str:
    code = ord(found[0])
    return f"\\x{code:02x}" if code < 256 else f"\\u{code:04x}"


def _character(found: re.Match[str]) -> str:
    return chr(int(found[1] or found[2], 16))
