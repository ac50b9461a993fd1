"""TEI and other XML: the body as text, and the title, author and date as columns."""

import re
from collections.abc import Iterator
from functools import cache
from xml.etree.ElementTree import Element

from w2v_core.files.worker import Source
from w2v_core.io.formats.document import LINE, PAGE, PARAGRAPH, WRAP, Document, document, unwrapped
from w2v_core.io.formats.web_pages import read_html
from w2v_core.io.formats.xml_tree import ASIDE, SKIP, Rule, drop_number, parse_xml, text_of

_JOIN = "\x02"  # a line break inside a word
_BLOCKS = """p para ab head title div div1 div2 div3 lg sp speaker u s item label cell row td th li
    opener closer dateline salute signed byline trailer epigraph argument figure"""
_MARKS = {
    **dict.fromkeys(_BLOCKS.split(), PARAGRAPH),
    **dict.fromkeys(["note", "fn", "footnote"], ASIDE),
    **dict.fromkeys(["fw", "del", "figDesc", "desc", "rdg", "rdgGrp", "am", "teiHeader"], SKIP),
    **dict.fromkeys(["w", "token", "gap", "space", "stage", "addrLine"], " "),
    **{"lb": WRAP, "cb": WRAP, "pb": PAGE, "l": LINE, "br": "\n", "pc": "", "c": ""},
}
_EDITED = ("corr", "reg", "expan", "lem")  # of the readings in a <choice> or an <app>
_TEI_COLUMNS = {  # the likeliest place first: when it was written, before when it was encoded
    "title": ["titleStmt/title", "title"],
    "author": ["titleStmt/author", "correspAction[@type='sent']/persName", "author"],
    "date": ["creation//date", "correspAction/date", "origDate", "sourceDesc//date",
             "publicationStmt/date", "date"],
}  # fmt: skip
_HEADERS = ("head", "header", "meta", "metadata", "info", "front")


def read_xml(source: Source) -> Iterator[Document]:
    """One document, or one for each <TEI> of a <teiCorpus>."""
    root = parse_xml(source.text)
    if root.tag == "html":
        yield from read_html(source)
        return
    texts = [each for each in root.iter() if each.tag in ("TEI", "TEI.2") and each[1:]]
    for each in [one for one in texts if one.find("TEI") is None] or [root]:
        is_tei = each.tag in ("TEI", "TEI.2") or each.find("teiHeader") is not None
        columns = _tei_columns(each) if is_tei else _take_columns(each)
        bodies = list(_outermost(each, "body"))
        notes = ["Read only the body."] * bool(bodies)
        if each.find(".//include[@href]") is not None:
            notes.append("Left out the files that it includes (XInclude).")
        text = text_of(bodies or [each], _tei_rule if is_tei else _any_rule())
        text = re.sub(f"[-¬]? ?{_JOIN}[ {_JOIN}{WRAP}{PAGE}]*", "", re.sub("  +", " ", text))
        yield document(unwrapped(text, prose=source.prose), columns, notes)


def _tei_rule(element: Element, parent: Element) -> str:
    if parent.tag in ("choice", "app"):  # one reading: the editor's, or else the first
        chosen = next((each for each in parent if each.tag in _EDITED), parent[0])
        return "" if element is chosen else SKIP
    if element.tag in ("choice", "subst", "app"):  # Space between readings is only indentation.
        element.text = None
        for reading in element:
            reading.tail = None
    if element.get("break") == "no":
        return _JOIN
    if "sup" in element.get("rend", element.get("rendition", "")) and drop_number(element):
        return " "
    if element.tag == "surname" and parent.find("forename") is not None:
        element.text = f" {element.text or ''}"
    return "" if element.tag == "title" else _MARKS.get(element.tag, "")


def _any_rule() -> Rule:
    """With no schema to go by, an element is a paragraph unless it stands among words."""

    @cache
    def holds_words(parent: Element) -> bool:
        texts = [parent.text, *(child.tail for child in parent)]
        return parent.tag in ("p", "para") or any(text and text.strip() for text in texts)

    def rule(element: Element, parent: Element) -> str:
        if (mark := _MARKS.get(element.tag, SKIP)) not in (SKIP, ASIDE):
            return mark
        if not holds_words(parent):
            return PARAGRAPH
        return mark if mark == ASIDE else "" if element.text or len(element) else " "

    return rule


def _tei_columns(root: Element) -> dict[str, str]:
    columns = {}
    for name, paths in _TEI_COLUMNS.items():
        found = (each for path in paths for each in root.iterfind(f"teiHeader//{path}"))
        columns[name] = next(filter(None, map(_value, found)), "")
    return columns


def _take_columns(root: Element) -> dict[str, str]:
    """What the root or its header says just once. It is then no part of the text."""
    columns = {}
    headers = [each for each in root if each.tag in _HEADERS]
    for name in _TEI_COLUMNS:
        found = root.findall(name) or [one for each in headers for one in each.iter(name)][:1]
        if len(found) == 1:
            columns[name] = _value(found[0])
            found[0].text, found[0][:] = "", []
        else:
            columns[name] = root.get(name, "")
    return columns


def _value(element: Element) -> str:
    words = text_of([element], lambda child, parent: "" if child.tag == "hi" else " ")
    return element.get("when") or words.strip()


def _outermost(element: Element, tag: str) -> Iterator[Element]:
    for child in element:
        yield from [child] if child.tag == tag else _outermost(child, tag)
