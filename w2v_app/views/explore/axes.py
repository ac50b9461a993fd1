"""Semantic axes: words placed along one or two directions made from pairs of opposites."""

from typing import Any, NamedTuple

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from w2v_app import link_format
from w2v_app.charts import style
from w2v_app.charts.bars import word_bars
from w2v_app.charts.plane import word_trace
from w2v_app.code import Listed, Listing, Script
from w2v_app.views.explore.focus import word_list
from w2v_app.widgets import controls, preambles, show, words
from w2v_app.widgets.vectors import InUse
from w2v_app.widgets.views import View
from w2v_app.wording import plain
from w2v_core import Vectors, word_axis
from w2v_core.explore.axes import Axis

EXAMPLES = (
    (("he", "she"), ("man", "woman"), ("king", "queen")),
    (("war", "peace"),),
    (("boy", "man"), ("girl", "woman")),
)
MOST_PLACED = 100
ENDS = 8  # words from each end
AGREEING = 0.3  # the mean cosine from which pairs are said to share a direction
BAND = {  # the range of the middle 90% of common words
    "type": "rect",
    "fillcolor": style.tint(style.MUTED, 0.12),
    "line": {"width": 0},
    "layer": "below",
}


class Shown(NamedTuple):
    used: InUse
    word: str
    pairs: str  # of the first axis, as typed
    typed: list[str]  # the words to place; if none, those at the axis's ends


def draw(used: InUse, word: str) -> Shown | None:
    vectors = used.vectors
    known = ([f"{a}–{b}" for a, b in pairs if a in vectors and b in vectors] for pairs in EXAMPLES)
    examples = [", ".join(pairs) for pairs in known if pairs] or [_any_pair(vectors, word)]
    box: dict[str, Any] = {
        "max_chars": link_format.MAX_TEXT,
        "help": "One pair, or several: he–she, man–woman",
    }
    left, right = st.columns(2, gap="large")
    with left:
        first = controls.text("across", "Axis", examples[0], **box)
    with right:
        hint = f"optional: {examples[1]}" if examples[1:] else ""
        second = controls.text("up", "Second axis", placeholder=hint, **box)
    hint = "Empty: the common words that lie farthest toward each end"
    typed = word_list(vectors, "placed", "Words to place", MOST_PLACED, placeholder=hint)
    axes = [word_axis(vectors, pairs) for pairs in (first, second) if pairs]
    if not axes:
        st.info("Type a pair of opposites, such as he–she.")
        return None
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
    words.table(table, "axes", formats={axis.name: "%.3f" for axis in axes}, width=480)
    return Shown(used, word, first or second, typed)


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


def along_axis(axis: Axis, placed: list[str], focus: str) -> go.Figure:
    """A bar for each word, from the axis's first pole down to its second."""
    places, ranked = zip(
        *sorted(zip(axis.place(placed).tolist(), placed, strict=True)), strict=True
    )
    colors = [style.SERIES[1] if word == focus else style.ACCENT for word in ranked]
    low, high = axis.usual
    figure = word_bars(
        ranked,
        {"place": places},
        _title(axis),
        ".2f",
        colors=[colors],
        reach=(min(*places, low), max(*places, high)),
    )
    figure.layout.shapes = [BAND | {"x0": low, "x1": high, "yref": "paper", "y0": 0, "y1": 1}]
    return figure


def between_axes(across: Axis, up: Axis, placed: list[str], focus: str, pixels: float) -> go.Figure:
    """A scatter of the words' places on both axes."""
    points = np.column_stack([across.place(placed), up.place(placed)])
    reach = 1.25 * float(np.abs(points).max()) or 1.0
    colors = [style.SERIES[1] if word == focus else style.ACCENT for word in placed]
    scale = {"range": [-reach, reach], "showgrid": False, "zeroline": True}
    scale |= {"zerolinecolor": style.FAINT}
    (x0, x1), (y0, y1) = across.usual, up.usual
    return style.figure(
        [word_trace(placed, points, span=2 * reach, pixels=pixels, colors=colors)],
        height=580,
        xaxis=scale | {"title": _title(across)},
        yaxis=scale | {"title": _title(up)},
        shapes=[BAND | {"x0": x0, "x1": x1, "y0": y0, "y1": y1}],
    )


def _title(axis: Axis) -> str:
    first, second = map(style.escape, axis.pairs[0])
    return f"← {first}  ·  {second} →"


def listing(shown: Shown) -> Listing:
    return [
        Listed(word_axis, "An axis is the mean step from one word of a pair to the other."),
        Listed(Axis.place, "A word's place on it."),
    ]


def script(script: Script, shown: Shown) -> None:
    preambles.vectors_in_python(script, shown.used)
    script.add("axis = w2v.word_axis(vectors, $pairs)", pairs=shown.pairs)
    if shown.typed:
        script.listed("words", dict.fromkeys([shown.word, *shown.typed]))
    else:
        script.add("one_end, other_end = axis.ends($n)", n=ENDS)
        script.add("words = [$word, *one_end, *other_end]", word=shown.word)
    script.add("""
        for word, place in zip(words, axis.place(words)):
            print(word, place)
    """)


VIEW = View("axes", "Axes", draw, listing, script, place=5)
