"""Word and OpenDocument text, as it reads with all changes accepted.

Both are zips of XML. Page headers, footers and Word's comments lie in parts that are not opened.
"""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from w2v_core.files.worker import Source
from w2v_core.io.formats.document import PARAGRAPH, Document, document
from w2v_core.io.formats.xml_tree import ASIDE, SKIP, drop_number, parse_xml, text_of

_WORD = {
    **{"p": PARAGRAPH, "br": "\n", "cr": "\n", "tab": " ", "ptab": " ", "noBreakHyphen": "-"},
    **dict.fromkeys(["del", "moveFrom", "Fallback", "rt", "pPr"], SKIP),
    "txbxContent": ASIDE,
}
_OPEN_DOCUMENT = {
    **{"p": PARAGRAPH, "h": PARAGRAPH, "line-break": "\n", "tab": " ", "s": " "},
    **dict.fromkeys(["tracked-changes", "annotation", "note-citation", "ruby-text"], SKIP),
    **dict.fromkeys(["table-of-content", "title", "desc", "binary-data", "number"], SKIP),
    **dict.fromkeys(["note-body", "text-box"], ASIDE),
}
_CHANGES_ACCEPTED = "Read with its tracked changes accepted."
_NO_CONTENTS = "Left out the table of contents."


def read_docx(source: Source) -> Iterator[Document]:
    names = source.zip.namelist()
    main = next(name for name in names if re.fullmatch(r"word/document\d*\.xml", name))
    parts = [main, *(name for name in ("word/footnotes.xml", "word/endnotes.xml") if name in names)]
    roots = [parse_xml(source.part(name)) for name in parts]
    notes = []
    if any(re.match("word/(header|footer|comments)", name) for name in names):
        notes.append("Left out any headers, footers and comments.")
    if any(re.match("word/(diagrams|charts)/", name) for name in names):
        notes.append("Left out the words in charts and SmartArt.")
    for element in (each for root in roots for each in root.iter()):
        element.tail = None  # Only <t> holds text; the rest is indentation, or a field's code.
        if element.tag == "symEx":  # an emoji
            element.text = chr(int(element.attrib["char"], 16))
        elif element.tag != "t":
            element.text = None
        if element.tag in ("ins", "del", "moveFrom"):
            notes.append(_CHANGES_ACCEPTED)
        elif element.tag == "altChunk":
            notes.append("Left out an embedded file. To include it, save the file again in Word.")
        elif _is_contents(element):
            notes.append(_NO_CONTENTS)
    yield document(text_of(roots, _word_rule), notes=notes)


def read_odt(source: Source) -> Iterator[Document]:
    root = parse_xml(source.part("content.xml"))
    said = {"changed-region": _CHANGES_ACCEPTED, "table-of-content": _NO_CONTENTS}
    raised = {
        style.get("name")
        for style in root.iter("style")
        for each in style.iterfind("text-properties")
        if re.match("super|[1-9]", each.get("text-position", ""))
    }

    def rule(element: Element, parent: Element) -> str:
        is_raised = element.tag == "span" and element.get("style-name") in raised
        return " " if is_raised and drop_number(element) else _OPEN_DOCUMENT.get(element.tag, "")

    text = text_of(root.findall("body"), rule)
    yield document(text, notes=[said[each.tag] for each in root.iter() if each.tag in said])


def _word_rule(element: Element, parent: Element) -> str:
    if element.tag == "r" and (style := element.find("rPr")) is not None:
        hidden, raised = style.find("vanish"), style.find("vertAlign[@val='superscript']")
        if hidden is not None and hidden.get("val") not in ("0", "false", "off"):
            return SKIP
        if raised is not None and drop_number(element):
            return " "
    return SKIP if _is_contents(element) else _WORD.get(element.tag, "")


def _is_contents(element: Element) -> bool:
    gallery = "sdtPr//docPartGallery[@val='Table of Contents']"
    return element.tag == "sdt" and element.find(gallery) is not None
