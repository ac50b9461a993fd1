"""The toy's words finding their places, on Home."""

from w2v_app.charts.epochs import moving_words
from w2v_app.charts.timeline import timeline
from w2v_app.code import Script
from w2v_app.code.training import training
from w2v_app.sources.corpora import settings_for
from w2v_app.widgets import animations, models, preambles, sidebar, slow, stage
from w2v_app.widgets.views import View
from w2v_core import Model
from w2v_core.errors import counted


def draw() -> Model:
    toy = sidebar.named_corpus("toy")
    model = slow.cached(models.training(toy, settings_for(toy)))
    sentences = " · ".join(f"*{toy.sentence(number)}*" for number in range(toy.n_sentences))
    stage.finding(f"**{counted(len(model.vectors), 'word')}** find their places, from {sentences}")
    with stage.picture():
        moving = moving_words(timeline(model), height=stage.PLAYED_HEIGHT - 30)
        animations.chart(moving, "toy-training", None, autoplay=True)
    return model


def script(script: Script, model: Model) -> None:
    preambles.model(script, sidebar.named_corpus("toy"), model)
    script.add("""
        for word, vector in zip(model.vectors.words, model.vectors.matrix):
            print(word, *vector.astype(float).round(3))
    """)


VIEW = View("", "Home", draw, training, script)
