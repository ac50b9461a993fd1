"""What is drawn while a run is under way, and the word whose neighbors it follows."""

from functools import partial

import streamlit as st

from w2v_app.charts import runs
from w2v_app.ui import controls, show
from w2v_app.ui.slow import Live
from w2v_app.ui.training import prose
from w2v_app.wording import plain
from w2v_core.errors import InputError
from w2v_core.text.corpus import Corpus
from w2v_core.text.word_lists import english_stop_words
from w2v_core.training.progress import Progress
from w2v_core.training.settings import Settings
from w2v_core.vectors import Vectors

TELLING_WORDS = {"toy": "king", "village": "king", "sotu": "army"}


def usual_word(corpus: Corpus, settings: Settings) -> str:
    """A word worth watching: in a visitor's text, the commonest that is not a function word."""
    dull = {*english_stop_words(), *settings.stop_words}
    for word in (TELLING_WORDS.get(corpus.name, ""), *corpus.words[: len(dull) + 1]):
        place = corpus.index.get(word)
        if place is not None and corpus.counts[place] >= settings.min_count and word not in dull:
            return word
    return next((word for word in corpus.words if word not in settings.stop_words), "")


def live(corpus: Corpus, settings: Settings, name: str = "live") -> Live:
    """Draws the loss so far and the watched word's neighbors. `name` is unique on the page."""
    word = st.query_params.get("word") or usual_word(corpus, settings)
    return partial(_draw_live, word, getattr(settings, "epochs", None), name)


def neighbors(vectors: Vectors, word: str, name: str, *, final: bool = True) -> None:
    """A word's nearest words. Once they are `final`, a click on one makes it the watched word."""
    try:
        near = dict(vectors.neighbors(word))
    except InputError as error:
        st.warning(plain(error), icon=":material/search_off:")
        return
    st.markdown(f"Nearest to {prose.word(vectors.spelling(word))}{'' if final else ', so far'}")
    figure = runs.cosine_bars(list(near), {"cosine": list(near.values())})
    show.chart(figure, name, (lambda point: controls.focus(point["customdata"])) if final else None)


def _draw_live(word: str, epochs: int | None, name: str, progress: Progress) -> None:
    if not isinstance(progress, Progress):  # a stage that has only a fraction to tell
        return
    curve, near = st.columns(2, gap="large")
    with curve:
        if progress.curve:
            st.markdown(f"Loss, now **{progress.curve[-1][1]:.3g}**: lower is better")
            show.chart(runs.loss_curve(progress.curve, epochs), f"{name}-loss")
    with near:
        vectors = progress.vectors()
        if vectors.matrix.any():
            neighbors(vectors, word, f"{name}-neighbors", final=False)
        else:
            st.caption("There are no vectors yet, so no neighbors to show.")
