"""Bytes to text."""

import codecs
import io
import os
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path

from w2v_core.errors import InputError, listed
from w2v_core.io.files import ABOUT_THE_DATA, File, Upload, find_files, packing_of
from w2v_core.io.kinds import NotText, refuse_other_kinds
from w2v_core.text.limits import UPLOADED

COMMON_ENCODINGS = (
    *("utf-8", "utf-16", "windows-1252", "windows-1250", "windows-1251", "mac-roman"),
    *("iso-8859-1", "iso-8859-2", "koi8-r", "gb18030", "big5", "shift_jis", "euc-kr"),
)
_EXAMINED_BYTES = 8_000_000
# Rare ones that a short text in Windows-1252 would be taken for. They can still be named.
_TOO_RARE = ("iso-8859-1", "iso-8859-3", "iso-8859-4", "iso-8859-15", "mac-latin2", "mac-cyrillic")


def check_encoding(encoding: str) -> None:
    """Refuse a name that is not that of a text encoding."""
    try:
        codecs.lookup(encoding)
        "".encode(encoding)
    except (LookupError, ValueError) as error:
        raise InputError(
            f"{encoding!r} is not an encoding. Common ones are {', '.join(COMMON_ENCODINGS)}."
        ) from error


@contextmanager
def open_text(file: File, encoding: str | None = None) -> Iterator[io.TextIOWrapper]:
    """A file as text, with every line ending in \\n. `.encoding` is the one given or detected."""
    with file.open() as stream:
        refuse_other_kinds(file.name, file.suffix, stream.read(512))
        stream.seek(0)
        encoding = encoding or _detect(stream.read(min(file.size, _EXAMINED_BYTES)))
        if encoding is None:
            raise NotText(
                f"{file.name} does not look like text. Give plain text, CSV, JSON Lines or xlsx; "
                "if it is one of those, name its encoding."
            )
        stream.seek(0)
        try:
            yield io.TextIOWrapper(stream, encoding)
        except UnicodeError as error:
            raise InputError(
                f"{file.name} is not {encoding} text throughout. Name the encoding that it was "
                "saved in (windows-1252, utf-8, utf-16, …), or save it again as UTF-8."
            ) from error


def read_list(
    source: str | os.PathLike[str] | Upload,
    most_bytes: int,
    what: str,
    encoding: str | None = None,
    notes: list[str] | None = None,
) -> str:
    """The whole text of one short file, plain or compressed. `what` says what it should hold.

    A short list gives detection little to go by, so `notes` is told what came of its accents.
    """
    if encoding:
        check_encoding(encoding)
    given = source if isinstance(source, Upload) else Path(source)
    remedy = f"Give {what} as one text or CSV file."
    allowed = replace(UPLOADED, unpacked_bytes=most_bytes, remedy=remedy)
    with ExitStack() as stack:
        files = find_files([given], allowed, stack)
        if len(files) == 1 and files[0].suffix != ".xlsx":
            with files[0].open() as stream:
                data = stream.read()
            if packing := packing_of(data):  # which its name does not tell
                files = find_files([Upload(given.name + packing, data)], allowed, stack)
        if len(files) > 1:
            files = [file for file in files if not ABOUT_THE_DATA.match(file.parts[-1])]
        if len(files) != 1 or files[0].suffix == ".xlsx":
            raise InputError(f"Cannot open {given.name}. {remedy}")
        with open_text(files[0], encoding) as decoded:
            text = decoded.read()
    if notes is not None:
        accented = [
            word
            for word in dict.fromkeys(re.findall(r"[^\s,;]+", text[:100_000]))
            if not word.isascii()
        ]
        sample = f", which gives {listed(accented)}" if accented else ""
        notes.append(f"Read {given.name} as {decoded.encoding}{sample}.")
    return text


def _detect(data: bytes) -> str | None:
    import chardet

    era = chardet.EncodingEra
    encoding = chardet.detect(
        data,
        max_bytes=len(data) or 1,
        encoding_era=era.MODERN_WEB | era.LEGACY_ISO | era.LEGACY_MAC,
        exclude_encodings=_TOO_RARE,
    )["encoding"]
    return encoding and encoding.lower().replace("ascii", "utf-8")  # ASCII is a part of UTF-8.
