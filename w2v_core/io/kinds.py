"""Files that people bring as text but that are not, and what to do with each."""

import re

from w2v_core.errors import InputError

_SAVE = "Save it as plain text (.txt), and give that."
_KINDS = {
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


def refuse_other_kinds(name: str, suffix: str, start: bytes) -> None:
    """Refuse a file that its ending, or else its first bytes, show to be of another kind."""
    signed = (kind for signature, kind in _SIGNATURES.items() if start.startswith(signature))
    shown = ".vec" if _VECTORS.match(start) else next(signed, "")
    if kind := _KINDS.get(suffix) or _KINDS.get(shown):
        raise NotText(f"{name} is {kind}")
