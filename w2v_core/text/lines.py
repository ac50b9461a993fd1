"""Lines that are no plain prose: those of a chat, a log, a numbered list or a list of baskets.

3/14/24, 9:10 PM - Person A: the ferry leaves        whole milk,rye bread,317
└──── date ──────┘ └ name ─┘                         └─ item ─┘
"""

import re
from collections.abc import Collection, Iterable, Iterator

from w2v_core.text.scanner import CHUNK, TERMINAL_COLOR
from w2v_core.text.tokens import PHRASE_JOINER, SEPARATOR, Reading, clean

_GAP = r"[\s\u200e\u200f\ufeff]*+"  # Chat programs put marks of direction here.
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6},?\s)?"
_DAY = r"\d{4}(?:[-/.]\d\d?){2}|\d\d?[-/]\d\d?[-/]\d{2,4}|\d\d?\.\d\d?\.\d{2,4}"
_NAMED_DAY = rf"{_WEEKDAY}(?:{_MONTH}\s\s?\d\d?|\d\d?\s{_MONTH})(?:,?\s\d{{4}})?"
_TIME = r"\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?(?:\s*+[ap]\.?\s?m\b\.?)?(?:z|\s?utc|\s?\+\d\d:?\d\d)?"
_STAMP = (
    rf"(?:{_DAY})(?:(?:[,;\s]++|t)(?:{_TIME}|\d\d\.\d\d(?=\s-|\])))?"
    rf"|{_NAMED_DAY}(?:,?\s++(?:at\s)?{_TIME}|(?=\s?[-–—:\]]))|{_TIME}(?:,?\s++(?:{_DAY}))?"
)
# What may stand before a line's own words, in this order.
HEADS = {
    "dates": re.compile(rf"(?i){_GAP}[\[(]?(?:{_STAMP})(?!\w)[\])]?{_GAP}(?:[-–—:|,]\s*+)?"),
    "line-numbers": re.compile(rf"{_GAP}[\[(]?\d{{1,9}}(?:[:.]\d{{1,3}}){{0,2}}[\]).:]?\s++"),
    "names": re.compile(
        rf"{_GAP}(?:<[^\s<>]{{1,30}}>\s|[^\s:：!?]{{1,30}}(?:\s++[^\s:：!?]{{1,30}}){{0,4}}(?::(?!\S)|：))"
        + _GAP
    ),
}
_BREAK = re.compile(r"\r\n|\r(?!\Z)|[\n\x85\u2028\u2029]")
_FIGURE = re.compile(r"\b\d+\b")
_WHOLE_ITEMS = re.compile(f"(?s).*{SEPARATOR.pattern}|.*")


def without_heads(line: str, kinds: Collection[str]) -> str:
    """The line without the date, the number or the speaker's name that it starts with."""
    for kind, head in HEADS.items():
        if kind in kinds and (found := head.match(line)):
            line = line[found.end() :]
    return line


def message_of(line: str) -> str:
    """What was said, in a line with a date. Any other line stays whole."""
    return without_heads(line, ["dates", "names"]) if HEADS["dates"].match(line) else line


def pattern_of(line: str) -> str:
    """Equal for lines that differ only in case, spacing and figures: Page 3, PAGE 14."""
    return "".join(_FIGURE.sub("0", clean(line)).casefold().split())


def edited(chunks: Iterable[str], reading: Reading) -> Iterable[str]:
    """One document without what the reading skips, and with its items set apart by spaces."""
    return _edited(chunks, reading) if edits_lines(reading) else chunks


def edits_lines(reading: Reading) -> bool:
    """Whether `edited` may change anything."""
    return bool(reading.skip or reading.skip_lines) or reading.tokens == "commas"


def _edited(chunks: Iterable[str], reading: Reading) -> Iterator[str]:
    unwanted, kinds = set(map(pattern_of, reading.skip_lines)), reading.skipped

    def edit(line: str, *, is_start: bool, end: str = "\n") -> str:
        if is_start:
            line = TERMINAL_COLOR.sub("", line)
            body = without_heads(line, kinds)
            if unwanted and unwanted & set(map(pattern_of, {line, body, message_of(line)})):
                return ""
            if body != line:
                line = "\n" + body  # A message starts a sentence, whatever the last one ended in.
        return (_spaced_items(line) if reading.tokens == "commas" else line) + end

    rest, is_start = "", True
    for chunk in chunks:
        *lines, rest = _BREAK.split(rest + chunk)
        yield "".join(edit(line, is_start=is_start or n > 0) for n, line in enumerate(lines))
        is_start = is_start or bool(lines)
        if len(rest) > CHUNK and (part := _WHOLE_ITEMS.match(rest)):  # A line may be of any length.
            yield edit(part[0], is_start=is_start, end="")
            rest, is_start = rest[part.end() :], False
    yield edit(rest, is_start=is_start, end="")


def _spaced_items(line: str) -> str:
    """`whole milk,bread` → `whole_milk, bread`"""
    return ", ".join(PHRASE_JOINER.join(item.split()) for item in SEPARATOR.split(line))
