"""Comparing the sides of a text: the unit, the one slow run, its results, and its code."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import streamlit as st

from w2v_app import wording
from w2v_app.charts.style import shortened
from w2v_app.code import Listed, Listing, Script
from w2v_app.jobs.task import ReportProgress, Task
from w2v_app.recipes import Recipe, Text, for_texts
from w2v_app.report import findings
from w2v_app.report.contents import comparison_report
from w2v_app.session import frame, link
from w2v_app.sources import recordings
from w2v_app.views.compare import named_words, scan
from w2v_app.views.compare.named_words import SCAN, Asked
from w2v_app.widgets import controls, downloads, preambles, recorded, show, sidebar, slow, stage
from w2v_app.wording import plain
from w2v_core import Control, Corpus, FastText, SkipGram, WordFilter, compare
from w2v_core.compare.change import MODEL, Comparison
from w2v_core.compare.keyness import log_likelihood
from w2v_core.compare.named import WordTest, word_tests
from w2v_core.compare.regression import UnitMeans
from w2v_core.compare.sides import Sides
from w2v_core.compare.units import sample_of, usual_unit
from w2v_core.compare.uses import UseSpace
from w2v_core.models import cost
from w2v_core.models.fasttext import without_spelling
from w2v_core.text.units import BLOCK, DOCUMENT, column_units

SPELLING = FastText.options().keys() - SkipGram.options().keys()  # a comparison uses none of these
NAMED_SIDES = 4  # beside the button


class Division(NamedTuple):
    """The sides to compare, and what they are made from."""

    make: Callable[[], Sides]
    corpora: tuple[Corpus, ...]  # one that is divided, or two
    texts: list[Text]  # the same, as `w2v compare` names them
    flags: dict[str, Any]  # how that command divides the one

    @property
    def key(self) -> tuple[tuple[str, Any], ...]:
        return tuple(self.flags.items())


class Shown(NamedTuple):
    division: Division
    comparison: Comparison
    tests: list[WordTest]  # of the named words
    has_scan: bool  # in sight, in their place

    @property
    def recipe(self) -> Recipe:
        """The `w2v compare` line that gives the same numbers."""
        flags = self.division.flags | {"word": [test.word for test in self.tests]}
        found = self.comparison
        return for_texts(self.division.texts, flags, found.settings, found.control)


def draw(division: Division, asked: Asked) -> Shown:
    """All that follows the menus of sides. Until there is a result, the page ends at its button."""
    with stage.picture():
        sides, text, usual = slow.need(_dividing(division))
    with stage.controls():
        unit = _ask_unit(sides, usual)
    with stage.picture():
        found = _run(division, sides, text, unit)
        tests = named_words.tested(found, asked)
        test = next((each for each in tests if each.word == asked.focus), next(iter(tests), None))
        picture = _ask_picture(test, asked)
    if test and picture != SCAN:
        named_words.draw(found, tests, test, asked)
    else:
        scan.draw(found, asked)

    shown = Shown(division, found, tests, picture == SCAN)
    name = division.corpora[0].name if division.flags else ""
    with stage.controls():
        downloads.report(
            f"{tests[0].word if tests else name} comparison",
            lambda: comparison_report(name, found, tests, shown.recipe),
        )
    st.subheader("How it was tested", anchor=False)
    said = [findings.unit_sentence(found), _why(found, usual), *found.notes]
    st.markdown(plain(" ".join(said)))
    with st.expander("Methods, for a paper"):
        st.code(found.methods(tests), language=None, wrap_lines=True)
        if frame.current().recorded:
            st.caption(recordings.REMARK)
        st.caption("The sides, without copies:")
        show.table(findings.sides_table(found), "sides")
    return shown


def _ask_picture(test: WordTest | None, asked: Asked) -> str:
    """Draw the tabs over the picture. With no named word there is only the scan."""
    if test is None:
        return SCAN
    pictures = {"word": f"“{shortened(test.word)}”", SCAN: "All words"}
    return controls.tabs("show", "Picture", pictures, SCAN if asked.picked else None)


def _dividing(division: Division) -> Task[tuple[Sides, Corpus, str]]:
    """Gives the sides, their text without that of other documents, and the unit that suits them."""

    def divide(_: ReportProgress) -> tuple[Sides, Corpus, str]:
        sides = division.make()
        whole, used = sides.corpus, np.concatenate(sides.documents)
        text = whole if len(used) == whole.n_documents else whole.select(used)
        return sides, text, usual_unit(sides)

    priced = cost.total(*(cost.stream(each, WordFilter(), 3) for each in division.corpora))
    return Task("Make the sides", division.corpora, division.key, divide, **priced)


def _ask_unit(sides: Sides, usual: str) -> str:
    option = Control.options()["unit"]
    units = {name: name for name in (DOCUMENT, BLOCK, *column_units(sides.corpus))}
    hint = (
        "What counts as one witness. Twenty letters of one author are one, or that author's habits "
        "would pass for a difference between the sides. A block is a run of sentences."
    )
    labels = {"": f"{usual} (found by itself)"} | units
    return controls.choice("unit", option.label, labels, help=hint)


def _why(found: Comparison, usual: str) -> str:
    """Why that is the unit, where the comparison's own notes do not say."""
    if found.control.unit:
        return "You chose it." + f" Left alone, it would be the {usual}." * (usual != found.unit)
    said = f"It is not the {usual}, once copies are left out. " * (usual != found.unit)
    return said + "No column, such as an author, was found to tie documents together." * (
        found.unit == DOCUMENT
    )


