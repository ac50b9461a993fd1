"""How settings are written in a link, and which of them follow the visitor between pages.

A copied link may say more about a value, under the value's name and a dot: `corpus.text` holds a
pasted corpus. Such an entry goes wherever its value goes, and is dropped when that changes.
"""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any
from urllib.parse import urlencode

from w2v_core.models.train import MODELS
from w2v_core.options import Option

MODEL_SETTINGS = frozenset(
    {"model", *(name for kind in MODELS.values() for name in kind.options())}
)
CARRIED = MODEL_SETTINGS | {"corpus", "where", "vectors", "first", "word", "guide"}
CARRIED |= {f"{name}.{fact}" for name in ("corpus", "vectors") for fact in ("text", "title", "id")}
MAX_TEXT = 500  # characters in a typed word, sum or filter
LONG = 200  # characters; a longer value comes last in a copied link, and has its length noted
ID_LENGTH = 10  # characters of a digest
PAUSED = "at."  # before a chart's name: the frame that it opens at
DATA = ("corpus", "other", "vectors", "b", "questions")  # the values that name data

_TRUTH = {"1": True, "true": True, "on": True, "0": False, "false": False, "off": False}


def encode(value: Any) -> str:
    if isinstance(value, bool):
        return str(int(value))
    if isinstance(value, tuple | list):
        return " ".join(value)
    return str(value)


def decode(text: str, option: Option) -> Any:
    """The value that a link's text stands for. InputError says what is allowed instead."""
    kind = type(option.default)
    value: Any = text
    if kind is bool:
        value = _TRUTH.get(text.lower(), text)
    elif kind is tuple:
        value = text.split()
    elif kind is str:
        value = text[:MAX_TEXT]
    else:
        with suppress(ValueError):  # the check below then words the refusal
            value = kind(text)
    return option.check(value)


def changed(link: Mapping[str, str], changes: Mapping[str, Any]) -> dict[str, str]:
    """A link with some values set, and those given as None removed.

    Another corpus starts afresh: all that the link said about the old one is left behind.
    """
    before = link
    if "corpus" in changes and changes["corpus"] != link.get("corpus"):
        link = {name: link[name] for name in ("view", "guide") if name in link}
    after = {n: encode(value) for n, value in {**link, **changes}.items() if value is not None}

    def outlived(name: str) -> bool:
        moved = after.get(subject(name)) != before.get(subject(name))
        return (moved or name.startswith(PAUSED)) and after[name] == before.get(name)

    return {name: text for name, text in after.items() if not outlived(name)}


def subject(name: str) -> str:
    """The value that an entry is about: `corpus` for `corpus.text`."""
    return name.partition(".")[0]


def own_name(digest: str) -> str:
    """The name of something that a visitor brought, from a digest of what it holds."""
    return f"my-{digest[:ID_LENGTH]}"


def is_own(name: str) -> bool:
    """Whether a name of data stands for something that a visitor brought."""
    return name.startswith("my-")


def query(link: Mapping[str, str]) -> str:
    """A link's values, written so that it shows if a chat cuts the end off."""
    long = {name: text for name, text in link.items() if len(text) > LONG}
    short = {name: link[name] for name in (*DATA, *link) if name in link and name not in long}
    # Packed text has a checksum of its own.
    lengths = {f"{name}.length": len(text) for name, text in long.items() if "." not in name}
    written = urlencode(short | {n: v for n, v in lengths.items() if n not in link} | long)
    if written.endswith(tuple("-_.~")):  # a chat would take it for the sentence's punctuation
        return f"{written[:-1]}%{ord(written[-1]):X}"
    return written


def cut_off(link: Mapping[str, str]) -> list[str]:
    """The names of the long values that are not as long as the link says."""
    noted = {subject(name): text for name, text in link.items() if name.endswith(".length")}
    return [name for name, length in noted.items() if str(len(link.get(name, ""))) != length]
