"""Text as it was meant: without HTML tags and entities, and with twice-encoded characters undone.

Each repair waits for a cheap sign that it is needed, and leaves alone whatever could be clean text.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from html import unescape
from html.entities import html5
from itertools import filterfalse

TAGS, ENTITIES, TWICE_ENCODED = "HTML tags", "HTML entities", "twice-encoded words"

_LONGEST = 20_000  # characters of a tag, a comment or a script
_INLINE = "a abbr b big cite code del em font i ins mark small span strike strong sub sup tt u wbr"
_BLOCKS = (
    "article blockquote body center dd div dl dt figcaption figure h1 h2 h3 h4 h5 h6 head hr html "
    "li ol p pre section table tbody thead tr ul"
)
_GAPS = (
    dict.fromkeys(_INLINE.split(), "")
    | dict.fromkeys(_BLOCKS.split(), "\n\n")
    | {"br": "\n", "td": " ", "th": " ", "img": " ", "iframe": " ", "meta": " "}
)
# Names that a writer may also put in brackets, as in "at <time>". These need an end or a value.
_IF_PLAINLY_TAGS = frozenset(
    "address audio button details footer form header input label link nav o:p option path source "  # noqa: SIM905
    "summary svg time title video".split()
)
# Some attribute must have a value, or `a<b and c>d` would hold a tag.
_ATTRIBUTES = r"""(?=\s[^<>=]{1,99}=)(?:\s++[\w:.-]++(?:=(?:"[^"<]*+"|'[^'<]*+'|[^\s"'<>]++))?)++"""
_TAG = re.compile(
    rf"<(script|style)\b[^<>]*+>(?:(?!</?\1).){{0,{_LONGEST}}}+</\1>"
    rf"|<!--(?:(?!-->|<!--).){{0,{_LONGEST}}}+-->|<!doctype html[^<>]*+>"
    rf"|</?(?P<name>[a-z][a-z0-9:]*+)(?:{_ATTRIBUTES})?\s*+/?>",
    re.IGNORECASE | re.DOTALL,
)
_UNFINISHED = re.compile(
    r"<(?:(script|style)\b(?:(?!</?\1).)*+(?:</?\1[^<>]*+)?|!--(?:(?!-->|<!--).)*+|[^<>]*+)\Z",
    re.IGNORECASE | re.DOTALL,
)
_ENTITY = re.compile(r"&(?:amp;)*([A-Za-z][A-Za-z0-9]{1,31};|#[0-9]{1,7};|#[xX][0-9a-fA-F]{1,6};)")

# UTF-8 that was read as Latin-1 or Windows-1252: a lead byte, and as many more as it promises.
_WINDOWS = {
    ord(c): c.encode("cp1252")[0] for c in bytes(range(128, 160)).decode("cp1252", "ignore")
}
_MORE = f"[\x80-\xbf{''.join(map(chr, _WINDOWS))}]"
_MISREAD = re.compile(f"[Â-ô]{_MORE}(?:(?<=[Â-ß].)|{_MORE}(?:(?<=[à-ï]..)|{_MORE}))")
_NO_LEAD = bytes(range(0xC2))
_PIECE = re.compile(r"[^ \t-\r]+")
# Clean text that happens to be valid UTF-8: “IRMÃ”, Spaß…, « été ».
_CLOSING = re.compile(r"(?:[A-ZÀ-Þ]{2}|(?<![A-Za-z])[ÉÈ]|[ß-ô])[\xa0»«›‹”“’‘…—–®™]+(?![^\W\d_])")


class Mender:
    """Mends documents chunk by chunk, and counts what it did. Unless `prose`, it adds no lines."""

    def __init__(self, *, prose: bool = True) -> None:
        self.counts: Counter[str] = Counter()
        self._prose = prose
        self._if_misread = lru_cache(1 << 14)(_if_misread)

    def chunks(self, chunks: Iterable[str], *, is_rendered: bool = False) -> Iterator[str]:
        """One document, mended. Its chunks may be cut anywhere."""
        text = ""
        for chunk in chunks:
            if len(text) > 2 * _LONGEST:
                cut = _safe_cut(text)
                yield self.mended(text[:cut], is_rendered=is_rendered)
                text = text[cut:]
            text += chunk
        yield self.mended(text, is_rendered=is_rendered)

    def mended(self, text: str, *, is_rendered: bool = False) -> str:
        """A whole text, mended. In one rendered from HTML, a tag that is left was meant to show."""
        if not text.isascii() and _has_misread(text):
            text = self._decoded(text)
        if "<" in text and not is_rendered:
            text = _TAG.sub(self._gap, text)
        if "&" in text:
            text = _ENTITY.sub(self._character, text)
        return text

    def _decoded(self, text: str) -> str:
        """Words are judged one by one. Once one was misread, so was any text that is all UTF-8."""
        foreign = list(filterfalse(str.isascii, _PIECE.findall(text)))
        misread = sum(self._if_misread(piece) != piece for piece in foreign)
        if (misread or self.counts[TWICE_ENCODED]) and (whole := _as_utf8(text)):
            self.counts[TWICE_ENCODED] += len(foreign)
            return Mender()._decoded(whole) if _has_misread(whole) else whole  # misread once more
        self.counts[TWICE_ENCODED] += misread
        return _PIECE.sub(self._word, text) if misread else text

    def _word(self, piece: re.Match[str]) -> str:
        return piece[0] if piece[0].isascii() else self._if_misread(piece[0])

    def _gap(self, tag: re.Match[str]) -> str:
        name = (tag["name"] or "td").lower()
        is_plainly_tag = name in _IF_PLAINLY_TAGS and (
            "=" in tag[0]
            or "/" in tag[0]
            or tag.string.find(f"</{name}>", tag.end(), tag.end() + 999) > 0
        )
        if (gap := " " if is_plainly_tag else _GAPS.get(name)) is None:
            return tag[0]  # <unk>, <your name>, List<String>
        self.counts[TAGS] += 1
        return gap if self._prose else gap and " "

    def _character(self, entity: re.Match[str]) -> str:
        self.counts[ENTITIES] += (is_known := entity[1] in html5 or entity[1][0] == "#")
        return unescape("&" + entity[1]) if is_known else entity[0].replace("&amp;", "&")


def _safe_cut(text: str) -> int:
    """A place near the end that is inside no tag, entity or word."""
    start = len(text) - _LONGEST
    if text.find("<", start) < 0:
        return max(start, *(text.rfind(gap, start) for gap in " \n"))
    if unfinished := _UNFINISHED.search(text, start):
        return unfinished.start()
    return 1 + max(text.rfind(gap, start) for gap in " \n>")


def _has_misread(text: str) -> bool:
    has_lead = text.encode("latin-1", "ignore").translate(None, _NO_LEAD)
    return bool(has_lead and _MISREAD.search(text))


def _as_utf8(text: str) -> str:
    """The text's Windows-1252 bytes read as UTF-8. Empty if they are not that."""
    try:
        return text.translate(_WINDOWS).encode("latin-1").decode()
    except UnicodeError:
        return ""


def _if_misread(piece: str) -> str:
    """cafÃ© → café. ftfy judges which reading is the likelier."""
    if not _MISREAD.search(piece) or (
        len(_MISREAD.findall(piece)) == 1 and not _MISREAD.search(_CLOSING.sub("", piece))
    ):
        return piece
    from ftfy import fix_encoding

    return fix_encoding(piece)
