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
from w2v_app.widgets import animations, words
from w2v_app.widgets.views import View
from w2v_app.wording import number
from w2v_core import Corpus, Model
from w2v_core.models.word2vec import Predictive

COLLAPSED = 0.9  # a mean cosine from which all words point the same way
CLEAR_GAP = 0.1  # between the mean cosines of two runs


class Shown(NamedTuple):
    corpus: Corpus
    without: Model  # k = 0
    with_negatives: Model
    k: int
    snapshots: list[int]  # at which the two are paused


def draw(corpus: Corpus, settings: Predictive) -> Shown:
    st.markdown(
        "Why push random words away at all? Here is the same run twice, from the same start. "
        "With no negatives (k = 0) every step only pulls."
        + " Both use negative sampling, whatever the sidebar's loss."
        * (settings.loss != "negative")
    )
    verdict = st.container()
    k = settings.negatives or 2
    variants = {f"k = {n}": replace(settings, loss="negative", negatives=n) for n in (0, k)}
    sides = ablation.train_both(corpus, variants)
    snapshots = []
    for (column, model), name in zip(sides, ("without", "with"), strict=True):
        run = timeline(model, rows_to_follow(model))
        with column:
            figures = st.container(horizontal=True)
            position = ablation.draw_run(run, model, f"{name}-negatives")
            with figures:
                tip = "Over all pairs of the words drawn. 1 means that all point the same way."
                with animations.following(f"mean-{name}", width="content"):
                    st.metric(
                        "Mean cosine", number(run.mean_cosine(position.snapshot), 2), help=tip
                    )
                st.metric("Final loss", f"{run.loss[-1]:.3g}")
            with animations.following(f"cosines-{name}"):
                words.chart(
                    charts.cosine_matrix(run, position.snapshot), f"cosines-{name}-negatives"
                )
                st.caption(f"The cosine of each pair {position.when}.")
        snapshots.append(position.snapshot)
    without, with_negatives = (model for _, model in sides)
    lower_loss = without.history.loss[-1] < with_negatives.history.loss[-1]
    verdict.markdown(_verdict(mean_cosine(without), mean_cosine(with_negatives), lower_loss))
    ablation.offer_seeds(corpus, variants, mean_cosine, "mean cosine of all pairs")
    return Shown(corpus, without, with_negatives, k, snapshots)


def mean_cosine(model: Model) -> float:
    """Anisotropy: the mean cosine of all pairs of the words drawn. At 1, all point the same way."""
    return timeline(model, rows_to_follow(model)).mean_cosine()


def _verdict(without: float, pushed: float, lower_loss: bool) -> str:
    figures = (
        f"the mean cosine ends at {number(without, 2)}, against {number(pushed, 2)} with negatives"
    )
    if without - pushed < CLEAR_GAP:
        text = f"**In this run, leaving them out did not crowd the words clearly more:** {figures}."
    elif without >= COLLAPSED:
        text = f"**The words collapsed into one direction,** so all look alike: {figures}."
    else:
        text = f"**The words lean together, short of a full collapse:** {figures}."
    if lower_loss:
        text += " The lower loss is no merit: with no wrong answers, always saying yes wins."
    return text


def listing(shown: Shown) -> Listing:
    return training(shown.with_negatives)


def script(script: Script, shown: Shown) -> None:
    runs = {"without": shown.without, "with": shown.with_negatives}
    ablation.write_runs(script, shown.corpus, runs)
    script.add(
        """
        for k, snapshot in zip((0, $k), $snapshots):
            model = w2v.train(corpus, replace(settings, negatives=k))
            run = timeline(model, rows_to_follow(model))
            print(f"k = {k}:", run.mean_cosine(snapshot), "final loss:", run.loss[-1])
        """,
        replace,
        timeline,
        rows_to_follow,
        k=shown.k,
        snapshots=shown.snapshots,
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
