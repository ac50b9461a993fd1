"""HTML as a browser parses it, without menus and scripts; and EPUB and Markdown, which hold it."""

import html
import posixpath
import re
from collections.abc import Iterator
from urllib.parse import unquote
from xml.etree.ElementTree import tostring

from selectolax.lexbor import LexborHTMLParser, LexborNode

from w2v_core.errors import InputError
from w2v_core.files.worker import Source
from w2v_core.io.formats.document import PARAGRAPH, RAISED_NUMBER, Document, document, spaced
from w2v_core.io.formats.xml_tree import parse_xml

_UNSEEN = """script, style, template, noscript, iframe, svg, annotation, select, button, rt, rp,
    del, title, [hidden], [style*="display:none"], [style*="display: none"], [role=doc-noteref],
    [role=doc-backlink], [role=doc-pagebreak], [epub\\:type~=noteref], [epub\\:type~=pagebreak],
    .pagenum, .headerlink, .mw-editsection, .sdfootnotesym"""
# The last are what DocBook, Texinfo and LibreOffice write for the same.
_AROUND = """nav, [role=navigation], [role=banner], [role=contentinfo], [role=search],
    :is(header, footer):not(:is(article, section, main, blockquote, figure) *),
    .navheader, .navfooter, .nav-panel, div.header:has([accesskey]), div[title=header],
    div[title=footer], #pg-header, #pg-footer"""
_BLOCKS = """address article aside blockquote caption center dd details div dl dt fieldset
    figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main ol p pre section
    summary table td th tr ul"""
_MARKS = {"br": "\n", "img": " ", **dict.fromkeys(_BLOCKS.split(), PARAGRAPH)}
_COLUMNS = {
    "author": ["author", "dc.creator", "dcterms.creator", "citation_author"],
    "date": ["date", "dc.date", "dcterms.date", "citation_date", "article:published_time"],
}
# XHTML, which an HTML parser would take for a start tag that is never closed, and for a comment.
_SELF_CLOSED = re.compile(r"<(?!br\b)(\w+)((?:\s[^<>]*)?)/>", re.IGNORECASE)
_CDATA = re.compile(r"<!\[CDATA\[(.*?)\]\]>", re.DOTALL)

_FRONT_MATTER = re.compile(
    r"\A(---|\+\+\+) *\n([\w-]+ ?[:=].*?)\n(?:\1|\.\.\.) *(?:\n|\Z)", re.DOTALL
)
_FIELD = re.compile(r"""^(title|author|date) ?[:=] *["']?(.*?)["']? *$""", re.MULTILINE)
_FOOTNOTE = re.compile(r"^(\[\^[^\]\s]{1,40}\]):(.*(?:\n(?!\[\^).+)*)", re.MULTILINE)
_FOOTNOTE_MARK = re.compile(r"\[\^[^\]\s]{1,40}\]")
_START_TAG = re.compile(r"<([A-Za-z][\w-]*)(?:\s[^<>]*)?(?<!/)>")
_NEED_NO_END = {*_MARKS, "a", "input", "link", "meta", "source", "wbr"} - {"header", "footer"}


def read_html(source: Source) -> Iterator[Document]:
    yield _page(source.text)


def read_epub(source: Source) -> Iterator[Document | float]:
    """A book is one document: its chapters, in the order of its spine."""
    container = parse_xml(source.part("META-INF/container.xml"))
    path = next(container.iter("rootfile")).attrib["full-path"]
    package = parse_xml(source.part(path))
    items = {item.get("id"): item for item in package.iter("item")}
    spine = [items[each.get("idref")] for each in package.iter("itemref")]
    locked = set()
    if (listing := "META-INF/encryption.xml") in source.zip.namelist():  # often just the fonts
        references = parse_xml(source.part(listing)).iter("CipherReference")
        locked = {unquote(each.get("URI", "")) for each in references}
    chapters = []
    for number, item in enumerate(spine):
        href = unquote(item.attrib["href"])
        name = posixpath.normpath(posixpath.join(posixpath.dirname(path), href))
        if name in locked:
            raise InputError("is encrypted (DRM). Give a copy that is not.")
        if "html" in item.get("media-type", "html") and "nav" not in item.get("properties", ""):
            data = source.part(name)
            chapters.append(_page(data.decode("utf-16" if b"\0" in data[:4] else "utf-8-sig")))
        yield number / len(spine)
    fields = {"title": "title", "author": "creator", "date": "date"}
    yield document(
        PARAGRAPH.join(chapter["text"] for chapter in chapters),
        {column: package.findtext(f"metadata//{tag}", "") for column, tag in fields.items()},
        (note for chapter in chapters for note in chapter["notes"]),
    )


