"""A trained model: its settings, its tables and where they came from; saving and loading it.

model_file.py has the `.w2v` format itself.
"""

import io
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field, fields, replace
from functools import cached_property
from numbers import Real
from os import PathLike
from pathlib import Path
from typing import IO, Any, Self

import numpy as np

from w2v_core import model_file
from w2v_core.display import Result, Table
from w2v_core.errors import InputError, counted, quoted
from w2v_core.files.destination import Kind, Target, open_target
from w2v_core.files.streams import PathOrUpload, check_file, open_bytes, vector_limits_for
from w2v_core.gensim_names import ExplainsAttributes
from w2v_core.limits import VectorLimits
from w2v_core.model_file import UPGRADE, is_bounded, is_model_file, write_model_file
from w2v_core.movement import Start, inherited, moved, usual_for_count
from w2v_core.settings import Compose, Settings, Tables
from w2v_core.text.columns import matching
from w2v_core.text.corpus import Corpus
from w2v_core.text.stop_words import function_words
from w2v_core.text.tokens import UNRECORDED, Reading
from w2v_core.text.vocabulary import Vocabulary
from w2v_core.vectors import Ranking, Vectors

_MOST_BRACKETS = 6  # from the end of a corpus's name, where a filter may begin


@dataclass(frozen=True, kw_only=True)
class Source:
    """The corpus that a model was trained on. The text itself is not kept."""

    name: str
    fingerprint: str
    tokens: int
    sentences: int
    documents: int
    reading: Reading
    text: str = ""  # the fingerprint without the columns, which change with a file's name

    @classmethod
    def of(cls, corpus: Corpus) -> Self:
        return cls(
            name=corpus.name,
            fingerprint=corpus.fingerprint,
            tokens=corpus.n_tokens,
            sentences=corpus.n_sentences,
            documents=corpus.n_documents,
            reading=corpus.reading,
            text=_text_fingerprint(corpus),
        )

    def matches(self, corpus: Corpus) -> bool:
        """Whether the corpus is the text that was trained on."""
        return self._found_in(corpus) is not None

    def rules_for(self, reading: Reading) -> Reading:
        """That reading, with this one's rules, language, lemmas and skips. Few could guess them."""
        own = self.reading
        if reading.tokens != own.tokens:
            return reading
        names = ("rules", "language", "lemmas", "skip", "skip_lines")
        return replace(reading, **{name: getattr(own, name) for name in names})

    def has_tokens_of(self, corpus: Corpus) -> bool:
        """Whether the corpus has the very tokens, sentences and documents that were trained on."""
        if corpus.fingerprint == self.fingerprint:
            return True
        return corpus.n_tokens == self.tokens and _text_fingerprint(corpus) == self.text

    def conditions_on(self, whole: Corpus) -> list[str]:
        """The filters that may give this text, as they keep so many documents. "" keeps all.

        `Corpus.where` ends the name with its condition, as in `letters.zip (year<1960)`. A file's
        name or a value may hold brackets too, so only the tokens can tell which reading is right.
        """
        if whole.n_documents == self.documents:
            return [""]
        parts = self.name.removesuffix(")").rsplit(" (", _MOST_BRACKETS)
        tails = [" (".join(parts[at:]) for at in range(1, len(parts))]
        fitting = []
        for condition in dict.fromkeys([*tails, *(t.replace(") (", " and ") for t in tails)]):
            with suppress(InputError):
                if matching(whole.columns, condition).sum() == self.documents:
                    fitting.append(condition)
        return fitting

    def require(self, corpus: Corpus) -> Corpus:
        """The corpus as it was read for training. Any other text would explain nothing."""
        if (found := self._found_in(corpus)) is None:
            raise InputError(
                f"The model was not trained on {corpus.name}. Give its own corpus, {self.name}, "
                "read in the same way."
            )
        return found

    def _found_in(self, corpus: Corpus) -> Corpus | None:
        if self.has_tokens_of(corpus):
            return corpus
        with suppress(InputError):  # Older rules may refuse a file that today's can read.
            again = corpus.read_as(self.rules_for(corpus.reading))
            return again if again and self.has_tokens_of(again) else None
        return None


def _text_fingerprint(corpus: Corpus) -> str:
    return replace(corpus, columns={}).fingerprint


