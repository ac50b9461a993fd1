"""First pass: UTF-8 text, a chunk at a time, to numbered pieces and where its lines end."""

import re
from array import array
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from w2v_core.errors import InputError
from w2v_core.text import limits
from w2v_core.text.pieces import PieceTable

CHUNK_BYTES = 1 << 18
BROKEN = "\ufdd0"  # A noncharacter. It stands for a hyphen and a line break inside a word.


def _any_of(characters: str) -> bytes:
    return b"(?:" + b"|".join(re.escape(one.encode()) for one in characters) + b")"


_WIDE_SPACE = re.compile(
    _any_of("\xa0\u1680\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200C))))
)
_WIDE_BREAK = re.compile(_any_of("\x85\u2028\u2029"))
_WIDE_STOP = re.compile(_any_of("。！？｡") + _any_of("。！？｡」』）》”’") + b"*")
# A hyphen, a soft hyphen or the ¬ of scanned books, at a line's end.
_LINE_END_HYPHEN = re.compile(_any_of("-‐\xad¬") + rb"[ \t]*\n[ \t]*(?=[^\x00-\x40])")


@dataclass(frozen=True)
class Scan:
    """A text as pieces. Places are indices into `pieces`."""

    spellings: list[str]
    pieces: np.ndarray  # (pieces,) int32 indices into spellings
    line_ends: np.ndarray  # the place after each line break; twice for a blank line
    document_starts: np.ndarray  # (documents + 1,)


class Scanner:
    """Takes documents one by one. Small ones are gathered, and large ones cut, into chunks."""

    def __init__(self, *, prose: bool) -> None:
        self._prose = prose
        self._table = PieceTable()
        self._pieces, self._line_ends, self._document_starts = array("i"), array("q"), array("q")
        self._waiting = bytearray()
        self._waiting_starts: list[int] = []

    def add(self, chunks: Iterable[bytes]) -> None:
        """Add one document. Its chunks may be cut anywhere."""
        self._waiting_starts.append(len(self._waiting))
        rest = b""
        for chunk in chunks:
            text = rest + chunk
            cut = _safe_cut(text) if len(text) >= CHUNK_BYTES else 0
            if len(text) - cut > limits.MAX_RUN_BYTES:
                raise InputError(
                    f"The text runs for over {limits.MAX_RUN_BYTES // 10**6} MB without a space "
                    "or a line break. Check that it is text, and break it into lines."
                )
            self._append(text[:cut])
            rest = text[cut:]
        self._append(rest + b"\n")

    def finish(self) -> Scan:
        """Everything that was added."""
        self._flush()
        return Scan(
            self._table.spellings(),
            np.frombuffer(self._pieces, np.int32),
            np.frombuffer(self._line_ends, np.int64),
            np.append(np.frombuffer(self._document_starts, np.int64), len(self._pieces)),
        )

    def _append(self, text: bytes) -> None:
        if b"\r" in text:
            text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        if not text.isascii():
            text = _WIDE_BREAK.sub(b"\n", _WIDE_SPACE.sub(b" ", text))
            if self._prose:
                text = _WIDE_STOP.sub(rb"\g<0> ", text)
        if self._prose:
            text = _LINE_END_HYPHEN.sub(_mend, text)
        self._waiting += text
        if len(self._waiting) >= CHUNK_BYTES // 2:
            self._flush()

    def _flush(self) -> None:
        text, done = bytes(self._waiting), len(self._pieces)
        pieces, starts = self._table.cut(text)
        breaks = np.flatnonzero(np.frombuffer(text, np.uint8) == ord("\n"))
        self._pieces.frombytes(pieces.tobytes())
        for places, offsets in (
            (self._line_ends, breaks),
            (self._document_starts, self._waiting_starts),
        ):
            places.frombytes((done + np.searchsorted(starts, offsets).astype(np.int64)).tobytes())
        self._waiting.clear()
        self._waiting_starts.clear()


def _mend(found: re.Match[bytes]) -> bytes:
    """Join the halves of a word that a line's end has broken. A dash stays as it is."""
    before = found.string[max(0, found.start() - 4) : found.start()].decode(errors="ignore")[-1:]
    after = found.string[found.end() : found.end() + 4].decode(errors="ignore")[:1]
    is_word = before > " " and (before.isalnum() or before >= "\u0300") and after.isalpha()
    return BROKEN.encode() if is_word else found[0]


def _safe_cut(text: bytes) -> int:
    """The last place between two pieces that is not inside a broken word or a CR LF; else 0."""
    end = len(text)
    for _ in range(100):
        end = max(text.rfind(space, 0, end) for space in (b" ", b"\n", b"\t", b"\r"))
        if end <= 0:
            break
        before = text[max(0, end - 200) : end]
        if not before.endswith(b"\r") and not _LINE_END_HYPHEN.search(
            before.rstrip()[-3:] + b"\na"
        ):
            return end
    return max(end, *(text.rfind(stop.encode()) for stop in "。！？"), 0)
