"""A learner's predictions. They stay with the workspace, and are never part of a link."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from w2v_app.guide.step import Finding
from w2v_app.jobs.workspace import Workspace


@dataclass
class Answer:
    predicted: str | None  # a choice's key; None for one who asked just to be shown
    added: Mapping[str, str]  # what the link added to the step's setup when it was asked
    outcome: Finding | None = None  # of the run that was asked about, and never of another

    @property
    def held(self) -> bool | None:
        """Whether that run bore the prediction out. None unless both name a choice."""
        if self.predicted is None or self.outcome is None or self.outcome.choice is None:
            return None
        return self.predicted == self.outcome.choice


@dataclass
class Progress:
    answers: dict[str, Answer] = field(default_factory=dict)  # by the step's number
    place: str | None = None  # where to resume

    def predict(self, place: str, choice: str | None, added: Mapping[str, str]) -> None:
        """The first prediction stands, also against one from a second tab."""
        self.answers.setdefault(place, Answer(choice, added))

    def forget(self) -> None:
        self.answers, self.place = {}, None


_kept: WeakKeyDictionary[Workspace, Progress] = WeakKeyDictionary()


def progress_of(workspace: Workspace) -> Progress:
    """It lasts as long as the workspace does."""
    return _kept.setdefault(workspace, Progress())
