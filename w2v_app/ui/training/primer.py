"""For someone who has never met a dot product: two arrows to turn and stretch."""

import streamlit as st

from w2v_app.charts import primer, style
from w2v_app.ui import controls, link, show
from w2v_app.wording import number
from w2v_core.analysis.geometry import TwoArrows, arrow
from w2v_core.settings import Settings
from w2v_core.text.corpus import Corpus

LONGEST = 2.5
PRESETS = {"Same way": 0, "Right angle": 90, "Opposite": 180}


def draw(corpus: Corpus, settings: Settings) -> None:
    st.markdown(
        "A word's **vector** is a short list of numbers. Two numbers make an arrow: so far across, "
        "so far up. Turn and stretch these two, and watch the score that word2vec gives them."
    )
    sliders, picture, curve = st.columns([3, 5, 4], gap="medium")
    with sliders:
        a_angle, a_length = _sliders("a", "blue", 20, 1.5)
        b_angle, b_length = _sliders("b", "green", 70, 2.0)
    pair = TwoArrows(arrow(a_angle, a_length), arrow(b_angle, b_length))
    with picture:
        show.chart(primer.two_arrows(pair, LONGEST), "two-arrows")
    with curve:
        show.chart(primer.sigmoid_curve([pair.dot], [style.ACCENT]), "sigmoid")
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption("Try", width="content")
        for label, turn in PRESETS.items():
            link.button(label, b_angle=(a_angle + turn) % 360)

    (a1, a2), (b1, b2) = (
        [number(x, 2) if x >= 0 else f"({number(x, 2)})" for x in each] for each in (pair.a, pair.b)
    )
    leaning = "the same way" if pair.dot > 0 else "opposite ways" if pair.dot else "neither way"
    dot, cosine, sigma = st.columns(3, border=True)
    dot.metric("Dot product a·b", number(pair.dot, 2))
    dot.markdown(
        f"Multiply the matching numbers, and add: :blue[{a1}] × :green[{b1}] + :blue[{a2}] × "
        f":green[{b2}]. Its sign says that these arrows lean **{leaning}**, and it grows with "
        "their lengths."
    )
    cosine.metric("Cosine", number(pair.cosine, 2))
    cosine.markdown(
        f"The dot product divided by both lengths, :blue[{a_length:g}] and :green[{b_length:g}]. "
        "Only the angle is left: 1 is the same way, 0 a right angle, −1 opposite. This is how "
        "**similar** two words are."
    )
    sigma.metric("Probability σ(a·b)", number(pair.probability, 2))
    sigma.markdown(
        "The curve σ (sigma) squeezes any score to between 0 and 1. word2vec reads it as a "
        f"**guess**: “I am {pair.probability:.0%} sure that these two words stood together.” "
        "Training turns the arrows to make such guesses better."
    )


def _sliders(name: str, color: str, degrees: int, length: float) -> tuple[int, float]:
    shown = f":{color}[**{name}**]"
    return (
        controls.slider(f"{name}_angle", f"Turn {shown}", 0, 360, degrees, step=5, format="%d°"),
        controls.slider(f"{name}_length", f"Stretch {shown}", 0.1, LONGEST, length, step=0.1),
    )
