"""What several views need: the model's own text, and lists of words."""

from typing import Any

import streamlit as st

from w2v_app.jobs.task import Task
from w2v_app.session import frame, link
from w2v_app.sources.vectors import REFERENCE
from w2v_app.widgets import controls
from w2v_app.widgets.vectors import TRAINED, InUse
from w2v_app.wording import plain
from w2v_core.errors import InputError
from w2v_core.explore.contexts import Contexts, contexts
from w2v_core.model import Model
from w2v_core.models import cost
from w2v_core.options import Option
from w2v_core.text.corpus import Corpus
from w2v_core.vectors import Vectors

NAMED = 8  # of the words that are left out


def own_text(used: InUse, purpose: str) -> tuple[Corpus, Model]:
    """The corpus that made the vectors, and their model. Without it the page ends here."""
    if used.corpus is not None and used.model is not None:
        return used.corpus, used.model
    why = f"{purpose} needs the text that made these vectors. {no_text(used)}"
    st.info(why, icon=":material/description:")
    with st.container(horizontal=True, vertical_alignment="center"):
        link.button("Train on a corpus instead", vectors=TRAINED)
        if used.model and used.name != REFERENCE:
            link.to("corpus", "Add the text", icon=":material/upload:", view="text")
    raise frame.Halt


def no_text(used: InUse) -> str:
    """Why there is no corpus, in Markdown."""
    if used.model is None:
        return "A file of vectors does not hold it."
    if used.name == REFERENCE:
        return f"It is {plain(used.model.source.name)}, which does not come with the app."
    return (
        f"They were trained on **{plain(used.model.source.name)}**, and a model file does not hold "
        "its text. Add the whole text, read the same way, and it will be recognized."
    )


def contexts_task(corpus: Corpus, model: Model) -> Task[Contexts]:
    priced = cost.stream(corpus, model.settings, passes=5)
    return Task(
        "Count contexts", (corpus, model), None, lambda _: contexts(corpus, model), **priced
    )


def word_list(vectors: Vectors, name: str, label: str, most: int, **widget: Any) -> list[str]:
    """Draw a box for a list of words, and return those that have a vector."""
    typed = controls.setting(name, Option(default=(), label=label, help=""), **widget)
    if len(typed) > most:
        raise InputError(f"That is {len(typed):,} words, and the limit is {most:,}. Take some out.")
    usable = [word for word in typed if _has_direction(vectors, word)]
    if missing := [word for word in typed if word not in usable]:
        named = ", ".join(missing[:NAMED]) + ", …" * (len(missing) > NAMED)
        st.warning(f"Left out, for lack of a vector: {plain(named)}", icon=":material/search_off:")
    return list(dict.fromkeys(map(vectors.spelling, usable)))


def _has_direction(vectors: Vectors, word: str) -> bool:
    """Unlike an error's message, this looks for no near spellings, so a long list stays quick."""
    if (row := vectors.find(word)) is not None:
        return bool(vectors.lengths[row])
    composed = vectors.compose(vectors.normalize(word)) if vectors.compose else None
    return composed is not None and bool(composed.any())
