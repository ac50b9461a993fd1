"""Where sentences end: at a stop that closes no abbreviation, and at some line breaks."""

import numpy as np
import regex

from w2v_core.text import runs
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
_WIDEST_WRAP = 200  # characters; longer lines were not wrapped


def sentence_starts(scan: Scan, *, prose: bool) -> np.ndarray:
    """The places at which sentences start, and the end of the text. Unless prose, a line each."""
    if not prose:
        return _merged(scan.line_ends, scan.document_starts)
    begins = np.array([_beginning(piece) for piece in scan.spellings], np.uint8)
    ends = np.array([_ending(piece) for piece in scan.spellings], np.uint8)
    last = len(scan.pieces) - 1
    stops = 1 + np.flatnonzero(ends[scan.pieces])
    following = begins[scan.pieces[np.minimum(stops, last)]]
    following[_among(stops, scan.document_starts)] = _OTHER
    stops = stops[ends[scan.pieces[stops - 1]] & following > 0]
    return _merged(stops, _hard_breaks(scan, stops, begins), scan.document_starts)


def _hard_breaks(scan: Scan, stops: np.ndarray, begins: np.ndarray) -> np.ndarray:
    """The line breaks that end a sentence: all but those that wrap punctuated prose."""
    breaks, repeats = np.unique(scan.line_ends[scan.line_ends > 0], return_counts=True)
    documents = scan.document_starts
    owner = np.searchsorted(documents, breaks) - 1
    sizes = np.array([len(piece) + 1 for piece in scan.spellings])
    lengths = np.diff(runs.totals_before(breaks, scan.pieces, sizes), prepend=0)

    def per_document(places: np.ndarray) -> np.ndarray:
        return np.diff(np.searchsorted(places, documents, side="right"))

    def total(values: np.ndarray) -> np.ndarray:
        return np.bincount(owner, values, len(documents) - 1)

    # Wrapping leaves stops inside lines, or else at the ends of paragraphs.
    closing = _merged(breaks[repeats > 1], documents)
    telling = stops[~_among(stops, breaks) | _among(stops, closing)]
    punctuated = per_document(stops) * _LONGEST_SENTENCE >= np.diff(documents)
    # The length of the line that a character stands in, on average.
    width = total(lengths**2.0) / np.maximum(total(lengths), 1)
    wrapped = punctuated & (per_document(telling) > 0) & (width <= _WIDEST_WRAP)
    # A heading or a list item stops short although the next word would have fitted.
    following = scan.pieces[np.minimum(breaks, len(scan.pieces) - 1)]
    short = (lengths + sizes[following] < 0.7 * width[owner]) & (begins[following] != _LOWER)
    return breaks[(repeats > 1) | ~wrapped[owner] | short]


def _merged(*places: np.ndarray) -> np.ndarray:
    """The union of sorted arrays; much quicker than numpy's, which does not know that they are."""
    merged = np.sort(np.concatenate(places), kind="stable")
    return merged[np.diff(merged, prepend=-1) > 0]


def _among(places: np.ndarray, others: np.ndarray) -> np.ndarray:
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
