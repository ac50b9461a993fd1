"""What no word vector can do: give one word two meanings."""

from typing import Any

import numpy as np
import streamlit as st

from w2v_app.charts.senses import senses_chart
from w2v_app.session import frame, link
from w2v_app.sources.vectors import REFERENCE
from w2v_app.views.real.sense_vectors import Senses, find_cues, in_context, senses
from w2v_app.widgets import controls, default_words, prose, show, shown, vectors, words
from w2v_app.widgets.views import View
from w2v_app.wording import number, plain
from w2v_core.explore.concordance import concordance
from w2v_core.io.word_lists import english_stop_words
from w2v_core.text.tokens import Reading
from w2v_core.vectors import Vectors

# Word → a cue and a model-written sentence for each of two senses.
EXAMPLES = {
    "bank": {
        "money": "She asked the bank to lend her money.",
        "river": "We fished from the bank of the river.",
    },
    "rock": {
        "band": "The band played rock all night.",
        "granite": "The cliff is a wall of granite rock.",
    },
    "cell": {
        "protein": "Each cell makes this protein.",
        "prison": "The guard locked him in a prison cell.",
    },
    "apple": {
        "computer": "Apple sold a new computer.",
        "fruit": "An apple is a sweet fruit.",
    },
}
UNTYPED: dict[str, Any] = dict.fromkeys(("cue_1", "cue_2", "sentence_1", "sentence_2"))
NEIGHBORS = 6


def draw() -> None:
    st.markdown(
        "A *bank* holds money, and a *bank* holds a river. Every model here has one row for each "
        "spelling, so both senses pull on the same vector, and it ends up somewhere between them."
    )
    try:
        used = vectors.in_use(REFERENCE)
    except frame.Halt:  # The visitor's own run is not needed for the lesson.
        _offer_reference()
        raise
    table = used.vectors
    examples = [word for word, cues in EXAMPLES.items() if all(w in table for w in (word, *cues))]
    if not examples:
        st.info(
            f"**{plain(used.name)}** lacks the words for that example. Any of its own can be "
            "tested in the same way, though it may have only one sense.",
            icon=":material/info:",
        )
    with st.container(horizontal=True):
        for example in examples:
            link.button(example, key=f"example-{example}", term=example, **UNTYPED)
        if used.name != REFERENCE:
            _offer_reference()

    found = _ask(table, examples)
    _draw_findings(found)
    chart = st.container()
    moved = _draw_sentences(used, found)
    with chart:
        words.chart(
            senses_chart(table, found, moved, show.picture_pixels(340, phone=190)), "senses"
        )
        st.caption(
            "The axes are true cosines, not a projection. The small dots are the words nearest to "
            f"both {prose.word(found.word)} and one cue. The arrows belong to the sentences below."
        )
    st.markdown(
        "A transformer does this in dozens of layers, and *learns* what to attend to, word order "
        "included. What it starts from is still a table like this one, with a row for each token: "
        "`w2v download hf:owner/model` fetches such a table, to explore like any other vectors."
    )


def _offer_reference() -> None:
    link.button("See bank in the reference vectors", vectors=REFERENCE, term=None, **UNTYPED)


def _ask(table: Vectors, examples: list[str]) -> Senses:
    dull = set(english_stop_words())
    usual = next((w for w in [*examples, "king"] if w in table), default_words.of_vectors(table))
    first, *others = st.columns(3)
    with first:
        word = table.spelling(controls.text("term", "A word with two senses", usual) or usual)
    cues = list(EXAMPLES[word] if word in examples else find_cues(table, word, dull))
    for at, column in enumerate(others):
        with column:
            label = ("A cue to one sense", "A cue to the other")[at]
            cues[at] = controls.text(f"cue_{at + 1}", label, cues[at]) or cues[at]
    shown.note(term=word, cue_1=cues[0], cue_2=cues[1])
    return senses(table, word, cues[0], cues[1])


def _draw_findings(found: Senses) -> None:
    word, (one, other) = prose.word(found.word), map(prose.word, found.cues)
    to_one, to_other, between = (number(c, 2) for c in (*found.to_cues, found.between_cues))
    text = f"{word} has cosine **{to_one}** with {one} and **{to_other}** with {other}. "
    if found.bridges:
        text += f"Those two have only **{between}** with each other: one vector serves both. "
    else:
        text += f"Those two have **{between}** with each other, so it is no bridge between them. "
    counts = [len(side) for side in found.nearest]
    text += (
        f"Of its {sum(counts)} nearest words, **{counts[0]}** lean to {one} and **{counts[1]}** to "
        f"{other}."
    )
    if found.bridges and min(counts) * 4 <= max(counts):
        text += " A list of neighbors all but hides the weaker side."
    st.markdown(text)


def _draw_sentences(used: vectors.InUse, found: Senses) -> list[np.ndarray]:
    """Two sentences side by side. Returns the word's vector in each."""
    table, word = used.vectors, prose.word(found.word)
    st.subheader("What language models do about it", anchor=False)
    st.markdown(
        f"They give {word} a new vector in every sentence, by mixing in the words around it. That "
        "is called *attention*. Here is a crude imitation with nothing learned: add the other "
        "words' vectors, the most similar weighted most, and skip function words. Where one "
        "sense is far stronger, so simple a mix can fail to escape it."
    )
    static = _listed(table.neighbors(found.word, NEIGHBORS))
    st.markdown(f"Without it, {word} has the same neighbors in every sentence: {static}.")
    moved, sentences = [], []
    for at, column in enumerate(st.columns(2, border=True)):
        with column:
            usual = _sentence(used, found.word, found.cues[at])
            sentence = controls.text(f"sentence_{at + 1}", f"Sentence {at + 1}", usual) or usual
            # A text that was split only at spaces would keep a typed “river.” with its period.
            around = [*(table.reading or Reading()).split(sentence), *Reading().split(sentence)]
            vector, attention = in_context(table, found.word, around, set(english_stop_words()))
            near = table.nearest(vector, NEIGHBORS, without=[found.word, *dict(attention)])
            st.markdown(f"Now near: **{_listed(near) or 'no other word'}**")
            shares = ", ".join(
                f"{plain(each)} {share:.0%}" for each, share in attention[:NEIGHBORS]
            )
            st.caption(f"Attention: {shares}." if shares else "No word here to attend to.")
        moved.append(vector)
        sentences.append(list(dict.fromkeys(around)))
    shown.note(sentences=sentences)
    return moved


def _sentence(used: vectors.InUse, word: str, cue: str) -> str:
    """The example's sentence, or else one from the corpus, or else just the two words."""
    if written := EXAMPLES.get(word, {}).get(cue):
        return written
    lines = concordance(used.corpus, word, near=cue).lines if used.corpus else []
    return min((line.text for line in lines), key=len, default=f"{word} {cue}")


def _listed(ranking: list[tuple[str, float]]) -> str:
    return ", ".join(plain(word) for word, _ in ranking)


VIEW: View[None] = View(name="senses", title="What none can do", place=5, draw=draw)
