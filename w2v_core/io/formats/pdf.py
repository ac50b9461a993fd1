"""A PDF's lines of text, with their places on the page, from PDFium."""

import math
import re
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import closing
from ctypes import c_double
from itertools import groupby
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from w2v_core.errors import InputError, listed
from w2v_core.files.worker import NEEDS_PASSWORD, Source
from w2v_core.io.formats.document import Document, document, unwrapped
from w2v_core.io.formats.page_layout import Line, flow, without_running_heads

_HYPHEN = "\ufffe"  # PDFium's mark for a hyphen and the line break after it
_LINE = re.compile(rf"[^\s{_HYPHEN}][^\r\n{_HYPHEN}]*{_HYPHEN}?")
_MARK = re.compile(r"(?<![\d ])\d{1,3}(?:[,–]\d{1,3})*(?!\d)|(?<= )\d{1,3}(?!\d)")
_GAPS = re.compile(r"[\r\n⁰¹²³⁴-⁹]+(?=(\w)?)")  # a raised number, or where one was
_ACCENTS = dict(zip("´¨ˆ˜ˇ˘˚¸", "\u0301\u0308\u0302\u0303\u030c\u0306\u030a\u0327", strict=True))
# An accent before its letter, as TeX sets it. In we´re, it is an apostrophe.
_LOOSE_ACCENT = re.compile(f"(?!´re\\b)([{''.join(_ACCENTS)}])([aeiouyıcnzrgAEIOUYCNZSRG])")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff]")
_ARABIC_LETTERS = re.compile("[\u0621-\u064a\u0671-\u06d3]{2,}")
_ALEF_LAM = re.compile("[\u0622\u0623\u0625\u0627]\u0644")  # Only lam, then alef, is a ligature.
_NO_CHARACTER = re.compile("[\0-\x08\x0b-\x1f\ue000-\uf8ff\ufffd]")
_STAMP = 100  # characters that a library or a scanner may print on the picture of a page
_OCR = "Run OCR on it (for example with ocrmypdf), and give the result."


class _Character(NamedTuple):
    """Measured along and down its own line, so that a turned page reads like any other."""

    start: float
    baseline: float
    size: float
    angle: float


def read_pdf(source: Source) -> Iterator[Document | float]:
    try:
        pdf = pdfium.PdfDocument(source.data)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise InputError(NEEDS_PASSWORD) from error
        raise
    pages, scanned, garbled = [], [], []
    with closing(pdf):
        for number in range(1, len(pdf) + 1):
            with closing(pdf[number - 1]) as page:
                lines = list(_lines(page))
                text = "".join(line.text for line in lines)
                if len(text) < _STAMP and _is_picture(page, has_text=bool(text)):
                    scanned.append(number)
                elif 3 * text.count("\ufffd") > len(text):
                    garbled.append(number)
                else:
                    pages.append(lines)
            yield number / len(pdf)
    if scanned and not any(pages):
        raise InputError(f"is a scan: its pages are pictures, with no text. {_OCR}")
    if garbled and not any(pages):
        raise InputError(f"has fonts that do not say which letters they draw. {_OCR}")
    kept = without_running_heads(pages)
    notes = ["Left out running heads and page numbers."] * (kept != pages)
    for numbers, why in ((scanned, "are pictures"), (garbled, "have unreadable fonts")):
        if numbers:
            notes.append(f"Left out pages that {why}, and need OCR: {listed(numbers, 8, str)}.")
    yield document(unwrapped(flow(kept).replace("\ufffd", " "), prose=source.prose), notes=notes)


