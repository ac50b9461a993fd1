"""First pass: cut text at white space into pieces, number them, and note where lines end.

A piece is whatever stands between two spaces, such as `“Stop!”`. Numbering (interning) them lets
assemble.py tokenize each distinct piece only once.
"""

import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import count

import numpy as np

from w2v_core.errors import InputError
from w2v_core.limits import TextLimits
from w2v_core.text.mending import Mender

CHUNK = 1 << 17  # characters; small enough for the arrays of one chunk to stay in the CPU's cache
BROKEN = "\ufdd0"  # A noncharacter. It stands for a hyphen and a line break inside a word.

_WIDE_SPACES = "\xa0\u1680\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200C)))
_OTHER_BREAKS = "\r\x85\u2028\u2029"
_WIDE_STOPS = "。！？｡"
_WIDE_STOP = re.compile(f"[{_WIDE_STOPS}][{_WIDE_STOPS}」』）》”’]*")
TERMINAL_COLOR = re.compile(r"\x1b\[[0-9;]*m")
_HYPHENS = "-‐\xad¬"  # The last is how scanned books give a line-end hyphen.
_BROKEN_WORD = r"{0}(?<=[^\W_]{0}|[\u0300-\u0dff]{0}){1}(?=[^\W\d_])"
_LINE_BREAK, _PAGE_BREAK = r"[ \t]*\n[ \t]*", r"[ \t\n]*+\f\s*+"
_LAST_GAP = re.compile(
    rf".*(?:[^{_HYPHENS}\s](?=\s)|[{_WIDE_STOPS}](?=\w)|(?<![{_HYPHENS}])\n\n)", re.DOTALL
)

_SLOT_BITS = 19
_MIXERS = np.uint64(0x9E3779B97F4A7C15), np.uint64(0xC2B2AE3D27D4EB4F)
_TOO_LONG = 16
# Row n keeps the first n of 16 bytes.
_MASKS = (255 * np.tri(_TOO_LONG + 1, 16, -1, np.uint8)).view(np.uint64)


@dataclass(frozen=True)
class Scan:
    """A text as pieces. Places are indices into `pieces`."""

    spellings: list[str]
    pieces: np.ndarray  # (pieces,) int32 indices into spellings
    line_ends: np.ndarray  # the place after each line break; repeated where a blank line follows
    document_starts: np.ndarray  # (documents + 1,)
    mended: Counter[str] = field(default_factory=Counter)  # a kind of repair → how many


class Scanner:
    """Takes documents one by one. Small ones are gathered, and large ones cut, into chunks."""

    def __init__(
        self,
        allowed: TextLimits,
        *,
        prose: bool,
        mend: bool = False,
        on_read: Callable[[int], object] | None = None,
    ) -> None:
        self._allowed, self._prose, self._on_read = allowed, prose, on_read
        self._mender = Mender(prose=prose) if mend else None
        self._table = PieceTable()
        self._pieces, self._line_ends, self._document_starts = array("i"), array("q"), array("q")
        self._waiting = bytearray()
        self._waiting_starts: list[int] = []
        self._bytes_read = 0

    def add(
        self,
        chunks: Iterable[str],
        edit: Callable[[Iterable[str]], Iterable[str]] = iter,
        *,
        is_rendered: bool = False,
    ) -> None:
        """Add one document, mended and then edited. Its chunks may be cut anywhere."""
        if self._mender:
            chunks = self._mender.chunks(chunks, is_rendered=is_rendered)
        self.add_mended(edit(chunks))

    def add_mended(self, chunks: Iterable[str]) -> None:
        """The same, for a document that needs no more mending."""
        self._waiting_starts.append(len(self._waiting))
        rest = ""
        for chunk in chunks:
            text = rest + chunk
            # Cut between two pieces, and never inside a broken word.
            gap = len(text) >= CHUNK // 2 and _LAST_GAP.match(text, max(len(rest) - 1, 0))
            cut = gap.end() if gap else 0
            self._append(text[:cut])
            rest = text[cut:]
            if len(rest) > (most := self._allowed.characters_without_a_break):
                raise InputError(
                    f"The text runs for over {most:,} characters without a break "
                    "between words. Check that it is text, and divide it into lines."
                )
        self._append(rest + "\n")

    def finish(self) -> Scan:
        """Everything that was added. The scanner cannot be used again."""
        self._flush()
        spellings = self._table.spellings()
        del self._table
        return Scan(
            spellings,
            np.frombuffer(self._pieces, np.int32),
            np.frombuffer(self._line_ends, np.int64),
            np.append(np.frombuffer(self._document_starts, np.int64), len(self._pieces)),
            self._mender.counts if self._mender else Counter(),
        )

    def _append(self, text: str) -> None:
        if not text:
            return
        if "\r" in text:
            text = text.replace("\r\n", "\n").replace("\r", "\n")
        if "\x1b" in text:
            text = TERMINAL_COLOR.sub("", text)
        if not text.isascii():
            text = self._plain_gaps(text)
        if self._prose and "\n" in text:
            text = _mark_broken_words(text, _LINE_BREAK)
        if self._prose and self._mender and "\f" in text:
            text = _mark_broken_words(text, _PAGE_BREAK)
        self._waiting += text.encode(errors="replace")
        if len(self._waiting) >= CHUNK // 2:
            self._flush()

    def _plain_gaps(self, text: str) -> str:
        """Make every gap ASCII, and put one after each Chinese or Japanese stop."""
        for odd, plain in ((_WIDE_SPACES + BROKEN, " "), (_OTHER_BREAKS, "\n")):
            for character in odd:
                text = text.replace(character, plain) if character in text else text
        if self._prose and any(stop in text for stop in _WIDE_STOPS):
            text = _WIDE_STOP.sub(r"\g<0> ", text)
        return text.replace("\ufeff", "")

    def _flush(self) -> None:
        pieces, starts = self._table.cut(self._waiting)
        breaks = np.flatnonzero(np.frombuffer(self._waiting, np.uint8) == ord("\n"))
        line_ends = len(self._pieces) + starts.searchsorted(breaks)
        documents = len(self._pieces) + starts.searchsorted(self._waiting_starts)
        surplus = 2 + np.flatnonzero(line_ends[2:] == line_ends[:-2])  # One blank line is enough.
        self._line_ends.frombytes(np.delete(line_ends, surplus).astype(np.int64).tobytes())
        self._document_starts.frombytes(documents.astype(np.int64).tobytes())
        self._pieces.frombytes(pieces.tobytes())
        self._bytes_read += len(self._waiting)
        self._waiting, self._waiting_starts = bytearray(), []
        self._allowed.check("tokens", len(self._pieces))
        self._allowed.check("lines", len(self._line_ends))
        self._allowed.check("distinct_spellings", len(self._table))
        if self._on_read:
            self._on_read(self._bytes_read)


