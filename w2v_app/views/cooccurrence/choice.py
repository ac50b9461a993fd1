"""Which rows of the matrix are on show."""

import numpy as np
import streamlit as st

from w2v_app.session import frame
from w2v_app.views.cooccurrence.counting import Counted
from w2v_app.widgets import controls, shown
from w2v_app.widgets.default_words import is_function_word
from w2v_app.wording import plain
from w2v_core.io.word_lists import english_stop_words

ALL_SHOWN, MOST_SHOWN = 30, 60  # words


def shown_rows(counted: Counted, usual: int = 20) -> np.ndarray:
    """Draw the choice of words, say so if they are only a slice, and return their rows."""
    rows = _choose(counted, usual)
    shown.note(rows=rows)
    return rows


def _choose(counted: Counted, usual: int) -> np.ndarray:
    size = len(counted.counts.words)
    if size <= ALL_SHOWN:
        return np.arange(size)
    with counted.panel:
        typed = controls.text("words", "Words to show", placeholder="the commonest")
        rows = _typed_rows(counted, typed)
        which = f"the {len(rows)} that you chose"
        if not len(rows):
            top = controls.slider("top", "How many", 2, min(size, MOST_SHOWN), min(size, usual))
            if top == size:
                return np.arange(size)
            skip = controls.toggle("telling", "Skip the, of, and…", not counted.small)
            rows = _content_words(counted, top) if skip else counted.counts.commonest(top)
            which = f"the {len(rows)} commonest" + " that are not function words" * skip
    st.caption(
        f"Of {size:,} words, this shows {which}; choose others in the sidebar. "
        "Every number is computed from all the words."
    )
    return rows


def _content_words(counted: Counted, n: int) -> np.ndarray:
    rows = counted.counts.commonest(n + 3 * len(english_stop_words()))  # in several cases each
    kept = rows[[not is_function_word(word) for word in counted.words(rows)]]
    return (kept if len(kept) else rows)[:n]


def _typed_rows(counted: Counted, typed: str) -> np.ndarray:
    words: list[str] = []
    for piece in typed.split():  # Commas separate words, unless the corpus has them in one.
        words += [piece] if piece in counted.counts.index else filter(None, piece.split(","))
    found = {word: counted.find(word) for word in words}
    if missing := [word for word, row in found.items() if row is None]:
        frame.note(
            f"Not among the counted words: **{plain(', '.join(missing))}**. Check the spelling, "
            "or the min count and stop words under More settings."
        )
    rows = [row for row in dict.fromkeys(found.values()) if row is not None]
    if len(rows) > MOST_SHOWN:
        frame.note(f"There is room for {MOST_SHOWN} words, so the rest are left out.")
    return np.array(rows[:MOST_SHOWN], dtype=int)
