"""Every model trained on the current corpus, side by side: time, scores and neighbors."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import streamlit as st

from w2v_app import named_questions, wording
from w2v_app.charts import style
from w2v_app.charts.bars import named_bars
from w2v_app.code import Code, Listed, Listing, Script
from w2v_app.jobs.task import ReportProgress, Task, is_public, publish
from w2v_app.session import link
from w2v_app.sources.corpora import app_settings
from w2v_app.sources.questions import (
    BUILT_IN,
    WORDSIM,
    load_pairs,
    local_copy,
    own_set_of,
    question_sets,
)
from w2v_app.views.real import benchmark
from w2v_app.widgets import (
    controls,
    default_words,
    preambles,
    prose,
    rare_words,
    show,
    sidebar,
    slow,
    stage,
    words,
)
from w2v_app.widgets.default_words import has_direction
from w2v_app.widgets.views import View
from w2v_app.wording import plain
from w2v_core import Corpus, InputError, Vectors, WordFilter, score_pairs
from w2v_core.errors import counted
from w2v_core.evaluate.scoring import FEWEST_IN_ALL, AnalogyScore, is_informative
from w2v_core.models import cost
from w2v_core.models.train import MODELS, train, train_whole
from w2v_core.settings import Settings

SHARED = ("dim", "seed", *WordFilter.options())  # the settings that all the models have alike
NEIGHBORS = 8
ROW = 24  # pixels, in the chart and in the table of neighbors
# Model → its idea in a line, and the Training view that shows it.
IDEAS = {
    "skipgram": ("From a word, guess each word around it.", "step"),
    "cbow": ("From the words around a gap, guess the word in it.", "step"),
    "fasttext": ("Skip-gram on pieces of words, so an unseen word gets a vector.", "fasttext"),
    "glove": ("Count the pairs, then fit dot products to the log counts.", "glove"),
    "svd": ("Count the pairs, score them by PMI, and shorten the rows.", "svd"),
}


class TimedRun(NamedTuple):
    settings: Settings
    seconds: float
    vectors: Vectors


Outcome = tuple[list[TimedRun], dict[str, str]]  # the runs, and title → why a model was refused


class Shown(NamedTuple):
    corpus: Corpus
    runs: list[TimedRun]
    word: str = ""
    questions: str | None = None  # the set whose accuracies are in the chart


def draw() -> Shown | None:
    corpus = sidebar.corpus()
    chosen = sidebar.settings(corpus, only=("dim", "min_count", "seed"))
    shared = {name: getattr(chosen, name) for name in SHARED}
    all_settings = tuple(app_settings(corpus, model, **shared) for model in MODELS)
    own = own_set_of(corpus)
    sets = ({own: f"The {own}'s own questions"} if own else {}) | question_sets()
    with stage.controls():
        questions = controls.choice("questions", "Analogy questions", sets, own or BUILT_IN)
        word = controls.word(default_words.of_corpus(corpus, chosen), "Neighbors of")
        if own == "toy":
            st.markdown("Four sentences cannot rank the models. A real contest takes more text.")
            benchmark.offer_more_text()
    stage.finding(
        f"All the models train on **{plain(corpus.name)}**, with the same words and "
        f"{counted(chosen.dim, 'dimension')}."
    )
    with stage.picture():
        result = slow.offer(_training(corpus, all_settings))

    shown = None
    if result:
        runs, refusals = result
        for title, refusal in refusals.items():
            stage.controls().warning(f"**{title}** is left out. {plain(refusal)}")
        shown = Shown(corpus, runs)
        if runs:
            is_scored = _draw_scores(runs, questions)
            _draw_neighbors(runs, word)
            shown = Shown(corpus, runs, word, questions if is_scored else None)
    _draw_ideas(all_settings)
    return shown


def train_each(
    corpus: Corpus,
    all_settings: Sequence[Settings],
    on_progress: Callable[[float], None] = lambda fraction: None,
) -> Outcome:
    """Train one model at a time, so that their times compare. Only `Stop` ends them all."""
    costs = [cost.training(corpus, settings)["seconds"] + 1e-3 for settings in all_settings]
    runs: list[TimedRun] = []
    refusals: dict[str, str] = {}

    def report(done: int, fraction: float) -> None:
        on_progress((sum(costs[:done]) + fraction * costs[done]) / sum(costs))

    for done, settings in enumerate(all_settings):
        try:
            model = train_whole(corpus, settings, partial(report, done))
        except InputError as error:
            refusals[settings.title] = str(error)
        else:
            runs.append(TimedRun(settings, model.history.seconds, model.vectors))
    return runs, refusals


def _training(corpus: Corpus, all_settings: tuple[Settings, ...]) -> Task[Outcome]:
    def work(report: ReportProgress) -> Outcome:
        runs, refusals = train_each(corpus, all_settings, report)
        if is_public(corpus):
            for run in runs:
                publish(run.vectors)
        return runs, refusals

    # Of each run only the vectors stay, which are at most a quarter of its peak.
    costs = [cost.retraining(corpus, settings, 1) for settings in all_settings]
    seconds, peaks = sum(c["seconds"] for c in costs), [c["memory"] for c in costs]
    memory = max(peaks) + sum(peaks) / 4
    return Task("Train all the models", (corpus,), all_settings, work, seconds, memory=memory)


def _draw_scores(runs: list[TimedRun], questions: str) -> bool:
    """Returns whether the questions cover enough for accuracies. If not, the bars are times."""
    with stage.picture():
        scores = benchmark.scores(questions, *(run.vectors for run in runs))
    if scores is None:
        return False
    titles, times = [run.settings.title for run in runs], [run.seconds for run in runs]
    labels = list(map(benchmark.seconds, times))
    is_scored = all(map(is_informative, scores))
    if is_scored:
        stage.finding(_finding(titles, scores))
        shares = [score.right / score.asked for score in scores]
        labels = [f"{share:.1%} · {time}" for share, time in zip(shares, labels, strict=True)]
        reach = benchmark.ROOM * max(shares)
        bars = named_bars(titles, shares, labels, "analogies right · time", row=ROW, reach=reach)
    else:
        stage.finding(
            f"These questions do not cover this text's words: only {scores[0].asked:,} of "
            f"{scores[0].total:,} could be asked. Judge the models by their neighbors."
        )
        bars = named_bars(titles, times, labels, "training time", row=ROW, color=style.SERIES[1])
    with stage.picture():
        show.chart(bars, "models")
    _draw_figures(runs, scores)
    return is_scored


def _finding(titles: list[str], scores: list[AnalogyScore]) -> str:
    right, asked = [score.right for score in scores], scores[0].asked
    best = [title for title, n in zip(titles, right, strict=True) if n == max(right)]
    share = f"**{max(right):,} of {asked:,}** analogies right (coverage {scores[0].coverage:.0%})"
    if len(best) == len(titles):
        return f"Every model gets {share}."
    named = (
        " and ".join(f"**{title}**" for title in best) if len(best) < 3 else f"{len(best)} models"
    )
    lead = "leads" if len(best) == 1 else "lead"
    return f"In this one run {named} {lead}, with {share}. The weakest gets {min(right):,}."


def _draw_figures(runs: list[TimedRun], scores: list[AnalogyScore]) -> None:
    columns: dict[str, list[Any]] = {
        "model": [run.settings.title for run in runs],
        "seconds": [round(run.seconds, 2) for run in runs],
        "analogies right": [f"{s.accuracy:.1%}" if is_informative(s) else "–" for s in scores],
        "questions asked": [f"{score.asked:,} of {score.total:,}" for score in scores],
    }
    remark = (
        "The models share the sidebar's settings, and have their recommended ones for the rest. "
        "One run each, timed on this computer along with whatever else it was doing."
    )
    may_ask = local_copy(WORDSIM) and len(runs[0].vectors) >= FEWEST_IN_ALL  # else too few pairs
    pairs = [score_pairs(run.vectors, load_pairs(WORDSIM)) for run in runs if may_ask]
    if pairs and pairs[0].asked >= FEWEST_IN_ALL:
        columns["WordSim-353"] = [each.spearman and round(each.spearman, 2) for each in pairs]
        columns["pairs asked"] = [f"{each.asked} of {each.total}" for each in pairs]
        remark += " WordSim-353 is the rank correlation of cosines with people's judgments."
    seconds = st.column_config.NumberColumn(format="%.2f", alignment="left")
    show.table(columns, "model-scores", column_config={"seconds": seconds})
    st.caption(remark)


def _draw_neighbors(runs: list[TimedRun], word: str) -> None:
    columns: dict[str, list[str]] = {}
    refused: dict[str, list[str]] = {}
    rare = rare_words.wanted()
    for settings, _, vectors in runs:
        try:
            columns[settings.title] = list(dict(vectors.neighbors(word, NEIGHBORS, rare=rare)))
        except InputError as error:
            refused.setdefault(str(error), []).append(settings.title)
    for reason, titles in refused.items():
        stage.controls().warning(f"**{', '.join(titles)}**: {plain(reason)}")
    if columns:
        rows = max(map(len, columns.values()))
        padded = {title: near + [""] * (rows - len(near)) for title, near in columns.items()}
        with stage.picture().container(gap=None):
            st.caption(f"Nearest to {prose.word(word)}")
            size: dict[str, Any] = {"row_height": ROW, "height": 38 + ROW * rows}
            words.table(padded, "neighbors-by-model", list(padded), **size)
        with stage.controls():
            rare_words.offer_for_all(*(vectors for _, _, vectors in runs))


def _draw_ideas(all_settings: tuple[Settings, ...]) -> None:
    st.subheader("How each works", anchor=False)
    for settings in all_settings:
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


def listing(shown: Shown) -> Listing:
    return [
        Listed(train_each, "Train one model after another on the same text."),
        Listed(train, "Make the vocabulary, and hand it to the model's own trainer."),
        benchmark.SCORE,
    ]


def script(script: Script, shown: Shown) -> None:
    listed = [run.settings for run in shown.runs if has_direction(run.vectors, shown.word)]
    if not listed:
        return
    preambles.corpus(script, shown.corpus)
    for settings in listed:
        script.options(settings.name, settings)
    script.add(
        """
        models = [w2v.train(corpus, settings) for settings in $all_settings]
        for model in models:
            print(f"{model.settings.title}:", *dict(model.vectors.neighbors($word, $n$rare)))
        """,
        all_settings=[Code(settings.name) for settings in listed],
        word=shown.word,
        n=NEIGHBORS,
        rare=preambles.rare_keyword(rare_words.wanted()),
    )
    if shown.questions:
        script.assign("questions", named_questions, shown.questions)
        script.add("""
            for model in models:
                score = w2v.score_analogies(model.vectors, questions)
                print(f"{model.settings.title}, right:", score.accuracy)
        """)


VIEW = View("models", "All the models", draw, listing, script, place=4)
