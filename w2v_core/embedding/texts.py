"""New texts as tokens, by the rules that the vectors' own text was read with.

Unlike the reading of a corpus, nothing here is decided by counting, and no text is dropped. So a
text has the same tokens whatever other texts come with it.
"""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, compress, count
from typing import Any, Self

import numpy as np

from w2v_core.arguments import as_words, each_of, shown
from w2v_core.errors import InputError
from w2v_core.limits import LOCAL_TEXT, MAX_WORD_LENGTH
from w2v_core.lookup import WordLookup
from w2v_core.text import ragged
from w2v_core.text.corpus import Corpus
from w2v_core.text.languages import NONE
from w2v_core.text.lines import edited, edits_lines
from w2v_core.text.mending import Mender
from w2v_core.text.scanner import BROKEN, CHUNK, Scanner
from w2v_core.text.sentences import sentence_starts
from w2v_core.text.tokens import PHRASE_JOINER, Reading

# A file of vectors does not say how its text was read.
_FOR_FILES = Reading(keep_case=True, language=NONE)
_MARK, _NO_MARK = "\0", "\1"  # Tokenizing treats the two alike.


@dataclass(frozen=True, eq=False)
class Texts:
    """Tokens, laid end to end and cut into texts. A text may be empty."""

    words: Sequence[str]  # One may stand here more than once.
    ids: np.ndarray  # (tokens,) indices into words
    starts: np.ndarray  # (texts + 1,) indices into ids
    breaks: np.ndarray  # the places that no phrase crosses: the starts of sentences or of texts

    @classmethod
    def of(cls, lists: Sequence[Sequence[str]]) -> Self:
        """A text for each list of tokens."""
        numbers: defaultdict[str, int] = defaultdict(count().__next__)
        ids = np.fromiter(map(numbers.__getitem__, chain.from_iterable(lists)), np.int32)
        starts = ragged.starts_of(np.fromiter(map(len, lists), np.int64))
        return cls(list(numbers), ids, starts, starts)

    def cut(self, tokens_of: Callable[[str], Sequence[str]], whole: np.ndarray) -> "Texts":
        """With each word that is not `whole` replaced by its tokens. Each is cut only once."""
        words, ends = list(compress(self.words, whole)), array("q")
        for word in compress(self.words, ~whole):
            words += tokens_of(word)
            ends.append(len(words))
        bounds = np.append(np.arange(whole.sum() + 1), ends).astype(np.int64)
        order = np.where(whole, whole.cumsum(), whole.sum() + (~whole).cumsum())[self.ids] - 1
        lengths = np.diff(bounds)[order]
        ids, places = ragged.spans(bounds[order], lengths), ragged.starts_of(lengths)
        return Texts(words, ids, places[self.starts], places[self.breaks])


class Phrases:
    """The phrases of a vocabulary, such as new_york, to be found in new texts."""

    def __init__(self, words: Iterable[str]) -> None:
        split = (word.split(PHRASE_JOINER) for word in words if PHRASE_JOINER in word)
        self.firsts: set[str] = set()
        self.lasts: set[str] = set()  # every part but the first
        self.beginnings: dict[str, bool] = {}  # → whether it is a whole phrase
        for parts in filter(all, split):
            self.firsts.add(parts[0])
            self.lasts.update(parts[1:])
            for end in range(2, len(parts)):
                self.beginnings.setdefault(PHRASE_JOINER.join(parts[:end]), False)
            self.beginnings[PHRASE_JOINER.join(parts)] = True

    def __bool__(self) -> bool:
        return bool(self.beginnings)

    def join(self, texts: Texts) -> Texts:
        """From left to right, the longest phrase that begins at each place becomes one token."""
        if not self:
            return texts
        words, ids = texts.words, texts.ids.copy()
        may_begin = np.fromiter(map(self.firsts.__contains__, words), bool)[ids]
        may_follow = np.append(np.fromiter(map(self.lasts.__contains__, words), bool)[ids], False)
        may_follow[texts.breaks] = False
        numbers: defaultdict[str, int] = defaultdict(count(len(words)).__next__)
        kept, free = np.ones(len(ids), bool), 0
        for start in np.flatnonzero(may_begin & may_follow[1:]).tolist():
            if start < free:
                continue
            phrase, end = words[ids[start]], start + 1
            while may_follow[end] and (
                (phrase := phrase + PHRASE_JOINER + words[ids[end]]) in self.beginnings
            ):
                end += 1
                if self.beginnings[phrase]:
                    ids[start], free = numbers[phrase], end
                    kept[start + 1 : end] = False
        places = ragged.starts_of(kept)
        return Texts([*words, *numbers], ids[kept], places[texts.starts], places[texts.breaks])


