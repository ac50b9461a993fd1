"""One sum of words: its picture, its ranked answers, and how much to make of them."""

from dataclasses import replace

import pandas as pd
import streamlit as st

from w2v_app import estimates
from w2v_app.charts import style
from w2v_app.charts.parallelogram import parallelogram
from w2v_app.jobs.task import Task
from w2v_app.session import link
from w2v_app.views.analogies import moments, question, rules
from w2v_app.views.analogies.asking import WELL_SEEN
from w2v_app.views.analogies.parallelogram import Drawing, draw_sum
from w2v_app.widgets import slow, words
from w2v_app.widgets.vectors import in_use
from w2v_app.widgets.views import View
from w2v_app.wording import plain
from w2v_core.evaluate.analogy import Analogy, solve_analogy
from w2v_core.evaluate.scoring import WAYS, Way
from w2v_core.vectors import Vectors

ANSWERS = 10
SEARCHED = 1000  # answers among which the expected word is looked for
CLOSE_CALL = 0.02  # of the answer's score


def draw() -> None:
    used = in_use(download=False)
    st.markdown(
        "Take one word's vector, subtract a second and add a third. Which word is nearest to that?"
    )
    asking = st.container()
    with st.container(horizontal=True, vertical_alignment="center"):
        when, rule = moments.choose(used), rules.choose()
        question.offer_reference()
    at = {each: moments.vectors(used, each) for each in moments.on_record(used)}
    vectors = at[when]
    with asking:
        asked = question.ask(used)
    solved = slow.need(_solving(at, asked.expression, WAYS[rule]))
    found = solved[when]
    expected = [each for each in found.answers[ANSWERS:] if each.word == asked.expected]
    analogy = replace(found, answers=found.answers[:ANSWERS] + expected)

    st.subheader(f"{plain(analogy.expression)} ≈ {plain(analogy.answer or '?')}", anchor=False)
    st.markdown(_verdict(analogy, asked.expected, vectors, untrained=when == "before"))
    left, right = st.columns([3, 2], gap="medium")
    with left:
        drawing = draw_sum(vectors, analogy, asked.expected)
        words.chart(parallelogram(drawing), "parallelogram")
        st.caption(_how_to_read(drawing, vectors.dim))
    with right:
        _draw_ranking(analogy, asked.expected)
        st.caption(f"{rules.MEANINGS[rule]} The inputs are gray.")
    if analogy.answer is None:
        return

    checks = {
        "The margin over the runner-up": _margin(analogy),
        "Without the arithmetic": _baseline(analogy),
    }
    for other in at.keys() - {when}:
        answer = solved[other].answer
        checks[moments.LABELS[other]] = f"The same sum gives **{plain(answer)}**" + (
            ", from vectors that are still random." if other == "before" else "."
        )
    for column, (title, text) in zip(
        st.columns(len(checks), border=True), checks.items(), strict=True
    ):
        column.markdown(f"**{title}**  \n{text}")
    if used.trained_here:
        link.button("Was it luck? Try other seeds", view="seeds")


def _solving(at: dict[str, Vectors], expression: str, way: Way) -> Task[dict[str, Analogy]]:
    """The sum's answers at each moment. 3CosMul searches all the words once for each term."""
    after = at["after"]
    searches = 3 + len(after.terms(expression)) * (way.method == "mul")
    return Task(
        "Work out the sum",
        tuple(at.values()),
        (expression, way),
        lambda _: {
            when: solve_analogy(vectors, expression, SEARCHED, way.method, way.allow_inputs)
            for when, vectors in at.items()
        },
        **estimates.searching(after, searches * len(at)),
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
    if (first := analogy.ranking[0]) in analogy.barred:
        text += f" The best word of all is **{plain(first.word)}**, which is left out as an input."
    if expected and expected != analogy.answer:
        text += _rarity(vectors, [each.word for each in analogy.inputs] + [expected])
    return text


def _rarity(vectors: Vectors, words: list[str]) -> str:
    """The usual cause of a wrong answer on real text, if it applies."""
    counts = vectors.counts
    if counts is None or counts[0] < WELL_SEEN:
        return ""
    count, word = min((counts[vectors.index[word]], word) for word in words)
    if count >= WELL_SEEN:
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
        "answer": f"background-color: {style.tint(style.SERIES[1], 0.2)}",
    }
    styled = table.style.apply(lambda _: [looks.get(note, "") for note in table["note"]])
    words.table(
        table,
        "answers",
        shown=styled.format({measure: "{:.3f}", "rank": "{:,}"}),
        height="content",
        row_height=31,
    )


def _how_to_read(drawing: Drawing, dim: int) -> str:
    text = "Each word is scaled to length 1. " + (
        "The step between two of them is taken again from the third."
        if drawing.is_parallelogram
        else "They are added tip to tail."
    )
    if not drawing.plane.projected:
        return f"{text} The nearer a word is to the dashed line, the higher its cosine to the sum."
    plane = (
        "through the three inputs, so the parallelogram is exact"
        if drawing.is_parallelogram
        else "that suits the inputs best"
    )
    return (
        f"{text} This is a projection from {dim:,} dimensions onto the plane {plane}. "
        "Any other word lies off that plane, and can look nearer than it is: trust the table."
    )


def _margin(analogy: Analogy) -> str:
    if analogy.margin is None:
        return "There is no other candidate, so the answer could not be anything else."
    best, second = analogy.answers[:2]
    text = f"**{plain(best.word)}** beats **{plain(second.word)}** by {analogy.margin:.3f}."
    is_close = analogy.margin < CLOSE_CALL * abs(best.score)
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


VIEW: View[None] = View(name="sum", title="One analogy", place=1, draw=draw)
