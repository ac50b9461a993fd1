"""Tied weights beside untied: one table learns first-order similarity, and two second-order.

First-order (syntagmatic) neighbors occur together. Second-order (paradigmatic) ones occur with the
same words. Schütze and Pedersen (1993), A Vector Model for Syntagmatic and Paradigmatic
Relatedness.
"""

from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

import numpy as np
import streamlit as st
from scipy import sparse

from w2v_app.charts import epochs as charts
from w2v_app.charts import style
from w2v_app.charts.bars import cosine_bars
from w2v_app.charts.timeline import timeline, vectors_at
from w2v_app.code import Code, Listed, Listing, Script
from w2v_app.code.training import training
from w2v_app.jobs.task import Task
from w2v_app.views.training import ablation, playback
from w2v_app.views.training.playback import rows_to_follow
from w2v_app.widgets import animations, controls, default_words, prose, slow, stage, words
from w2v_app.widgets.views import View
from w2v_app.wording import plain
from w2v_core import Corpus, Model, make_stream
from w2v_core.counts.cooccurrence import count_matrix
from w2v_core.counts.weighting import ppmi
from w2v_core.models import cost
from w2v_core.models.objectives.hierarchical import HierarchicalSoftmax
from w2v_core.models.word2vec import Predictive
from w2v_core.text.vocabulary import Stream
from w2v_core.vectors import top_rows

CLEAR_GAP = 0.05  # between two mean cosines
GROUP_SIZE = 3


class Shown(NamedTuple):
    corpus: Corpus
    tied: Model
    untied: Model
    word: str  # as typed
    epoch: float | None  # of the cosines, if not at the end of the runs


def draw(corpus: Corpus, settings: Predictive) -> Shown:
    note = ""
    if not settings.objective.rows_are_words:
        loss = "a tree" if issubclass(settings.objective, HierarchicalSoftmax) else "this loss"
        note = f" Both runs use negative sampling, since {loss} needs two tables."
    variants = {
        title: replace(settings, tied=tied, loss="negative" if note else settings.loss)
        for title, tied in (("One table", True), ("Two tables", False))
    }
    models = dict(zip(variants, ablation.train_both(corpus, variants), strict=True))
    rows = rows_to_follow(models["One table"])
    center = len(rows) > charts.FEW_WORDS
    runs = ablation.in_step(*(timeline(each, rows, center=center) for each in models.values()))
    titles = [[f"<b>{title}</b>"] * len(runs[0].epochs) for title in models]
    position = ablation.play_both(runs, titles, models["Two tables"], "one-table", VIEW.title)
    stage.finding("The same run twice: with one vector for each word, and with two.")
    st.markdown(
        "With **one table**, a step pulls words that stand *together* toward each other. Real "
        "word2vec has **two**: a word guesses with one vector, and is guessed with another. Words "
        f"with the *same neighbors* are then pulled toward the same places.{note}"
    )

    st.subheader("What became similar?", anchor=False)
    vectors = models["One table"].vectors
    typed = controls.word(default_words.of_corpus(corpus, settings), "Cosines with", width=200)
    row = vectors.row(typed)
    word = vectors.words[row]
    similar = slow.need(
        Task(
            "Count the neighbors",
            (corpus,),
            replace(settings, seed=0),
            lambda _: count_similarity(make_stream(corpus, settings), settings.window),
            **cost.counting(corpus, settings, settings.window),
        )
    )
    beside = [vectors.words[each] for each in similar.first_order(row)]
    alike = [vectors.words[each] for each in similar.second_order(row)]
    groups = {"Words that stand beside": beside, "Words that share neighbors with": alike}
    kept = position.vectors(models["One table"])  # in mid-run, only the commonest words
    if any(each not in kept for each in (word, *beside, *alike)):
        position = playback.END
    then = {name: position.vectors(model) for name, model in models.items()}
    columns = animations.following("cosines").columns(2, gap="large")
    for column, (title, others) in zip(columns, groups.items(), strict=True):
        with column:
            st.markdown(f"{title} {prose.word(word)}{'' if others else ': none in this text.'}")
            if others:
                series = {
                    name: [vectors.similarity(word, other) for other in others]
                    for name, vectors in then.items()
                }
                words.chart(cosine_bars(others, series), "-".join(title.lower().split()))
    st.caption(
        f"The cosines {position.when}. Both groups are picked from counts of the text, not from "
        "either run."
    )
    if beside and alike:
        stage.finding(_verdict(models, word, beside, alike))
    if alike:
        title = f"mean cosine of {style.escape(word)} with words used like it"
        ablation.offer_seeds(corpus, variants, lambda m: _mean_cosine(m, word, alike), title)
    return Shown(corpus, models["One table"], models["Two tables"], typed, position.epoch)


