"""Comparing the sides of a text: the unit, the one slow run, its results, and its code."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import streamlit as st

from w2v_app import wording
from w2v_app.code import Listed, Listing, Script
from w2v_app.jobs.task import ReportProgress, Task
from w2v_app.recipes import Recipe, Text, for_texts
from w2v_app.report import findings
from w2v_app.report.contents import comparison_report
from w2v_app.session import frame, link
from w2v_app.views.compare import named_words, scan
from w2v_app.widgets import controls, downloads, preambles, show, sidebar, slow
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

    @property
    def recipe(self) -> Recipe:
        """The `w2v compare` line that gives the same numbers."""
        flags = self.division.flags | {"word": [test.word for test in self.tests]}
        found = self.comparison
        return for_texts(self.division.texts, flags, found.settings, found.control)


def draw(division: Division) -> Shown:
    """All that follows the menus of sides. Until there is a result, the page ends at its button."""
    sides, text, usual = slow.need(_dividing(division))
    with st.container(horizontal=True):
        asked = named_words.ask()  # before the results, which must not sway the choice
        unit = _ask_unit(sides, usual)
    found, top = _run(division, sides, text, unit)

    summary = st.container()
    shown = Shown(division, found, named_words.draw(found, asked))
    name = division.corpora[0].name if division.flags else ""
    with summary:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(plain(f"{findings.unit_sentence(found)} {_why(found, usual)}"))
            downloads.report(
                f"{shown.tests[0].word if shown.tests else name} comparison",
                lambda: comparison_report(name, found, shown.tests, shown.recipe),
            )
        if found.notes:
            st.info("  \n".join(map(plain, found.notes)), icon=":material/info:")
    scan.draw(found, top, asked)
    with st.expander("Methods, for a paper"):
        st.code(found.methods(shown.tests), language=None, wrap_lines=True)
        st.caption("The sides, without copies:")
        show.table(findings.sides_table(found), "sides")
    return shown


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
    return controls.choice("unit", option.label, labels, help=hint, width=260)


def _why(found: Comparison, usual: str) -> str:
    """Why that is the unit, where the comparison's own notes do not say."""
    if found.control.unit:
        return "You chose it." + f" Left alone, it would be the {usual}." * (usual != found.unit)
    said = f"It is not the {usual}, once copies are left out. " * (usual != found.unit)
    return said + "No column, such as an author, was found to tie documents together." * (
        found.unit == DOCUMENT
    )


def _run(
    division: Division, sides: Sides, text: Corpus, unit: str
) -> tuple[Comparison, findings.Columns]:
    """Draw the settings. Gives the comparison, and the top of its list with the leaning words."""
    settings = sidebar.settings(text, model=MODEL, unused=SPELLING)
    options = {name: each for name, each in Control.options().items() if name != "unit"}
    with frame.current().settings.expander("The test"):
        control = Control(unit=unit, **{n: controls.setting(n, o) for n, o in options.items()})

    def work(report: ReportProgress) -> tuple[Comparison, findings.Columns]:
        found = compare(sides, None, settings, control, report)
        return found, findings.changed_table(found, scan.DESCRIBED)

    _, corpora, texts, flags = division
    task = Task(
        "Compare",
        corpora,
        (division.key, settings, control),
        work,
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
    if shown.tests:
        script.listed("named", [test.word for test in shown.tests])
        script.add("""
            for test in found.test(*named):
                print(test.verdict)
        """)
    script.add("""
        print(found.verdict)
        for each in found.changed[:10]:
            print(each.word, each.effect, each.q)
    """)
    script.commands += shown.recipe.commands
    script.remark(*shown.recipe.remarks)