@dataclass(frozen=True, kw_only=True)
class History(Result):
    """How a run went."""

    trainer: str  # "pairs" (one at a time), "batched" or "counted"
    loss: tuple[float, ...] = ()  # the mean loss per example, for each finished epoch
    pairs: int = 0  # (center, context) pairs trained on, over all epochs
    seconds: float = 0.0
    stopped: bool = False  # ended early by the user

    def __repr__(self) -> str:
        loss = f", last loss {self.loss[-1]:.3f}" if self.loss else ""
        stopped = ", stopped" * self.stopped
        return f"History({counted(len(self.loss), 'epoch')}{loss}, {self.seconds:.1f} s{stopped})"

    def to_columns(self) -> Table:
        return {"epoch": range(1, len(self.loss) + 1), "loss": self.loss}


@dataclass(frozen=True, eq=False, repr=False)
class Model(Result, ExplainsAttributes):
    """The result of training. `tables` holds named arrays. Those of the word2vec models are:

    input         (V, D)     the word vectors
    output        (V, D)     what they were scored against (V − 1 for a tree); absent if tied
    frames        (F, n, D)  the commonest n words' input vectors at F moments of the run
    frame_epochs  (F,)       how many epochs were done at each of those moments

    A model that began at other vectors has `start`, and these too:

    start         (V, D)     the input table before training
    start_known   (V,)       1 for a word that those vectors had, 0 for a new one
    start_output  (V, D)     the output table that was taken over, if a model was continued
    """

    settings: Settings
    vocabulary: Vocabulary
    tables: Tables
    history: History
    source: Source
    about: Mapping[str, Any] = field(default_factory=dict)  # any JSON: scores, source, license
    start: Start | None = None

    def __repr__(self) -> str:
        size = f"{len(self.vocabulary):,} words × {self.vectors.dim}"
        return f"Model({self.settings.title} on {quoted(self.source.name)}, {size})"

    @cached_property
    def vectors(self) -> Vectors:
        """The word vectors, to query."""
        matrix, compose = self.settings.word_vectors(self.tables, self.vocabulary.words)
        vectors = vectors_of(matrix, self.vocabulary, self.settings, self.source, compose)
        if self.start:
            known = self.tables["start_known"][:, None] > 0
            vectors.start = Vectors(vectors.words, np.where(known, self.tables["start"], 0))
        return vectors

    @cached_property
    def moved(self) -> dict[str, float]:
        """Word → 1 − its cosine with its starting vector, farthest first. Empty with no start."""
        return moved(self.vectors)

    @cached_property
    def usually_moved(self) -> dict[str, float]:
        """Word → how far the words of about its count have moved."""
        return usual_for_count(self.vectors)

    def most_moved(self, n: int = 10) -> Ranking:
        """The `n` words that moved farthest beyond what is usual for their counts, and how far.

        Function words come last: they move with a text's style, whatever it is about.
        """
        moved, usual, last = self.moved, self.usually_moved, function_words(self.source.reading)
        words = sorted(moved, key=lambda word: (word.lower() in last, usual[word] - moved[word]))
        return Ranking([(word, moved[word]) for word in words[:n]], "moved")

    def inherited(self, word: str, n: int = 10) -> list[str]:
        """Those of the `n` nearest to a `word` that were near it at the start already."""
        return inherited(self.vectors, word, dict(self.vectors.neighbors(word, n)))

    def save(self, path: str | PathLike[str], *, force: bool = False) -> None:
        """Write a `.w2v` file to `path`. Only `force` replaces a file that holds something else."""
        if Path(path).suffix.lower() != ".w2v":
            raise InputError(
                f"A model file ends in .w2v, and {Path(path).name} does not. For a format that "
                "other programs read, use save_vectors(model.vectors, path)."
            )
        save_model(self, path, force=force)

    def to_columns(self) -> Table:
        return self.settings.to_columns()


def vectors_of(
    matrix: np.ndarray,
    vocabulary: Vocabulary,
    settings: Settings,
    source: Source,
    compose: Compose | None = None,
) -> Vectors:
    """Vectors that know how their text was read, and so why a word is missing."""
    return Vectors(
        vocabulary.words,
        matrix,
        counts=vocabulary.counts,
        reading=source.reading,
        word_filter=settings,
        left_out=vocabulary.left_out,
        compose=compose,
    )


def save_model(model: Model, target: Target, *, compact: bool = False, force: bool = False) -> None:
    """Write a model to a stream, or atomically to a path. Only `force` replaces what is no model.

    `compact` stores tables as int8, a quarter of the size, and omits the counts of left-out words.
    """
    if not all(map(is_bounded, model.tables.values())):
        raise InputError("The model holds values that are not numbers. Lower the learning rate.")
    header = {
        "model": model.settings.name,
        "settings": asdict(model.settings),
        "source": asdict(model.source),
        "history": asdict(model.history),
        "tables": sorted(model.tables),
        "partial": compact or model.vectors.partial,
        "about": dict(model.about),
        **({"start": asdict(model.start)} if model.start else {}),
    }
    with open_target(target, MODEL, force) as [stream]:
        write_model_file(stream, header, model.vocabulary, model.tables, compact)


