"""The words that a visitor names beforehand, and their tests.

A word picked from the results must not pass for one of these, so the link tells them apart:

    word        the word in focus. It counts as named, unless `word.scan` repeats it
    named       the named words, with semicolons between them. They follow the visitor too
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import streamlit as st

from w2v_app.charts.comparison import named_effects
from w2v_app.charts.style import shortened
from w2v_app.jobs.task import Task
from w2v_app.link_format import MAX_TEXT
from w2v_app.report import findings
from w2v_app.session import link
from w2v_app.views.compare import one_word
from w2v_app.widgets import controls, slow, stage, words
from w2v_app.wording import plain
from w2v_core import InputError
from w2v_core.compare.change import Comparison
from w2v_core.compare.named import WordTest, named_table, p_text
from w2v_core.compare.uses import MOST_USES
from w2v_core.lookup import STAR, UnknownWord
from w2v_core.models.cost import Cost
from w2v_core.options import Option

PICKED = "word.scan"
SCAN = "scan"  # as the picture that the link shows
LEANING = 3  # words of each side, in the finding
HELP = (
    "Name them before you read the results. Put a semicolon between words that each get a test. "
    "Each may be a word, a phrase, a pattern such as immigra\\*, or a list with commas, whose "
    "words are taken together."
)


class Asked(NamedTuple):
    named: list[str]
    focus: str
    picked: str  # the word in focus, if it was clicked among the results

    @property
    def kept(self) -> dict[str, str | None]:
        """What keeps the named words in the link when the focus moves."""
        return {"named": "; ".join(self.named)}


class Tested(NamedTuple):
    tests: list[WordTest]
    refused: dict[str, tuple[str, list[str]]]  # a word → why, and the spellings that the text has


def ask() -> Asked:
    """Draw the box."""
    focus, listed, picked = (
        link.read(name, Option(default="", label=name, help="")).strip()
        for name in ("word", "named", PICKED)
    )
    picked = picked if picked == focus else ""
    named = _split(listed if picked else f"{listed};{focus}")
    shown = "; ".join(named)
    bound = controls.bind(
        "word",
        shown,
        default="",
        convert=lambda typed: next(iter(_split(typed)), ""),
        also=lambda _: _naming(_split(st.session_state["word"])),
    )
    example = "liberty; civil rights; immigra*"
    st.text_input("Words to test", shown, MAX_TEXT, placeholder=example, help=HELP, **bound)
    return Asked(named, focus, picked)


def _split(typed: str) -> list[str]:
    return list(dict.fromkeys(filter(None, map(str.strip, typed.split(";")))))


def _naming(named: Sequence[str]) -> dict[str, str | None]:
    return {"named": "; ".join(named), PICKED: None, "show": None, "named_use": None}


def testing(found: Comparison, named: Sequence[str], label: str) -> Task[Tested]:
    """A word that the text lacks is set aside, and the others are tested without it."""

    def test(_: object) -> Tested:
        with suppress(InputError):
            return Tested(found.test(*named), {})
        refused = {}
        for word in named:
            try:
                found.follow(word)
            except InputError as error:
                refused[word] = str(error), error.suggestions if type(error) is UnknownWord else []
        return Tested(found.test(*(word for word in named if word not in refused)), refused)

    return Task(label, (found,), tuple(named), test, **_cost(found, named))


def _cost(found: Comparison, named: Iterable[str]) -> Cost:
    """A search of the text for each member, and the shuffles. A short pattern matches much."""
    tokens, seconds = found.sample.corpus.n_tokens, 0.0
    for word in named:
        seconds += 0.05 + found.control.random_splits * 1e-5
        for member in word.split(","):
            letters = len(member.strip().replace(STAR, ""))
            seconds += tokens * (2e-8 + (STAR in member) * 1.5e-6 / (1 + letters) ** 2)
    memory = 12 * min(tokens, MOST_USES) * found.settings.dim + 20 * tokens
    return Cost(seconds=seconds, memory=memory)


def tested(found: Comparison, asked: Asked) -> list[WordTest]:
    """The tests of those named words that the text has. It says why there is none of the others."""
    result = slow.offer(testing(found, asked.named, "Test these words")) if asked.named else None
    if result is None:
        return []
    for number, (word, (reason, suggestions)) in enumerate(result.refused.items()):
        st.warning(plain(reason), icon=":material/search_off:")
        with st.container(horizontal=True):
            for place, other in enumerate(suggestions):
                mended = [other if each == word else each for each in asked.named]
                changes: dict[str, Any] = {"word": other, **_naming(mended)}
                link.button(f"Test {plain(other)}", key=f"instead-{number}-{place}", **changes)
    return result.tests


def draw(found: Comparison, tests: Sequence[WordTest], test: WordTest, asked: Asked) -> None:
    """The one `test` on the stage, and under it its numbers beside those of the others."""
    stage.finding(_finding(found, test))
    with stage.picture():
        one_word.picture(test, "named")
    if len(tests) > 1:
        _draw_all(tests, test, asked)
    st.subheader(f"“{plain(test.word)}”", anchor=False)
    said = (test.verdict, findings.effect_sentence(test), findings.forms_sentence(test))
    st.markdown(plain(" ".join(said)))
    if any(each.p is not None for each in tests):
        words.chart(named_effects(tests), "effects", _reading(asked))
        st.caption(f"{findings.EFFECT_CAPTION} {_caveat(found, tests)}")
    one_word.details(test, "named")
    st.markdown(f"**All words.** {plain(found.verdict)}")


def _finding(found: Comparison, test: WordTest) -> str:
    word = f"“{plain(shortened(test.word))}”"
    if test.p is None:
        return f"**There is too little text to test {word}.** The counts are below."
    p = plain(p_text(test.p))
    if not test.differs:
        return f"**No difference is shown in how {word} is used** ({p}). There may still be one."
    said = f"**{word} is used differently** ({p})"
    said += (
        f", as {len(found.changed) / found.tested:.0%} of common words are."
        if found.throughout
        else "."
    )
    sides = [each for each in test.stages if each.tested and each.leaning]
    if len(sides) < 2:
        return said
    first, last = (
        f"*{plain(', '.join(each.leaning[:LEANING]))}* in {plain(shortened(each.period))}"
        for each in (sides[0], sides[-1])
    )
    return f"{said} It leans to {first}, and to {last}."


def _reading(asked: Asked) -> dict[str, str | None]:
    """What goes with a new word in focus, if that is one of the named."""
    return {**asked.kept, PICKED: None, "named_use": None}


def _draw_all(tests: Sequence[WordTest], shown: WordTest, asked: Asked) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="small"):
        st.markdown(f"**Your {len(tests)} words:**", width="content")
        for number, test in enumerate(tests):
            changes = {"word": test.word, **_reading(asked)}
            link.button(plain(test.word), key=f"named-{number}", primary=test is shown, **changes)
    table = named_table(tests)
    words.table(table, "named", also=_reading(asked), formats=one_word.FORMATS, placeholder="")


def _caveat(found: Comparison, tests: Sequence[WordTest]) -> str:
    count = sum(test.p is not None for test in tests)
    said = f"corrected for these {count} words only" if count > 1 else "for this word alone"
    return (
        f"The p is {said}, so it holds if you chose before seeing the results."
        + " The sides differ throughout, so mind the effect more than the p." * found.throughout
    )
