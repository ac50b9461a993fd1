"""A concordance, or keyword in context (KWIC): a word's sentences as they were written."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from w2v_core.arguments import checks_types
from w2v_core.display import Result, Table, fields_of
from w2v_core.errors import InputError, counted
from w2v_core.lookup import STAR, normalize_pattern, pattern_matcher
from w2v_core.text.corpus import Corpus
from w2v_core.text.tokens import PHRASE_JOINER
from w2v_core.text.vocabulary import Stream

_OTHER_PATTERN = re.compile(r"[?%|,;+^$~/\\\[\](){}]|\.\*")  # as other search tools write them


@dataclass(frozen=True)
class Line:
    """A sentence, cut around the word that was looked for."""

    sentence: int  # its number in the corpus
    before: str
    match: str
    after: str
    document: str
    columns: dict[str, Any]  # the document's values, such as its year

    @property
    def text(self) -> str:
        return self.before + self.match + self.after


@dataclass(frozen=True)
class Concordance(Result):
    """Some of the sentences that hold a word."""

    lines: list[Line]
    total: int  # how many sentences there are in all

    def __repr__(self) -> str:
        return f"Concordance({len(self.lines):,} of {counted(self.total, 'sentence')})"

    def to_columns(self) -> Table:
        return fields_of(("document", "sentence", "before", "match", "after"), self.lines)


@checks_types
def concordance(
    corpus: Corpus,
    word: str,
    *,
    stream: Stream | None = None,
    near: str | None = None,
    window: int = 5,
    limit: int = 20,
    literal: bool = False,
) -> Concordance:
    """Up to `limit` sentences of a `corpus` with a `word` or phrase, spread evenly through it.

    A star stands for any letters, as in `immigra*`, unless the text has that very word. A `literal`
    word is one from a vocabulary, and is looked for as it is spelled.

    With `near`, only those where that word is within the `window`. With a model's `stream`, words
    and distances are those that the model saw: phrases joined, rare words and stop words gone.
    """
    text = stream or corpus
    query, places = _find(corpus, stream, word, literal)
    if near is not None:
        _, others = _find(corpus, stream, near, literal)
        places = text.near(places, others, window)
    found = text.sentences_with(places)
    chosen = found[np.linspace(0, len(found) - 1, min(limit, len(found))).round().astype(int)]
    return Concordance([_line(corpus, number, query) for number in chosen.tolist()], len(found))


class Occurrences(NamedTuple):
    places: np.ndarray  # (n,) the first token of each, rising
    lengths: np.ndarray  # (n,) in tokens
    forms: dict[str, int]  # the spellings that were found → how often, the commonest first
    missing: tuple[str, ...]  # the members of a list that were not


def occurrences(corpus: Corpus, typed: str) -> Occurrences:
    """Where a word, a phrase or a pattern stands, or any of several with commas between them."""
    length_at: dict[int, int] = {}
    missing = []
    for member in _members(corpus, typed):
        wanted, places = _find(corpus, None, member, literal=False)
        is_token = np.isin(corpus.ids[places], wanted.ids(wanted.spelling, corpus.index))
        lengths = np.where(is_token, 1, wanted.spelling.count(PHRASE_JOINER) + 1)
        length_at |= dict(zip(places.tolist(), lengths.tolist(), strict=True))
        missing += [member] * (not len(places))
    places, lengths = np.array(sorted(length_at.items()), np.int64).reshape(-1, 2).T
    tokens = Counter(tuple(corpus.ids[at : at + n].tolist()) for at, n in length_at.items())
    forms = {PHRASE_JOINER.join(corpus.words[i] for i in ids): n for ids, n in tokens.most_common()}
    return Occurrences(places, lengths, forms, tuple(missing))


def members_of(corpus: Corpus, typed: str) -> frozenset[str]:
    """What `occurrences` looks for, spelled as the corpus is."""
    return frozenset(
        member if member in corpus.index else normalize_pattern(member, corpus.reading.normalize)
        for member in _members(corpus, typed)
    )


def _members(corpus: Corpus, typed: str) -> list[str]:
    members = [typed] if typed.strip() in corpus.index else typed.split(",")
    return list(filter(None, map(str.strip, members)))


def quote(corpus: Corpus, sentence: int, word: str = "") -> Line:
    """A sentence, cut at the word's first use. If it has none, all of it is `after`."""
    return _line(corpus, sentence, _Query(word, is_pattern=False))


