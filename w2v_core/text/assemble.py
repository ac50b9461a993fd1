"""Second pass: tokenize each distinct piece once, and expand the pieces into a Corpus."""

import re
from array import array
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import count

import numpy as np

from w2v_core.errors import InputError, listed
from w2v_core.limits import MAX_WORD_LENGTH, TextLimits
from w2v_core.text import ragged
from w2v_core.text.columns import Columns, Value, typed
from w2v_core.text.corpus import Corpus, Written
from w2v_core.text.detection import detect
from w2v_core.text.languages import AUTO, NONE
from w2v_core.text.mending import TAGS
from w2v_core.text.scanner import BROKEN, Scan
from w2v_core.text.sentences import sentence_starts
from w2v_core.text.tokens import Reading, without_addresses

BROKEN_WORDS, ADDRESSES = "words broken at a line's end", "web and e-mail addresses"

# Compounds that keep their hyphen at a line's end even if the text has them nowhere else.
_COMPOUND = re.compile(
    rf"(?i)\b(?:well|self|half|ill|(?:twen|thir|for|fif|six|seven|eigh|nine)ty){BROKEN}"
    r"(?!ness|ish|less|hood|ing|ed\b|way|time|spring|ust|eg|ic|us|um|ito|iter)"
    rf"|{BROKEN}(?:mêmes?|être|ils?|là)\b"
)
_SUSPENDED = re.compile(rf"(?<!thous)(?<!isl)(?<!husb){BROKEN}(and|und|oder)\Z")  # pre- and postwar


def assemble(
    scan: Scan,
    reading: Reading,
    name: str,
    columns: Columns,
    allowed: TextLimits,
    *,
    prose: bool,
) -> Corpus:
    """Make a corpus of a scan, which is used up. Empty sentences and documents are dropped."""
    piece_counts = ragged.count(scan.pieces, len(scan.spellings))
    detection = None
    if reading.language == AUTO:
        detection = detect(scan.spellings, scan.pieces)
        if reading.lemmas and detection.language == NONE:
            raise InputError(f"Lemmas need a language. {detection.note}")
        reading = replace(reading, language=detection.language)
    mended = Counter(scan.mended)
    if reading.is_prose:
        mended[BROKEN_WORDS] = _dehyphenate(scan.spellings, piece_counts, reading)
    if reading.mends:
        mended[ADDRESSES] = _count_addresses(scan.spellings, piece_counts)
    words, tokens, lengths, too_long = _tokenize(scan.spellings, piece_counts, reading, allowed)
    if not len(tokens):
        hint = f" of up to {MAX_WORD_LENGTH} characters" if too_long else ""
        remedy = "Give text with at least a few sentences."
        if reading.skip or reading.skip_lines:
            remedy = "Skip less of it."
        elif too_long and "," in scan.spellings[0]:
            remedy = "If its lines are lists, set tokens to commas."
        raise InputError(f"{name} has no words{hint}. {remedy}")
    counts = np.bincount(tokens, np.repeat(piece_counts, lengths), len(words)).astype(np.int64)
    allowed.check("tokens", int(counts.sum()))
    ranked, counts, ranks = ragged.rank(words, counts)
    places = sentence_starts(scan, allowed, prose=prose)

    if (lengths == 1).all() and (tokens == np.arange(len(tokens))).all():
        # The tokens are the text as written, so one array serves for both.
        ids, starts, spellings = scan.pieces, places, ranked
        for block in ragged.blocks(len(ids)):
            ids[block] = ranks.take(ids[block])
    else:
        ids = _expand(scan.pieces, ranks[tokens], lengths, int(counts.sum()))
        starts, spellings = (
            ragged.totals_before(places, scan.pieces, lengths),
            tuple(scan.spellings),
        )

    filled = np.flatnonzero(np.diff(starts))
    bounds = np.column_stack([places[filled], places[filled + 1]])
    document_starts = np.searchsorted(bounds[:, 0], scan.document_starts)
    documents = np.flatnonzero(np.diff(document_starts)).tolist()
    notes = _repair_notes(+mended)
    if too_long:
        notes.append(f"Left out words longer than {MAX_WORD_LENGTH} characters: {too_long:,}.")
    if empty := np.flatnonzero(np.diff(document_starts) == 0).tolist():
        notes.append(
            f"Left out documents with no words: {len(empty):,}{_names_of(empty, columns)}."
        )
    return Corpus(
        name=name,
        reading=reading,
        words=ranked,
        counts=counts,
        ids=ids,
        sentence_starts=np.append(starts[filled], len(ids)),
        document_starts=np.append(document_starts[documents], len(filled)),
        written=Written(spellings, scan.pieces, bounds, scan.line_ends),
        columns={key: _cells_of(cells, documents) for key, cells in columns.items()}
        if empty
        else columns,
        notes=tuple(notes),
        mended=dict(+mended),
        detection=detection,
    )


