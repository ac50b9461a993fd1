"""One step of SGD, as the chosen model and objective take it.

stepper.py finds the step in the run, effect.py takes it on a copy, narration.py puts it into words,
and charts.py and tree.py draw it. What they say of the loss comes from the `Objective`.
"""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import streamlit as st

from w2v_app.charts import style
from w2v_app.code import Listed, Listing, Script
from w2v_app.code.training import one_step
from w2v_app.session import link
from w2v_app.views.training import homework, monitoring
from w2v_app.views.training.step import charts, stepper, tree
from w2v_app.views.training.step.effect import Effect, effect_of
from w2v_app.views.training.step.narration import Narration
from w2v_app.widgets import preambles, prose, show, stage, words
from w2v_app.widgets.views import View
from w2v_core import CBOW, Corpus, Model, Replay, SkipGram
from w2v_core.linalg import Plane
from w2v_core.models.objectives import OBJECTIVES
from w2v_core.models.objectives.hierarchical import HierarchicalSoftmax
from w2v_core.models.objectives.softmax import FullSoftmax
from w2v_core.models.replay import Moment
from w2v_core.models.word2vec import Predictive, both_tables

MOST_TABLE_ROWS = 60


class Shown(NamedTuple):
    corpus: Corpus
    model: Model
    epoch: int  # from 0
    number: int  # of the step in its epoch, from 0
    moment: Moment
    effect: Effect


def draw(corpus: Corpus, settings: Predictive) -> Shown:
    with stage.picture():
        model = monitoring.trained(corpus, settings)
        replay = stepper.replay_of(corpus, model)
    epoch, number, moment = stepper.choose_step(corpus, model, replay)
    effect = effect_of(moment.step, tied=settings.tied)
    narration = Narration(moment.example, effect, settings, model.vocabulary.words)
    labels = narration.labels

    stage.finding("**A step on a copy.** " * (not replay.exact) + narration.finding())
    plane = charts.step_plane(effect)
    zoom = charts.magnification(effect, plane)
    with stage.picture():
        words.chart(charts.step_arrows(effect, labels, plane, zoom), "step")
    with stage.controls():
        with st.container(border=True, gap=None):
            tokens = corpus.sentence_tokens(moment.example.sentence)
            skipped = ", less the words skipped" * (len(tokens) > len(moment.example.words))
            st.markdown(narration.sentence())
            st.caption(f"Sentence {moment.example.sentence + 1:,}{skipped}")
        longer = f", **drawn {zoom:,} times as long**" * (zoom > 1)
        key = f"Dots are vectors before the step, and arrows are their moves{longer}."
        st.caption(f"{key} {narration.own_negative() or _twice(labels, settings.tied)}")

    if notes := _notes(model, replay, labels, plane):
        st.caption(notes)
    st.markdown(
        "Training is a guessing game: guess which words stand together, and nudge their vectors "
        "so that the guess would have been better. The **Primer** explains dot products."
    )
    st.markdown("\n".join(f"1. {part}" for part in narration.stages()))
    _offer_others(settings)
    objective = replay.network.objective  # two of them have a picture of their own as well
    if isinstance(objective, HierarchicalSoftmax):
        _draw_tree(objective, narration)
    elif isinstance(objective, FullSoftmax):
        st.subheader("A probability for every word", anchor=False)
        st.markdown("The bars add up to 1, so the real word's can only rise if the others fall.")
        words.chart(charts.softmax_bars(effect, labels), "softmax")
    _draw_numbers(narration)
    _draw_tables(moment, narration)
    return Shown(corpus, model, epoch, number, moment, effect)


def _twice(labels: charts.RowLabels, tied: bool) -> str:
    twice = not tied and bool(set(labels.inputs) & set(labels.rows))
    return "A word can appear twice, since it has a vector in each of two tables." * twice


def _notes(model: Model, replay: Replay, labels: charts.RowLabels, plane: Plane) -> str:
    """What the picture leaves out, or shows in place of the run's own step."""
    notes, rows = [prose.projection(plane)], len(labels.rows)
    if rows > charts.MOST_ARROWS:
        notes.append(f"Of {rows:,} rows scored, the {charts.MOST_ARROWS} that move most are drawn.")
    if not replay.exact:
        batched = model.history.trainer != "pairs"
        why = "trained on many pairs at once" if batched else "is too long to repeat"
        notes.append(
            f"This run {why}, so these are the steps that the start of the text would take from "
            "the trained vectors, each on a fresh copy."
        )
    return " ".join(notes).strip()


def _offer_others(settings: Predictive) -> None:
    """The sidebar's model and loss, where a learner will find them."""
    afresh: dict[str, Any] = dict.fromkeys(("tied", "epoch", "step"))
    other = SkipGram if isinstance(settings, CBOW) else CBOW
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown("See the step with", width="content")
        link.button(other.title, model=other.name, **afresh)
        for loss, objective in OBJECTIVES.items():
            if loss != settings.loss:
                link.button(objective.title, loss=loss, **afresh)


def _draw_tree(objective: HierarchicalSoftmax, narration: Narration) -> None:
    step, target, known = narration.effect.before, narration.example.target, narration.vocabulary
    color = narration.labels.positive_color
    st.subheader("The path down the tree", anchor=False)
    st.markdown(
        f"Every word is a leaf of a **Huffman tree**, which gives common words short paths. The "
        f"chance of {prose.word(known[target], color)} is that of taking every turn on its path, "
        f"multiplied: **{np.exp(-step.loss):.3g}**. So this guess scores "
        f"{len(step.rows)} of the branches, in place of {len(known):,} words."
    )
    lefts = objective.probabilities(step.scores)
    words.chart(tree.huffman_path(objective.tree, known, target, lefts, color), "tree")
    if len(known) > tree.WHOLE_TREE:
        st.caption("Only the path is drawn. Each side shows its commonest word, and how many more.")


