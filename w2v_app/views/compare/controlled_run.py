"""Comparing the sides of a text, with random splits of it as the control.

Two corpora and One word over time divide a text differently, and then share this run and its code.
"""

from typing import Any, NamedTuple

import streamlit as st

from w2v_app import wording
from w2v_app.code import Listed, Listing, Script
from w2v_app.jobs.task import Task
from w2v_app.recipes import Recipe, Text, for_texts
from w2v_app.session import frame, link
from w2v_app.widgets import controls, preambles, sidebar, slow
from w2v_app.wording import plain
from w2v_core import Control, Corpus, WordFilter, compare_periods
from w2v_core.compare.alignment import rotation
from w2v_core.compare.change import Comparison, Periods, score_changes
from w2v_core.compare.control import measure, shuffle_units
from w2v_core.compare.noise import expected_noise
from w2v_core.compare.sides import Sides, without_copies
from w2v_core.models import cost
from w2v_core.models.fasttext import without_spelling

COPY_PASSES = 20  # what looking for copies takes, in simple passes over the text
ROTATION = Listed(rotation, "The turn that lays one set of vectors best over the other.")


class Division(NamedTuple):
    """The sides to compare, and what they were made from."""

    sides: Sides
    corpora: tuple[Corpus, ...]  # one that was divided, or two
    texts: list[Text]  # the same, as `w2v compare` names them
    flags: dict[str, Any]  # how that command divides the one


class Shown(NamedTuple):
    division: Division
    comparison: Comparison  # of the first side with the last
    word: str

    @property
    def recipe(self) -> Recipe:
        """The `w2v compare` line that gives the same numbers."""
        flags, found = self.division.flags | {"word": self.word}, self.comparison
        return for_texts(self.division.texts, flags, found.settings, found.control)


def run(division: Division) -> Periods:
    """Draw the settings and get the result. Until there is one, the page ends here."""
    _, sources, texts, flags = division
    sides = slow.need(_copies_task(division), about="Copies count once, so they are found first.")
    settings = sidebar.settings(sides.corpus)
    with frame.current().settings.expander("The control"):
        chosen = {name: controls.setting(name, each) for name, each in Control.options().items()}
    control = Control(**chosen)
    shuffle_units(sides)  # so that a text too short to shuffle is refused before the button
    task = Task(
        "Compare",
        sources,
        (tuple(flags.items()), settings, control),
        lambda report: compare_periods(
            sides, settings=settings, control=control, on_progress=report
        ),
        **cost.comparing(sides.corpus, settings, sides.tokens, control.random_splits),
        locally=lambda: "\n".join(for_texts(texts, flags, settings, control).commands),
    )
    sizes = [
        f"**{plain(name)}** ({tokens:,} words)"
        for name, tokens in zip(sides.names, sides.tokens, strict=True)
    ]
    trained = without_spelling(settings)
    about = (
        f"Trains {trained.title} ({wording.describe(trained, sidebar.SUMMARY)}) on "
        f"{', '.join(sizes[:-1])} and {sizes[-1]}. Then it does the same on "
        f"{control.random_splits} random splits of that text, to see how far words move by chance."
    )
    about += f" {sides.copies.note}" if sides.copies else ""
    found = slow.need(task, about=about, keep=True)
    if notes := found.widest.notes:
        st.info("  \n".join(map(plain, notes)), icon=":material/info:")
    return found


def _copies_task(division: Division) -> Task[Sides]:
    sides, sources, _, flags = division
    searching = cost.stream(sides.corpus, WordFilter(), COPY_PASSES)
    priced = cost.total(searching, cost.selecting(sides.corpus))
    key = tuple(flags.items())
    return Task("Look for copies", sources, key, lambda _: without_copies(sides), **priced)


def offer_other_texts() -> None:
    """For a corpus that cannot be divided."""
    with st.container(horizontal=True):
        link.to("corpus", "Add your own text", fresh=True, icon=":material/upload:", view="text")
        link.to(
            "compare",
            "Try the State of the Union addresses",
            fresh=True,
            icon=":material/history_edu:",
            corpus="sotu",
            view=st.query_params.get("view"),
        )


def listing(shown: Shown) -> Listing:
    return [
        Listed(without_copies, "Let each text count once on a side."),
        Listed(measure, "Train on each side, and on random splits of the same text."),
        ROTATION,
        Listed(expected_noise, "From the random splits: how far each word moves by chance."),
        Listed(score_changes, "A word has changed only if it moved clearly farther than that."),
    ]


def begin_script(script: Script, shown: Shown) -> None:
    """Give the script `corpus` (and `other`, if there are two), `settings` and `control`."""
    _, corpora, texts, _ = shown.division
    for variable, corpus, text in zip(("corpus", "other"), corpora, texts, strict=False):
        preambles.corpus(script, corpus, variable, text)
    script.options("settings", shown.comparison.settings)
    script.options("control", shown.comparison.control)
    script.commands += shown.recipe.commands
    script.remark(*shown.recipe.remarks)
