"""For someone who has never met a dot product: two arrows to turn and stretch."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from w2v_app.charts import style
from w2v_app.charts.arrows import arrows, framing
from w2v_app.code import Listed, Listing, Script
from w2v_app.session import link
from w2v_app.widgets import controls, show, stage
from w2v_app.widgets.views import View
from w2v_app.wording import number
from w2v_core import Corpus
from w2v_core.models.objectives.base import sigmoid
from w2v_core.settings import Settings

LONGEST = 2.5
HEIGHT = 420
PRESETS = {"Same way": 0, "Right angle": 90, "Opposite": 180}


class Shown(NamedTuple):
    a: tuple[int, float]  # degrees, and length
    b: tuple[int, float]


def draw(corpus: Corpus, settings: Settings) -> Shown:
    with stage.controls():
        a_angle, a_length = _sliders("a", "blue", 20, 1.5)
        b_angle, b_length = _sliders("b", "green", 70, 2.0)
        with st.container(horizontal=True, gap="xsmall"):
            for label, turn in PRESETS.items():
                link.button(label, b_angle=(a_angle + turn) % 360)
    pair = TwoArrows(arrow(a_angle, a_length), arrow(b_angle, b_length))
    leaning = "the same way" if pair.dot > 0 else "opposite ways" if pair.dot else "neither way"
    stage.finding(
        f"These two vectors lean **{leaning}**, so their dot product is **{number(pair.dot, 2)}**: "
        f"word2vec is **{pair.probability:.0%}** sure that their words stood together."
    )
    picture, curve = stage.picture().columns([3, 2])
    with picture:
        show.chart(two_arrows(pair, LONGEST), "two-arrows")
    with curve:
        show.chart(sigmoid_curve(pair.dot), "sigmoid")

    st.markdown(
        "A word's **vector** is a short list of numbers. Two numbers make an arrow: so far across, "
        "so far up."
    )
    (a1, a2), (b1, b2) = (
        [number(x, 2) if x >= 0 else f"({number(x, 2)})" for x in each] for each in (pair.a, pair.b)
    )
    dot, cosine, sigma = st.columns(3, border=True)
    dot.metric("Dot product a·b", number(pair.dot, 2))
    dot.markdown(
        f"Multiply the matching numbers, and add: :blue[{a1}] × :green[{b1}] + :blue[{a2}] × "
        f":green[{b2}]. It grows as the arrows line up, and with their lengths."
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
        "**guess**, and training turns the arrows to make such guesses better."
    )
    return Shown(a=(a_angle, a_length), b=(b_angle, b_length))


def _sliders(name: str, color: str, degrees: int, length: float) -> tuple[int, float]:
    shown = f":{color}[**{name}**]"
    return (
        controls.slider(f"{name}_angle", f"Turn {shown}", 0, 360, degrees, step=5, format="%d°"),
        controls.slider(f"{name}_length", f"Stretch {shown}", 0.1, LONGEST, length, step=0.1),
    )


def arrow(degrees: float, length: float) -> np.ndarray:
    """The 2-D vector of this length, turned counterclockwise from the x axis."""
    angle = np.radians(degrees)
    return (length * np.array([np.cos(angle), np.sin(angle)])).round(12) + 0.0  # never −0


@dataclass(frozen=True, eq=False)
class TwoArrows:
    """The dot product, cosine and σ(a·b) of two vectors. Neither may have length 0."""

    a: np.ndarray
    b: np.ndarray

    @property
    def dot(self) -> float:
        """a·b = a₁b₁ + a₂b₂ = |a| |b| cos(angle)."""
        return round(float(self.a @ self.b), 10) + 0.0

    @property
    def cosine(self) -> float:
        """a·b / (|a| |b|)."""
        return float(np.clip(self.dot / np.linalg.norm(self.a) / np.linalg.norm(self.b), -1, 1))

    @property
    def degrees(self) -> float:
        """The angle between them, 0 to 180."""
        return float(np.degrees(np.arccos(self.cosine)))

    @property
    def probability(self) -> float:
        """σ(a·b)."""
        return float(sigmoid(np.array(self.dot)))


def two_arrows(pair: TwoArrows, reach: float) -> go.Figure:
    """Both arrows and the angle between them, on axes that stay put up to a length of `reach`."""
    start, end = (np.degrees(np.arctan2(y, x)) for x, y in (pair.a, pair.b))
    turn = (end - start + 180) % 360 - 180
    wedge = np.array([[0, 0], *(arrow(start + part * turn, 0.5) for part in np.linspace(0, 1))])
    traces = [
        {"x": wedge[:, 0], "y": wedge[:, 1], "fill": "toself", "fillcolor": style.FAINT}
        | {"mode": "none", "hoverinfo": "skip"},
        arrows([0, 0], pair.a, style.CENTER, width=4) | {"name": "a"},
        arrows([0, 0], pair.b, style.CONTEXT, width=4) | {"name": "b"},
    ]
    tips = np.array([pair.a, pair.b])
    places = [*(tips + 0.25 * tips / np.linalg.norm(tips, axis=1)[:, None])]
    x, y = np.array([*places, arrow(start + turn / 2, 0.85)]).T
    font = {"size": [18, 18, 14], "color": [style.CENTER, style.CONTEXT, style.MUTED]}
    text = ["<b>a</b>", "<b>b</b>", f"{pair.degrees:.0f}°"]
    traces.append({"x": x, "y": y, "text": text, "textfont": font, "mode": "text"})
    axes, _ = framing([[-reach, -reach], [reach, reach]])
    for axis in axes.values():
        axis |= {"range": [-reach - 0.4, reach + 0.4], "dtick": 1}
    return style.figure(traces, height=HEIGHT, showlegend=False, hovermode=False, **axes)


def sigmoid_curve(score: float) -> go.Figure:
    """σ, with a dot on it at this score and lines to both axes."""
    reach, p = max(6.0, 1.1 * abs(score)), float(sigmoid(np.array(score)))
    x = np.linspace(-reach, reach, 121)
    curve = {"x": x, "y": sigmoid(x), "mode": "lines", "line": {"color": style.MUTED}}
    dot = {
        "x": [score, score, -reach],
        "y": [0, p, p],
        "mode": "lines+markers+text",
        "line": {"color": style.ACCENT, "dash": "dot", "width": 1.5},
        "marker": {"size": [0, 14, 0], "opacity": 1},
        "text": ["", f"{p:.2f}", ""],
        "textposition": "top left",
        "textfont": {"size": 15},
    }
    return style.figure(
        [curve, dot],
        height=HEIGHT,
        showlegend=False,
        hovermode=False,
        xaxis={"title": "dot product", "range": [-reach, reach]},
        yaxis={"title": "σ", "range": [0, 1.1], "tickvals": [0, 0.5, 1]},
    )


def listing(shown: Shown) -> Listing:
    return [
        Listed(arrow, "Two numbers from an angle and a length."),
        Listed(vars(TwoArrows)["dot"].fget, "Multiply the matching numbers, and add."),
        Listed(vars(TwoArrows)["cosine"].fget, "The same, with the lengths divided out."),
        Listed(sigmoid, "Squeeze any score to between 0 and 1."),
    ]


def script(script: Script, shown: Shown) -> None:
    for name, (degrees, length) in shown._asdict().items():
        script.assign(name, arrow, degrees=degrees, length=length)
    script.add(
        """
        pair = TwoArrows(a, b)
        print("dot product:", pair.dot)
        print("cosine:", pair.cosine)
        print("probability:", pair.probability)
        """,
        TwoArrows,
    )


VIEW = View("primer", "Primer", draw, listing, script, place=1, main=True)
