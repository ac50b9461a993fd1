"""Where a corpus came from, so that it can be read again in another way."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from w2v_app.sources.corpora import BUILT_IN, load_built_in
from w2v_core import Corpus, read_corpus, read_text
from w2v_core.files.streams import Upload
from w2v_core.text.languages import NAMES
from w2v_core.text.tokens import Reading

NAME_LENGTH = 24  # characters of a pasted text that serve as its name

# What the app knows of a corpus, for as long as it lives: its origin; or its whole and the filter.
_origins: "WeakKeyDictionary[Corpus, Origin]" = WeakKeyDictionary()
_parts: "WeakKeyDictionary[Corpus, tuple[Corpus, str]]" = WeakKeyDictionary()


@dataclass(frozen=True, kw_only=True)
class Origin:
    """Files, a built-in corpus or else pasted text, and the choices to read it with."""

    files: tuple[Upload | Path, ...] = ()
    built_in: str = ""
    text: str = field(default="", repr=False)
    reading: Reading = field(default_factory=Reading)
    column: str = ""  # found by itself if empty
    encoding: str = ""  # likewise

    @property
    def is_as_built_in(self) -> bool:
        return bool(self.built_in) and self.reading == BUILT_IN[self.built_in].reading

    def read(
        self, on_progress: Callable[[float], object] | None = None, most_bytes: int | None = None
    ) -> Corpus:
        """The corpus, with a name that tells it from other readings of the same text."""
        how: dict[str, Any] = asdict(self.reading) | {"most_bytes": most_bytes}
        if self.files:
            how |= {"column": self.column, "encoding": self.encoding, "on_progress": on_progress}
            corpus = read_corpus(self.files, **how)
        elif self.built_in:
            corpus = load_built_in(self.built_in, self.reading)
        else:
            corpus = read_text(self.text, name=_name_of(self.text), **how)
        choices = ", ".join(self._choices())
        corpus = replace(corpus, name=f"{corpus.name} ({choices})" if choices else corpus.name)
        _origins[corpus] = self
        return corpus

    def _choices(self) -> list[str]:
        reading = self.reading
        usual = BUILT_IN[self.built_in].reading if self.built_in else Reading()
        case = "case kept" if reading.keep_case else "lower case"
        choices = [
            self.column,
            self.encoding,
            reading.tokens if reading.tokens != usual.tokens else "",
            case if reading.keep_case != usual.keep_case else "",
            NAMES.get(reading.language, "") if reading.language != usual.language else "",
            "lemmas" if reading.lemmas else "",
            "rules of 0.2" if reading.rules == 1 else "",
            "a sentence a line" if reading.lines else "",
            "variants merged" if reading.variants else "",
            "parts skipped" if reading.skip or reading.skip_lines else "",
        ]
        return [choice for choice in choices if choice]


def origin_of(corpus: Corpus) -> Origin | None:
    """The origin of a corpus that `Origin.read` made."""
    return _origins.get(corpus)


def renamed(corpus: Corpus, name: str) -> Corpus:
    if name == corpus.name:
        return corpus
    copy = replace(corpus, name=name)
    if origin := origin_of(corpus):
        _origins[copy] = origin
    return copy


def part(whole: Corpus, where: str) -> Corpus:
    """`whole.where(where)`, which `whole_of` can trace back."""
    _parts[chosen := whole.where(where)] = whole, where
    return chosen


def whole_of(corpus: Corpus) -> tuple[Corpus, str | None]:
    """The corpus that this is a `part` of, and the condition; or else itself, and none."""
    return _parts.get(corpus, (corpus, None))


def _name_of(text: str) -> str:
    """Pasted text is called by its first words."""
    start = " ".join(text.lstrip()[: 10 * NAME_LENGTH].split())
    if len(start) > NAME_LENGTH:
        start = start[: NAME_LENGTH + 1].rsplit(" ", 1)[0] + "…"
    return f"“{start}”" if start else "The pasted text"
