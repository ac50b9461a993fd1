"""Sentence segmentation: at a stop that closes no abbreviation, and at some line breaks."""

import numpy as np
import regex

from w2v_core.limits import TextLimits
from w2v_core.text import ragged
from w2v_core.text.scanner import Scan
from w2v_core.text.tokens import clean

_ABBREVIATIONS = frozenset(
    """mr mrs ms messrs mme mlle dr prof rev hon st mt ft jr sr esq gen col lt maj capt sgt cpl adm
    gov sen rep pres supt inc ltd co corp bros dept univ assn ave blvd rd etc vs viz cf al approx
    ca ibid ph.d pp vol vols ch chap figs eq eqs ed eds lbs oz cwt jan feb apr jun jul aug sep sept
    oct nov dec bzw usw vgl nr sra v""".split()  # noqa: SIM905
)
_BEFORE_NUMBERS = frozenset(["no", "nos", "art", "sec", "fig", "mar", "p", "c", "est", "stat"])
_STOP = regex.compile(
    r"(?r)(?P<stop>[\p{Sentence_Terminal}…]++)(?P<close>[\p{Pe}\p{Pf}\p{Pi}\"'_*]*+)\Z"
)
_LAST_WORD = regex.compile(r"(?r)[\p{L}\p{N}.'-]*+\Z")
_INITIALS = regex.compile(r"(?:\p{LC}\.)++\p{LC}|(?:\p{Lu}\.-)?(?!I)\p{Lu}")
_FIRST = regex.compile(r"[\p{L}\p{N}]")

# How a piece begins. How it ends is the set of beginnings before which it closes a sentence.
_LOWER, _DIGIT, _OTHER = 1, 2, 4
_ALWAYS = _LOWER | _DIGIT | _OTHER

_LONGEST_SENTENCE = 200  # pieces to a stop, on average; text with fewer stops is unpunctuated
_NARROWEST_WRAP, _WIDEST_WRAP = 30, 200  # characters


def sentence_starts(scan: Scan, allowed: TextLimits, *, prose: bool) -> np.ndarray:
    """The places at which sentences start, and the end of the text. Unless prose, a line each."""
    if not prose:
        return _union(scan.line_ends, scan.document_starts)
    begins = np.array([_beginning(piece) for piece in scan.spellings], np.uint8)
    ends = np.array([_ending(piece) for piece in scan.spellings], np.uint8)
    last = len(scan.pieces) - 1
    endings = ends[scan.pieces]
    allowed.check("sentences", int(np.count_nonzero(endings)))
    stops = 1 + np.flatnonzero(endings)
    del endings
    following = begins[scan.pieces[np.minimum(stops, last)]]
    following[_isin(stops, scan.document_starts)] = _OTHER
    stops = stops[ends[scan.pieces[stops - 1]] & following > 0]
    return _union(stops, _hard_breaks(scan, stops, begins), scan.document_starts)


def _hard_breaks(scan: Scan, stops: np.ndarray, begins: np.ndarray) -> np.ndarray:
    """The line breaks that end a sentence: all but those that wrap punctuated prose.

    Whether a document is wrapped prose is judged by its open lines: those that neither a stop nor
    a blank line closes.
    """
    documents = scan.document_starts
    breaks, repeats = np.unique(scan.line_ends[scan.line_ends > 0], return_counts=True)
    owner = documents.searchsorted(breaks) - 1

    def total(places: np.ndarray, weights: np.ndarray | None = None) -> np.ndarray:
        """A sum for each document."""
        return np.bincount(documents.searchsorted(places) - 1, weights, len(documents) - 1)

    def piece_at(places: np.ndarray) -> np.ndarray:
        return scan.pieces.take(places, mode="clip")

    sizes = np.array([len(piece) + 1 for piece in scan.spellings])
    lengths = np.diff(ragged.totals_before(breaks, scan.pieces, sizes), prepend=0)
    width = total(breaks, lengths**2.0) / np.maximum(total(breaks, lengths), 1)  # a typical line
    fill = (lengths + sizes[piece_at(breaks)]) / width[owner]  # had the next word been on the line
    runs_on = begins[piece_at(breaks)] == _LOWER
    is_open = (repeats == 1) & ~_isin(breaks, documents) & ~_isin(breaks, stops)
    open_text = total(breaks, lengths * is_open)

    punctuated = total(stops) * _LONGEST_SENTENCE >= np.diff(documents)
    # One sign of wrapping: open lines are about equally long, and not as short as a list's.
    full = is_open & (fill >= 0.8) & (lengths <= 1.3 * width[owner])
    even = (total(breaks, lengths * full) >= 2 / 3 * open_text) & (width <= _WIDEST_WRAP)
    paragraph_ends = _union(breaks[repeats > 1], documents)
    even &= (total(stops, ~_isin(stops, breaks)) > 0) | (
        (total(stops, _isin(stops, paragraph_ends)) > 0) & (width >= _NARROWEST_WRAP)
    )
    # The other: sentences start with a capital, but what follows an open line does not.
    openers = np.where(_isin(stops, documents), documents[documents.searchsorted(stops) - 1], stops)
    cased = total(stops, begins[piece_at(openers)] == _LOWER) <= 0.1 * total(stops)
    continued = cased & (total(breaks, lengths * (is_open & runs_on)) > 2 / 3 * open_text)

    wrapped = punctuated & (even | continued)
    heading = (fill < 0.7) & ~runs_on
    return breaks[~is_open | ~wrapped[owner] | heading]


def _union(*places: np.ndarray) -> np.ndarray:
    """The union of sorted arrays; much quicker than numpy's, which does not know that they are."""
    merged = np.sort(np.concatenate(places), kind="stable")
    return merged[np.diff(merged, prepend=-1) > 0]


def _isin(places: np.ndarray, others: np.ndarray) -> np.ndarray:
    """`np.isin`, by binary search in sorted `others`."""
    if not len(others):
        return np.zeros(len(places), bool)
    return others.take(others.searchsorted(places), mode="clip") == places


def _beginning(piece: str) -> int:
    first = piece[0] if piece[0].isalnum() else (_FIRST.search(piece) or " ")[0]
    return _LOWER if first.islower() else _DIGIT if first.isdigit() else _OTHER


def _ending(piece: str) -> int:
    if (
        piece[-1].isalnum()
        or piece[-1] in ",;:"
        or not (found := _STOP.match(piece := clean(piece)))
    ):
        return 0
    if found["stop"] == ".":
        word = _LAST_WORD.match(piece[: found.start()])[0].split("--")[-1].lstrip("'")
        if word.lower() in _ABBREVIATIONS or _INITIALS.fullmatch(word):
            return 0
        return _LOWER | _OTHER if word.lower() in _BEFORE_NUMBERS else _ALWAYS
    trails_off = found["stop"].endswith(("..", "…"))
    return _DIGIT | _OTHER if found["close"] or trails_off else _ALWAYS  # “Stop!” he said.
