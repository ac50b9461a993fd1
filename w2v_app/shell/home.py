"""The Home page: a live picture, three ways in, and the worked example in six clicks."""

from typing import Any, NamedTuple

import streamlit as st

from w2v_app import preload
from w2v_app.session import link
from w2v_app.shell.guide import trail
from w2v_app.views.home.picture import VIEW as PICTURE
from w2v_app.widgets import sidebar
from w2v_app.wording import plain


class Card(NamedTuple):
    title: str
    text: str
    page: str
    values: dict[str, Any]


DEMONSTRATIONS = (
    Card("Context windows", "Sentences become pairs of nearby words.", "corpus", {}),
    Card(
        "One training step", "A pull and a push, with every number.", "training", {"view": "step"}
    ),
    Card("No negatives", "What happens if nothing pushes back?", "training", {"view": "negatives"}),
    Card(
        "Train 80 epochs", "Play, pause and scrub through the run.", "training", {"view": "epochs"}
    ),
    Card("king − man + woman", "Do arithmetic with the trained words.", "analogies", {}),
    Card("Before training", "The same sum, on random vectors.", "analogies", {"when": "before"}),
)


def draw() -> None:
    welcome, picture = st.columns([4, 6], gap="medium", vertical_alignment="center")
    with welcome, st.container(key="hero"):
        st.title("Word Vector Lab", anchor=False)
        st.markdown(
            "A word vector is a short list of numbers, learned from nothing but the words around "
            "a word. Watch them form, then train them on your own text."
        )
        trail.draw_way_in()
        _draw_given()
    with picture:
        PICTURE.show()
    _draw_ways_in()
    _draw_demonstrations()


def _draw_given() -> None:
    """Lead to what `w2v app` was started with."""
    if name := preload.corpus_name():
        label = f"Train on **{plain(sidebar.corpus_titles()[name])}**"
        link.to("training", label, fresh=True, icon=":material/arrow_forward:", corpus=name)
    if title := preload.vectors_title():
        label = f"Query **{plain(title)}**"
        link.to("analogies", label, fresh=True, icon=":material/arrow_forward:")


def _draw_ways_in() -> None:
    learn, text, vectors = st.columns(3, border=True)
    arrow = ":material/arrow_forward:"
    with learn:
        st.subheader(":material/school: Learn how it works", anchor=False)
        st.markdown("From a sentence to a training step, with no code.")
        link.to("corpus", "Start with four sentences", fresh=True, icon=arrow, **_on_toy())
    with text:
        st.subheader(":material/description: Use your own text", anchor=False)
        st.markdown("Paste or upload it. No other visitor sees it.")
        with st.container(horizontal=True):
            link.to("corpus", "Add your text", fresh=True, icon=arrow, view="text", add="files")
            link.to("training", "Or try real speeches", fresh=True, corpus="sotu")
    with vectors:
        st.subheader(":material/folder_open: Open existing vectors", anchor=False)
        st.markdown("From word2vec, GloVe or fastText.")
        link.to("analogies", "Open a vector file", fresh=True, icon=arrow, vectors="open")


def _draw_demonstrations() -> None:
    st.header("Word2vec in six clicks", anchor=False)
    for first in (0, 3):
        for number, column in enumerate(st.columns(3), first):
            title, text, page, values = DEMONSTRATIONS[number]
            with column, st.container(key=f"card-{number}", gap=None):
                link.to(page, f"**{number + 1} · {title}**", fresh=True, **_on_toy(), **values)
                st.caption(text)


def _on_toy() -> dict[str, Any]:
    """Pages open on the toy by themselves, unless the app was started with something else."""
    return {"corpus": "toy"} if preload.corpus_name() or preload.vectors_title() else {}
