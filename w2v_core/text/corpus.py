"""A text as token ids, with its sentences, its documents and the way back to what was written."""

import hashlib
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any

import numpy as np

from w2v_core.display import Result, Table
from w2v_core.errors import InputError, counted
from w2v_core.text import ragged
from w2v_core.text.columns import Columns, matching, undecided
from w2v_core.text.detection import Detection
from w2v_core.text.languages import NAMES, NONE
from w2v_core.text.tokens import Reading

Indices = Sequence[int] | np.ndarray


class Sentences:
    """Token ids, laid end to end and cut into sentences: a corpus, or anything made of one."""

    words: tuple[str, ...]
    ids: np.ndarray  # (tokens,) indices into words
    sentence_starts: np.ndarray  # (sentences + 1,) indices into ids

    @property
    def n_tokens(self) -> int:
        """How many tokens there are."""
        return len(self.ids)

    @property
    def n_sentences(self) -> int:
        """How many sentences there are."""
        return len(self.sentence_starts) - 1

    @cached_property
    def index(self) -> dict[str, int]:
        """Word → id."""
        return {word: number for number, word in enumerate(self.words)}

    def sentence_ids(self, number: int) -> np.ndarray:
        """The ids of the sentence with this `number`."""
        return self.ids[self.sentence_starts[:-1][number] : self.sentence_starts[1:][number]]

    def sentence_tokens(self, number: int) -> list[str]:
        """The tokens of the sentence with this `number`."""
        return [self.words[word] for word in self.sentence_ids(number).tolist()]

    def bounds_of(self, places: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Where the sentence of the token at each of these `places` starts, and where it ends."""
        following = self.sentence_starts.searchsorted(places, side="right")
        return self.sentence_starts[following - 1], self.sentence_starts[following]

    def sentence_of(self, places: np.ndarray) -> np.ndarray:
        """The number of the sentence that the token at each of these `places` is in."""
        return self.sentence_starts.searchsorted(places, side="right") - 1

    def sentences_with(self, places: np.ndarray) -> np.ndarray:
        """The numbers of the sentences that these `places` are in, each once and in order."""
        return np.unique(self.sentence_of(places))

    def near(self, places: np.ndarray, others: np.ndarray, window: int) -> np.ndarray:
        """The `places` with one of the sorted `others` in their `window`. None is near itself."""
        starts, ends = self.bounds_of(places)
        low, high = np.maximum(places - window, starts), np.minimum(places + window + 1, ends)
        around = others.searchsorted(high) - others.searchsorted(low)
        return places[around > np.isin(places, others)]


@dataclass(frozen=True, eq=False)
class Written:
    """The text as written. A piece is whatever stood between two spaces, such as `“Stop!”`."""

    spellings: Sequence[str]  # each distinct piece
    pieces: np.ndarray  # (pieces,) indices into spellings
    bounds: np.ndarray  # (sentences, 2) where each sentence starts and ends in pieces
    line_ends: np.ndarray  # the place in pieces after each line break


@dataclass(frozen=True, kw_only=True, slots=True)
class FileRead:
    """What came of one file: its kind, or why it was left out."""

    name: str  # with its folders
    kind: str = ""  # such as "PDF"; empty if it was not read
    documents: int = 0  # that it gave, before any were chosen by a condition
    left_out: str = ""  # why it gave none, in words that name it
    notes: tuple[str, ...] = ()  # what was chosen or left out inside it


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Corpus(Result, Sentences):
    """Every token of a text, unfiltered. No sentence and no document is empty."""

    name: str
    reading: Reading  # with the language that was used, whether given or detected
    words: tuple[str, ...]  # by falling count, then spelling
    counts: np.ndarray  # (words,) int64
    ids: np.ndarray  # (tokens,) int32 indices into words
    sentence_starts: np.ndarray  # (sentences + 1,) int64 indices into ids
    document_starts: np.ndarray  # (documents + 1,) int64 indices into the sentences
    written: Written
    columns: Columns = field(default_factory=dict)  # name → a value a document
    encodings: dict[str, str] = field(default_factory=dict)  # file → the encoding it was read in
    files: tuple[FileRead, ...] = ()  # every file that was found
    notes: tuple[str, ...] = ()  # what was chosen or left out in reading
    mended: dict[str, int] = field(default_factory=dict)  # a kind of repair → how many
    detection: Detection | None = None  # unless the language was given
    reader: Callable[[Reading], "Corpus"] | None = None  # reads the same source in another way

    def __repr__(self) -> str:
        return (
            f"<Corpus {self.name!r}: {counted(self.n_tokens, 'token')}, "
            f"{counted(self.n_sentences, 'sentence')}, {counted(self.n_documents, 'document')}>"
        )

    @property
    def n_documents(self) -> int:
        """How many documents there are."""
        return len(self.document_starts) - 1

    @property
    def document_sizes(self) -> np.ndarray:
        """Tokens in each document."""
        return np.diff(self.sentence_starts[self.document_starts])

    @cached_property
    def fingerprint(self) -> str:
        """Equal for corpora with the same reading, tokens, sentences, documents and columns."""
        # The tokens show the other settings, and saved models hold digests without them.
        reading = {key: getattr(self.reading, key) for key in ("tokens", "keep_case", "variants")}
        described = json.dumps([reading, self.words, self.columns, self.n_sentences])
        digest = hashlib.sha256(described.encode())
        for array in (self.ids, self.sentence_starts, self.document_starts):
            digest.update(np.ascontiguousarray(array).data)
        return digest.hexdigest()[:32]

    @property
    def all_notes(self) -> tuple[str, ...]:
        """The notes, and what came of detecting the language."""
        return (*self.notes, self.detection.note) if self.detection else self.notes

    def read_as(self, reading: Reading) -> "Corpus | None":
        """The same text by another `reading`. None if that takes its source, and it has none."""
        if self.reading == reading:
            return self
        if self.reading.reads_like(reading):
            return replace(self, reading=reading, detection=None)
        if self.reader and reading not in self._other_readings:
            self._other_readings[reading] = replace(self.reader(reading), name=self.name)
        return self._other_readings.get(reading)

    @cached_property
    def _other_readings(self) -> dict[Reading, "Corpus"]:
        return {}

    def sentence(self, number: int) -> str:
        """The sentence with this `number` as written, with single spaces."""
        start, end = self.written.bounds[number]
        spellings = self.written.spellings
        return " ".join(spellings[piece] for piece in self.written.pieces[start:end].tolist())

    def document_of(self, sentence: int) -> int:
        """The document that a `sentence` is in, both by number."""
        return int(np.searchsorted(self.document_starts, sentence, side="right")) - 1

    def document_name(self, document: int) -> str:
        """What to call a `document` beside a quotation from it."""
        for column in ("title", "name"):
            if column in self.columns and self.columns[column][document] is not None:
                return str(self.columns[column][document])
        return self.name if self.n_documents == 1 else f"{self.name}, document {document + 1}"

    def where(self, condition: str) -> "Corpus":
        """The documents that meet a `condition` such as `year<1900`; a note counts blank cells."""
        chosen = np.flatnonzero(matching(self.columns, condition))
        if not len(chosen):
            raise InputError(f"No document has {condition}. Loosen the condition.")
        notes = self.notes
        if blank := int(undecided(self.columns, condition).sum()):
            notes += (f"Left out documents with no value to test {condition} on: {blank:,}.",)
        name = f"{self.name} ({condition})"
        reader = partial(_read_part, self.reader, condition) if self.reader else None
        return replace(self.select(chosen), name=name, notes=notes, reader=reader)

    def select(self, documents: Indices) -> "Corpus":
        """The `documents` with these numbers, in this order. Repeats are allowed."""
        documents = np.asarray(documents, np.int64)
        lengths = np.diff(self.document_starts)[documents]
        sentences = ragged.spans(self.document_starts[:-1][documents], lengths)
        return self._take(sentences, documents, ragged.starts_of(lengths))

    def select_sentences(self, sentences: Indices) -> "Corpus":
        """These `sentences`, in this order. Consecutive ones of a document stay one document."""
        sentences = np.asarray(sentences, np.int64)
        owners = np.searchsorted(self.document_starts, sentences, side="right") - 1
        starts = np.flatnonzero(np.diff(owners, prepend=-1))
        return self._take(sentences, owners[starts], np.append(starts, len(sentences)))

    def _take(self, sentences: np.ndarray, documents: np.ndarray, starts: np.ndarray) -> "Corpus":
        if not len(sentences):
            raise InputError("No text was selected. Choose at least one document or sentence.")
        lengths = np.diff(self.sentence_starts)[sentences]
        ids = self.ids[ragged.spans(self.sentence_starts[:-1][sentences], lengths)]
        rows = documents.tolist()
        return replace(
            self,
            **_renumbered(self.words, ids),
            sentence_starts=ragged.starts_of(lengths),
            document_starts=starts,
            reader=None,
            written=replace(self.written, bounds=self.written.bounds[sentences]),
            columns={
                name: tuple(values[row] for row in rows) for name, values in self.columns.items()
            },
        )

    def to_columns(self) -> Table:
        return {"word": self.words, "count": self.counts}


def _read_part(reader: Callable[[Reading], Corpus], condition: str, reading: Reading) -> Corpus:
    return reader(reading).where(condition)


def _in_language(corpus: Corpus, language: str) -> Corpus:
    again = corpus.read_as(replace(corpus.reading, language=language)) or corpus
    if len(again.written.pieces) != len(corpus.written.pieces):
        raise InputError(f"{corpus.name} has changed since it was read. Read it again.")
    return again


def _read_alike(a: Corpus, b: Corpus) -> tuple[Corpus, Corpus]:
    """Both by the same rules. One whose language is not known takes the other's."""
    languages = [each.reading.language for each in (a, b) if each.reading.language != NONE]
    if len(set(languages)) > 1:
        first, second = map(NAMES.__getitem__, languages)
        raise InputError(
            f"{a.name} was read as {first} and {b.name} as {second}, so their words do not match. "
            "Name one language for both, or none."
        )
    if len(languages) == 1:
        a, b = (_in_language(one, languages[0]) for one in (a, b))
    if a.reading != b.reading:
        raise InputError(
            f"{a.name} and {b.name} were read in different ways (tokens, case, language, lemmas or "
            "spelling variants), so their words do not match. Read both in the same way."
        )
    return a, b


def pooled(a: Corpus, b: Corpus) -> Corpus:
    """The documents of `a`, then those of `b`, each with the name and columns that it had."""
    is_alike = a.reading == b.reading
    a, b = _read_alike(a, b)
    notes = () if is_alike else (f"Read both texts as {NAMES[a.reading.language]}.",)
    words = [*a.words, *(word for word in b.words if word not in a.index)]
    index = {word: number for number, word in enumerate(words)}
    ids = np.concatenate([a.ids, np.array([index[word] for word in b.words], np.int32)[b.ids]])
    written = Written(
        [*a.written.spellings, *b.written.spellings],
        np.append(a.written.pieces, b.written.pieces.astype(np.int32) + len(a.written.spellings)),
        np.concatenate([a.written.bounds, b.written.bounds + len(a.written.pieces)]),
        np.append(a.written.line_ends, b.written.line_ends + len(a.written.pieces)),
    )
    columns = {
        name: a.columns.get(name, (None,) * a.n_documents)
        + b.columns.get(name, (None,) * b.n_documents)
        for name in a.columns | b.columns
    }
    columns["name"] = tuple(
        part.document_name(number) for part in (a, b) for number in range(part.n_documents)
    )
    return Corpus(
        name=f"{a.name} and {b.name}",
        reading=a.reading,
        **_renumbered(words, ids),
        sentence_starts=np.append(a.sentence_starts, b.sentence_starts[1:] + a.n_tokens),
        document_starts=np.append(a.document_starts, b.document_starts[1:] + a.n_sentences),
        written=written,
        columns=columns,
        encodings=a.encodings | b.encodings,
        files=a.files + b.files,
        notes=a.notes + b.notes + notes,
    )


def _renumbered(words: Sequence[str], ids: np.ndarray) -> dict[str, Any]:
    """A corpus's `words`, `counts` and `ids`, with the words that occur ranked by count."""
    ranked, counts, ranks = ragged.rank(words, ragged.count(ids, len(words)))
    return {"words": ranked, "counts": counts, "ids": ranks[ids]}
