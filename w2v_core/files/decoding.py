"""Bytes to text: detect the encoding (with chardet), and refuse the files that are not text."""

import codecs
import io
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path

from w2v_core.errors import InputError, listed
from w2v_core.files.folders import FoundFile, find_files
from w2v_core.files.streams import ABOUT_THE_DATA, PathOrUpload, Upload, compression_of
from w2v_core.limits import UPLOADED_TEXT

COMMON_ENCODINGS = (
    *("utf-8", "utf-16", "windows-1252", "windows-1250", "windows-1251", "mac-roman"),
    *("iso-8859-1", "iso-8859-2", "koi8-r", "gb18030", "big5", "shift_jis", "euc-kr"),
)
_EXAMINED_BYTES = 8_000_000
# Rare ones that a short text in Windows-1252 would be taken for. They can still be named.
_TOO_RARE = ("iso-8859-1", "iso-8859-3", "iso-8859-4", "iso-8859-15", "mac-latin2", "mac-cyrillic")

# What people bring as text but is not, and what to do with it.
_SAVE = "Save it as plain text (.txt), and give that."
_OTHER_FORMATS = {
    ".pdf": "a PDF file. Export its text as .txt (for example with pdftotext), and give that.",
    **dict.fromkeys([".doc", ".docx"], "a Word file. In Word, choose Save As, Plain Text (.txt)."),
    **dict.fromkeys([".rtf", ".odt", ".pages", ".epub", ".pptx"], f"a formatted document. {_SAVE}"),
    **dict.fromkeys([".html", ".htm", ".xml"], f"markup, whose tags would count as words. {_SAVE}"),
    **dict.fromkeys(
        [".xls", ".xlsm", ".ods", ".numbers", ".parquet"],
        "a table in a format that is not read. Save it as .xlsx or .csv.",
    ),
    **dict.fromkeys(
        [".zip", ".tar", ".tgz", ".7z", ".rar", ".zst"],
        "an archive of a kind that is not read, or one inside another. Unpack it first.",
    ),
    **dict.fromkeys([".w2v", ".vec"], "a file of vectors, not of text. Open it as vectors."),
}
_SIGNATURES = {b"%PDF-": ".pdf", b"{\\rtf": ".rtf", b"\xd0\xcf\x11\xe0": ".doc"}
# A word and its numbers: after word2vec's header line, or else ten fractions, as in GloVe.
_VECTORS = re.compile(
    rb"\d+ \d+\r?\n\S+ (?=[^\n.]*\.\d)[-\d.e+ ]+(\r?\n|\Z)|\S+( -?\d+\.\d[-\de+]*){10}"
)


class NotText(InputError):
    """A file that holds no text to read. In a folder or an archive it is left out, with a note."""


@contextmanager
def open_text(file: FoundFile, encoding: str | None = None) -> Iterator[io.TextIOWrapper]:
    """A file as text, with every line ending in \\n. `.encoding` is the one given or detected."""
    with file.open() as stream:
        _refuse_other_formats(file.name, file.suffix, stream.read(512))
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
        if len(files) == 1 and files[0].suffix != ".xlsx":
            with files[0].open() as stream:
                data = stream.read()
            if compression := compression_of(data):  # which its name does not tell
                files = find_files([Upload(given.name + compression, data)], allowed, stack)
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


def check_encoding(encoding: str) -> None:
    """Refuse a name that is not that of a text encoding."""
    try:
        codecs.lookup(encoding)
        "".encode(encoding)
    except (LookupError, ValueError) as error:
        raise InputError(
            f"{encoding!r} is not an encoding. Common ones are {', '.join(COMMON_ENCODINGS)}."
        ) from error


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


def _refuse_other_formats(name: str, suffix: str, start: bytes) -> None:
    """Refuse a file that its ending, or else its first bytes, show to be of another kind."""
    signed = (kind for signature, kind in _SIGNATURES.items() if start.startswith(signature))
    shown = ".vec" if _VECTORS.match(start) else next(signed, "")
    if kind := _OTHER_FORMATS.get(suffix) or _OTHER_FORMATS.get(shown):
        raise NotText(f"{name} is {kind}")
