"""One step of the path: a question, the link that sets it up, and the check that answers it."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from w2v_app import link_format
from w2v_app.wording import plain
from w2v_core import InputError

NAME = "guide"  # holds the step's number in a link
SOURCES = ("corpus", "vectors")


class Finding(NamedTuple):
    choice: str | None  # the key of the choice that came true; None if none of them did
    evidence: str  # Markdown, with the run's own numbers


class Variation(NamedTuple):
    """A change worth trying once the answer is in. Its label promises no outcome."""

    label: str
    changes: Mapping[str, Any]


@dataclass(frozen=True, kw_only=True)
class GuideStep:
    """Its texts are Markdown, and state no result: results come from `check` alone."""

    title: str
    lead: str  # all that the learner needs in order to guess
    question: str
    choices: Mapping[str, str]  # key → label
    page: str
    about: Mapping[str, Any]  # with any of these changed, the page shows another question
    opening: Mapping[str, Any] = field(default_factory=dict)  # further values, which may change
    stated: Collection[str] = ()  # settings that its words spell out, so that no link may add them
    check: Callable[[Any], Finding]  # takes the `Shown` of the view that `about` names
    idea: str  # what to take away, whichever way the run went
    look: str  # where on the page to see it
    variation: Variation | None = None
    waiting: str = "The answer will appear here as soon as the page below has its result."

    @property
    def setup(self) -> dict[str, str]:
        """The link's values that set the page up."""
        return link_format.changed({}, {**self.about, **self.opening})

    def added(self, link: Mapping[str, str]) -> dict[str, str]:
        """What a link changes in the setup without changing the question, such as the seed."""
        setup = self.setup
        if any(link.get(name, setup[name]) != setup[name] for name in SOURCES if name in setup):
            return {}  # those settings were chosen for other data
        return {
            name: text
            for name, text in link.items()
            if name not in (NAME, *self.about, *self.stated)
            and not name.startswith(link_format.PAUSED)
            and text != setup.get(name)
        }

    def is_as_asked(self, link: Mapping[str, str], added: Mapping[str, str]) -> bool:
        """Whether a link has just the settings of the question, as asked with `added`."""
        asked, ignored = {**self.setup, **added}, {NAME, *self.about}
        return all(link.get(name) == asked.get(name) for name in {*link, *asked} - ignored)

    def is_on(self, controls: Mapping[str, object]) -> bool:
        """Whether the page shows what the question is about. It may not have drawn it all yet."""
        return all(controls.get(name, value) == value for name, value in self.about.items())

    def find(self, shown: object) -> Finding:
        """Check what the step's view has drawn."""
        try:
            return self.check(shown)
        except InputError as error:  # such as a word that the min count has taken
            return Finding(None, plain(error))
