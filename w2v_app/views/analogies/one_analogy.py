"""One analogy by vector offset: its parallelogram, its ranked answers, and three checks on them.

The checks are the margin, the nearest neighbor with no offset (Linzen, 2016, "Issues in evaluating
semantic spaces using word analogies"), and the same query to the untrained vectors.
"""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from w2v_app.charts import style
from w2v_app.charts.plane import equal_axes, word_trace
from w2v_app.code import Listed, Listing, Script
from w2v_app.jobs.task import Task
from w2v_app.recipes import query_command
from w2v_app.session import link
from w2v_app.views.analogies import switches
from w2v_app.views.analogies.queries import FREQUENT, choose_sum
from w2v_app.widgets import slow, stage, words
from w2v_app.widgets.vectors import InUse, in_use
from w2v_app.widgets.views import View
from w2v_app.wording import plain
from w2v_core import Vectors, solve_analogy
from w2v_core.evaluate.analogy import Analogy, three_cos_mul
from w2v_core.evaluate.scoring import WAYS, Way
from w2v_core.linalg import Plane, fit_plane
from w2v_core.models import cost

ANSWERS = 10
SEARCHED = 1000  # answers among which the expected word is looked for
SMALL_MARGIN = 0.02  # of the answer's score
INPUT, ANSWER, OTHER = style.ACCENT, style.SERIES[1], style.MUTED
ROW, ROWS_IN_SIGHT = 28, 5  # of the table: pixels, and how many


class Shown(NamedTuple):
    used: InUse
    when: str  # the checkpoint
    rule: str
    vectors: Vectors  # at that checkpoint
    analogy: Analogy


def draw() -> Shown:
    used = in_use(download=False)
    with stage.controls():
        query_place = st.container(gap="xsmall")
        rule = switches.choose_rule()
        when, vectors = switches.choose_checkpoint(used)
    checkpoints = {"after": used.vectors}
    if switches.has_random_start(used.model):
        checkpoints["before"] = switches.untrained(used)
    with query_place:
        expression, expected, _ = choose_sum(used)
    with stage.picture():
        solved = slow.need(_solving(checkpoints, expression, WAYS[rule]))
    found = solved[when]
    far_down = [each for each in found.answers[ANSWERS:] if each.word == expected]
    analogy = replace(found, answers=found.answers[:ANSWERS] + far_down)

    is_random = when == "before" and not (used.model and used.model.start)
    stage.finding(
        f"**{plain(analogy.expression)} ≈ {plain(analogy.answer or '?')}** &ensp; "
        + _verdict(analogy, expected, vectors, untrained=is_random)
    )
    diagram = project_sum(vectors, analogy, expected)
    with stage.picture():
        words.chart(parallelogram(diagram), "parallelogram")
    with stage.controls():
        _draw_ranking(analogy, expected)

    st.caption(_how_to_read(diagram, vectors.dim))
    if analogy.answer is not None:
        _draw_checks(analogy, {other: solved[other] for other in solved if other != when})
    with st.container(horizontal=True):
        if analogy.answer is not None and used.trained_here:
            link.button("Was it luck? Try other seeds", view="seeds")
        switches.offer_reference()
    return Shown(used, when, rule, vectors, analogy)


def _solving(
    checkpoints: dict[str, Vectors], expression: str, way: Way
) -> Task[dict[str, Analogy]]:
    """The sum's answers at each checkpoint. 3CosMul searches all the words once for each term."""
    after = checkpoints["after"]
    searches = 3 + len(after.terms(expression)) * (way.method == "mul")
    return Task(
        "Work out the sum",
        tuple(checkpoints.values()),
        (expression, way),
        lambda _: {
            when: solve_analogy(vectors, expression, SEARCHED, way.method, way.allow_inputs)
            for when, vectors in checkpoints.items()
        },
        **cost.searching(after, searches * len(checkpoints)),
    )


def _verdict(analogy: Analogy, expected: str | None, vectors: Vectors, untrained: bool) -> str:
    if analogy.answer is None:
        return "The sum uses every word in the vocabulary, so none is left to be the answer."
    candidates = len(vectors) - len(analogy.barred)
    if expected is None:
        text = (
            f"The best of {candidates:,} candidates. Any sum has a best word, even a senseless one."
        )
    elif expected == analogy.answer:
        text = f":material/check_circle: **Right**, out of {candidates:,} candidates."
    elif any(each.word == expected for each in analogy.barred):
        text = (
            f"**{plain(expected)}** is an input, and this rule never lets an input be the answer."
        )
    else:
        rank = next((each.rank for each in analogy.answers if each.word == expected), None)
        place = f"at rank {rank:,}" if rank else f"not among the {SEARCHED:,} best answers"
        text = f":material/cancel: **Wrong**: the expected **{plain(expected)}** is {place}."
    if untrained:
        return f"{text} Nothing has been learned yet, so any word has 1 chance in {candidates:,}."
    if expected and expected != analogy.answer:
        text += _rare_word_remark(vectors, [*(each.word for each in analogy.inputs), expected])
    if (first := analogy.ranking[0]) in analogy.barred and len(analogy.terms) > 1:
        text += f" Nearer still is **{plain(first.word)}**, an input."
    return text