def read_markdown(source: Source) -> Iterator[Document]:
    """CommonMark with tables, footnotes and front matter. Unless prose, its lines stay lines."""
    from markdown_it import MarkdownIt

    text, columns, notes = source.text, {}, []
    if front := _FRONT_MATTER.match(text):
        text, columns = text[front.end() :], dict(_FIELD.findall(front[2]))
        notes.append("Left the front matter out of the text.")
    footnotes = _FOOTNOTE.findall(text)
    marks = {mark for mark, _ in footnotes}
    text = PARAGRAPH.join([_FOOTNOTE.sub("", text), *(words for _, words in footnotes)])
    text = _FOOTNOTE_MARK.sub(lambda found: "" if found[0] in marks else found[0], text)
    markdown = MarkdownIt("commonmark", {"breaks": not source.prose, "maxNesting": 200})
    page = _page(_placeholders_escaped(markdown.enable("table").render(text)))
    yield document(page["text"], columns, notes + page["notes"])


def _placeholders_escaped(page: str) -> str:
    """A tag that never ends is text, as in "git log <title>". As a tag, it would hide the rest."""
    tags = _NEED_NO_END | {name.lower() for name in re.findall(r"</([\w-]+)", page)}
    return _START_TAG.sub(
        lambda tag: tag[0] if tag[1].lower() in tags else html.escape(tag[0]), page
    )


def _page(text: str) -> Document:
    if re.search(r"<!DOCTYPE[^>\[]*\[", text[:2000]):  # It declares entities.
        text = tostring(parse_xml(text), "unicode")
    text = _CDATA.sub(lambda found: html.escape(found[1]), text)
    page = LexborHTMLParser(_SELF_CLOSED.sub(r"<\1\2></\1>", text))
    meta = {
        (tag.attrs.get("name") or tag.attrs.get("property") or "").lower(): tag.attrs["content"]
        for tag in page.css("meta[content]")
    }
    if meta.get("generator") == "Word Vector Lab":
        raise InputError("is a report that this program wrote. Give the text that it is about.")
    columns = {"title": "".join(title.text() for title in page.css("head title")[:1])}
    for column, names in _COLUMNS.items():
        columns[column] = next(filter(None, map(meta.get, names)), "")
    around = {node.mem_id for node in page.css(_AROUND)}
    marks = (node for node in page.css("sup") if RAISED_NUMBER.fullmatch(node.text()))
    unseen = {node.mem_id for node in [*page.css(_UNSEEN), *marks]}
    text = "".join(_texts(page.body, around | unseen)) if page.body else ""
    return document(text, columns, ["Left out menus, headers and footers."] * bool(around))


def _texts(body: LexborNode, skipped: set[int]) -> Iterator[str]:
    """With a stack, since tags that are never closed nest without end."""
    stack: list[tuple[LexborNode | str, bool]] = [(body, False)]
    while stack:
        node, in_pre = stack.pop()
        if isinstance(node, str):
            yield node
        elif node.is_text_node:
            yield (node.text_content or "") if in_pre else spaced(node.text_content)
        elif node.is_element_node and (node is body or node.mem_id not in skipped):
            yield (mark := _MARKS.get(node.tag or "", ""))
            if children := list(node.iter(include_text=True)):
                inner = in_pre or node.tag == "pre"
                stack += [(mark, False), *((child, inner) for child in reversed(children))]
