"""What a view has on screen, with no Streamlit in it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from w2v_app.recipes import Text, VectorFile
from w2v_app.sources.corpora import BUILT_IN
from w2v_core.counts.weighting import Weighting
from w2v_core.model import Model
from w2v_core.settings import Settings
from w2v_core.vectors import Vectors

T = TypeVar("T")


@dataclass(frozen=True)
class NamedText:
    """A corpus as someone without the app would name it."""

    text: Text
    fingerprint: str
    pasted: str = field(default="", repr=False)

    @property
    def is_built_in(self) -> bool:
        """An upload may have a built-in's name, but comes with a remark on where to put it."""
        return self.text.paths[0] in BUILT_IN and not self.text.remark


@dataclass(frozen=True)
class NamedVectors:
    """Vectors, and how to come by them: from `file`, or else by training `model` again."""

    vectors: Vectors
    model: Model | None
    file: VectorFile | None = None


@dataclass(frozen=True)
class Screen:
    """shown     each control's value by its name in links, and what the view noted
    results   what the view's runs gave it, in order, and then what those runs read
    text      the corpus in use: for a model file, the one that made it
    settings  the sidebar's, which a model on screen need not have
    """

    shown: Mapping[str, Any] = field(default_factory=dict)
    results: Sequence[object] = ()
    text: NamedText | None = None
    settings: Settings | None = None
    used: NamedVectors | None = None

    def __getitem__(self, name: str) -> Any:
        return self.shown[name]

    def get(self, name: str, default: Any = None) -> Any:
        """For a control that is not always drawn, or may be left empty."""
        value = self.shown.get(name, "")
        value = value.strip() if isinstance(value, str) else value
        return default if isinstance(value, str) and not value else value

    def every(self, kind: type[T]) -> list[T]:
        return [each for each in self.results if isinstance(each, kind)]

    def find(self, kind: type[T]) -> T | None:
        return next(iter(self.every(kind)), None)

    def one(self, kind: type[T]) -> T:
        return self.every(kind)[0]

    @property
    def trained(self) -> Model | None:
        """The model on screen, if it was trained here."""
        if self.used:
            return None if self.used.file else self.used.model
        return self.find(Model)

    @property
    def sidebar(self) -> Settings:
        assert self.settings
        return self.settings

    @property
    def in_use(self) -> NamedVectors:
        assert self.used
        return self.used

    @property
    def weighting(self) -> Weighting:
        """That of Co-occurrence & SVD."""
        names = Weighting.options().keys() & self.shown.keys()
        return Weighting(**{name: self[name] for name in names})
