"""What a reader gives, and the marks from which its paragraphs are made."""

import re
from collections.abc import Iterable, Mapping
from typing import TypedDict

PARAGRAPH = "\n\n"
LINE = "\x03"  # around a line of verse; several in a row are one line break
WRAP = "\x01"  # where print went on to the next line, which ends no sentence
PAGE = "\f"  # or to the next page
RAISED_NUMBER = re.compile(r"[\s\[(]*\d{1,4}(?:[,–-] ?\d{1,4})*[\s\])]*")  # a footnote's mark

_UNSPACED = "\u0e00-\u0eff\u3000-\u30ff\u3400-\u9fff\uff00-\uffef"  # Thai, Lao, Chinese, Japanese
_WRAPS = re.compile(f" ?([{WRAP}{PAGE}])[ {WRAP}{PAGE}]*")
_NO_GAP = re.compile(f"(?<=[{_UNSPACED}])[{WRAP}{PAGE}](?=[{_UNSPACED}])")
_BROKEN_WORD = re.compile(rf"\b(\w+)([-‐\xad¬])([{WRAP}{PAGE}])(?=(\w+))")
_COMPOUND = re.compile(r"\b(?=(\w+-\w+))")


class Document(TypedDict):
    text: str
    columns: dict[str, str]
    notes: list[str]  # what was left out of it


def document(
    text: str, columns: Mapping[str, str] | None = None, notes: Iterable[str] = ()
) -> Document:
    """A document, without spare spaces, empty columns or repeated notes."""
    text = re.sub(f"{LINE}[ {LINE}]*", "\n", text)
    text = re.sub(r" ?\n ?", "\n", re.sub(r"[ \t]{2,}|\t", " ", text))
    cells = {key: " ".join(cell.split()) for key, cell in (columns or {}).items()}
    return Document(
        text=re.sub(r"\n{3,}", PARAGRAPH, text).strip(),
        columns={key: cell for key, cell in cells.items() if cell},
        notes=list(dict.fromkeys(notes)),
    )


def spaced(text: str | None) -> str:
    """Text as markup means it: any run of white space is one space."""
    return re.sub(r"[ \t\r\n\f]+", " ", text or "")


def unwrapped(text: str, *, prose: bool) -> str:
    """The text with its wrapped lines joined.

    In prose, a word broken by a hyphen keeps its break, since the scanner mends it by the evidence
    of the whole corpus. Otherwise it keeps the hyphen if the document has it so elsewhere.
    """
    text = _NO_GAP.sub("", _WRAPS.sub(r"\1", text))
    compounds = set() if prose else set(_COMPOUND.findall(text.lower()))

    def mend(found: re.Match[str]) -> str:
        before, hyphen, mark, after = found.groups()
        if after[0].isdigit() or f"{before}-{after}".lower() in compounds:
            return f"{before}-"
        return f"{before}{hyphen}\n{PAGE * (mark == PAGE)}" if prose else before

    return _BROKEN_WORD.sub(mend, text).replace(WRAP, " ")
