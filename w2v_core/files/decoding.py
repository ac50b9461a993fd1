"""Bytes to text: detect the encoding (with chardet), and refuse the files that are not text."""

import codecs
import io
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from w2v_core.errors import InputError, listed
from w2v_core.files.folders import EXAMINED_BYTES, find_files
from w2v_core.files.found import FoundFile, Unreadable
from w2v_core.files.kinds import KINDS, OTHER_FORMATS, kind_of
from w2v_core.files.streams import ABOUT_THE_DATA, PathOrUpload, Upload, compression_of
from w2v_core.limits import UPLOADED_TEXT

COMMON_ENCODINGS = (
    *("utf-8", "utf-16", "windows-1252", "windows-1250", "windows-1251", "mac-roman"),
    *("iso-8859-1", "iso-8859-2", "koi8-r", "gb18030", "big5", "shift_jis", "euc-kr"),
)
# Rare ones that a short text in Windows-1252 would be taken for. They can still be named.
_TOO_RARE = ("iso-8859-1", "iso-8859-3", "iso-8859-4", "iso-8859-15", "mac-latin2", "mac-cyrillic")

_SIGNATURES = {b"%PDF-": ".pdf", b"{\\rtf": ".rtf", b"\xd0\xcf\x11\xe0": ".doc"}
_DECLARED = re.compile(
    rb"""(?:charset|encoding) ?= ?["']?(?!utf-?(?:16|32))([\w-]+)""", re.IGNORECASE
)
# A word and its numbers: after word2vec's header line, or else ten fractions, as in GloVe.
_VECTORS = re.compile(
    rb"\d+ \d+\r?\n\S+ (?=[^\n.]*\.\d)[-\d.e+ ]+(\r?\n|\Z)|\S+( -?\d+\.\d[-\de+]*){10}"
)


@contextmanager
def open_text(
    file: FoundFile, encoding: str | None = None, *, is_markup: bool = False
) -> Iterator[io.TextIOWrapper]:
    """A file as text, with every line ending in \\n. `.encoding` is the one given or detected."""
    with file.open() as stream:
        _refuse_other_formats(file.name, file.suffix, stream.read(512))
        stream.seek(0)
        if not encoding:
            start = stream.read(min(file.size, EXAMINED_BYTES))
            encoding = _detect_markup(start) if is_markup else _detect(start)
        if encoding is None:
            raise Unreadable(
                f"{file.name} does not look like text. If it is a document or a table, give it "
                "its usual ending, such as .docx; if it is text, name its encoding."
            )
        stream.seek(0)
        try:
            yield io.TextIOWrapper(stream, encoding)
        except UnicodeError as error:
            raise InputError(
                f"{file.name} is not {encoding} text throughout. Name the encoding that it was "
                "saved in (windows-1252, utf-8, utf-16, …), or save it again as UTF-8."
            ) from error


def read_short_file(
    source: PathOrUpload,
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
    allowed = replace(UPLOADED_TEXT, unpacked_bytes=most_bytes, remedy=remedy)
    with ExitStack() as stack:
        files = find_files([given], allowed, stack)
        if len(files) == 1 and _may_be_list(files[0]):
            with files[0].open() as stream:
                data = stream.read()
            if compression := compression_of(data):  # which its name does not tell
                files = find_files([Upload(given.name + compression, data)], allowed, stack)
        if len(files) > 1:
            files = [file for file in files if not ABOUT_THE_DATA.match(file.parts[-1])]
        if len(files) != 1 or not _may_be_list(files[0]):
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


def check_encoding(encoding: str) -> None:
    """Refuse a name that is not that of a text encoding."""
    try:
        codecs.lookup(encoding)
        "".encode(encoding)
    except (LookupError, ValueError) as error:
        raise InputError(
            f"{encoding!r} is not an encoding. Common ones are {', '.join(COMMON_ENCODINGS)}."
        ) from error


def _may_be_list(file: FoundFile) -> bool:
    kind = kind_of(file.suffix)
    return not kind.is_binary and kind.name not in ("HTML", "XML")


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


def _detect_markup(data: bytes) -> str | None:
    """UTF-8 if it can be, since a declaration is often stale; then the one declared, if it fits."""
    declared = _DECLARED.search(data[:2000])
    name = declared[1].decode().lower() if declared else "utf-8"
    name = "windows-1252" if name in ("iso-8859-1", "latin1") else name  # as browsers do
    for encoding in ("utf-8", name) if b"\0" not in data and b"\x1b$" not in data else ():
        with suppress(InputError, UnicodeError):
            check_encoding(encoding)
            codecs.getincrementaldecoder(encoding)().decode(data)
            return encoding
    return _detect(_DECLARED.sub(b"", data, 1) if b"\0" not in data else data)


def _refuse_other_formats(name: str, suffix: str, start: bytes) -> None:
    """Refuse a file that its ending, or else its first bytes, show to be of another kind."""
    signed = (kind for signature, kind in _SIGNATURES.items() if start.startswith(signature))
    shown = ".vec" if _VECTORS.match(start) else next(signed, "")
    if kind := OTHER_FORMATS.get(suffix) or OTHER_FORMATS.get(shown):
        raise Unreadable(f"{name} is {kind}")
    if shown:
        raise Unreadable(f"{name} is a {KINDS[shown].name} file. End its name in {shown}.")