def _draw_numbers(narration: Narration) -> None:
    before, after, labels = narration.effect.before, narration.effect.after, narration.labels
    (wrong, right), p = before.objective.roles, before.objective.probability_name
    label = "label" if before.probabilities is None else "should be"
    table = pd.DataFrame(
        {
            "u": labels.rows,
            "role": np.where(before.labels == 1, right, wrong),
            "dot product h·u": before.scores,
            p: before.probabilities,
            label: before.labels.astype(int),
            "g": before.g,
            "loss": before.losses + 0.0,
            f"{p} after the step": after.probabilities,
        }
    )
    if before.probabilities is None:
        table = table.drop(columns=[p, f"{p} after the step"])
    st.subheader("Every number", anchor=False)
    st.markdown(narration.loss())
    shown = table.iloc[narration.effect.strongest(MOST_TABLE_ROWS)]
    if issubclass(before.objective, FullSoftmax):
        shown = shown.sort_values([label, p], ascending=False)
    formats = {name: "%.4f" for name in table.columns[2:] if name != label}
    if labels.rows_are_words:
        words.table(table, "step", ["u"], shown=shown, formats=formats)
    else:
        show.table(table, "step", shown=shown, formats=formats)
    cut = f" Shown: the {len(shown)} rows that move most." if len(shown) < len(table) else ""
    st.caption(
        "h is the vector that guesses, and u each one that it is scored against. The moves are "
        f"u += g·h and h += Σ g·u, all from the vectors as they were before the step.{cut}"
    )
    if typed := homework.link_to(before):
        link.to("training", "Check this step by hand", icon=":material/edit:", **typed)


def _draw_tables(moment: Moment, narration: Narration) -> None:
    step, labels, known = moment.step, narration.labels, narration.vocabulary
    inputs = dict.fromkeys(step.inputs.tolist(), labels.input_color)
    order = np.argsort(-np.abs(step.g), kind="stable").tolist()
    scored = {
        int(step.rows[at]): labels.positive_color if step.labels[at] else style.NEGATIVE
        for at in order
    }
    names = dict(zip(step.rows.tolist(), labels.rows, strict=True))
    input_table, output_table = both_tables(moment.tables)
    if narration.settings.tied:
        st.subheader("The table", anchor=False)
        text = "The whole model is this one table, with a row for each word."
        parts = [("One table", input_table, scored | inputs, True)]
    else:
        st.subheader("The two tables", anchor=False)
        row_name = "word" if labels.rows_are_words else step.objective.row_name
        text = (
            "The whole model is two tables. The input table guesses, and is kept as the word "
            f"vectors. The output table has a row for each {row_name}."
        )
        parts = [("Input table", input_table, inputs, True)]
        parts.append(("Output table", output_table, scored, labels.rows_are_words))
    st.markdown(f"{text} This step changes only the marked rows, shown as they were before it.")
    unscored = "off the path" if issubclass(step.objective, HierarchicalSoftmax) else "not scored"
    for column, (title, table, marks, of_words) in zip(st.columns(2), parts, strict=False):
        negatives_last = sorted(marks, key=lambda row: marks[row] == style.NEGATIVE)
        rows = charts.rows_to_show(len(table), negatives_last)
        ticks = [known[row] if of_words else names.get(row, unscored) for row in rows]
        places = {place: marks[row] for place, row in enumerate(rows) if row in marks}
        with column:
            cut = f"; {len(rows)} shown" if len(rows) < len(table) else ""
            st.caption(f"**{title}:** {len(marks):,} of {len(table):,} rows touched{cut}")
            heatmap = charts.table_heatmap(table[rows], ticks, places, of_words=of_words)
            words.chart(heatmap, "-".join(title.lower().split()))


def listing(shown: Shown) -> Listing:
    return [
        *one_step(shown.model.settings),
        Listed(effect_of, "Make the moves on a copy, and guess again."),
        Listed(Replay.moment, "Find the tables as they were just before this step."),
    ]


def script(script: Script, shown: Shown) -> None:
    step = shown.moment.step
    preambles.model(script, shown.corpus, shown.model)
    script.commands.clear()  # `w2v` has no way to show one step
    script.add(
        "step = w2v.Replay(corpus, model).moment($epoch, $number).step  # both count from 0",
        epoch=shown.epoch,
        number=shown.number,
    )
    if issubclass(step.objective, FullSoftmax):  # too many rows to print them all
        lines = """
            at = step.labels.argmax()  # the real word
            print("h·u:", step.scores[at], "p:", step.probabilities[at], "g:", step.g[at])
        """
    elif step.probabilities is None:
        lines = """
            for score, g in zip(step.scores, step.g):
                print("h·u:", score, "g:", g)
        """
    else:
        lines = """
            for score, p, g in zip(step.scores, step.probabilities, step.g):
                print("h·u:", score, $name, p, "g:", g)
        """
    script.add(lines, name=f"{step.objective.probability_name}:")
    script.add('print("loss:", step.loss)')


VIEW = View(
    "step", "One step", draw, listing, script, place=2, main=True, models=("skipgram", "cbow")
)
