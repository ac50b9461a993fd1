"""Printed lines as paragraphs, without running heads and page numbers, and with footnotes last."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise, takewhile
from typing import NamedTuple

from w2v_core.io.formats.document import PAGE, PARAGRAPH, WRAP


class Line(NamedTuple):
    """Lengths are in points, from the page's top left corner. Right-to-left pages are mirrored."""

    text: str
    left: float
    right: float
    baseline: float
    size: float  # of its type
    page_width: float
    page_height: float
    is_numbered: bool = False  # It began with a raised number, as a footnote does.


Page = list[Line]
Row = list[Line]  # side by side
Sign = str | int

_MARGIN = 0.22  # of a page's height; heads and page numbers lie within it
_MOST_ROWS = 3  # in a head or a foot
_NEARBY = 8  # lines before and after, which show how wide the column is
_ROMAN = r"(?=[ivxlc])c{0,3}(?:x[cl]|l?x{0,3})(?:i[xv]|v?i{0,3})"
_NUMBER = re.compile(rf"\d+|^{_ROMAN}\b|\b{_ROMAN}$")
# Where a head has its page number. "2. Why?" and "It sank in 1862." have none.
_AT_AN_END = re.compile(r"^\W*(\d{1,4})(?![\w.,:)])|\b(\d{1,4})[^\w.?!:]*$")
_PAGE_NUMBER = re.compile(
    rf"(?:page |p\. ?)?[-–—\[( ]*(?:\d{{1,3}}|{_ROMAN})(?: ?(?:of|/) ?\d+)?[-–—\]) ]*"
)
_STOP = re.compile(r"[.!?。！？][\"'”’)]*(?: |$)|[。！？]")
_ENDS = re.compile(r"[.!?:。！？][\"'”’)]*$")
_NOTE = re.compile(r"^(?:\d{1,3}\.?|[*†‡]) ?(?=[^\W\d])")
_LEADER = re.compile(r"(?<![. ])(?: ?\.){6,}+ *\w{1,4}$")  # to a page number, in the contents
_ITEM = re.compile(r"[•◦▪‣●\ufffd]")
_FIRST_WORD = re.compile(r"[^\s\u0e00-\u0eff\u3000-\u9fff]+|.")


def without_running_heads(pages: list[Page]) -> list[Page]:
    """The pages without the rows at their top and bottom that recur, or that count the pages."""
    size = _usual_size(pages)
    rows = [_rows(page) for page in pages]
    heads = _running(rows, size), _running([each[::-1] for each in rows], size)
    kept = [
        [line for line in page if line not in top and line not in bottom]
        for page, top, bottom in zip(pages, *heads, strict=True)
    ]
    return kept if any(kept) else pages


def flow(pages: list[Page]) -> str:
    """The text, with a mark between each two lines: a wrap, a page break or a new paragraph."""
    size = _usual_size(pages)
    cuts = [_footnotes_start(page, size) for page in pages]
    body = [page[:cut] for page, cut in zip(pages, cuts, strict=True)]
    footnotes = [_unnumbered(page[cut:]) for page, cut in zip(pages, cuts, strict=True)]
    return "".join([*_joined(body), *_joined(footnotes)])


def _rows(page: Page) -> list[Row]:
    rows: list[Row] = []
    for line in sorted(page, key=lambda line: line.baseline):
        if not rows or line.baseline - rows[-1][0].baseline > line.size / 2:
            rows.append([])
        rows[-1].append(line)
    return rows


def _running(pages: list[list[Row]], size: float) -> Iterator[Row]:
    """For each page, the lines that are a running head. Its rows are given from the edge inward."""
    edges = [list(takewhile(_is_in_margin, rows[: _MOST_ROWS + 1])) for rows in pages]
    recurring = _recurring(edges, size)
    for page, (rows, edge) in enumerate(zip(pages, edges, strict=True)):
        count = 0
        for row in edge:
            recurs = _signs(row, page, size) & recurring[round(row[0].baseline / size)]
            is_number = not count and _PAGE_NUMBER.fullmatch(_words(row)) and _is_apart(rows, 0)
            if _may_be_footnote(row[0]) or not (recurs or is_number):
                break
            count += 1
        # Where the text itself recurs, or no gap sets it off from the head, the head ends at a gap.
        gaps = [at + 1 for at in range(min(count, _MOST_ROWS)) if _is_apart(rows, at)]
        if count == len(edge) or gaps:
            count = gaps[0] if count == len(edge) and gaps else max(gaps, default=0)
        yield [line for row in edge[:count] for line in row]


def _recurring(edges: list[list[Row]], size: float) -> dict[int, set[Sign]]:
    """The signs that recur at each height, if most rows there have one. In the text, few do."""
    heights: dict[int, list[set[Sign]]] = defaultdict(list)
    for page, rows in enumerate(edges):
        for row in rows:
            height = row[0].baseline / size
            for near in {round(height - 0.3), round(height + 0.3)}:  # A scan is never quite level.
                heights[near].append(_signs(row, page, size))
    recurring: dict[int, set[Sign]] = defaultdict(set)
    for near, rows_signs in heights.items():
        counts = Counter(sign for signs in rows_signs for sign in signs)
        again = {sign for sign, count in counts.items() if count > 1}
        if 2 * sum(bool(signs & again) for signs in rows_signs) > len(rows_signs):
            recurring[near] = again
    return recurring