def _rare_word_remark(vectors: Vectors, involved: list[str]) -> str:
    """The usual cause of a wrong answer on real text, if it applies."""
    counts = vectors.counts
    if counts is None or counts[0] < FREQUENT:
        return ""
    count, word = min((counts[vectors.index[word]], word) for word in involved)
    if count >= FREQUENT:
        return ""
    times = "once" if count == 1 else f"{count} times"
    return f" The text has **{plain(word)}** only {times}, which is little to learn from."


def _draw_ranking(analogy: Analogy, expected: str | None) -> None:
    ranking, measure = analogy.ranking, analogy.measure
    notes = {expected: "expected"} | {each.word: "input" for each in analogy.inputs}
    notes |= {each.word: "answer" for each in analogy.answers[:1]}
    table = pd.DataFrame(
        {
            "rank": [each.rank for each in ranking],
            "word": [each.word for each in ranking],
            measure: [each.score for each in ranking],
            "note": [notes.get(each.word, "") for each in ranking],
        }
    )
    looks = {
        "input": f"color: {style.MUTED}",
        "answer": f"background-color: {style.tint(ANSWER, 0.2)}",
    }
    styled = table.style.apply(lambda _: [looks.get(note, "") for note in table["note"]])
    words.table(
        table,
        "answers",
        shown=styled.format({measure: "{:.3f}", "rank": "{:,}"}),
        height=38 + ROW * min(len(table), ROWS_IN_SIGHT),
        row_height=ROW,
    )


def _draw_checks(analogy: Analogy, at_other_checkpoints: dict[str, Analogy]) -> None:
    checks = {
        "The margin over the runner-up": _margin(analogy),
        "Without the arithmetic": _baseline(analogy),
    }
    for when, other in at_other_checkpoints.items():
        ending = ", from vectors that are still random." if when == "before" else "."
        checks[switches.CHECKPOINTS[when]] = f"The same sum gives **{plain(other.answer)}**{ending}"
    columns = st.columns(len(checks), border=True)
    for column, (title, text) in zip(columns, checks.items(), strict=True):
        column.markdown(f"**{title}**  \n{text}")


def _margin(analogy: Analogy) -> str:
    if analogy.margin is None:
        return "There is no other candidate, so the answer could not be anything else."
    best, second = analogy.answers[:2]
    text = f"**{plain(best.word)}** beats **{plain(second.word)}** by {analogy.margin:.3f}."
    is_close = analogy.margin < SMALL_MARGIN * abs(best.score)
    return text + " That is close enough for another run to swap them." * is_close


def _baseline(analogy: Analogy) -> str:
    assert analogy.baseline is not None  # there is an answer, so some word is allowed
    word, cosine = analogy.baseline
    text = (
        f"The plain nearest neighbor of {plain(analogy.baseline_word)} is **{plain(word)}** "
        f"(cosine {cosine:.2f}), "
    )
    if word == analogy.answer:
        return text + "the same word: this answer needed no arithmetic."
    return text + "so the arithmetic did change the answer."


@dataclass(frozen=True, eq=False)
class Diagram:
    """A sum in the plane: its words as unit vectors, and the offsets that lead to its target.

    For `king − man + woman` the arrows are man → woman, and the same step taken from king: two
    sides of a parallelogram. Any other sum is drawn tip to tail from the origin.
    """

    words: list[str]  # the inputs, then the answers, best first
    points: np.ndarray  # (len(words), 2)
    n_inputs: int
    answer: str | None
    target: np.ndarray  # (2,)
    arrows: list[tuple[np.ndarray, np.ndarray]]  # each from one point (2,) to another
    is_parallelogram: bool
    plane: Plane


def project_sum(vectors: Vectors, analogy: Analogy, expected: str | None = None) -> Diagram:
    """Project a sum and its answer onto the plane of its inputs: three of them lie in it exactly.

    Runners-up are drawn only if nothing is projected away: they would look nearer than they are.
    """
    inputs = list(dict.fromkeys(word for _, word in analogy.terms))
    answers = [each.word for each in analogy.answers[: None if vectors.dim <= 2 else 1]]
    drawn = list(dict.fromkeys([*inputs, *answers, *filter(None, [expected])]))
    rows = np.array([vectors.direction(word) for word in drawn])
    is_parallelogram = len(inputs) == 3 and sorted(sign for sign, _ in analogy.terms) == [-1, 1, 1]
    plane = fit_plane([*rows[: len(inputs)], analogy.target], center=is_parallelogram)
    points, target = plane.apply(rows), plane.apply(analogy.target)
    at = dict(zip(drawn, points, strict=True))

    if is_parallelogram:
        start, plus, minus = (
            at[word] for _, word in sorted(analogy.terms, key=lambda term: -term.sign)
        )
        arrows = [(minus, plus), (start, target)]
    else:
        stops = np.cumsum([(0, 0), *(sign * at[word] for sign, word in analogy.terms)], axis=0)
        arrows = list(pairwise(stops))
    return Diagram(
        drawn, points, len(inputs), analogy.answer, target, arrows, is_parallelogram, plane
    )


