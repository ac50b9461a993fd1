"""k = 0 beside k > 0: with no negatives, the embeddings collapse into one direction."""

from dataclasses import replace
from typing import NamedTuple

import streamlit as st

from w2v_app.charts import epochs as charts
from w2v_app.charts.timeline import timeline
from w2v_app.code import Listing, Script
from w2v_app.code.training import training
from w2v_app.views.training import ablation
from w2v_app.views.training.playback import rows_to_follow
from w2v_app.widgets import animations, stage, words
from w2v_app.widgets.views import View
from w2v_app.wording import number
from w2v_core import Corpus, Model
from w2v_core.errors import counted
from w2v_core.models.word2vec import Predictive

COLLAPSED = 0.9  # a mean cosine from which all words point the same way
CLEAR_GAP = 0.1  # between the mean cosines of two runs


class Shown(NamedTuple):
    corpus: Corpus
    without: Model  # k = 0
    with_negatives: Model
    k: int
    epoch: float  # at which the two are paused


def draw(corpus: Corpus, settings: Predictive) -> Shown:
    k = settings.negatives or 2
    variants = {f"k = {n}": replace(settings, loss="negative", negatives=n) for n in (0, k)}
    without, with_negatives = models = ablation.train_both(corpus, variants)
    runs = ablation.in_step(*(timeline(model, rows_to_follow(model)) for model in models))
    stage.finding(_verdict(*(run.mean_cosine() for run in runs)))
    names = "No negatives", counted(k, "negative")
    snapshots = range(len(runs[0].epochs))
    titles = [
        [f"<b>{name}</b> · mean cosine {number(run.mean_cosine(at), 2)}" for at in snapshots]
        for name, run in zip(names, runs, strict=True)
    ]
    position = ablation.play_both(runs, titles, with_negatives, "without-negatives", names[0])

    lower = runs[0].loss[-1] < runs[1].loss[-1]
    st.markdown(
        "This is the same run twice, from the same start. With no negatives (k = 0) every step "
        "only pulls, and a mean cosine of 1 means that all words point the same way."
        + " Its lower loss is no merit: with no wrong answers, always saying yes wins." * lower
        + " Both use negative sampling, whatever the sidebar's loss."
        * (settings.loss != "negative")
    )
    columns = animations.following("cosines").columns(2, gap="large")
    for column, name, run, side in zip(columns, names, runs, ("without", "with"), strict=True):
        with column:
            mean = number(run.mean_cosine(position.snapshot), 2)
            st.markdown(
                f"**{name}:** the cosines {position.when}, with a mean of {mean}. The final loss "
                f"is {run.loss[-1]:.3g}."
            )
            words.chart(charts.cosine_matrix(run, position.snapshot), f"cosines-{side}-negatives")
    ablation.offer_seeds(corpus, variants, mean_cosine, "mean cosine of all pairs")
    return Shown(corpus, without, with_negatives, k, float(runs[0].epochs[position.snapshot]))


def mean_cosine(model: Model) -> float:
    """Anisotropy: the mean cosine of all pairs of the words drawn. At 1, all point the same way."""
    return timeline(model, rows_to_follow(model)).mean_cosine()


def _verdict(without: float, pushed: float) -> str:
    figures = (
        f"the mean cosine ends at {number(without, 2)}, against {number(pushed, 2)} with negatives"
    )
    if without - pushed < CLEAR_GAP:
        text = f"**In this run, leaving them out did not crowd the words clearly more:** {figures}."
    elif without >= COLLAPSED:
        text = f"**The words collapsed into one direction,** so all look alike: {figures}."
    else:
        text = f"**The words lean together, short of a full collapse:** {figures}."
    return text


def listing(shown: Shown) -> Listing:
    return training(shown.with_negatives)


def script(script: Script, shown: Shown) -> None:
    runs = {"without": shown.without, "with": shown.with_negatives}
    ablation.write_runs(script, shown.corpus, runs)
    script.add(
        """
        for k in (0, $k):
            model = w2v.train(corpus, replace(settings, negatives=k))
            run = timeline(model, rows_to_follow(model))
            mean = run.mean_cosine(run.snapshot_at($epoch))
            print(f"k = {k}:", mean, "final loss:", run.loss[-1])
        """,
        replace,
        timeline,
        rows_to_follow,
        k=shown.k,
        epoch=shown.epoch,
    )


VIEW = View(
    "negatives",
    "No negatives",
    draw,
    listing,
    script,
    place=7,
    main=True,
    models=("skipgram", "cbow"),
)
