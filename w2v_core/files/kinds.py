"""The kinds of file that hold text, told by their endings, and those that are taken for none."""

from typing import NamedTuple

from w2v_core.files.streams import DECOMPRESSORS


class Kind(NamedTuple):
    name: str
    reader: str = ""  # `module:function` under w2v_core.io, if worker.py runs it
    is_table: bool = False
    is_binary: bool = False  # It has no encoding to detect.


PLAIN = Kind("plain text")
_ENDINGS = {
    ".txt .text": PLAIN,
    ".md .markdown": Kind("Markdown", "formats.web_pages:read_markdown"),
    ".html .htm .xhtml": Kind("HTML", "formats.web_pages:read_html"),
    ".xml .tei": Kind("XML", "formats.tei:read_xml"),
    ".srt .vtt": Kind("subtitles", "formats.subtitles:read_subtitles"),
    ".conllu": Kind("CoNLL-U", "formats.conllu:read_conllu"),
    ".pdf": Kind("PDF", "formats.pdf:read_pdf", is_binary=True),
    ".docx": Kind("Word", "formats.office:read_docx", is_binary=True),
    ".odt": Kind("OpenDocument text", "formats.office:read_odt", is_binary=True),
    ".epub": Kind("EPUB", "formats.web_pages:read_epub", is_binary=True),
    ".csv .tsv": Kind("CSV", is_table=True),
    ".json .jsonl .ndjson": Kind("JSON", is_table=True),
    ".xlsx .xlsm": Kind("Excel", is_table=True, is_binary=True),
    ".xls": Kind("Excel", "tables.xls_files:read_workbook", is_table=True, is_binary=True),
    ".ods": Kind("OpenDocument sheet", "tables.xls_files:read_workbook", True, is_binary=True),
    ".parquet": Kind("Parquet", "tables.parquet_files:read_parquet", is_table=True, is_binary=True),
}
KINDS = {ending: kind for endings, kind in _ENDINGS.items() for ending in endings.split()}
SHORT_TARS = {".tgz": ".gz", ".tbz2": ".bz2", ".txz": ".xz"}
ARCHIVES = (".zip", ".tar", *SHORT_TARS)
SUFFIXES = (*KINDS, *ARCHIVES, *DECOMPRESSORS)

# What people bring as text but is not read, and what to do with it.
OTHER_FORMATS = {
    **dict.fromkeys(
        [".doc", ".rtf", ".pages", ".pptx"],
        "a document in a format that is not read. Save it as .docx, PDF or plain text.",
    ),
    **dict.fromkeys([".png", ".jpg", ".jpeg", ".gif", ".tif", ".tiff"], "a picture, not text."),
    ".numbers": "a table in a format that is not read. Save it as .xlsx or .csv.",
    **dict.fromkeys(
        [*ARCHIVES, ".7z", ".rar", ".zst"],
        "an archive of a kind that is not read, or one inside another. Unpack it first.",
    ),
    **dict.fromkeys([".w2v", ".vec"], "a file of vectors, not of text. Open it as vectors."),
}
WEB_PAGE_PARTS = (".css", ".js", ".mjs", ".map", ".svg", ".download")

# Under reading rules 1, these are left out, and whatever else has a reader is plain text.
NOT_UNDER_RULES_1 = (
    *(".pdf", ".docx", ".odt", ".epub", ".html", ".htm", ".xml"),
    *(".xls", ".xlsm", ".ods", ".parquet"),
)


def kind_of(suffix: str, rules: int = 2) -> Kind:
    """The kind of a file with this ending. One that is not known is taken for plain text."""
    kind = KINDS.get(suffix, PLAIN)
    return PLAIN if rules == 1 and kind.reader and suffix not in NOT_UNDER_RULES_1 else kind
