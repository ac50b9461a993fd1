"""A learner's predictions. They stay with the workspace, and are never part of a link."""

from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from w2v_app.guide.screen import Finding
from w2v_app.jobs.workspace import Workspace


@dataclass
class Answer:
    predicted: str | None  # a choice's key; None for one who asked just to be shown
    first: Finding | None = None  # for the recap, so that trying variations costs no points

    @property
    def held(self) -> bool | None:
        """Whether the first run bore the prediction out. None without one or the other."""
        if self.predicted is None or self.first is None:
            return None
        return self.predicted == self.first.choice


@dataclass
class Progress:
    answers: dict[str, Answer] = field(default_factory=dict)  # by the step's number
    place: str | None = None  # where to resume

    def predict(self, place: str, choice: str | None) -> None:
        """The first prediction stands, also against one from a second tab."""
        self.answers.setdefault(place, Answer(choice))

    def forget(self) -> None:
        self.answers, self.place = {}, None


_kept: WeakKeyDictionary[Workspace, Progress] = WeakKeyDictionary()


def progress_of(workspace: Workspace) -> Progress:
    """It lasts as long as the workspace does."""
    return _kept.setdefault(workspace, Progress())