def _mark_broken_words(text: str, gap: str) -> str:
    for hyphen in _HYPHENS:
        if hyphen in text:
            text = re.sub(_BROKEN_WORD.format(hyphen, gap), BROKEN, text)
    return text


class PieceTable:
    """Gives each distinct piece a number, in order of first appearance.

    A dictionary gives the numbers. To spare Python a look-up for every piece, a direct-mapped cache
    stands in front of it: a piece of up to 15 bytes and its length fit into two 64-bit integers,
    which numpy hashes and compares for a whole chunk at once. Only a few in a hundred miss it.
    """

    def __init__(self) -> None:
        self._numbers: defaultdict[bytes, int] = defaultdict(count().__next__)
        self._keys = np.zeros((1 << _SLOT_BITS, 2), np.uint64)
        self._cached = np.zeros(1 << _SLOT_BITS, np.int32)

    def __len__(self) -> int:
        return len(self._numbers)

    def cut(self, text: bytes | bytearray) -> tuple[np.ndarray, np.ndarray]:
        """The number of each piece of a text, and the byte at which it starts."""
        padded = b"".join([b" ", text, b" " * 16])
        data = np.frombuffer(padded, np.uint8)
        space = (data == ord(" ")) | (data - np.uint8(9) <= 4)  # 9 to 13: tab to carriage return
        edges = np.flatnonzero(space[:-1] != space[1:])
        starts, ends = edges[::2].copy(), edges[1::2]

        lengths = np.minimum(ends - starts, _TOO_LONG)
        sixteens = np.ndarray(len(text), "V16", padded, offset=1, strides=1)
        keys = sixteens[starts].view(np.uint64).reshape(-1, 2)
        keys &= _MASKS.take(lengths, axis=0)
        keys.view(np.uint8)[:, 15] = lengths
        mixed = keys[:, 0] * _MIXERS[0] + keys[:, 1] * _MIXERS[1]
        slots = (mixed >> np.uint64(64 - _SLOT_BITS)).view(np.int64)

        numbers = self._cached.take(slots)
        missed = np.flatnonzero((self._keys.take(slots, axis=0) != keys).view(np.uint16))
        places = map(slice, (starts[missed] + 1).tolist(), (ends[missed] + 1).tolist())
        pieces = map(padded.__getitem__, places)
        numbers[missed] = np.fromiter(map(self._numbers.__getitem__, pieces), np.int32)

        missed = missed[lengths[missed] < _TOO_LONG]
        filled, first = np.unique(slots[missed], return_index=True)
        self._keys[filled], self._cached[filled] = keys[missed[first]], numbers[missed[first]]
        return numbers, starts

    def spellings(self) -> list[str]:
        """Every distinct piece, by number."""
        return b" ".join(self._numbers).decode().split(" ") if self._numbers else []