def _run(division: Division, sides: Sides, text: Corpus, unit: str) -> Comparison:
    """Draw the settings, and get the comparison."""
    settings = sidebar.settings(text, model=MODEL, unused=SPELLING)
    options = {name: each for name, each in Control.options().items() if name != "unit"}
    with frame.current().settings.expander("The test"):
        control = Control(unit=unit, **{n: controls.setting(n, o) for n, o in options.items()})

    _, corpora, texts, flags = division
    request = recordings.comparison(sides, settings, control)
    task = Task(
        "Compare",
        corpora,
        (division.key, settings, control),
        partial(compare, sides, None, settings, control),
        recorded=partial(recorded.result, request, sides.corpus),
        **cost.comparing(text, settings, sides.tokens),
        locally=lambda: "\n".join(for_texts(texts, flags, settings, control).commands),
    )
    sizes = [
        f"**{plain(name)}** ({tokens:,} words)"
        for name, tokens in zip(sides.names, sides.tokens, strict=True)
    ]
    compared = f"{', '.join(sizes[:-1])} and {sizes[-1]}"
    if len(sizes) > NAMED_SIDES:
        compared = f"{len(sizes)} sides ({text.n_tokens:,} words)"
    trained = without_spelling(settings)
    about = (
        f"Compares {compared}. It trains one set of vectors on all that text ({trained.title}, "
        f"{wording.describe(trained, sidebar.SUMMARY)}) and scans the common words. Any word that "
        "you name is then tested in a moment."
    )
    return slow.need(task, about=about, keep=True)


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
    steps = [
        Listed(sample_of, "Choose the unit, and let each text count once."),
        Listed(UseSpace.at, "Give each use of a word a vector, from the words around it."),
    ]
    if shown.comparison.tested:
        steps += [
            Listed(UnitMeans.distance, "The effect: how far apart the sides' mean uses lie."),
            Listed(UnitMeans.statistic, "Shuffle whole units, to see what chance would give."),
        ]
    if shown.tests:
        steps.append(Listed(word_tests, "Correct the named words' p for those words only."))
    if shown.comparison.keywords:
        steps.append(Listed(log_likelihood, "Find the words that arrive or vanish."))
    return steps


def write_script(script: Script, shown: Shown, lines: str, *imported: Any) -> None:
    """`lines` make `found`, from `corpus` (and `other`), `settings`, `control` and the flags."""
    _, corpora, texts, flags = shown.division
    for variable, corpus, text in zip(("corpus", "other"), corpora, texts, strict=False):
        preambles.corpus(script, corpus, variable, text)
    script.options("settings", shown.comparison.settings)
    script.options("control", shown.comparison.control)
    script.add(lines, *imported, **flags)
    script.add("print(found.verdict)")
    if shown.tests and not shown.has_scan:
        script.listed("named", [test.word for test in shown.tests])
        script.add("""
            for test in found.test(*named):
                print(test.verdict)
        """)
    else:
        script.add("""
            for each in found.changed[:10]:
                print(each.word, each.effect, each.q)
        """)
    script.commands += shown.recipe.commands
    script.remark(*shown.recipe.remarks)
