"""Monitoring a run: the loss so far, and the nearest neighbors of the word in focus."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import streamlit as st

from w2v_app.charts import style
from w2v_app.charts.bars import neighbor_bars
from w2v_app.widgets import default_words, models, prose, rare_words, words
from w2v_app.wording import left_out_as_rare, plain
from w2v_core import Corpus, InputError, Model, Progress, Vectors
from w2v_core.movement import inherited
from w2v_core.settings import Settings

LIVE_HEIGHT = 320


def trained(corpus: Corpus, settings: Settings, *, outdated: bool = False) -> Model:
    """`models.trained`, with the loss and the neighbors under the progress bar."""
    typed, usual = st.query_params.get("word"), default_words.of_corpus(corpus, settings)
    live = partial(_draw_live, typed, usual, settings)
    return models.trained(corpus, settings, live=live, outdated=outdated)


def _draw_live(typed: str | None, usual: str, settings: Settings, progress: Progress) -> None:
    if st.query_params.get("word") != typed:  # a click below has rerun only this part of the page
        st.rerun()
    word = typed or usual
    curve, table = st.columns([3, 2], gap="large")
    with curve:
        live_loss(settings, progress)
    with table:
        vectors = progress.vectors()
        if not vectors.matrix.any():
            st.caption("There are no vectors yet, so no neighbors to show.")
        elif near := _nearest(vectors, word, ", so far"):
            bar = st.column_config.ProgressColumn(format="%.2f", min_value=0, max_value=1)
            columns: dict[str, list[Any]] = {"word": list(near), "cosine": list(near.values())}
            if vectors.counts is not None:
                columns["count"] = list(map(vectors.count, near))
            look: dict[str, Any] = {"column_config": {"cosine": bar}, "row_height": 28}
            words.table(columns, "neighbors-so-far", csv=False, live=True, height="content", **look)
            if not rare_words.wanted() and (note := left_out_as_rare(vectors, word)):
                st.caption(plain(note))


def live_loss(settings: Settings, progress: Progress) -> None:
    if progress.curve:
        st.markdown(f"Loss, now **{progress.curve[-1][1]:.3g}**: lower is better")
        curve = loss_curve(progress.curve, getattr(settings, "epochs", None))
        st.vega_lite_chart(spec=curve, height=LIVE_HEIGHT)


def loss_curve(curve: Sequence[tuple[float, float]], epochs: int | None) -> dict[str, Any]:
    """(epochs done, loss) points, on an axis with room for the epochs still to come.

    This is Vega-Lite: Streamlit rebuilds a plotly chart whose data change, so a live one blinks.
    """
    across = {"domain": [0, epochs]} if epochs else {}
    return {
        "data": {"values": [{"epochs done": x, "mean loss": y} for x, y in curve]},
        "mark": {"type": "line", "color": style.ACCENT, "point": len(curve) == 1},
        "encoding": {
            "x": {"field": "epochs done", "type": "quantitative", "scale": across},
            "y": {"field": "mean loss", "type": "quantitative", "scale": {"zero": False}},
        },
    }


def neighbors(vectors: Vectors, word: str, when: str = "") -> None:
    """A word's nearest words. A click on one puts it in focus."""
    if near := _nearest(vectors, word, when):
        words.chart(neighbor_bars(vectors, near), "neighbors")
        if brought := inherited(vectors, word, near):
            st.caption(
                f"**Inherited** from the start, not learned here: {plain(', '.join(brought))}."
            )
        rare_words.offer(vectors, word)


def _nearest(vectors: Vectors, word: str, when: str) -> dict[str, float]:
    """Draw a heading and return the neighbors, or say why there are none."""
    try:
        near = dict(vectors.neighbors(word, rare=rare_words.wanted()))
    except InputError as error:
        st.warning(plain(error), icon=":material/search_off:")
        return {}
    st.markdown(f"Nearest to {prose.word(vectors.spelling(word))}{when}")
    return near