def _signs(row: Row, page: int, size: float) -> set[Sign]:
    """What a head shares with others: its words, or how far its number is from the page's."""
    words = _words(row)
    if row[0].size > 1.25 * size:  # "Chapter 2" is a heading, and not "Chapter 1" again.
        return {words}
    numbers = map("".join, _AT_AN_END.findall(words))
    return {_NUMBER.sub("#", words), *(int(number) - page for number in numbers)}


def _words(row: Row) -> str:
    return " ".join(line.text for line in sorted(row, key=lambda line: line.left)).lower()


def _is_in_margin(row: Row) -> bool:
    return not _MARGIN * row[0].page_height < row[0].baseline < (1 - _MARGIN) * row[0].page_height


def _is_apart(rows: list[Row], at: int) -> bool:
    """Whether more than a line's spacing lies between this row and the next."""
    gaps = [abs(a[0].baseline - b[0].baseline) for a, b in pairwise(rows[at : at + 5])]
    usual = min(gaps[1:], default=1.5 * rows[at][0].size)
    return not gaps or gaps[0] > min(1.2 * usual, 3 * rows[at][0].size)


def _may_be_footnote(line: Line) -> bool:
    is_low = line.baseline > line.page_height / 2
    return is_low and (line.is_numbered or bool(_NOTE.match(line.text) and _ENDS.search(line.text)))


def _footnotes_start(page: Page, size: float) -> int:
    """Footnotes are the small type that ends a page, if one of its lines starts with a mark."""
    small = list(takewhile(lambda line: line.size < 0.95 * size or line.is_numbered, page[::-1]))
    is_marked = any(line.is_numbered or _NOTE.match(line.text) for line in small)
    return len(page) - len(small) if is_marked and len(small) < len(page) else len(page)


def _unnumbered(footnotes: Page) -> Page:
    """Without the marks that start them, where those are not raised and so are still there."""
    return [
        line._replace(text=_NOTE.sub("", line.text), is_numbered=True)
        if _NOTE.match(line.text) and (not at or _ENDS.search(footnotes[at - 1].text))
        else line
        for at, line in enumerate(footnotes)
    ]


def _joined(pages: list[Page]) -> Iterator[str]:
    lines = [(number, line) for number, page in enumerate(pages) for line in page if line.text]
    is_punctuated = 20 * sum(len(_STOP.findall(line.text)) for _, line in lines) > len(lines)
    steps = (b.baseline - a.baseline for (_, a), (_, b) in pairwise(lines) if _runs_on(a, b))
    spacing = _commonest((round(step), 1) for step in steps if step > 1)
    for at, (page, line) in enumerate(lines):
        text, is_entry = _LEADER.subn("", line.text)
        mark = PARAGRAPH
        if at + 1 < len(lines) and not is_entry:
            next_page, following = lines[at + 1]
            step = following.baseline - line.baseline if page == next_page else 0
            nearby = [
                other for its, other in lines[max(0, at - _NEARBY) : at + _NEARBY] if its == page
            ]
            if step < 1.2 * max(spacing, 1.2 * line.size) and _is_wrapped(
                line, following, nearby, is_punctuated
            ):
                mark = WRAP if page == next_page else PAGE
        yield text + mark


def _is_wrapped(line: Line, following: Line, nearby: list[Line], is_punctuated: bool) -> bool:
    """Whether a line ended only because the next word would not have fitted on it."""
    is_alike = 0.85 < following.size / line.size < 1.15
    if not is_alike or following.is_numbered or _ITEM.match(following.text):
        return False
    rights = sorted(other.right for other in nearby if abs(other.left - line.left) < 4 * line.size)
    edge = rights[-2 if len(rights) > _NEARBY else -1]  # One line may stick out into the margin.
    width, column = line.right - line.left, edge - line.left
    if line.text.isascii() and width > 0.9 * line.size * len(line.text):  # cells, with gaps
        return False
    if is_punctuated and _runs_on(line, following):
        return width > max(column / 2, 10 * line.size) or line.text.endswith(("-", ","))
    word = _FIRST_WORD.findall(following.text)[0]
    is_full = width * (1 + (len(word) + 3) / len(line.text)) > column > 10 * line.size
    return is_full and (is_punctuated or edge > 0.75 * line.page_width)  # or else it is a list


def _runs_on(line: Line, following: Line) -> bool:
    """Whether the words alone suggest that a sentence goes on."""
    first = following.text[0]
    return not _ENDS.search(line.text) and first.isalpha() and not first.isupper()


def _usual_size(pages: list[Page]) -> float:
    return _commonest((round(line.size, 1), len(line.text)) for page in pages for line in page) or 1


def _commonest(weighted: Iterable[tuple[float, int]]) -> float:
    totals: Counter[float] = Counter()
    for value, weight in weighted:
        totals[value] += weight
    return max(totals, key=totals.__getitem__, default=0)