def _dehyphenate(spellings: list[str], piece_counts: np.ndarray, reading: Reading) -> int:
    """Rejoin words cut at line ends (ex-ample), and count them. Compounds keep the hyphen."""
    broken = [number for number, piece in enumerate(spellings) if BROKEN in piece]
    if not broken:
        return 0
    by_form = replace(reading, lemmas=False)
    split = by_form.split
    seen: defaultdict[str, int] = defaultdict(int)
    plain = by_form.are_tokens(spellings).tolist()
    for piece, times, is_token in zip(spellings, piece_counts.tolist(), plain, strict=True):
        if BROKEN not in piece:
            for token in [piece] if is_token else split(piece):
                seen[token] += times
    for number in broken:
        piece = spellings[number]
        joined, hyphenated = (piece.replace(BROKEN, mark) or "-" for mark in ("", "-"))
        lead = sum(seen[token] for token in split(hyphenated))
        lead -= sum(seen[token] for token in split(joined))
        before, _, after = piece.partition(BROKEN)
        is_name = before[-1:].islower() and after[:1].isupper()  # Anglo-Saxon
        is_compound = is_name or (reading.mends and _COMPOUND.search(piece))
        if reading.mends and lead == 0 and _SUSPENDED.search(piece):
            spellings[number] = _SUSPENDED.sub(r"- \1", piece).replace(BROKEN, "")
        else:
            spellings[number] = hyphenated if lead > 0 or (lead == 0 and is_compound) else joined
    return int(piece_counts[broken].sum())


def _count_addresses(spellings: list[str], piece_counts: np.ndarray) -> int:
    dotted = (number for number, piece in enumerate(spellings) if "." in piece)
    found = [n for n in dotted if without_addresses(spellings[n]) != spellings[n]]
    return int(piece_counts[found].sum())


def _repair_notes(mended: Counter[str]) -> list[str]:
    return [
        f"{'Left out' if kind in (TAGS, ADDRESSES) else 'Mended'} {kind}: {times:,}."
        for kind, times in mended.items()
    ]


def _tokenize(
    spellings: list[str], piece_counts: np.ndarray, reading: Reading, allowed: TextLimits
) -> tuple[list[str], np.ndarray, np.ndarray, int]:
    """Candidate words; all the pieces' tokens; how many each has; how many were too long.

    Most pieces are a token as they stand, and keep their number as their word's id.
    """
    is_plain = reading.are_tokens(spellings)
    lengths = is_plain.astype(np.int32)
    others = np.flatnonzero(~is_plain).tolist()
    numbers = defaultdict(count(len(spellings)).__next__, zip(spellings, count()) if others else ())
    found = array("i")
    too_long = 0
    for number in others:
        tokens = reading.split(spellings[number])
        kept = [numbers[token] for token in tokens if len(token) <= MAX_WORD_LENGTH]
        if len(kept) < len(tokens):
            too_long += (len(tokens) - len(kept)) * int(piece_counts[number])
        lengths[number] = len(kept)
        found.extend(kept)
        if len(kept) > 1:  # text without spaces, whose few pieces may hold any number of words
            allowed.check("tokens", len(found))
            allowed.check("distinct_spellings", len(numbers) - len(spellings))
    ids = np.repeat(np.arange(len(spellings), dtype=np.int32), lengths)
    ids[np.repeat(~is_plain, lengths)] = found
    new_words = [word for word, number in numbers.items() if number >= len(spellings)]
    return spellings + new_words, ids, lengths, too_long


def _expand(pieces: np.ndarray, tokens: np.ndarray, lengths: np.ndarray, total: int) -> np.ndarray:
    """Put each piece's tokens in its place."""
    firsts = ragged.starts_of(lengths)
    ids = np.empty(total, np.int32)
    done = 0
    # Without spaces, one piece is many tokens: take fewer pieces at a time.
    for block in ragged.blocks(len(pieces), max(1, ragged.BLOCK // (1 + total // len(pieces)))):
        found = tokens.take(ragged.spans(firsts.take(pieces[block]), lengths.take(pieces[block])))
        ids[done : done + len(found)] = found
        done += len(found)
    return ids


def _cells_of(cells: tuple[Value, ...], documents: list[int]) -> tuple[Value, ...]:
    """These documents' cells. Without a last row such as `Total`, they may all be numbers."""
    kept = tuple(cells[row] for row in documents)
    return typed(kept) if str in map(type, kept) else kept


def _names_of(documents: list[int], columns: Columns) -> str:
    """The first few by name, in parentheses, if all have one."""
    cells = columns.get("name")
    names = [str(cells[row]) for row in documents if cells and cells[row] is not None]
    return f" ({listed(names)})" if len(names) == len(documents) else ""
