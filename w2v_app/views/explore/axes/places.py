"""Semantic axes: words placed along one or two directions made from pairs of opposites."""

from typing import Any, NamedTuple

import streamlit as st

from w2v_app import link_format
from w2v_app.charts import associations as charts
from w2v_app.code import Code, Listed, Listing, Script
from w2v_app.report import associations as tables
from w2v_app.views.explore.axes import inputs
from w2v_app.widgets import controls, stage, words
from w2v_app.widgets.vectors import InUse
from w2v_app.widgets.views import View
from w2v_app.wording import number, plain
from w2v_core import InputError, Vectors, place_on_axis, word_axis
from w2v_core.associations.cost import places_cost
from w2v_core.associations.lists import cautions, known
from w2v_core.associations.places import (
    PLACE_COLUMNS,
    Placement,
    known_pairs,
    sign_test,
    with_words,
)
from w2v_core.display import fields_of
from w2v_core.explore.axes import Axis

EXAMPLES = (
    (("he", "she"), ("man", "woman"), ("king", "queen")),
    (("war", "peace"),),
    (("boy", "man"), ("girl", "woman")),
)
MOST_PLACED = 100
ENDS = 7  # words from each end
AGREEING = 0.3  # the mean cosine from which pairs are said to share a direction
BAND = "The gray area holds 9 in 10 common words."
MEANING = (
    "A word's place is its cosine with the step from one end to the other. A word inside the "
    "gray area is nothing special. An axis shows how this text uses words, prejudice included, "
    "and not what they ought to mean."
)
MOST_GROUPED = 6  # words: each has a color
FORMATS = dict.fromkeys(("place", "value", "low", "high", "p"), "%.3f")


class Shown(NamedTuple):
    used: InUse
    pairs: str  # of the first axis, as typed
    placed: list[str]
    asked: inputs.Asked
    tested: bool = True  # with two axes, nothing is


def draw(used: InUse, word: str) -> Shown | None:
    vectors = used.vectors
    usable = ([f"{a}–{b}" for a, b in pairs if a in vectors and b in vectors] for pairs in EXAMPLES)
    examples = [", ".join(pairs) for pairs in usable if pairs] or [_any_pair(vectors, word)]
    box: dict[str, Any] = {
        "max_chars": link_format.MAX_TEXT,
        "help": "One pair, or several: he–she, man–woman",
    }
    with stage.controls():
        first = controls.text("across", "Axis", examples[0], **box)
        hint = f"optional: {examples[1]}" if examples[1:] else ""
        second = controls.text("up", "Second axis", placeholder=hint, **box)
        listed = inputs.list_box("placed", "Words to place", placeholder="Empty: those at each end")
    vectors = with_words(vectors, [word, *listed], first, second)
    typed, missing = known(vectors, listed)
    if len(typed) > MOST_PLACED:
        raise InputError(
            f"That is {len(typed):,} words, and the limit is {MOST_PLACED}. Take some out."
        )
    pairs = [known_pairs(vectors, each) for each in (first, second) if each]
    if not pairs:
        stage.picture().info("Type a pair of opposites, such as he–she.")
        return None
    axes = [word_axis(vectors, kept) for kept, _ in pairs]
    ends = [each for axis in axes for end in axis.ends(ENDS) for each in end]
    poles = [each for axis in axes for each in axis.pairs[0]]
    placed = list(dict.fromkeys([word, *(typed or ends), *poles]))

    if len(axes) == 2:
        missing += [each for _, unknown in pairs for each in unknown]
        inputs.show_notes(cautions(vectors, typed, missing))
        _draw_plane(axes, placed, word)
        return Shown(used, first, placed, inputs.Asked(), tested=False)

    asked, typed_pairs = inputs.ask(used), first or second
    if asked.by:
        placed = typed or [word]
        if len(placed) > MOST_GROUPED:
            raise InputError(f"By group, {MOST_GROUPED} words fit in the picture. Take some out.")
    needed = [*placed, *(each for pair in axes[0].pairs for each in pair)]
    flags = _flags(placed, typed_pairs)
    evidence, asked = inputs.evidence(used, asked, lambda run: known(run, needed).words, flags)
    found = inputs.measured(
        "Place the words",
        used,
        (asked, tuple(placed), typed_pairs),
        lambda: place_on_axis(evidence, placed, typed_pairs),
        places_cost(evidence, placed),
    )
    inputs.show_notes([*cautions(vectors, [], missing), *found.notes])
    if asked.by:
        _draw_groups(found)
    else:
        _draw_line(found, word)
    inputs.show_methods(found, used, asked, flags)
    return Shown(used, typed_pairs, placed, asked)