def _lines(page: pdfium.PdfPage) -> Iterator[Line]:
    """In the order in which they are drawn, which for most programs is that of reading."""
    characters = page.get_textpage()
    text = characters.get_text_range(errors="surrogatepass")
    # PDFium counts in UTF-16, so a character past U+FFFF is held as two until its line is done.
    text = re.sub("[\U00010000-\U0010ffff]", _surrogates, text)
    text = _ligatures_in_order(text, characters)
    is_mirrored = 2 * len(_RIGHT_TO_LEFT.findall(text)) > len(text)  # Lines start at the right.
    left, bottom, right, top = page.get_bbox()
    corners = [(x, y) for x in (left, right) for y in (bottom, top)]

    def character(place: int) -> _Character:
        index = raw.FPDFText_GetCharIndexFromTextIndex(characters, place)
        x, y, matrix = c_double(), c_double(), raw.FS_MATRIX()
        raw.FPDFText_GetCharOrigin(characters, index, x, y)
        raw.FPDFText_GetMatrix(characters, index, matrix)
        size = abs(raw.FPDFText_GetFontSize(characters, index)) * math.hypot(matrix.c, matrix.d)
        angle = round(math.atan2(matrix.b, matrix.a) / (math.pi / 2)) * math.pi / 2
        return _Character(*_turned(x.value, y.value, angle), size or 1, angle)

    def is_raised(place: int, usual: _Character) -> bool:
        mark = character(place)
        return mark.size < 0.9 * usual.size and usual.baseline - mark.baseline > 0.15 * usual.size

    for start, end in _spans(text, character):
        samples = [character(place) for place in (start, (start + end) // 2, end - 1)]
        usual = sorted(samples, key=lambda each: each.size)[1 if end - start > 8 else 2]
        words = list(text[start:end])
        marks = [
            each
            for each in _MARK.finditer(text[start:end])
            if is_raised(start + each.start(), usual)
        ]
        for mark in marks:
            words[mark.start() : mark.end()] = ["\n"] * len(mark[0])
        along, down = zip(*(_turned(x, y, usual.angle) for x, y in corners), strict=True)
        margin = max(along) if is_mirrored else min(along)
        starts = [(each.start - margin) * (-1 if is_mirrored else 1) for each in samples]
        yield Line(
            _letters("".join(words)),
            left=min(starts),
            right=max(starts) + usual.size / 2,
            baseline=usual.baseline - min(down),
            size=usual.size,
            page_width=max(along) - min(along),
            page_height=max(down) - min(down),
            is_numbered=bool(marks) and marks[0].start() == 0,
        )


def _ligatures_in_order(text: str, characters: pdfium.PdfTextPage) -> str:
    """PDFium turns an Arabic line around, and in many fonts the letters inside a ligature too."""

    def box(place: int) -> tuple[float, ...]:
        return characters.get_charbox(raw.FPDFText_GetCharIndexFromTextIndex(characters, place))

    if not _ALEF_LAM.search(text):
        return text
    words = (range(*found.span()) for found in _ARABIC_LETTERS.finditer(text))
    glyphs = [list(places) for word in words for _, places in groupby(word, box)]
    spans = [slice(places[0], places[-1] + 1) for places in glyphs if places[1:]]
    letters = list(text)
    if any(_ALEF_LAM.fullmatch(text[span]) for span in spans):
        for span in spans:
            letters[span] = text[span][::-1]
    return "".join(letters)


def _spans(text: str, character: Callable[[int], _Character]) -> list[tuple[int, int]]:
    """Where each line starts and ends. PDFium also breaks one at a superscript, which is undone."""
    spans: list[tuple[int, int]] = []
    for found in _LINE.finditer(text):
        start, end = found.start(), found.start() + len(found[0].rstrip())
        if spans:
            last, first = character(spans[-1][1] - 1), character(start)
            size = max(last.size, first.size)
            if (
                abs(first.baseline - last.baseline) < 0.7 * size
                and 0 <= first.start - last.start < 3 * size
            ):
                start = spans.pop()[0]
        spans.append((start, end))
    return spans


def _turned(x: float, y: float, angle: float) -> tuple[float, float]:
    """A point's distance along a line at this angle, and down from it."""
    return x * math.cos(angle) + y * math.sin(angle), x * math.sin(angle) - y * math.cos(angle)


def _surrogates(found: re.Match[str]) -> str:
    high, low = divmod(ord(found[0]) - 0x10000, 0x400)
    return chr(0xD800 + high) + chr(0xDC00 + low)


def _letters(text: str) -> str:
    """A line with whole characters, its accents on their letters, and U+FFFD for what is none."""
    text = _GAPS.sub(lambda found: " " * bool(found[1]), text).replace(_HYPHEN, "-")
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    text = _LOOSE_ACCENT.sub(lambda found: found[2].replace("ı", "i") + _ACCENTS[found[1]], text)
    return _NO_CHARACTER.sub("\ufffd", unicodedata.normalize("NFC", text)).strip()


def _is_picture(page: pdfium.PdfPage, *, has_text: bool) -> bool:
    """Whether it has a picture and no text, or a few words on a picture as large as itself."""
    for picture in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]):
        left, bottom, right, top = picture.get_bounds()
        if not has_text or (right - left) * (top - bottom) > 0.8 * math.prod(page.get_size()):
            return True
    return False