def as_texts(given: Any) -> list[Any]:
    """Strings, or lists of tokens, from a list, a generator, a column or a table of one column."""
    if isinstance(given, Mapping | set | frozenset):
        raise InputError(f"Give the texts in a list, so that they have an order: {shown(given)}.")
    if len(getattr(given, "shape", ())) == 2:
        if hasattr(given, "columns") and given.shape[1] != 1:
            raise InputError(f'The table has {given.shape[1]:,} columns. Give one: frame["text"].')
        given = np.asarray(given)
        if given.shape[1:] == (1,) and given.dtype.kind not in "iu":
            given = given[:, 0]
    items = [item if isinstance(item, str) else _tokens(item) for item in each_of(given, "texts")]
    if len({isinstance(item, str) for item in items}) > 1:
        raise InputError("Some texts are strings, and some are lists of tokens. Make them alike.")
    return items


def _tokens(text: Any) -> tuple[str, ...]:
    if isinstance(text, bytes | Mapping) or not isinstance(text, Iterable):
        raise InputError(
            f"A text is a string or a list of tokens, and {shown(text)} is neither. Where one is "
            'missing, put an empty text: column.fillna("").'
        )
    return as_words(text)


def read(given: Any, vectors: WordLookup, *, find_sentences: bool) -> Texts:
    """A Corpus's documents, or whatever `as_texts` takes, in the vectors' own spellings."""
    reading = vectors.reading or _FOR_FILES
    if isinstance(given, Corpus):
        starts = given.sentence_starts
        texts, tokens_of = (
            Texts(given.words, given.ids, starts[given.document_starts], starts),
            _typed,
        )
        if given.reading == vectors.reading:
            return texts
    elif (items := as_texts(given)) and isinstance(items[0], str):
        texts, tokens_of = _pieces(items, reading, find_sentences), _written
    else:
        texts, tokens_of = Texts.of(items), _typed
    whole = (vectors.reading or replace(reading, keep_case=False)).are_tokens(texts.words)
    return texts.cut(partial(tokens_of, vectors), whole)


def _pieces(texts: list[str], reading: Reading, find_sentences: bool) -> Texts:
    """The texts cut at white space. They are scanned as one, with a mark before each."""
    scanner = Scanner(LOCAL_TEXT, prose=reading.is_prose, mend=reading.mends)
    mended = _each_mended(texts, reading) if reading.mends else texts
    if edits_lines(reading):
        mended = ["".join(edited([text], reading)) for text in mended]
    marked = "".join([f"{_MARK}\n{text.replace(_MARK, _NO_MARK)}\n" for text in mended])
    scanner.add_mended(marked[block] for block in ragged.blocks(len(marked), CHUNK))
    scan = scanner.finish()
    marks = np.flatnonzero(scan.pieces == scan.pieces[0])
    breaks = starts = np.append(marks, len(scan.pieces))
    if find_sentences:
        apart = replace(scan, document_starts=np.union1d(starts, marks + 1))
        breaks = sentence_starts(apart, LOCAL_TEXT, prose=reading.is_prose)
    scan.spellings[scan.pieces[0]] = ""  # which has no tokens
    return Texts(scan.spellings, scan.pieces, starts, breaks)


def _each_mended(texts: list[str], reading: Reading) -> Iterator[str]:
    mender = Mender(prose=reading.is_prose)
    for text in texts:
        yield mender.mended(text)
        mender.counts.clear()  # Having mended one text, it would be bolder with the next.


def _written(vectors: WordLookup, piece: str) -> list[str]:
    """The tokens of what stood between two spaces, such as `“Stop!”`."""
    if BROKEN in piece:  # at the end of a line: the hyphen stays if the vectors know it so
        hyphenated = _written(vectors, piece.replace(BROKEN, "-"))
        is_known = all(token in vectors.index for token in hyphenated)
        return hyphenated if is_known else _written(vectors, piece.replace(BROKEN, ""))
    if vectors.reading:
        return [token for token in vectors.reading.split(piece) if len(token) <= MAX_WORD_LENGTH]
    if piece in vectors.index and any(map(str.isalnum, piece)):  # c++
        return [piece]
    tokens = _FOR_FILES.split(piece)
    return [_in_any_case(vectors, token) for token in tokens if len(token) <= MAX_WORD_LENGTH]


def _typed(vectors: WordLookup, piece: str) -> list[str]:
    """A token of someone else's cutting. It is cut again only if the vectors lack it."""
    if piece in vectors.index:
        return [piece]
    if vectors.reading and vectors.reading.tokens == "given":
        return [vectors.reading.normalize(piece)]
    return [token for part in piece.split() for token in _written(vectors, part)]


def _in_any_case(vectors: WordLookup, token: str) -> str:
    """As it is written, or else in lower case."""
    if token in vectors.index:
        return token
    if token.isascii():  # It has no other spelling.
        return token.lower() if token.lower() in vectors.index else token
    rows = (row for form in (token, token.lower()) if (row := vectors.find(form)) is not None)
    return next((vectors.words[row] for row in rows), token)
