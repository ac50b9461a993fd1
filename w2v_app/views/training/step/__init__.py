"""One step at a time, as the chosen model and loss take it."""

from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from w2v_app.charts import style
from w2v_app.session import link
from w2v_app.views.training import homework, monitoring
from w2v_app.views.training.step import charts, stepper, tree
from w2v_app.views.training.step.effect import Effect, effect_of
from w2v_app.views.training.step.narration import Telling
from w2v_app.widgets import models, prose, show, words
from w2v_app.widgets.views import View
from w2v_core.models.objectives import OBJECTIVES
from w2v_core.models.objectives.hierarchical import HierarchicalSoftmax
from w2v_core.models.objectives.softmax import FullSoftmax
from w2v_core.models.replay import Moment
from w2v_core.models.word2vec import CBOW, Predictive, SkipGram, both_tables
from w2v_core.text.corpus import Corpus

MOST_TABLE_ROWS = 60


def draw(corpus: Corpus, settings: Predictive) -> None:
    st.markdown(
        "Training is a guessing game, played one small step at a time: guess which words stand "
        "together, and nudge their vectors so that the guess would have been better. New to dot "
        "products? Begin with the **Primer** above."
    )
    live = monitoring.live(corpus, settings)
    model = models.trained(corpus, settings, live=live, outdated=False)
    replay = stepper.replay_of(corpus, model)
    if not replay.exact:
        st.info(
            "**A step on a copy.** This run trained on many pairs at once. These are the steps "
            "that the start of the text would take from the trained vectors, each on a fresh copy.",
            icon=":material/content_copy:",
        )
    moment = stepper.choose_moment(corpus, model, replay)
    objective = replay.network.objective
    effect = effect_of(moment.step, tied=settings.tied)
    telling = Telling(moment.example, effect, settings, model.vocabulary.words)
    cast = telling.cast

    picture, story = st.columns([6, 5], gap="large")
    with picture:
        _draw_arrows(effect, cast, settings.tied)
    with story:
        with st.container(border=True, gap=None):
            thinned = corpus.sentence_tokens(moment.example.sentence)
            skipped = ", less the words skipped" * (len(thinned) > len(moment.example.words))
            st.markdown(telling.sentence())
            st.caption(f"Sentence {moment.example.sentence + 1:,}{skipped}")
        st.markdown("\n".join(f"1. {stage}" for stage in telling.stages()))

    _offer_others(settings)
    if isinstance(objective, HierarchicalSoftmax):
        _draw_tree(objective, telling)
    elif isinstance(objective, FullSoftmax):
        st.subheader("A probability for every word", anchor=False)
        st.markdown("The bars add up to 1, so the real word's can only rise if the others fall.")
        words.chart(charts.softmax_bars(effect, cast), "softmax")
    _draw_numbers(telling)
    _draw_tables(moment, telling)


def _draw_arrows(effect: Effect, cast: charts.Cast, tied: bool) -> None:
    plane = charts.step_plane(effect)
    zoom, rows = charts.magnification(effect, plane), len(cast.rows)
    words.chart(charts.step_arrows(effect, cast, plane, zoom), "step")
    notes = ["Dots are vectors before the step, and arrows are their moves"]
    notes[0] += f", **drawn {zoom:,} times as long**." if zoom > 1 else "."
    if not tied and set(cast.inputs) & set(cast.rows):
        notes.append("A word can appear twice, since it has a vector in each of two tables.")
    if rows > charts.MOST_ARROWS:
        notes.append(f"Of {rows:,} rows scored, the {charts.MOST_ARROWS} that move most are drawn.")
    st.caption(" ".join([*notes, prose.projection(plane)]))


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


def _draw_tree(objective: HierarchicalSoftmax, telling: Telling) -> None:
    step, target, known = telling.effect.before, telling.example.target, telling.vocabulary
    color = telling.cast.right_color
    st.subheader("The path down the tree", anchor=False)
    st.markdown(
        f"Every word is a leaf of a **Huffman tree**, which gives common words short paths. The "
        f"chance of {prose.word(known[target], color)} is that of taking every turn on its path, "
        f"multiplied: **{telling.effect.probability:.3g}**. So this guess scores "
        f"{len(step.rows)} of the branches, in place of {len(known):,} words."
    )
    lefts = objective.probabilities(step.scores)
    words.chart(tree.huffman_path(objective.tree, known, target, lefts, color), "tree")
    if len(known) > tree.WHOLE_TREE:
        st.caption("Only the path is drawn. Each side shows its commonest word, and how many more.")


