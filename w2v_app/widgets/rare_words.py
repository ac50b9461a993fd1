"""The words that a list of neighbors leaves out as too rare, and the switch that restores them."""

import streamlit as st

from w2v_app.session import link
from w2v_app.widgets import controls
from w2v_app.wording import left_out_as_rare, plain
from w2v_core import Vectors
from w2v_core.options import Option
from w2v_core.vectors import TRUSTED_COUNT

RARE = Option(
    default=False,
    label="Include rare words",
    help=f"A word seen under {TRUSTED_COUNT} times lands near others largely by luck.",
)


def wanted() -> bool:
    """Whether the link asks for rare words. It follows the visitor from page to page."""
    return bool(link.read("rare", RARE))


def offer(vectors: Vectors, word: str, n: int = 10) -> None:
    """Under one list: name what it leaves out, and draw the switch."""
    if vectors.too_rare.any():
        _switch(plain(left_out_as_rare(vectors, word, n)))


def offer_for_all(*several: Vectors) -> None:
    """The same under several lists, which leave out too many words to name."""
    if any(vectors.too_rare.any() for vectors in several):
        _switch(f"Words seen under {TRUSTED_COUNT} times are left out, as too rare to trust.")


def _switch(note: str) -> None:
    if not controls.setting("rare", RARE) and note:
        st.caption(note)
