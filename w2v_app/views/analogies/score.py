"""The analogy benchmark: accuracy on a question set, with its coverage, baselines and failures.

The task is that of Mikolov et al. (2013), "Efficient Estimation of Word Representations in Vector
Space". Accuracy is right / asked, and coverage is asked / total.
"""

import hashlib
from typing import Any, NamedTuple

import plotly.graph_objects as go
import streamlit as st

from w2v_app import link_format, named_questions
from w2v_app.charts import style
from w2v_app.charts.bars import LABELED, named_bars
from w2v_app.code import Code, Listed, Listing, Script
from w2v_app.jobs import uploads
from w2v_app.jobs.task import Task, publish
from w2v_app.recipes import command
from w2v_app.session import frame, link
from w2v_app.session.visitor import workspace
from w2v_app.sources.questions import QuestionSet, load_questions, own_set, question_sets
from w2v_app.views.analogies import switches
from w2v_app.views.analogies.queries import AnalogyQuery
from w2v_app.widgets import controls, data_menus, show, slow, stage, words
from w2v_app.widgets.uploaders import take_upload
from w2v_app.widgets.vectors import InUse, in_use
from w2v_app.widgets.views import View
from w2v_app.wording import plain, yours
from w2v_core import Vectors, read_questions, score_analogies, score_every_way
from w2v_core.evaluate.analogy import answer_batch
from w2v_core.evaluate.scoring import (
    FEWEST_IN_A_RELATION,
    TOP,
    WAYS,
    AnalogyScore,
    Question,
    Scorecard,
    is_informative,
    look_up_questions,
    missing_words,
)
from w2v_core.files.streams import Upload
from w2v_core.io.questions.read import MAX_BYTES
from w2v_core.models import cost
from w2v_core.options import Option

UPLOAD = "own"  # in the menu of question sets
EVERY = "all"  # in the menu of relations
FORMAT = """: capitals
paris france rome italy
: plurals
ship ships law laws"""
FEWEST_RELATIONS, MOST_RELATIONS = 4, 15  # in the chart; with fewer, it has only the totals
MARKS = {
    "add": ("circle", style.ACCENT),
    "mul": ("diamond-open", style.SERIES[2]),
    "inputs": ("x-thin-open", style.MUTED),
    "nearest": ("line-ns-open", style.SERIES[1]),
}


class Shown(NamedTuple):
    used: InUse
    when: str  # the checkpoint
    rule: str
    questions: str  # the set's name, or that of the visitor's file
    is_file: bool
    top: int
    card: Scorecard
    relation: str | None = None  # the one whose failures are listed; None for all


def draw() -> Shown:
    used = in_use(download=False)
    with stage.controls():
        name = _choose_set(used)
        rule = switches.choose_rule()
        when, vectors = switches.choose_checkpoint(used)
        top = controls.number(
            "top",
            "Commonest words in play",
            1,
            len(vectors),
            min(TOP, len(vectors)),
            step=1000,
            help="Only these can be asked about or be the answer. More words cover more "
            "questions, and offer more wrong answers. Compare scores only at the same number.",
        )
    chosen = _load_set(name)
    about = f"{len(chosen.questions):,} questions. {plain(chosen.origin)}"
    task = Task(
        "Answer the questions",
        (vectors, chosen),
        top,
        lambda report: score_every_way(vectors, chosen.questions, top, report),
        **cost.scoring(vectors, len(WAYS) * len(chosen.questions), top),
    )
    with stage.picture():
        card = slow.need(task, about=about)
    score = card[rule]
    shown = Shown(used, when, rule, chosen.file or name, link_format.is_own(name), top, card)
    if not is_informative(score):
        stage.finding(
            "**These questions do not cover these vectors' words**, so there is no score."
        )
        with stage.picture():
            _say_not_covered(score)
            st.caption(about)
        return shown

    untrained = ", before training" * (when == "before")
    stage.finding(f"**{score.right:,} of {score.asked:,} right{untrained}.** {_coverage(score)}")
    if len(score.sections) < FEWEST_RELATIONS:
        with stage.picture():
            show.chart(rule_scores(card, rule), "accuracy-by-rule", _choose_clicked_rule)
    else:
        with stage.picture():
            show.chart(relation_scores(card), "accuracy-by-relation")
        with stage.controls(), st.container(horizontal=True, key="abreast"):
            for way, each in card.items():
                st.metric(switches.RULES[way], f"{each.accuracy:.1%}")
    st.caption(
        f"{about} Where the nearest neighbor does about as well as the sum, the answer was simply "
        "next to the starting word, and the arithmetic deserves little credit."
        + f" Only the first {MOST_RELATIONS} relations are drawn; the table has them all."
        * (len(score.sections) > MOST_RELATIONS)
    )
    with st.expander("The figures for each relation"):
        _draw_table(card)
    st.subheader(f"The failures: {switches.RULES[rule]}", anchor=False)
    relation = _choose_relation(score)
    _draw_failures(vectors, score if relation is None else score.sections[relation], rule)
    switches.offer_reference()
    return shown._replace(relation=relation)


