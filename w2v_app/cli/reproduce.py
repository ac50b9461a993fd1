"""From a run back to the command that makes it."""

import math
from collections.abc import Mapping, Sequence

from w2v_app.cli import quoting
from w2v_core.io.word_lists import english_stop_words
from w2v_core.options import Options
from w2v_core.settings import Settings
from w2v_core.text.tokens import Reading

ENGLISH = "english"  # names the built-in stop list
LONGEST_SUMMED_UP = 200  # characters of one list


def train_command(
    corpus: str | Sequence[str],
    reading: Reading,
    settings: Settings,
    *,
    out: str = "model.w2v",
    column: str | None = None,
    where: str | None = None,
    encoding: str | None = None,
) -> str:
    """The `w2v train` line that reproduces a run. `corpus` is a built-in name, or file names.

    Every setting is spelled out, so the line does not depend on what is recommended.
    """
    paths = [corpus] if isinstance(corpus, str) else corpus
    flags = {"o": _as_path(out), "column": column, "where": where, "encoding": encoding}
    return command("train", paths, flags, settings, reading)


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
    return f"w2v {verb} {quoting.join(words)}"


def flag_name(setting: str) -> str:
    return ("-" if len(setting) == 1 else "--") + setting.replace("_", "-")


def summary(*groups: Options) -> str:
    """Settings as flags for a reader: a long list of words is only counted."""
    return quoting.join(word for group in groups for word in _flags(group, LONGEST_SUMMED_UP))


def _flags(group: Options, longest: float = math.inf) -> list[str]:
    """The flags that give every setting of the group its present value."""
    words = ["--model", group.name] if isinstance(group, Settings) else []
    for name in group.options():
        value = getattr(group, name)
        if isinstance(value, bool):
            words.append(flag_name(name if value else f"no_{name}"))
        elif isinstance(value, tuple):
            listed = _list_flags(name, value)
            fits = sum(map(len, listed)) <= longest
            words += listed if fits else [flag_name(name), f"({len(value):,} of them)"]
        else:
            words += [flag_name(name), str(value).removesuffix(".0")]
    return words


def _list_flags(name: str, items: tuple[str, ...]) -> list[str]:
    """The plural flag takes a list; the singular one takes any one item letter for letter."""
    words = []
    if name == "stop_words":
        if set(items) >= (english := set(english_stop_words())):
            words += ["--stop-words", ENGLISH]
            items = tuple(word for word in items if word not in english)
        if len(items) > 1 and all(map(str.isalpha, items)):
            return [*words, "--stop-words", ",".join(items)]
    return words + [f"{flag_name(name.removesuffix('s'))}={item}" for item in items]


def _as_path(name: str) -> str:
    return f"./{name}" if name.startswith("-") else name
