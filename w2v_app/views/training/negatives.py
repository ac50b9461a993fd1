"""k = 0 beside k > 0: what the push is for."""

from dataclasses import replace

import streamlit as st

from w2v_app.charts import epochs as charts
from w2v_app.charts.timeline import timeline
from w2v_app.views.training import ablation
from w2v_app.views.training.ablation import CLEAR_GAP, COLLAPSED, mean_cosine
from w2v_app.views.training.playback import rows_to_follow
from w2v_app.widgets import animations, shown, words
from w2v_app.widgets.views import View
from w2v_app.wording import number
from w2v_core.models.word2vec import Predictive
from w2v_core.text.corpus import Corpus


def draw(corpus: Corpus, settings: Predictive) -> None:
    st.markdown(
        "Why push random words away at all? Here is the same run twice, from the same start. "
        "With no negatives (k = 0) every step only pulls."
        + " Both use negative sampling, whatever the sidebar's loss."
        * (settings.loss != "negative")
    )
    verdict = st.container()
    variants = {
        f"k = {k}": replace(settings, loss="negative", negatives=k)
        for k in (0, settings.negatives or 2)
    }
    sides = ablation.train_both(corpus, variants)
    means = [mean_cosine(model) for _, model in sides]
    moments = []
    for (column, model), name in zip(sides, ("without", "with"), strict=True):
        run = timeline(model, rows_to_follow(model))
        with column:
            figures = st.container(horizontal=True)
            held = ablation.draw_run(run, model, f"{name}-negatives")
            with figures:
                tip = "Over all pairs of the words drawn. 1 means that all point the same way."
                with animations.following(f"mean-{name}", width="content"):
                    st.metric("Mean cosine", number(run.mean_cosine(held.moment), 2), help=tip)
                st.metric("Final loss", f"{run.loss[-1]:.3g}")
            with animations.following(f"cosines-{name}"):
                words.chart(charts.cosine_matrix(run, held.moment), f"cosines-{name}-negatives")
                st.caption(f"The cosine of each pair {held.when}.")
        moments.append(held.moment)
    shown.note(moments=moments)
    losses = [model.history.loss[-1] for _, model in sides]
    verdict.markdown(_verdict(means[0], means[1], losses[0] < losses[1]))
    ablation.offer_seeds(corpus, variants, mean_cosine, "mean cosine of all pairs")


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


VIEW: View[None] = View(
    name="negatives", title="No negatives", place=7, models=("skipgram", "cbow"), draw=draw
)
