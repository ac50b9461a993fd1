"""A short text and the way to read it, packed for a link: JSON, then zlib, then base64."""

import base64
import json
import zlib
from dataclasses import asdict
from typing import Any

from w2v_app.sources.corpora import BUILT_IN
from w2v_app.sources.origins import Origin
from w2v_core.errors import InputError
from w2v_core.text.tokens import Reading

MAX_PACKED = 1_800  # characters: a link with one text then fits a chat message of 2,000
MAX_UNPACKED = 20_000  # bytes

DAMAGED = "The text in this link is damaged or cut off."
TOO_LONG = (
    f"The text in this link is past the limit of {MAX_PACKED:,} characters, "
    f"or {MAX_UNPACKED // 1000} kB once unpacked."
)


def pack(origin: Origin) -> str | None:
    """None for files, and for a text that is past the limits."""
    if origin.files or len(origin.text) > MAX_UNPACKED:
        return None
    usual = asdict(Reading())
    fields = {name: value for name, value in asdict(origin.reading).items() if value != usual[name]}
    fields |= {"built_in": origin.built_in} if origin.built_in else {"text": origin.text}
    data = json.dumps(fields, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")
    if len(data) > MAX_UNPACKED:
        return None
    parcel = base64.urlsafe_b64encode(zlib.compress(data, 9)).decode().rstrip("=")
    return parcel if len(parcel) <= MAX_PACKED else None


def unpack(parcel: str) -> Origin:
    """What `pack` was given. Anything else is refused, with no more than the limit unpacked."""
    if len(parcel) > MAX_PACKED:
        raise InputError(TOO_LONG)
    stream = zlib.decompressobj()
    try:
        data = stream.decompress(base64.urlsafe_b64decode(parcel + "=="), MAX_UNPACKED + 1)
        if stream.eof and len(data) <= MAX_UNPACKED:  # the end is where the checksum is tested
            return _origin(json.loads(data))
    except (InputError, ValueError, TypeError, RecursionError, zlib.error) as error:
        raise InputError(DAMAGED) from error
    raise InputError(TOO_LONG if len(data) > MAX_UNPACKED else DAMAGED)


def _origin(fields: dict[str, Any]) -> Origin:
    json.dumps(fields, ensure_ascii=False).encode()  # refuses half of a surrogate pair
    match fields:
        case {"text": str(text), **reading}:
            return Origin(text=text, reading=Reading(**reading))
        case {"built_in": str(name), **reading} if name in BUILT_IN:
            return Origin(built_in=name, reading=Reading(**reading))
    raise InputError(DAMAGED)
