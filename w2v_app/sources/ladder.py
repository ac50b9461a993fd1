"""The ladder from the toy's recipe to real word2vec, and the recorded climb that the app shows."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from w2v_app.sources.corpora import TOY_RECIPE

RECORDING_PATH = Path(__file__).parent.parent / "data" / "ladder.json"
TOY, PART, WHOLE = "toy", "part", "whole"


class Rung(NamedTuple):
    title: str
    text: str  # TOY, or the first PART of the real text, or the WHOLE of it
    changes: dict[str, Any]  # to the settings of the rung below
    why: str


RUNGS = {
    "toy": Rung(
        "The toy",
        TOY,
        TOY_RECIPE,
        "Four sentences, written so that two numbers a word are enough.",
    ),
    "corpus": Rung(
        "Real text",
        PART,
        {"epochs": 5, "min_count": 5},
        "Two settings change with the text: one reading is now millions of steps, and a word seen "
        "once or twice cannot be learned.",
    ),
    "rate": Rung(
        "Smaller steps",
        PART,
        {"learning_rate": 0.025, "schedule": "linear"},
        "With so many steps, each can be small, and no single sentence throws a word far.",
    ),
    "dimensions": Rung(
        "More dimensions",
        PART,
        {"dim": 100},
        "In two dimensions all words share one circle, so strangers must sit side by side.",
    ),
    "tables": Rung(
        "A second table",
        PART,
        {"tied": False},
        "One table pulls together words that stand side by side. Two pull together words that "
        "could take each other's place.",
    ),
    "window": Rung(
        "A wider window",
        PART,
        {"window": 5, "shrink_window": True},
        "The next word tells mostly of grammar; words further off tell of the topic. Each window's "
        "size is drawn from 1 to 5, so near words still count most.",
    ),
    "negatives": Rung(
        "More negatives",
        PART,
        {"negatives": 5},
        "Each real pair is set against more random ones, which makes the push less a matter of "
        "luck.",
    ),
    "subsampling": Rung(
        "Subsampling",
        PART,
        {"subsample": 1e-3},
        "Most uses of “the” and “of” are skipped. That leaves fewer pairs to train on, and the "
        "window reaches further.",
    ),
    "text": Rung(
        "More text",
        WHOLE,
        {},
        "No setting changes: this is word2vec's recipe now. Each word is met more often, and in "
        "more kinds of company.",
    ),
}


def recipe(name: str) -> dict[str, Any]:
    """The skip-gram settings of a rung: its own changes on top of all those below."""
    settings: dict[str, Any] = {}
    for each in list(RUNGS)[: list(RUNGS).index(name) + 1]:
        settings |= RUNGS[each].changes
    return settings


@dataclass(frozen=True)
class Measured:
    """What one rung gave. The toy is asked its own questions, and all others the same ones."""

    settings: dict[str, Any]
    tokens: int
    words: int
    seconds: float
    right: int
    asked: int
    neighbors: dict[str, list[str]]

    @property
    def accuracy(self) -> float:
        return self.right / self.asked


@dataclass(frozen=True)
class Recording:
    source: str
    cores: int
    questions: str  # the set's title
    total: int  # how many questions it has
    rungs: dict[str, Measured]


@cache
def load_recording(path: Path = RECORDING_PATH) -> Recording:
    """What scripts/record_ladder.py wrote."""
    fields = json.loads(path.read_text(encoding="utf-8"))
    rungs = {name: Measured(**each) for name, each in fields["rungs"].items()}
    return Recording(**fields | {"rungs": rungs})