class _Query(NamedTuple):
    """A word, phrase or pattern, spelled as the corpus is."""

    spelling: str
    is_pattern: bool

    def test(self, part: str) -> Callable[[str], object]:
        return pattern_matcher(part) if self.is_pattern else part.__eq__

    def ids(self, part: str, index: Mapping[str, int]) -> list[int]:
        words = filter(self.test(part), index) if self.is_pattern else {part} & index.keys()
        return [index[word] for word in words]


def _line(corpus: Corpus, sentence: int, query: _Query) -> Line:
    text, document = corpus.sentence(sentence), corpus.document_of(sentence)
    start, end = _span(corpus, text, query) if query.spelling else (0, 0)
    columns = {name: values[document] for name, values in corpus.columns.items()}
    name = corpus.document_name(document)
    return Line(sentence, text[:start], text[start:end], text[end:], name, columns)


def _find(
    corpus: Corpus, stream: Stream | None, typed: str, literal: bool
) -> tuple[_Query, np.ndarray]:
    """What was typed, and its places. Another tool's wildcard that finds nothing is refused."""
    known = stream.vocabulary.index if stream else corpus.index
    literal = literal or typed in known
    spelling = typed if literal else normalize_pattern(typed, corpus.reading.normalize)
    query = _Query(spelling, STAR in spelling and not literal and spelling not in known)
    places = _places(corpus, stream, query)
    if not literal and not len(places) and _OTHER_PATTERN.search(typed):
        raise InputError(
            f"Nothing in the text is spelled like “{typed}”. Give one word or phrase; a star "
            "stands for any letters, as in immigra*, and no other sign has a meaning."
        )
    return query, places


def _places(corpus: Corpus, stream: Stream | None, query: _Query) -> np.ndarray:
    """Where the word stands among the tokens. In a corpus, a phrase is its words in a row."""
    if stream:
        ids = query.ids(query.spelling, stream.vocabulary.index)
        return np.flatnonzero(np.isin(stream.ids, ids))
    whole = np.flatnonzero(np.isin(corpus.ids, query.ids(query.spelling, corpus.index)))
    if PHRASE_JOINER not in query.spelling:
        return whole
    first, *rest = (query.ids(part, corpus.index) for part in query.spelling.split(PHRASE_JOINER))
    places = np.flatnonzero(np.isin(corpus.ids, first))
    _, ends = corpus.bounds_of(places)
    places = places[places + len(rest) < ends]
    for offset, ids in enumerate(rest, 1):
        places = places[np.isin(corpus.ids[places + offset], ids)]
    return np.union1d(places, whole)


def _span(corpus: Corpus, text: str, query: _Query) -> tuple[int, int]:
    """The characters of a written sentence that were read as the word."""
    tests = list(map(query.test, query.spelling.replace(" ", PHRASE_JOINER).split(PHRASE_JOINER)))
    reading = corpus.reading
    read = [
        (part, form, piece)
        for piece in re.finditer(r"\S+", text)
        for token, form in zip(reading.split(piece[0]), reading.forms(piece[0]), strict=True)
        for part in token.split(PHRASE_JOINER)
    ]
    for first in range(len(read) - len(tests) + 1):
        if all(test(read[first + step][0]) for step, test in enumerate(tests)):
            parts, forms, pieces = zip(*read[first : first + len(tests)], strict=True)
            start, end = pieces[0].start(), pieces[-1].end()
            # Leave out the punctuation around it, unless it is spelled some other way here.
            wanted = _spelled(zip(parts, forms, strict=True))
            if len(wanted.findall(text, start, end)) > 1:  # also inside another word: there—the
                for earlier in (each[:2] for each in read[:first] if each[2] is pieces[0]):
                    passed = _spelled([earlier]).search(text, start, end)
                    start = passed.end() if passed else start
            found = wanted.search(text, start, end)
            return found.span() if found else (start, end)
    return 0, 0


def _spelled(read: Iterable[tuple[str, str]]) -> re.Pattern[str]:
    """A pattern for words in a row, each given as a part of a token and the token's form."""
    written = (part if PHRASE_JOINER in form else form for part, form in read)
    bare = r"[\W_]*".join(re.escape(word).replace("'", "['’]") for word in written)
    return re.compile(bare, re.IGNORECASE)