def model_to_bytes(model: Model) -> bytes:
    """The file's contents, for a download button."""
    stream = io.BytesIO()
    save_model(model, stream)
    return stream.getvalue()


def load_model(file: PathOrUpload, *, mmap: bool = False) -> Model:
    """The model in a `.w2v` `file`, with its settings and history. `mmap` leaves it on disk."""
    check_file(file)
    with open_bytes(file) as stream:
        if not is_model_file(stream):
            raise InputError("It is not a .w2v model file. Open it as vectors instead.")
        return read_model(stream, vector_limits_for(file), bool(mmap))


MODEL = Kind("a .w2v model", load_model)


def read_model(stream: IO[bytes], limits: VectorLimits, mmap: bool = False) -> Model:
    """The model in a stream that `is_model_file`."""
    with model_file.open_model_file(stream, limits) as (archive, header):
        if header["model"] not in Settings.by_name:
            raise InputError(
                f"Its model, {quoted(header['model'])}, is from a later release. {UPGRADE}"
            )
        settings = _from_json(Settings.by_name[header["model"]], header["settings"])
        history = _from_json(History, header["history"])
        reading = _from_json(Reading, UNRECORDED | header["source"]["reading"])
        source = _from_json(Source, header["source"] | {"reading": reading})
        vocabulary = model_file.read_vocabulary(archive, settings.dim, limits)
        tables = model_file.read_tables(archive, header["tables"], limits, mmap)
        start = _from_json(Start, header["start"]) if "start" in header else None
        model = Model(settings, vocabulary, tables, history, source, dict(header["about"]), start)
        _check_parts(model)
        model.vectors.partial = bool(header["partial"])
    return model


def _from_json(kind: type, values: dict[str, Any]) -> Any:
    """A dataclass from JSON. A setting unknown here may change what the arrays mean."""
    if unknown := sorted(values.keys() - {item.name for item in fields(kind)}):
        raise InputError(f"It uses {quoted(unknown[0])}, which a later release added. {UPGRADE}")
    return kind(**{k: tuple(v) if isinstance(v, list) else v for k, v in values.items()})


def _check_parts(model: Model) -> None:
    """Raise ValueError, naming the fault, unless the model is one that training could have made."""
    words, counts = model.vocabulary.words, model.vocabulary.counts
    left_out, tables = model.vocabulary.left_out, model.tables
    _need(all(isinstance(word, str) for word in words), "words")
    _need(0 < len(words) == len(set(words)), "words")
    "".join([*words, model.source.name]).encode()  # JSON can spell halves of characters.
    _need(
        counts.shape == (len(words),) and counts.dtype.kind in "iu" and counts.min() >= 0, "counts"
    )
    _need(all(isinstance(count, int) for count in left_out.values()), "left-out words")
    _need(_has_its_types(model.source), "source")
    _need(_has_its_types(model.history), "history")
    _need(all(isinstance(loss, Real) for loss in model.history.loss), "history")
    for name, table in tables.items():
        _need(is_bounded(table), name)
    if model.start:
        shape = tables["input"].shape
        _need(_has_its_types(model.start) and isinstance(model.start.first, int | None), "start")
        model.start.name.encode()
        _need(tables["start"].shape == tables.get("start_output", tables["start"]).shape, "start")
        _need(tables["start"].shape == shape and tables["start_known"].shape == shape[:1], "start")
        _need(bool(model.moved), "start")
    dim = model.vectors.dim
    _need(0 < dim <= model.settings.dim, "dimensions")
    if "output" in tables:  # A Huffman tree has one branch fewer than it has words.
        _need(tables["output"].ndim == 2 and len(tables["output"]) >= len(words) - 1, "output")
    if "frames" in tables:
        moments, shown, _ = tables["frames"].shape
        _need(shown <= len(words) and tables["frame_epochs"].shape == (moments,), "frames")


def _has_its_types(record: Any) -> bool:
    kinds: dict[Any, type] = {str: str, int: int, bool: bool, float: Real}
    return all(
        isinstance(getattr(record, item.name), kinds.get(item.type, object))
        for item in fields(record)
    )


def _need(holds: bool, part: str) -> None:
    if not holds:
        raise ValueError(f"wrong {part}")