def _verdict(models: dict[str, Model], word: str, beside: list[str], alike: list[str]) -> str:
    closer = []
    for model in models.values():
        gap = _mean_cosine(model, word, beside) - _mean_cosine(model, word, alike)
        if abs(gap) < CLEAR_GAP:
            closer.append("about as close to the words beside it as to those used like it")
        else:
            kind, others = ("beside it", beside) if gap > 0 else ("used like it", alike)
            closer.append(f"closer to the words **{kind}** ({plain(', '.join(others))})")
    return f"With one table {prose.word(word)} ends {closer[0]}; with two, {closer[1]}."


def _mean_cosine(model: Model, word: str, others: list[str]) -> float:
    return fmean(model.vectors.similarity(word, other) for other in others)


class CountSimilarity(NamedTuple):
    """Both kinds of similarity, from the counts alone."""

    counts: sparse.csr_array  # (V, V) how often two words share a window
    ppmi: sparse.csr_array  # (V, V)

    def first_order(self, row: int) -> list[int]:
        """The words that occur with this one most: by count × PPMI."""
        return _best((self.counts[[row]] * self.ppmi[[row]]).toarray()[0], row)

    def second_order(self, row: int) -> list[int]:
        """The words nearest by the cosine of their PPMI rows, among those with no PPMI with it."""
        own = self.ppmi[[row]].toarray()[0]
        lengths = np.sqrt(self.ppmi.power(2).sum(axis=1))
        overlap = self.ppmi @ own / np.where(lengths > 0, lengths, 1)
        return _best(np.where(own > 0, 0, overlap), row)


def count_similarity(stream: Stream, window: int) -> CountSimilarity:
    """Count the pairs in a window, to find a word's first- and second-order neighbors."""
    size = len(stream.vocabulary.words)
    counts = count_matrix(stream.ids, stream.sentence_starts, size, np.ones(window), dtype="f4")
    return CountSimilarity(counts, ppmi(counts))


def _best(scores: np.ndarray, own: int) -> list[int]:
    scores[own] = 0
    return [row for row in top_rows(scores, GROUP_SIZE).tolist() if scores[row] > 0]


def listing(shown: Shown) -> Listing:
    counting = Listed(count_similarity, "Count who stands beside whom, to compare.")
    return [*training(shown.tied), counting]


def script(script: Script, shown: Shown) -> None:
    runs = {"one-table": shown.tied, "two-tables": shown.untied}
    ablation.write_runs(script, shown.corpus, runs)
    vectors = "model.vectors"
    if shown.epoch is not None:
        vectors = f"{script.name(vectors_at)}(model, {script.literal(shown.epoch)})"
    script.add(
        """
        similar = count_similarity(w2v.make_stream(corpus, settings), settings.window)
        for tied in (True, False):
            model = w2v.train(corpus, replace(settings, tied=tied))
            vectors = $vectors
            row = vectors.row($word)
            for other in [*similar.first_order(row), *similar.second_order(row)]:
                word = vectors.words[other]
                print(f"tied={tied}:", word, vectors.similarity($word, word))
        """,
        replace,
        count_similarity,
        vectors=Code(vectors),
        word=shown.word,
    )


VIEW = View(
    "tables", "One table or two", draw, listing, script, place=8, models=("skipgram", "cbow")
)
