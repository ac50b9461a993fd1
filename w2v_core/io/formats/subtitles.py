"""SRT and VTT: what is said, without cue numbers, times, styles or comments."""

import html
import re
from collections.abc import Iterator
from itertools import accumulate, pairwise

from w2v_core.errors import InputError
from w2v_core.files.worker import Source
from w2v_core.io.formats.document import Document, document

Cue = list[list[str]]  # the words of each line

_TIMES = r"^[ \t]*\d+:[\d:.,]+[ \t]*-+ ?>[ \t]*\d+:\d.*$"
_NUMBER = r"^[ \t\ufeff]*\d+[ \t]*\n\n?"
_SRT_START = re.compile(f"(?:{_NUMBER})?{_TIMES}", re.MULTILINE)
_VTT_START = re.compile(rf"(?:{_NUMBER}|(?<=\n\n)(?!.*-->).+\n)?{_TIMES}", re.MULTILINE)
_VTT_BLOCK = re.compile(
    r"(?<=\n\n)(?:NOTE|STYLE|REGION)(?:[ \t].*)?$(?:\n(?!.*-->).+)*", re.MULTILINE
)
_STYLE = re.compile(r"<rt>.*?</rt>|</?[a-zA-Z][^<>\n]*>|<[\d:.]+>|\{\\[^{}\n]*\}")
_BREAK = re.compile(r"\\N|<br ?/?>|<BR ?/?>")
_LONGEST_CUE = 20  # lines that may roll


def read_subtitles(source: Source) -> Iterator[Document]:
    """A line of a cue is a line of the text."""
    text = source.text
    is_vtt = text.lstrip().startswith("WEBVTT")
    _, *said = _VTT_START.split(_VTT_BLOCK.sub("", text)) if is_vtt else _SRT_START.split(text)
    if not said:
        raise InputError("has no cues with times. If it is plain text, end its name in .txt.")
    plain = (html.unescape(_STYLE.sub("", _BREAK.sub("\n", each))) for each in said)
    lines_of = ([words for line in each.split("\n") if (words := line.split())] for each in plain)
    cues = [cue for cue in lines_of if cue]
    repeats = [0, *(_repeated(last, cue) for last, cue in pairwise(cues))]
    # People repeat themselves too, but not in every third cue and then with more words.
    grows = any(0 < count < sum(map(len, cue)) for cue, count in zip(cues, repeats, strict=False))
    rolls = grows and 3 * sum(map(bool, repeats)) >= len(cues)
    pieces = []
    for cue, count in zip(cues, repeats, strict=False):
        for line, end in zip(cue, accumulate(map(len, cue)), strict=True):
            new = line[max(0, count - end + len(line)) :] if rolls else line
            if new:
                pieces += ["\n" if len(new) == len(line) else " ", " ".join(new)]
    yield document("".join(pieces), notes=["Read its rolling captions once."] * rolls)


def _repeated(last: Cue, cue: Cue) -> int:
    """How many words a cue begins with that were the closing lines of the last."""
    words = [word for line in cue for word in line]
    for start in range(max(0, len(last) - _LONGEST_CUE), len(last)):
        closing = [word for line in last[start:] for word in line]
        if words[: len(closing)] == closing:
            return len(closing)
    return 0