def _choose_clicked_rule(point: words.Clicked) -> None:
    link.update(method=list(WAYS)[point["customdata"]])


def _choose_set(used: InUse) -> str:
    """Draw the menu of sets: the corpus's own first, and the visitor's files last."""
    name = own_set(used.model)
    titles = ({name: load_questions(name).title} if name else {}) | question_sets()
    titles |= yours({name: own.title for name, own in workspace().questions.items()})
    titles[UPLOAD] = "Your own file…"
    if not link_format.is_own(name := data_menus.asked("questions")):
        known = Option(default=next(iter(titles)), label="Questions", help="", choices=(*titles,))
        name = link.read("questions", known)
    data_menus.picker("questions", "Questions", titles, name)
    return name


def _load_set(name: str) -> QuestionSet:
    """The chosen set. The page ends here while the visitor's own is missing."""
    if name != UPLOAD and not link_format.is_own(name):
        return publish(load_questions(name))
    own = workspace().questions.get(name)
    if own is None:
        stage.finding("Bring questions of your own, and see how many these vectors get right.")
        with stage.picture():
            if name != UPLOAD or "questions.title" in st.query_params:
                data_menus.missing("questions", name, "questions", "that are not in your workspace")
            _take_file("Question file")
            st.markdown(
                "One question a line, four words **a b c d**: a is to b as c is to d. "
                "A line that starts with a colon names a relation."
            )
            st.code(FORMAT, language=None)
        raise frame.Halt
    still = f" The file before it, **{plain(own.title)}**, is still in use."
    _take_file("Another question file", still)
    for note in own.notes:
        st.warning(plain(note))
    return own


def _take_file(label: str, refused: str = "") -> None:
    take_upload(label, uploads.TEXT, _use, key="question-file", most=MAX_BYTES, if_refused=refused)


def _use(file: Upload) -> None:
    read = slow.now(uploads.reading_questions(file, workspace().spare))
    questions = QuestionSet(file.name, "", tuple(read), tuple(read.notes), file.name)
    digest = hashlib.sha256(file.data).hexdigest()
    link.update(questions=workspace().add_questions(questions, digest))


def _coverage(score: AnalogyScore) -> str:
    if score.asked == score.total:
        return "Every question could be asked (coverage 100%)."
    text = (
        f"{score.total - score.asked:,} more could not be asked, for a word that is not in play "
        f"(**coverage {score.coverage:.1%}**)."
    )
    return text + " Do not compare this with a full score." * (score.coverage < 0.5)


def _say_not_covered(score: AnalogyScore) -> None:
    missing = missing_words(score)
    examples = ", ".join(plain(word) for word, _ in missing[:6])
    st.info(
        f"{f'Only {score.asked:,}' if score.asked else 'None'} of the {score.total:,} could be "
        f"asked: the questions need {len(missing):,} words that are not in play, such as "
        f"{examples}. That says nothing about how good the vectors are.",
        icon=":material/search_off:",
    )
    with st.container(horizontal=True):
        if st.query_params.get("questions") != UPLOAD:
            link.button("Use your own questions", questions=UPLOAD)
        switches.offer_reference()


def _draw_table(card: Scorecard) -> None:
    sections = card["add"].sections
    table: dict[str, list[Any]] = {
        "relation": list(sections),
        "asked": [score.asked for score in sections.values()],
        "total": [score.total for score in sections.values()],
        "coverage": [score.coverage for score in sections.values()],
    }
    for way, whole in card.items():
        table[WAYS[way].title] = [
            score.accuracy if is_informative(score, FEWEST_IN_A_RELATION) else None
            for score in whole.sections.values()
        ]
    percent = st.column_config.NumberColumn(format="percent", step=0.001)
    shares = dict.fromkeys(list(table)[3:], percent)
    show.table(table, "accuracy", column_config=shares, placeholder="too few asked")


def _choose_relation(score: AnalogyScore) -> str | None:
    """Links hold a relation's number, since its name may be any text from a visitor's file."""
    numbered = {str(at): name for at, name in enumerate(score.sections, start=1)}
    menu = {EVERY: "All relations"} | numbered
    return numbered.get(controls.choice("relation", "Relation", menu, width=420))


def _draw_failures(vectors: Vectors, score: AnalogyScore, rule: str) -> None:
    wrong = score.failures
    if not wrong:
        st.markdown(f"None, of {score.asked:,} asked.")
        return

    def open_sum(row: words.Clicked) -> dict[str, str | None]:
        question = Question("", row["minus"], row["plus"], row["start"], row["expected"])
        query = query_of(vectors, question)
        return {"view": None, "sum": f"{query.expression} = {query.expected}"}

    st.caption(f"{len(wrong):,} wrong, of {score.asked:,} asked. Click a row to open its analogy.")
    rows = {
        "start": [each.question.c for each in wrong],
        "minus": [each.question.a for each in wrong],
        "plus": [each.question.b for each in wrong],
        "expected": [each.question.d for each in wrong],
        "answered": [each.predicted for each in wrong],
        "relation": [each.question.section for each in wrong],
    }
    words.table(rows, f"failures-{rule}", list(rows)[:-1], open_sum)


