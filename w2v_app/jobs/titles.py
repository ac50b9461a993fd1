"""What runs are called in a list: by their work and data, and by whatever sets them apart."""

from collections.abc import Hashable, Iterable, Iterator
from textwrap import shorten
from typing import Any

from w2v_app import wording
from w2v_app.jobs.job import Job
from w2v_app.jobs.task import Task
from w2v_app.names import told_apart
from w2v_core.model import Model
from w2v_core.options import Options
from w2v_core.vectors import Vectors

MOST_FACTS = 4
LONGEST_FACT = 60  # characters

Facts = dict[Hashable, str]


def titles(jobs: Iterable[Job[Any]]) -> dict[Job[Any], str]:
    """A title for each job, no two alike, in the order in which they were started."""
    ordered = sorted(jobs, key=lambda job: job.number)
    facts = {job: _facts(job.task) for job in ordered}
    alike: dict[str, list[Facts]] = {}
    for job in ordered:
        alike.setdefault(job.task.title, []).append(facts[job])
    return told_apart({job: _title(job.task, facts[job], alike[job.task.title]) for job in ordered})


def _title(task: Task[Any], own: Facts, alike: list[Facts]) -> str:
    differing = [text for key, text in own.items() if any(text != o.get(key) for o in alike)]
    telling = list(dict.fromkeys(filter(None, differing)))[:MOST_FACTS]
    listed = ", ".join(shorten(each, LONGEST_FACT, placeholder="…") for each in telling)
    return f"{task.title} · {listed}" if listed else task.title


def _facts(task: Task[Any]) -> Facts:
    """Each setting in words, those of the models that it reads too, by where it stands."""
    return dict(_unfolded((task.settings, task.sources), ()))


def _unfolded(value: object, at: tuple[Hashable, ...]) -> Iterator[tuple[Hashable, str]]:
    match value:
        case Model():
            yield from _unfolded(value.settings, at)
        case Vectors():
            yield from _unfolded(value.word_filter, at)
        case Options():
            yield at, getattr(value, "title", "")
            yield from (((*at, name), wording.describe(value, [name])) for name in value.options())
        case (str(flag), str() | int() | float() as given):  # as `w2v` would take it
            yield (*at, flag), f"{flag.replace('_', ' ')} {wording.setting(given)}" * (given != "")
        case tuple():
            for place, part in enumerate(value):
                yield from _unfolded(part, (*at, place))
        case str() | int() | float():
            yield at, wording.setting(value)
