"""Words placed along one or two axes that are made from pairs of opposites."""

from typing import Any

import streamlit as st

from w2v_app import links
from w2v_app.charts.explore import along_axis, between_axes
from w2v_app.views.explore import shared
from w2v_app.widgets import controls, show, words
from w2v_app.widgets.vectors import InUse
from w2v_app.widgets.views import View
from w2v_app.wording import plain
from w2v_core.explore.axes import Axis, word_axis
from w2v_core.vectors import Vectors

EXAMPLES = (
    (("he", "she"), ("man", "woman"), ("king", "queen")),
    (("war", "peace"),),
    (("boy", "man"), ("girl", "woman")),
)
MOST_PLACED = 100
ENDS = 8  # words from each end
AGREEING = 0.3


def draw(used: InUse, word: str) -> None:
    vectors = used.vectors
    known = ([f"{a}–{b}" for a, b in pairs if a in vectors and b in vectors] for pairs in EXAMPLES)
    examples = [", ".join(pairs) for pairs in known if pairs] or [_any_pair(vectors, word)]
    box: dict[str, Any] = {
        "max_chars": links.MAX_TEXT,
        "help": "One pair, or several: he–she, man–woman",
    }
    left, right = st.columns(2, gap="large")
    with left:
        first = controls.text("across", "Axis", examples[0], **box)
    with right:
        second = controls.text(
            "up",
            "Second axis",
            placeholder=f"optional: {examples[1:][0]}" if examples[1:] else "",
            **box,
        )
    hint = "Empty: the common words that lie farthest toward each end"
    typed = shared.word_list(vectors, "placed", "Words to place", MOST_PLACED, placeholder=hint)
    axes = [word_axis(vectors, pairs) for pairs in (first, second) if pairs]
    if not axes:
        st.info("Type a pair of opposites, such as he–she.")
        return
    ends = [each for axis in axes for end in axis.ends(ENDS) for each in end]
    poles = [each for axis in axes for each in axis.pairs[0]]
    placed = list(dict.fromkeys([word, *(typed or ends), *poles]))

    if len(axes) == 1:
        words.chart(along_axis(axes[0], placed, word), "axis")
    else:
        pixels = show.picture_pixels(460, phone=240)
        words.chart(between_axes(axes[0], axes[1], placed, word, pixels), "axes")
    st.caption(
        "A word's place is its cosine with the step from one end to the other. The gray area holds "
        "9 in 10 common words, so a word inside it is nothing special. An axis shows how this text "
        "uses words, prejudice included, and not what they ought to mean."
    )
    for axis in axes:
        st.markdown(_agreement(axis))
    placed.sort(key=lambda each: axes[0].place([each])[0])
    table = {"word": placed} | {axis.name: axis.place(placed) for axis in axes}
    config = {axis.name: st.column_config.NumberColumn(format="%.3f") for axis in axes}
    words.table(table, "axes", column_config=config, width=480)


def _any_pair(vectors: Vectors, word: str) -> str:
    """The word, and the common word least like it."""
    unlike = vectors.first(1000).nearest(-vectors.direction(word), 1, without=[word])
    return f"{word} – {unlike[0][0]}" if unlike else ""


def _agreement(axis: Axis) -> str:
    name = f"**{plain(axis.name)}**"
    if axis.agreement is None:
        return f"{name} rests on one pair, quirks and all. Add more after commas to steady it."
    text = f"{name}: the {len(axis.pairs)} pairs' steps have a mean cosine of {axis.agreement:.2f}"
    if axis.agreement < AGREEING:
        return f"{text}, so they hardly describe one direction."
    return f"{text}, so they do share a direction."


VIEW: View[None] = View(name="axes", title="Axes", place=5, draw=draw)
