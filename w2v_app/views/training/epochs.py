"""The whole run: play, pause and scrub through it, for any model."""

from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd
import streamlit as st

from w2v_app.charts import epochs as charts
from w2v_app.charts.timeline import TREND_EPOCHS, Timeline, timeline, vectors_at
from w2v_app.code import Code, Listing, Script
from w2v_app.code.training import training
from w2v_app.recipes import query_command
from w2v_app.session import link
from w2v_app.views.training import monitoring, playback
from w2v_app.views.training.playback import Position, rows_to_follow
from w2v_app.widgets import (
    animations,
    controls,
    default_words,
    downloads,
    preambles,
    prose,
    rare_words,
    stage,
    words,
)
from w2v_app.widgets.default_words import has_direction
from w2v_app.widgets.views import View
from w2v_app.wording import number
from w2v_core import Corpus, Model, Vectors
from w2v_core.models.objectives.negative import SampledNegatives
from w2v_core.models.word2vec import Predictive
from w2v_core.settings import Settings

NUMBERS_SHOWN = 8  # of each vector, in the table


class Shown(NamedTuple):
    corpus: Corpus
    model: Model
    word: str  # as typed
    epoch: float | None = None  # of the word's neighbors, if not at the end of the run


def draw(corpus: Corpus, settings: Settings) -> Shown:
    place = stage.picture()
    explanation = st.container()
    bar = st.container(horizontal=True, vertical_alignment="bottom")
    with bar:
        word = controls.word(default_words.of_corpus(corpus, settings), "Word to watch", width=200)
    with place:
        model = monitoring.trained(corpus, settings, outdated=True)
    if not model.vectors.matrix.any():
        place.info("This run has no vectors to show: they are all zero.")
        return Shown(corpus, model, word)
    rows = rows_to_follow(model, word)
    run = timeline(model, rows, center=len(rows) > charts.FEW_WORDS)
    stage.finding(_finding(run))
    with place:
        picture = partial(charts.dashboard, height=stage.PLAYED_HEIGHT)
        position = playback.play(picture, run, "training-run", animations.of_model(model))
    explanation.caption(_caption(model, run))
    with bar:
        if len(run.epochs) > 1:
            playback.epoch_box(run, position)
        _offer_vectors(model, position, corpus.name)
    near, table = animations.following("epoch").columns(2, gap="large")
    with near:
        epoch = _draw_neighbors(model, position, word)
    with table:
        _draw_numbers(run, position.snapshot)
    return Shown(corpus, model, word, epoch)


def _offer_vectors(model: Model, position: Position, name: str) -> None:
    if position.epoch is None:
        downloads.vectors_menu(model.vectors, name, model)
        return
    then = position.vectors(model)
    some = _if_partial(then, model)
    downloads.vectors_menu(then, f"{name} epoch {position.epoch:g}{some}")
    link.button("Go to the end", hold=None)
    st.caption(
        f"The download has the vectors {position.when}{some}. The whole model is at the end."
    )


def _draw_neighbors(model: Model, position: Position, word: str) -> float | None:
    """Returns their epoch, or None for the end, where a word with no snapshots is shown."""
    then = position.vectors(model)
    if position.epoch is None:
        monitoring.neighbors(then, word)
    elif word not in then:
        monitoring.neighbors(model.vectors, word, f" {playback.END.when}")
        return None
    else:
        monitoring.neighbors(then, word, f" {position.when}{_if_partial(then, model)}")
    return position.epoch


def _if_partial(then: Vectors, model: Model) -> str:
    return f", of the {len(then):,} commonest words" * (len(then) < len(model.vectors))


def _finding(run: Timeline) -> str:
    a, b, cosine = run.closest_pair()
    closest = f"{prose.words([a, b])} end closest of the words drawn: cosine {number(cosine, 2)}."
    if len(run.loss) < 2:
        return closest
    first, last = run.loss[0], run.loss[-1]
    verb = "fell" if last < first and not run.loss_is_noisy else "went"
    return (
        f"In {len(run.loss)} epochs the **loss**, or how wrong the model is, {verb} from "
        f"{first:.3g} to {last:.3g}. {closest}"
    )


def _caption(model: Model, run: Timeline) -> str:
    parts = [prose.projection(run.plane)]
    if len(run.epochs) > 1:
        parts.insert(0, "An **epoch** is one reading of the whole text.")
    else:
        parts.insert(0, f"{model.settings.title} left the words here; there is no motion to play.")
    if run.centered:
        parts.append("The drift that all these words share is taken out of the picture.")
    if len(run.words) < len(model.vectors):
        parts.append(f"Drawn: {len(run.words)} common words of {len(model.vectors):,}.")
    if len(run.words) > charts.MATRIX_WORDS:
        parts.append(f"The matrix and the lengths show {charts.MATRIX_WORDS} of them.")
    parts.append(
        "In the matrix, purple is the same direction (1) and yellow the opposite (−1). The cosine "
        "ignores length."
    )
    if run.loss_is_noisy:
        parts.append(f"The loss jitters, so the bold line is its mean over {TREND_EPOCHS} epochs.")
    settings = model.settings
    sampled = isinstance(settings, Predictive) and issubclass(settings.objective, SampledNegatives)
    if sampled and len(model.vectors) <= charts.FEW_WORDS:
        parts.append("Among so few words a negative is often a true neighbor, which adds loss.")
    return " ".join(parts).strip()


def _draw_numbers(run: Timeline, snapshot: int) -> None:
    when = f" after epoch {round(run.epochs[snapshot], 2):g}" if len(run.epochs) > 1 else ""
    dim = run.vectors.shape[2]
    cut = f": the first {NUMBERS_SHOWN} of {dim} numbers" if dim > NUMBERS_SHOWN else ""
    st.markdown(f"The vectors{when}{cut}")
    table = pd.DataFrame(run.vectors[snapshot], columns=[f"v{n}" for n in np.arange(dim) + 1])
    table.insert(0, "length", run.lengths[snapshot])
    table.insert(0, "word", run.words)
    first = table.iloc[:, : 2 + NUMBERS_SHOWN]
    formats = dict.fromkeys(first.columns[1:], "%.3f")
    height = min(320, 38 + 35 * len(table))
    words.table(table, "vectors-at-epoch", shown=first, formats=formats, height=height)


def listing(shown: Shown) -> Listing:
    return training(shown.model)


def script(script: Script, shown: Shown) -> None:
    corpus, model, word, epoch = shown
    file = preambles.model(script, corpus, model)
    if len(model.history.loss) > 1:
        script.add('print("first loss:", model.history.loss[0], "last:", model.history.loss[-1])')
    if epoch is not None:
        script.assign("then", vectors_at, Code("model"), epoch)
        preambles.print_neighbors(script, word, of="then")
    elif has_direction(model.vectors, word):
        rare = rare_words.wanted()
        preambles.print_neighbors(script, word, of="model.vectors", rare=rare)
        script.commands.append(query_command("neighbors", file, word, rare=rare))


VIEW = View("epochs", "The whole run", draw, listing, script, place=3, main=True)
