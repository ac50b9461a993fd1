"""All the models on the current corpus, side by side: time, scores and neighbors."""

from functools import cache
from typing import Any

import streamlit as st

from w2v_app import wording
from w2v_app.charts import style
from w2v_app.charts.bars import named_bars
from w2v_app.jobs.task import Report, Task, is_public, publish
from w2v_app.session import link
from w2v_app.sources.corpora import settings_for
from w2v_app.sources.questions import BUILT_IN, gensim_file, own_set_of, question_sets
from w2v_app.views.real import common
from w2v_app.views.real.lineup_runs import Entry, train_each
from w2v_app.widgets import controls, default_words, show, shown, sidebar, slow, words
from w2v_app.widgets.views import View
from w2v_app.wording import plain
from w2v_core.errors import InputError
from w2v_core.evaluate.scoring import FEWEST_IN_ALL, Pair, score_pairs
from w2v_core.io.questions.read import read_pairs
from w2v_core.models import cost
from w2v_core.models.train import MODELS
from w2v_core.settings import Settings
from w2v_core.text.corpus import Corpus
from w2v_core.text.vocabulary import WordFilter
from w2v_core.vectors import Vectors

SHARED = ("dim", "seed", *WordFilter.options())
NEIGHBORS = 8
# Model → its idea in a line, and the Training view that shows it.
IDEAS = {
    "skipgram": ("From a word, guess each word around it.", "step"),
    "cbow": ("From the words around a gap, guess the word in it.", "step"),
    "fasttext": ("Skip-gram on pieces of words, so an unseen word gets a vector.", "fasttext"),
    "glove": ("Count the pairs, then fit dot products to the log counts.", "glove"),
    "svd": ("Count the pairs, score them by PMI, and shorten the rows.", "svd"),
}


def draw() -> None:
    corpus = sidebar.corpus()
    chosen = sidebar.settings(corpus, only=("dim", "min_count", "seed"))
    shared = {name: getattr(chosen, name) for name in SHARED}
    lineup = tuple(settings_for(corpus, model, **shared) for model in MODELS)
    st.markdown(
        f"All the models train on **{plain(corpus.name)}**, one after another, with the same words "
        f"and {chosen.dim} dimensions. Each has its own recommended settings for the rest."
    )
    own = own_set_of(corpus)
    if own == "toy":
        st.markdown("Four sentences cannot rank them. Choose more text for a real contest.")
        common.offer_more_text()

    def run(report: Report) -> list[Entry]:
        entries = train_each(corpus, lineup, report)
        for entry in entries:
            if entry.vectors is not None and is_public(corpus):
                publish(entry.vectors)
        return entries

    # Of each run only the vectors stay, which are at most a quarter of its peak.
    costs = [cost.retraining(corpus, settings, 1) for settings in lineup]
    seconds, peaks = sum(c["seconds"] for c in costs), [c["memory"] for c in costs]
    memory = max(peaks) + sum(peaks) / 4
    entries = slow.offer(
        Task("Train all the models", (corpus,), lineup, run, seconds, memory=memory)
    )
    if entries:
        for entry in entries:
            if entry.refusal:
                st.warning(f"**{entry.settings.title}** is left out. {plain(entry.refusal)}")
        trained = [(entry, entry.vectors) for entry in entries if entry.vectors is not None]
        if trained:
            _draw_scores(trained, own)
            _draw_neighbors(trained, corpus, chosen)
    _draw_ideas(lineup)


def _draw_scores(trained: list[tuple[Entry, Vectors]], own: str | None) -> None:
    sets = ({own: f"The {own}'s own questions"} if own else {}) | question_sets()
    name = controls.choice("questions", "Analogy questions", sets, own or BUILT_IN, width=320)
    titles = [entry.settings.title for entry, _ in trained]
    times = [entry.seconds for entry, _ in trained]
    scores = common.scored(name, *(vectors for _, vectors in trained))
    if scores is None:
        return
    accuracies = [common.accuracy(score) for score in scores]
    left, right = st.columns(2, gap="large")
    with left:
        if None in accuracies:
            st.info(
                f"These questions do not cover this text's words: only {scores[0].asked:,} of "
                f"{scores[0].total:,} could be asked. Judge by the neighbors below."
            )
        else:
            labels = [f"{each:.1%}" for each in accuracies]
            title = f"analogies right (coverage {scores[0].coverage:.0%})"
            show.chart(named_bars(titles, accuracies, labels, title), "models-accuracy")
            shown.note(scored_on=name)
    with right:
        labels = [common.seconds(each) for each in times]
        bars = named_bars(titles, times, labels, "training time", color=style.SERIES[1])
        show.chart(bars, "models-time")

    columns: dict[str, list[Any]] = {
        "model": titles,
        "seconds": [round(each, 2) for each in times],
        "analogies right": ["–" if each is None else f"{each:.1%}" for each in accuracies],
        "questions asked": [f"{score.asked:,} of {score.total:,}" for score in scores],
    }
    remark = "One run each, timed on this computer along with whatever else it was doing."
    pairs = [score_pairs(vectors, _judged_pairs()) for _, vectors in trained if _judged_pairs()]
    if pairs and pairs[0].asked >= FEWEST_IN_ALL:
        columns["WordSim-353"] = [each.spearman and round(each.spearman, 2) for each in pairs]
        columns["pairs asked"] = [f"{each.asked} of {each.total}" for each in pairs]
        remark += " WordSim-353 is the rank correlation of cosines with people's judgments."
    seconds = st.column_config.NumberColumn(format="%.2f", alignment="left")
    show.table(columns, "models", column_config={"seconds": seconds})
    st.caption(remark)


@cache
def _judged_pairs() -> tuple[Pair, ...]:
    path = gensim_file("wordsim353.tsv")
    return tuple(read_pairs(path)) if path else ()


def _draw_neighbors(trained: list[tuple[Entry, Vectors]], corpus: Corpus, chosen: Settings) -> None:
    st.subheader("Neighbors", anchor=False)
    word = controls.word(default_words.of_corpus(corpus, chosen), width=280)
    columns: dict[str, list[str]] = {}
    refused: dict[str, list[str]] = {}
    for entry, vectors in trained:
        try:
            columns[entry.settings.title] = [each for each, _ in vectors.neighbors(word, NEIGHBORS)]
        except InputError as error:
            refused.setdefault(str(error), []).append(entry.settings.title)
    for reason, titles in refused.items():
        st.warning(f"**{', '.join(titles)}**: {plain(reason)}", icon=":material/search_off:")
    if columns:
        rows = max(map(len, columns.values()))
        padded = {title: near + [""] * (rows - len(near)) for title, near in columns.items()}
        words.table(padded, "neighbors-by-model", list(padded))


def _draw_ideas(lineup: tuple[Settings, ...]) -> None:
    st.subheader("How each works", anchor=False)
    for settings in lineup:
        idea, view = IDEAS[settings.name]
        title, text = st.columns([1, 4], vertical_alignment="center")
        with title:
            link.to(
                "training",
                settings.title,
                icon=":material/arrow_forward:",
                view=view,
                model=settings.name,
            )
        used = wording.describe(settings, ("window", "epochs", "negatives", "subsample"))
        text.markdown(f"{idea} :gray[{used.capitalize()}.]")


VIEW: View[None] = View(name="models", title="All the models", place=4, draw=draw)