def _draw_plane(axes: list[Axis], placed: list[str], word: str) -> None:
    inputs.draw_picture(charts.between_axes(axes[0], axes[1], placed, word), "axes")
    places = (f"{number(axis.place([word])[0], 2)} on {plain(axis.name)}" for axis in axes)
    stage.finding(f"**{plain(word)}** lies at {' and at '.join(places)}. {BAND}")
    st.caption(f"{MEANING} With one axis there are tests and intervals.")
    for axis in axes:
        st.markdown(_agreement(axis))
    placed.sort(key=lambda each: axes[0].place([each])[0])
    table = {"word": placed} | {axis.name: axis.place(placed) for axis in axes}
    words.table(table, "axes", formats={axis.name: "%.3f" for axis in axes}, width=480)


def _draw_line(found: Placement, word: str) -> None:
    inputs.draw_picture(charts.along_axis(found, word), "axis", len(found.words))
    stage.finding(_finding(found, word))
    drawn = found.evidence.resampled
    lines = f" A line is a 95% interval, from redrawing the {plain(drawn)}." if drawn else ""
    st.caption(MEANING + lines)
    st.markdown(f"{_agreement(found.axis)} {plain(found.verdict)}")
    table = fields_of(PLACE_COLUMNS, sorted(found.words, key=lambda each: each.place))
    shown = {name: cells for name, cells in tables.filled(table).items() if name != "beyond"}
    words.table(table, "axes", shown=shown, formats=_formats(shown), width=640)
    st.caption(
        "*p* asks whether the pairs agree on a word's side. It holds for a word that you chose "
        "beforehand, and not for one that was picked for lying far out. The axis's own words "
        "have none."
    )


def _finding(found: Placement, word: str) -> str:
    """About the word in focus, unless it is one of those that made the axis."""
    (low, high), (first, second) = found.axis.usual, map(plain, found.axis.pairs[0])
    poles = {each for pair in found.axis.pairs for each in pair}
    others = sorted((w for w in found.words if w.word not in poles), key=lambda each: each.place)
    own = next((each for each in others if each.word == word), None)
    if own is None:
        ends = [f"*{plain(each.word)}*" for each in others[:1] + others[1:][-1:]]
        between = f"these words run from {' to '.join(ends)}" if ends[1:] else "place more words"
        return f"**On the axis from {first} to {second},** {between}. {BAND}"
    said = f"**{plain(word)} lies at {number(own.place, 2)} on the axis from {first} to {second}**"
    if low <= own.place <= high:
        return f"{said}, which is nothing special. {BAND}"
    return f"{said}, farther toward *{first if own.place < low else second}* than most. {BAND}"


def _draw_groups(found: Placement) -> None:
    grouped = {each.word: each.by_group for each in found.words if each.by_group}
    word, first = next(iter(grouped.items()))
    figure = charts.by_groups(grouped, charts.axis_title(found.axis))
    inputs.draw_picture(figure, "axis-by-group", len(first.groups))
    stage.finding(f"**{plain(word)}, on {plain(found.axis.name)}:** {plain(first.verdict)}")
    st.caption(
        "A dot is a word's place going by its uses in one group, and its line a 95% interval. The "
        "axis is the same for all groups. A whole period's language can drift toward one end, so "
        "place an ordinary word beside yours."
    )
    for word, each in list(grouped.items())[1:]:
        st.markdown(f"**{plain(word)}:** {plain(each.verdict)}")
    table = tables.places_by_group(found)
    words.table(table, "axis-by-group", formats=_formats(table))


def _formats(table: tables.Columns) -> dict[str, str]:
    return {name: FORMATS[name] for name in table if name in FORMATS}


def _flags(placed: list[str], pairs: str) -> dict[str, str]:
    return {"words": ",".join(placed), "axis": pairs.replace("–", "/")}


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


def listing(shown: Shown) -> Listing:
    return [
        Listed(word_axis, "An axis is the mean step from one word of a pair to the other."),
        Listed(Axis.place, "A word's place on it."),
        *[Listed(sign_test, "Turn the pairs around, every way, for p.")] * shown.tested,
        *inputs.listing(shown.asked),
    ]


def script(script: Script, shown: Shown) -> None:
    flags = _flags(shown.placed, shown.pairs)
    source, how = inputs.begin_script(script, shown.used, shown.asked, flags)
    script.listed("words", shown.placed)
    script.assign("found", place_on_axis, source, Code("words"), shown.pairs, **how)
    if shown.asked.by:
        script.add("""
            for each in found.words:
                for group in each.by_group.groups:
                    print(each.word, group.value, group.uses)
        """)
    else:
        printed = "each.place, each.low, each.high" if shown.asked.runs else "each.place"
        script.add("for each in found.words:\n    print(each.word, $all)", all=Code(printed))


PART = View("place", "Place words", draw, listing, script)
