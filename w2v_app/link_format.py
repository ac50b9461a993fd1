"""The format of the app's links: settings as a query string, and a pasted text as a payload.

These are pure functions. session/ reads and writes the address of the page that is being drawn.

A copied link may say more about a value, under the value's name and a dot: `corpus.text` holds a
pasted corpus. Such an entry goes wherever its value goes, and is dropped when that changes.
"""

import base64
import json
import re
import zlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import asdict
from typing import Any
from urllib.parse import urlencode

from w2v_app.sources.corpora import BUILT_IN
from w2v_app.sources.origins import Origin
from w2v_core import InputError
from w2v_core.models.train import MODELS
from w2v_core.options import Option
from w2v_core.settings import Settings
from w2v_core.text.tokens import UNRECORDED, Reading


def linked_options(kind: type[Settings]) -> dict[str, Option]:
    """The settings that a visitor chooses: all but the workers, which are the server's."""
    return {name: option for name, option in kind.options().items() if name != "workers"}


MODEL_SETTINGS = frozenset(
    {"model", *(name for kind in MODELS.values() for name in linked_options(kind))}
)
# The values that follow the visitor from page to page.
CARRIED = MODEL_SETTINGS | {"corpus", "where", "vectors", "first", "rare", "guide"}
CARRIED |= {"word", "word.scan", "named"}
CARRIED |= {f"{name}.{fact}" for name in ("corpus", "vectors") for fact in ("text", "title", "id")}
CARRIED |= {"start", "start.title", "start.id"}
MAX_TEXT = 500  # characters in a typed word, sum or filter
LONG = 200  # characters; a longer value comes last in a copied link, and has its length noted
ID_LENGTH = 10  # characters of a digest
NO_START = "random"  # as a value of `start`
PAUSED = "at."  # before a chart's name: the frame that it opens at
DATA = ("corpus", "other", "vectors", "b", "start", "questions")  # the values that name data

MAX_PACKED = 1_800  # characters of a payload: a link with one then fits a chat message of 2,000
MAX_UNPACKED = 20_000  # bytes

DAMAGED = "The text in this link is damaged or cut off."
TOO_LONG = (
    f"The text in this link is past the limit of {MAX_PACKED:,} characters, "
    f"or {MAX_UNPACKED // 1000} kB once unpacked."
)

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


def apart(words: Iterable[str]) -> list[str]:
    """A link's list of words, where whoever typed the link may have put commas between them.

    A comma inside a number, as in 1,000, parts nothing.
    """
    parts = (part for word in words for part in re.split(r";|(?<!\d),|,(?!\d)", word))
    return list(dict.fromkeys(filter(None, parts)))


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


def has_chosen(link: Mapping[str, str]) -> bool:
    """Whether a link names data, or sets up a model of it. A copied link always names its data."""
    choices = MODEL_SETTINGS | {"corpus", "where", "vectors", "start", "b"}
    return any(subject(name).removeprefix("b_") in choices for name in link)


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
    # A payload has a checksum of its own.
    lengths = {f"{name}.length": len(text) for name, text in long.items() if "." not in name}
    written = urlencode(short | {n: v for n, v in lengths.items() if n not in link} | long)
    if written.endswith(tuple("-_.~")):  # a chat would take it for the sentence's punctuation
        return f"{written[:-1]}%{ord(written[-1]):X}"
    return written


def cut_off(link: Mapping[str, str]) -> list[str]:
    """The names of the long values that are not as long as the link says."""
    noted = {subject(name): text for name, text in link.items() if name.endswith(".length")}
    return [name for name, length in noted.items() if str(len(link.get(name, ""))) != length]


# A payload is a short text and the way to read it: JSON, then zlib, then URL-safe base64.


def pack_payload(origin: Origin) -> str | None:
    """None for files, and for a text that is past the limits."""
    if origin.files or len(origin.text) > MAX_UNPACKED:
        return None
    usual = asdict(Reading()) | UNRECORDED
    fields = {name: value for name, value in asdict(origin.reading).items() if value != usual[name]}
    fields |= {"built_in": origin.built_in} if origin.built_in else {"text": origin.text}
    data = json.dumps(fields, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")
    if len(data) > MAX_UNPACKED:
        return None
    payload = base64.urlsafe_b64encode(zlib.compress(data, 9)).decode().rstrip("=")
    return payload if len(payload) <= MAX_PACKED else None


def unpack_payload(payload: str) -> Origin:
    """The inverse of `pack_payload`. Anything else is refused, and not unpacked past the limit."""
    if len(payload) > MAX_PACKED:
        raise InputError(TOO_LONG)
    stream = zlib.decompressobj()
    try:
        data = stream.decompress(base64.urlsafe_b64decode(payload + "=="), MAX_UNPACKED + 1)
        if stream.eof and len(data) <= MAX_UNPACKED:  # the end is where the checksum is tested
            return _origin(json.loads(data))
    except (InputError, ValueError, TypeError, RecursionError, zlib.error) as error:
        raise InputError(DAMAGED) from error
    raise InputError(TOO_LONG if len(data) > MAX_UNPACKED else DAMAGED)


def _origin(fields: dict[str, Any]) -> Origin:
    json.dumps(fields, ensure_ascii=False).encode()  # refuses half of a surrogate pair
    match fields:
        case {"text": str(text), **reading}:
            return Origin(text=text, reading=Reading(**UNRECORDED | reading))
        case {"built_in": str(name), **reading} if name in BUILT_IN:
            return Origin(built_in=name, reading=Reading(**UNRECORDED | reading))
    raise InputError(DAMAGED)
