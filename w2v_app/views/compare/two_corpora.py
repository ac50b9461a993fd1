"""Two corpora, or one split by a column: which words are used differently?"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

import streamlit as st

from w2v_app.charts.comparison import scores_beside_chance, scores_by_count
from w2v_app.code import Script
from w2v_app.jobs.task import Task
from w2v_app.report import findings
from w2v_app.report.contents import sides_report
from w2v_app.session import frame, link
from w2v_app.views.compare import controlled_run, one_word
from w2v_app.views.compare.controlled_run import Division, Shown
from w2v_app.widgets import controls, downloads, show, sidebar, slow, text_origins, words
from w2v_app.widgets.views import View
from w2v_app.wording import plain
from w2v_core import Corpus, WordFilter
from w2v_core.compare.change import Comparison, spelling
from w2v_core.compare.sides import Group, groups, split, two_corpora, usual_split
from w2v_core.io.spreadsheet import table_to_csv
from w2v_core.models import cost
from w2v_core.options import Option

ITSELF = "itself"  # in the menu of second corpora
TYPED = "(condition)"  # in the menu of columns
REST = "All the rest"
LISTED = 50
ROW_PIXELS, ROWS_IN_SIGHT = 35, 7

Groups = Mapping[str, Sequence[Group]]  # by column


def draw() -> Shown:
    corpus = sidebar.corpus(default="sotu")
    division = _choose_sides(corpus)
    comparison = controlled_run.run(division).widest
    findings_area = st.container()  # filled last, since it marks the word that is chosen below
    st.subheader("One word on both sides", anchor=False)
    word = one_word.ask(comparison.moves[0].word, partial(spelling, comparison.sides))
    _draw_word(comparison, word)

    shown, name = Shown(division, comparison, word), corpus.name if division.flags else ""
    with findings_area:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            st.header(findings.headline(comparison), anchor=False)
            downloads.report(
                f"{word}-comparison", lambda: sides_report(name, comparison, [word], shown.recipe)
            )
        _draw_findings(comparison, word)
    return shown


def _choose_sides(corpus: Corpus) -> Division:
    others = sidebar.corpus_titles()
    del others[sidebar.corpus_name()]
    usual, offered = slow.cached(
        Task("Find a split", (corpus,), (), lambda _: (usual_split(corpus), groups(corpus)))
    )
    own = [name for name in others if name.startswith("my-")]
    text = text_origins.text_in_use()
    with st.container(horizontal=True):
        menu = {ITSELF: "Itself, split in two", **others}
        other = sidebar.second_corpus(
            "Compare the corpus with", menu, own[-1] if own and not any(usual) else ITSELF
        )
        if other != ITSELF:
            second = sidebar.named_corpus(other)
            both = (corpus, second)
            priced = cost.total(*(cost.stream(each, WordFilter(), 2) for each in both))
            sides = slow.need(
                Task("Pool the two", both, (), lambda _: two_corpora(*both), **priced)
            )
            return Division(sides, both, [text, text_origins.second_text(other)], {})
        can_split = corpus.n_documents > 1 and corpus.columns
        condition, against = _choose_conditions(corpus, usual, offered) if can_split else ("", "")
    if not condition:
        st.info(
            f"Write a condition on a column of **{plain(corpus.name)}** for one side."
            if can_split
            else f"**{plain(corpus.name)}** has no documents with columns to split by. Choose a "
            "second corpus above, or add files with years in their names."
        )
        controlled_run.offer_other_texts()
        raise frame.Halt
    flags = {"split": condition, "against": against}
    return Division(split(corpus, condition, against), (corpus,), [text], flags)


def _choose_conditions(corpus: Corpus, usual: tuple[str, str], offered: Groups) -> tuple[str, str]:
    """Draw menus of a column's groups, or boxes for typed conditions.

    Returns one side's condition, and the other's or "" for all the rest. Either way the link holds
    these two, as `split` and `against`, which is how the command line takes them.
    """
    first = _read("split", usual[0])
    rest = usual[1] if first == usual[0] else ""
    against = _read("against", rest)
    column = TYPED if _read("by", "") == TYPED else _column_of(first, against, offered)

    def two_largest(chosen: str) -> dict[str, str]:
        conditions = (group.condition for group in offered.get(chosen, ()))
        return dict(zip(("split", "against"), conditions, strict=False))

    def trade_places(chosen: str) -> dict[str, str]:
        return {"against": first if chosen == against else against}

    if offered:
        labels = {name: name for name in offered} | {TYPED: "A condition"}
        _menu("by", "Split by", labels, column, two_largest)
    if column != TYPED:
        labels = {each.condition: f"{each.value} ({each.documents:,})" for each in offered[column]}
        others = {condition: label for condition, label in labels.items() if condition != first}
        _menu("split", "One side", labels, first, trade_places)
        _menu("against", "The other side", others | {"": REST}, against, lambda _: {})
        return first, against
    columns = "Columns: " + plain(", ".join(corpus.columns))
    example = "A second condition, such as party=Republican against party=Democratic."
    return (
        controls.text("split", "One side", usual[0], placeholder="year<1900", help=columns),
        controls.text("against", "The other side", rest, placeholder=REST, help=example),
    )


def _read(name: str, default: str) -> str:
    return link.read(name, Option(default=default, label=name, help="")).strip()


def _column_of(first: str, against: str, offered: Groups) -> str:
    """The column whose menus can show both conditions, if there is one."""
    for column, listed in offered.items():
        conditions = {group.condition for group in listed}
        if first in conditions and against in conditions - {first} | {""}:
            return column
    return TYPED


def _menu(
    name: str, label: str, labels: dict[str, str], shown: str, also: Callable[[str], dict[str, str]]
) -> None:
    """Its value is always written to the link, since the usual one depends on the other menus."""
    values = list(labels)
    bound = controls.bind(name, shown, default=None, also=also, among=values)
    st.selectbox(label, values, values.index(shown), labels.__getitem__, **bound)


def _draw_findings(comparison: Comparison, word: str) -> None:
    st.markdown(findings.verdict(comparison))
    left, right = st.columns([3, 2], gap="large")
    with left:
        words.chart(scores_by_count(comparison, word), "changes")
    with right:
        show.chart(scores_beside_chance(comparison), "control")
        st.caption(findings.CONTROL_CAPTION)
    if changed := comparison.changed[:LISTED]:
        some = f"The top {LISTED}" if len(comparison.changed) > LISTED else "Changed words"
        st.markdown(f"**{some}**, most changed first. Click one to read about it below.")
        table = findings.changed_table(comparison, LISTED)
        words.table(
            table,
            "changed",
            shown=findings.in_brief(table),
            height=ROW_PIXELS * (min(len(changed), ROWS_IN_SIGHT) + 1) + 3,
            column_config={"score": one_word.TWO_PLACES},
        )
    every = f"CSV of all {comparison.tested:,} tested words"
    show.download(every, "tested.csv", lambda: table_to_csv(findings.tested_table(comparison)))


def _draw_word(comparison: Comparison, word: str) -> None:
    st.markdown(f"**{plain(word)}**: {plain(findings.word_verdict(comparison, word))}")
    names = [side.name for side in comparison.sides]
    a, b = (side.vectors for side in comparison.sides)
    one_word.draw_neighbors(names, findings.neighbors_on_sides(comparison, word))
    one_word.draw_sentences(comparison.sides, word)
    one_word.draw_map((a, b), comparison.tested, word, partial(findings.map_of, comparison), names)


def script(script: Script, shown: Shown) -> None:
    controlled_run.begin_script(script, shown)
    flags = shown.division.flags
    if not flags:
        script.add("found = w2v.compare(corpus, other, settings, control)")
    elif flags["against"]:
        script.add("sides = split(corpus, $split, against=$against)", split, **flags)
        script.add("found = w2v.compare(sides, settings=settings, control=control)")
    else:
        script.add("found = w2v.compare(corpus, $split, settings, control)", **flags)
    script.add("""
        print("tested:", found.tested)
        for move in found.changed[:10]:
            print(move.word, round(move.score, 2))
    """)


VIEW = View("corpora", "Two corpora", draw, controlled_run.listing, script, place=2)