def query_of(vectors: Vectors, question: Question) -> AnalogyQuery:
    """a : b :: c : d as c − a + b ≈ d, in the spellings that the question is scored with."""
    asked = (question.c, question.a, question.b, question.d)
    rows, *_ = look_up_questions(vectors, [question], None)
    return AnalogyQuery(*(word if rows[word] < 0 else vectors.words[rows[word]] for word in asked))


def rule_scores(card: Scorecard, rule: str) -> go.Figure:
    """A bar for each rule, the chosen one in color. `customdata` is its place in `WAYS`."""
    return named_bars(
        [switches.RULES[way] for way in card],
        [score.accuracy for score in card.values()],
        [f"{score.accuracy:.1%}" for score in card.values()],
        "right, of those asked",
        color=[style.ACCENT if way == rule else style.FAINT for way in card],
        row=64,
        reach=1,
        reports=range(len(card)),
    )


def relation_scores(card: Scorecard) -> go.Figure:
    """A row for each of the first relations. One that is hardly covered gets no accuracy."""
    sections = dict(list(card["add"].sections.items())[:MOST_RELATIONS])
    labels = [style.escape(name[:30]) for name in sections]
    covered = {
        row: name
        for row, (name, score) in enumerate(sections.items())
        if is_informative(score, FEWEST_IN_A_RELATION)
    }
    traces: list[go.Scatter | go.Bar] = [
        go.Scatter(
            x=[card[way].sections[name].accuracy for name in covered.values()],
            y=list(covered),
            name=WAYS[way].title,
            mode="markers",
            marker={
                "symbol": symbol,
                "color": color,
                "size": 12,
                "line": {"width": 2 * (way != "add")},
            },
            hovertemplate="%{x:.0%} right",
            cliponaxis=False,
        )
        for way, (symbol, color) in MARKS.items()
    ]
    uncovered = [row for row in range(len(sections)) if row not in covered]
    traces += [
        go.Scatter(
            x=[0.5] * len(uncovered),
            y=uncovered,
            mode="text",
            text="too few asked",
            textfont={"color": style.MUTED},
            hoverinfo="skip",
            showlegend=False,
        ),
        go.Bar(
            x=[score.coverage for score in sections.values()],
            y=list(range(len(sections))),
            text=[f"{score.coverage:.0%}" for score in sections.values()],
            hovertext=[f"{score.asked:,} of {score.total:,} asked" for score in sections.values()],
            hoverinfo="text",
            width=0.6,
            xaxis="x2",
            marker={"color": style.FAINT},
            showlegend=False,
            **LABELED,
        ),
    ]
    share = {"tickformat": ".0%", "tickvals": [0, 0.5, 1], "tickangle": 0, "zeroline": False}
    return style.figure(
        traces,
        height=min(stage.HEIGHT, 40 * len(sections) + 130),
        xaxis=share
        | {
            "domain": [0, 0.76],
            "range": [-0.04, 1.04],
            "title": "right, of those asked",
            "showgrid": True,
        },
        margin={"r": 44},
        xaxis2={"domain": [0.86, 1], "range": [0, 1], "showticklabels": False, "title": "coverage"},
        yaxis={
            "tickvals": list(range(len(sections))),
            "ticktext": labels,
            "range": [len(sections) - 0.5, -0.5],
            "zeroline": False,
        },
    )


def listing(shown: Shown) -> Listing:
    listed = [
        *switches.checkpoint_listing(shown.when),
        Listed(score_every_way, "Score the same questions under four rules."),
        Listed(score_analogies, "Ask each question whose words are known, and mark the answer."),
    ]
    if shown.card["add"].asked:
        listed.append(Listed(answer_batch, "Answer many questions at once."))
    return listed


def script(script: Script, shown: Shown) -> None:
    file = switches.write_checkpoint(script, shown.used, shown.when)
    if shown.is_file:
        script.assign("questions", read_questions, shown.questions)
        script.remark(f"Run this beside {shown.questions}.")
    else:
        script.assign("questions", named_questions, shown.questions)
    script.add("card = w2v.score_every_way(vectors, questions, top=$top)", top=shown.top)
    if is_informative(shown.card["add"]):
        section = "" if shown.relation is None else f".sections[{script.literal(shown.relation)}]"
        script.add(
            """
            print("right:", card[$way].right, "of:", card[$way].asked)
            for way, score in card.items():
                print(f"{way}:", score.accuracy)
            for failure in card[$way]$section.failures[:5]:
                print(*failure.question[1:], "answered:", failure.predicted)
            """,
            way=shown.rule,
            section=Code(section),
        )
    else:
        script.add('print("asked:", card["add"].asked, "of:", card["add"].total)')
    if file:
        flags = {"first": file.first, "analogies": shown.questions, "top": shown.top}
        flags |= switches.rule_flags(shown.rule)
        script.commands.append(command("evaluate", [file.path], flags))


VIEW = View("score", "Many questions", draw, listing, script, place=3, main=True)
