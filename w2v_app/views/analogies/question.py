"""The menu and the box in which a sum is asked, and the way to real vectors."""

import re
from dataclasses import dataclass

import streamlit as st

from w2v_app.session import frame, link
from w2v_app.sources.questions import RELATIONS, load_questions, own_set
from w2v_app.sources.vectors import available_vectors
from w2v_app.views.analogies.asking import CLASSIC, Riddle, make_menu, read_sum
from w2v_app.widgets import controls, shown
from w2v_app.widgets.vectors import InUse
from w2v_app.wording import plain
from w2v_core.errors import InputError
from w2v_core.expression import write_sum
from w2v_core.lookup import UnknownWord

HELP = (
    "Any words joined by + and -, such as `king - man + woman`. A hyphen inside a word stays part "
    "of it. To name the answer that you expect, end with `= queen`."
)


@dataclass(frozen=True)
class Asked:
    expression: str  # in the vocabulary's spelling
    expected: str | None
    menu: list[Riddle]


def ask(used: InUse) -> Asked:
    """Draw the menu and the box. The page ends here if the sum cannot be read."""
    known = _known_riddles(used)
    menu = make_menu(used.vectors, known, RELATIONS)
    sums = [riddle.sum for riddle in menu]
    default = sums[0] if sums else ""
    left, right = st.columns(2)
    with right:
        typed = controls.text("sum", "Or type any sum", default, help=HELP) or default
    try:
        expression, expected = read_sum(used.vectors, typed, [*known, *menu])
        expression = write_sum(used.vectors.terms(expression))
    except InputError as error:
        with left:
            _draw_menu(sums, None)
        _explain(error, typed)
        raise frame.Halt from error
    with left:
        _draw_menu(sums, expression if expression in sums else None)
    shown.note(expression=expression)
    return Asked(expression, expected, menu)


def offer_reference() -> None:
    """One click to the vectors that ship with the project, keeping the question."""
    if "reference" in available_vectors() and st.query_params.get("vectors") != "reference":
        link.button("Ask real vectors, trained on Wikipedia", vectors="reference", when=None)


def _known_riddles(used: InUse) -> list[Riddle]:
    """The sums that the corpus was written to solve."""
    name = own_set(used.model)
    if name is None:
        return []
    return [CLASSIC, *(Riddle(b, a, c, d) for _, a, b, c, d in load_questions(name).questions)]


def _draw_menu(sums: list[str], shown: str | None) -> None:
    st.session_state["menu"] = shown
    st.selectbox(
        "Choose an analogy",
        sums,
        0 if shown else None,
        key="menu",
        placeholder="Made of words in this vocabulary",
        on_change=lambda: link.update(sum=st.session_state["menu"]),
    )


def _explain(error: InputError, typed: str) -> None:
    st.error(plain(error), icon=":material/error:")
    if not isinstance(error, UnknownWord):
        return
    with st.container(horizontal=True):
        for at, word in enumerate(error.suggestions):
            mended = word.join(re.split(rf"(?<!\w){re.escape(error.word)}(?!\w)", typed))
            link.button(f"Use {plain(word)}", key=f"spelling-{at}", sum=mended)