def _how_to_read(diagram: Diagram, dim: int) -> str:
    text = "Each word is scaled to length 1. " + (
        "The step between two of them is taken again from the third."
        if diagram.is_parallelogram
        else "They are added tip to tail."
    )
    if not diagram.plane.projected:
        return f"{text} The nearer a word is to the dashed line, the higher its cosine to the sum."
    plane = (
        "through the three inputs, so the parallelogram is exact"
        if diagram.is_parallelogram
        else "that suits the inputs best"
    )
    return (
        f"{text} This is a projection from {dim:,} dimensions onto the plane {plane}. "
        "Any other word lies off that plane, and can look nearer than it is: trust the table."
    )


def parallelogram(diagram: Diagram) -> go.Figure:
    """The inputs, the arrows, the place where the sum ends, and the words found near it."""
    flat, target = not diagram.plane.projected, diagram.target
    seen = [diagram.points, *map(np.array, diagram.arrows)]
    corners = np.vstack([*seen, [[-1, -1], [1, 1]]] if flat else seen)
    axes, _ = equal_axes(corners, (0.16, 0.1), visible=False)

    traces = []
    if flat:  # Cosines are angles here, so the answer is the word nearest to the sum's direction.
        turn = np.linspace(0, 2 * np.pi, 73)
        x, y = target * max(1, 1 / np.linalg.norm(target))
        dashed: dict[str, Any] = style.DASHED | {"color": ANSWER}
        traces += [
            style.line(np.cos(turn), np.sin(turn), color=style.FAINT, width=1),
            style.line([0, x], [0, y], "direction of the sum", **dashed),
        ]
    if diagram.is_parallelogram:
        (minus, plus), (start, _) = diagram.arrows
        x, y = np.transpose([minus, plus, target, start, minus])
        sides = style.line(x, y, color=OTHER, width=1, dash="dot")
        traces.append(sides | {"fill": "toself", "fillcolor": style.tint(INPUT, 0.07)})
    name = "the same step, twice" if diagram.is_parallelogram else "each word in turn"
    for at, (x, y) in enumerate(map(np.transpose, diagram.arrows)):
        head = {"symbol": "arrow", "angleref": "previous", "size": [0, 16], "standoff": 5}
        shaft = style.line(x, y, name if at == 0 else "", color=INPUT, width=2.5)
        traces.append(shaft | {"mode": "lines+markers", "marker": head | {"opacity": 1}})
    end = go.Scatter(
        x=[target[0]],
        y=[target[1]],
        name="where the sum ends",
        mode="markers",
        marker={"symbol": "circle-open", "size": 18, "color": ANSWER, "line": {"width": 2}},
        hoverinfo="name",
        hoverlabel={"namelength": -1},
    )
    legend = {"y": 0, "yanchor": "top", "itemclick": False, "itemdoubleclick": False}
    colors = [
        ANSWER if word == diagram.answer else INPUT if at < diagram.n_inputs else OTHER
        for at, word in enumerate(diagram.words)
    ]
    dots = word_trace(diagram.words, diagram.points, colors=colors)
    return style.figure([*traces, end, dots], height=stage.HEIGHT, legend=legend, **axes)


def listing(shown: Shown) -> Listing:
    add_up = Listed(Vectors.add_up, "Scale each word to length 1, and add or subtract it.")
    cosines = Listed(Vectors.cosines, "The cosine of every word with one vector.")
    multiply = Listed(three_cos_mul, "Multiply and divide the cosines, in place of adding.")
    return [
        *switches.checkpoint_listing(shown.when),
        *{"mul": [multiply], "nearest": [cosines]}.get(shown.rule, [add_up, cosines]),
        switches.SCORE_WORDS,
        Listed(solve_analogy, "Rank all the words, and pick the best that are allowed."),
    ]


def script(script: Script, shown: Shown) -> None:
    expression = shown.analogy.expression
    if file := switches.write_checkpoint(script, shown.used, shown.when):
        typed, flags = switches.as_typed(expression), switches.rule_flags(shown.rule)
        script.commands.append(query_command("analogy", file, typed, **flags))
    script.add(
        """
        found = w2v.solve_analogy(vectors, $query)
        for answer in found.answers:
            print(answer.word, answer.score)
        """,
        query=switches.query_arguments(script, expression, shown.rule),
    )


VIEW = View("sum", "One analogy", draw, listing, script, place=1, main=True)