def _draw_numbers(telling: Telling) -> None:
    before, after, cast = telling.effect.before, telling.effect.after, telling.cast
    softmax, (wrong, right) = before.objective is FullSoftmax, before.objective.roles
    chance = "probability" if softmax else "σ"
    table = pd.DataFrame(
        {
            "u": cast.rows,
            "role": np.where(before.labels == 1, right, wrong),
            "dot product h·u": before.scores,
            chance: before.probabilities,
            "should be": before.labels.astype(int),
            "g": before.g,
            "loss": before.losses + 0.0,
            f"{chance} after the step": after.probabilities,
        }
    )
    if before.probabilities is None:
        table = table.drop(columns=[chance, f"{chance} after the step"])
    st.subheader("Every number", anchor=False)
    st.markdown(telling.loss())
    shown = table.iloc[telling.effect.strongest(MOST_TABLE_ROWS)]
    if softmax:
        shown = shown.sort_values(["should be", chance], ascending=False)
    figures = {name: st.column_config.NumberColumn(format="%.4f") for name in table.columns[2:]}
    del figures["should be"]
    if cast.rows_are_words:
        words.table(table, "step", ["u"], shown=shown, column_config=figures)
    else:
        show.table(table, "step", shown=shown, column_config=figures)
    cut = f" Shown: the {len(shown)} rows that move most." if len(shown) < len(table) else ""
    st.caption(
        "h is the vector that guesses, and u each one that it is scored against. The moves are "
        f"u += g·h and h += Σ g·u, all from the vectors as they were before the step.{cut}"
    )
    if typed := homework.link_to(before):
        link.to("training", "Check this step by hand", icon=":material/edit:", **typed)


def _draw_tables(moment: Moment, telling: Telling) -> None:
    step, cast, known = moment.step, telling.cast, telling.vocabulary
    inputs = dict.fromkeys(step.inputs.tolist(), cast.input_color)
    order = np.argsort(-np.abs(step.g), kind="stable").tolist()
    scored = {
        int(step.rows[at]): cast.right_color if step.labels[at] else style.NEGATIVE for at in order
    }
    names = dict(zip(step.rows.tolist(), cast.rows, strict=True))
    input_table, output_table = both_tables(moment.tables)
    if telling.settings.tied:
        st.subheader("The table", anchor=False)
        text = "The whole model is this one table, with a row for each word."
        parts = [("One table", input_table, scored | inputs, False)]
    else:
        st.subheader("The two tables", anchor=False)
        tree_rows = not cast.rows_are_words
        text = (
            "The whole model is two tables. The input table guesses, and is kept as the word "
            f"vectors. The output table has a row for each {'branch' if tree_rows else 'word'}."
        )
        parts = [("Input table", input_table, inputs, False)]
        parts.append(("Output table", output_table, scored, tree_rows))
    st.markdown(f"{text} This step changes only the marked rows, shown as they were before it.")
    for column, (title, table, marks, of_tree) in zip(st.columns(2), parts, strict=False):
        rows = charts.rows_to_show(
            len(table), sorted(marks, key=lambda row: marks[row] == style.NEGATIVE)
        )
        labels = [names.get(row, "off the path") if of_tree else known[row] for row in rows]
        places = {place: marks[row] for place, row in enumerate(rows) if row in marks}
        with column:
            cut = f"; {len(rows)} shown" if len(rows) < len(table) else ""
            st.caption(f"**{title}:** {len(marks):,} of {len(table):,} rows touched{cut}")
            name = "-".join(title.lower().split())
            words.chart(
                charts.table_heatmap(table[rows], labels, places, of_words=not of_tree), name
            )


VIEW: View[None] = View(
    name="step", title="One step", place=2, models=("skipgram", "cbow"), draw=draw
)
