"""Tell from its first bytes what kind of vector file this is."""

import re
from collections import Counter
from dataclasses import dataclass

from w2v_core.errors import InputError, quoted
from w2v_core.formats.kinds import GIVE_BOTH, refuse_other_kinds

NUMBER = re.compile(
    rb"[-+]?(\d++[.,]?+\d*+|[.,]\d++)(e[-+]?\d++)?|[-+]?(nan|inf|infinity)", re.IGNORECASE
)
_HEADER = re.compile(rb"\s*(\d{1,18})[ \t,;]+(\d{1,18})[\s,;]*")
_WORD_COLUMN = (b"", b"word", b"token")
_QUOTED = re.compile(rb'^ *"(""|[^"])*+"')
_DECIMAL_COMMAS = re.compile(rb"\d,\d++[ \t;]-?\d++(,|\s*+$)")
_LOOKED_AT = 24  # lines


@dataclass(frozen=True, kw_only=True)
class Layout:
    """How a file's records are written, and where they start."""

    format: str  # word2vec, binary, glove or csv
    dim: int
    promised: int | None = None  # the number of words in the header
    separator: bytes = b" "
    skipped: int = 0  # lines before the first record
    word_column: int = 0  # in a CSV file
    numbered: bool = False  # whether its first column holds row numbers, as pandas writes them


def find_layout(head: bytes, name: str) -> Layout:
    """The layout of a file that begins with `head`, or an error that says what else it is."""
    if not _HEADER.fullmatch(head[:50].split(b"\n")[0]):
        refuse_other_kinds(head, name)
    if not head.strip():
        raise InputError("It is empty. Choose another file.")
    if b"\n" not in head.strip() and re.search(rb"[ \t,;][-\d.e]++ ?\r.", head):
        raise InputError("Its lines end as on an old Mac (CR). Save it with ordinary line ends.")
    lines = head.split(b"\n", _LOOKED_AT)[:_LOOKED_AT]
    if table := _with_words_elsewhere(lines[0]):
        return table
    header = _HEADER.fullmatch(lines[0])
    filled = [line for line in lines[bool(header) :] if line.strip(b" \t\r,;")]
    separator = max((b" ", b"\t", b";", b","), key=lambda mark: _fit(filled, mark))
    widths = [_width(line, separator) for line in filled]
    mostly_text = 2 * sum(map(bool, widths)) > len(widths)
    if header and not mostly_text and re.search(rb"[^ -~\s]", b"".join(filled)):
        return Layout(format="binary", promised=int(header[1]), dim=int(header[2]), skipped=1)

    dim = Counter(filter(None, widths)).most_common(1)[0][0] if any(widths) else 0
    for at, line in enumerate(lines):  # A title may stand above the header.
        if found := _HEADER.fullmatch(line):
            promised, dim = int(found[1]), int(found[2])
            return Layout(
                format="word2vec", promised=promised, dim=dim, separator=separator, skipped=at + 1
            )
        if dim and _is_column_names(line, separator, dim):
            if _fields(line, separator)[0].lower() not in _WORD_COLUMN:
                _need_words(lines[at + 1 :], separator)
            return Layout(format="csv", dim=dim, separator=separator, skipped=at + 1)
        if dim and _width(line, separator) == dim:
            break
    if not dim or (not mostly_text and len(filled) > 2):
        raise InputError(
            "It is not a file of word vectors, where each line holds a word and then its numbers: "
            f"it begins {quoted(head.strip())}. If it is ordinary text, train on it instead."
        )
    _need_words(filled, separator)
    return Layout(format="csv" if separator in b",;" else "glove", dim=dim, separator=separator)


def _with_words_elsewhere(header: bytes) -> Layout | None:
    """A CSV file under a header such as `d1,d2,word` or `,word,0,1`."""
    separator = max((b",", b";"), key=header.count)
    names = _fields(header.lower(), separator)
    column = next((at for at, name in enumerate(names) if name and name in _WORD_COLUMN), 0)
    numbered = names[0] in (b"", b"id", b"index")
    numbers = [name for at, name in enumerate(names) if at != column][numbered:]
    if not column or not numbers or not all(name[-1:].isdigit() for name in numbers):
        return None
    return Layout(
        format="csv",
        dim=len(numbers),
        separator=separator,
        skipped=1,
        word_column=column,
        numbered=numbered,
    )


def _need_words(lines: list[bytes], separator: bytes) -> None:
    """Refuse a bare matrix, whose first column would pass for words."""
    firsts = [first for line in lines for first in _fields(line, separator)[:1] if first]
    has_fractions = any(re.search(rb"\d[.,]\d", first) for first in firsts)
    if has_fractions and all(map(NUMBER.fullmatch, firsts)):
        problem = "Its lines hold numbers but no words. Put each word before its numbers."
        raise InputError(f"{problem} {GIVE_BOTH}" if separator == b"\t" else problem)


def _fields(line: bytes, separator: bytes) -> list[bytes]:
    if separator in b" \t":
        return line.split()
    return [field.strip(b' "') for field in line.rstrip(b" \r" + separator).split(separator)]


def _width(line: bytes, separator: bytes) -> int:
    """How many numbers end the line. Its first field is a word, whatever it looks like."""
    fields = _fields(_QUOTED.sub(b"word", line) if separator in b",;" else line, separator)
    is_wordless = (
        separator in b" \t" and line[:1].isspace() and fields and NUMBER.fullmatch(fields[0])
    )
    after_word = fields if is_wordless else fields[1:]
    numbers = (bool(NUMBER.fullmatch(field)) for field in reversed(after_word))
    return next((at for at, is_number in enumerate(numbers) if not is_number), len(after_word))


def _fit(lines: list[bytes], separator: bytes) -> tuple[int, int]:
    """How well a separator explains the lines: rows that it reads, then numbers that it finds."""
    widths = [_width(line, separator) for line in lines if separator in line.rstrip()]
    if separator == b"," and any(_DECIMAL_COMMAS.search(_QUOTED.sub(b"", line)) for line in lines):
        return 0, 0
    return sum(map(bool, widths)), sum(widths)


def _is_column_names(line: bytes, separator: bytes, dim: int) -> bool:
    """True for `word,d1,d2`, and for pandas' `,0,1`."""
    word, *names = _fields(line, separator) or [b""]
    if len(names) != dim or separator == b" ":
        return False
    counted = [[b"%d" % (start + at) for at in range(dim)] for start in (0, 1)]
    if word.lower() in _WORD_COLUMN and names in counted:
        return True
    return not any(map(NUMBER.fullmatch, names))
